//go:build cgo

package opengl

import (
	"embed"
	"fmt"
	"strings"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/render"
)

//go:embed shaders
var shaderFiles embed.FS

// shaderSource joins shader files.
func shaderSource(names ...string) string {
	var text strings.Builder
	for _, name := range names {
		file, err := shaderFiles.ReadFile("shaders/" + name)
		if err != nil {
			panic(err)
		}
		text.Write(file)
	}
	return text.String()
}

// brightestLight is the most that a target in high range is given. A half float overflows soon after.
const brightestLight = 60000

// shaderPrelude is the first lines of every shader. New macros have a prefix, as a game's code sees them too.
var shaderPrelude = fmt.Sprintf(`#version 410 core
#define MAX_CASCADES %d
#define MAX_DIRECTIONAL %d
#define MAX_LOCAL %d
#define MAX_MORPHS %d
#define FACET_CLUSTER_SIDE %d
#define FACET_SKY_LEVELS %d
#define FACET_BRIGHTEST %d.0
#define FACET_SOLID %v
#define FACET_FILL_GLYPH %.1f
#define FACET_FILL_TEXTURE %.1f
`, render.MaxCascades, render.MaxDirectionalLights, render.MaxLocalLights, asset.MaxMorphs,
	render.ClusterSide, skyLevels, brightestLight, solidOpacity, render.FillGlyph, render.FillTexture)

// programSource names one of the engine's programs that has no game's code in it: its files, and the macro that selects a variant of them.
type programSource struct{ vertex, fragment, macro string }

// screenProgram is for a program that runs over a whole viewport.
func screenProgram(fragment, macro string) programSource {
	return programSource{vertex: "screen.vert", fragment: fragment, macro: macro}
}

func (s programSource) code() programCode {
	code := programCode{vertex: shaderSource(s.vertex), fragment: shaderSource("depth.glsl", "panorama.glsl", s.fragment)}
	if s.macro != "" {
		code.defines = "#define " + s.macro + "\n"
	}
	return code
}

// program is a linked program, and the locations of those of its uniforms that have been asked for.
type program struct {
	name      uint32
	locations map[string]int32
}

func newProgram(name uint32) program { return program{name: name, locations: map[string]int32{}} }

func (p program) size() (objects, bytes int) { return countObjects(p.name), 0 }
func (p program) free()                      { gl.DeleteProgram(p.name) }

func (p *program) location(uniform string) int32 {
	location, known := p.locations[uniform]
	if !known {
		location = uniformLocation(p.name, uniform)
		p.locations[uniform] = location
	}
	return location
}

func (p *program) setFloat(uniform string, value float32) { gl.Uniform1f(p.location(uniform), value) }
func (p *program) setInt(uniform string, value int32)     { gl.Uniform1i(p.location(uniform), value) }

// use makes a program current, and compiles it if it is new.
func (r *Renderer) use(source programSource) *program {
	p := r.programs.find(source, &r.memory)
	if p == nil {
		name, err := source.code().link()
		if err != nil {
			panic(fmt.Sprintf("opengl: %s: %v", source.fragment, err))
		}
		r.stats.Compiled++
		p = r.programs.add(source, newProgram(name), &r.memory)
	}
	gl.UseProgram(p.name)
	r.bound = boundSurface{}
	return p
}

// programCode is the GLSL of a program.
type programCode struct{ defines, vertex, fragment string }

// stages returns the whole text of each stage. Both begin with the prelude, the defines and frame.glsl.
func (c programCode) stages() (vertex, fragment string) {
	header := shaderPrelude + c.defines + shaderSource("frame.glsl")
	return header + c.vertex, header + c.fragment
}

func (c programCode) link() (uint32, error) {
	program := gl.CreateProgram()
	vertex, fragment := c.stages()
	if err := linkStages(program, vertex, fragment); err != nil {
		gl.DeleteProgram(program)
		return 0, err
	}

	// GLSL 4.10 has no binding qualifier, so the block and the samplers are bound here.
	if block := gl.GetUniformBlockIndex(program, gl.Str("View\x00")); block != gl.INVALID_INDEX {
		gl.UniformBlockBinding(program, block, 0)
	}
	for unit, name := range samplerNames {
		if location := uniformLocation(program, name); location >= 0 {
			gl.ProgramUniform1i(program, location, int32(unit))
		}
	}
	return program, nil
}

func linkStages(program uint32, vertex, fragment string) error {
	if err := compileAndAttach(program, gl.VERTEX_SHADER, vertex); err != nil {
		return err
	}
	if err := compileAndAttach(program, gl.FRAGMENT_SHADER, fragment); err != nil {
		return err
	}
	gl.LinkProgram(program)
	return statusOf(program, gl.LINK_STATUS, gl.GetProgramiv, gl.GetProgramInfoLog)
}

func uniformLocation(program uint32, name string) int32 {
	return gl.GetUniformLocation(program, gl.Str(name+"\x00"))
}

func compileAndAttach(program, stage uint32, code string) error {
	shader := gl.CreateShader(stage)
	text, free := gl.Strs(code + "\x00")
	gl.ShaderSource(shader, 1, text, nil)
	free()
	gl.CompileShader(shader)
	gl.AttachShader(program, shader)
	gl.DeleteShader(shader) // it lasts while attached
	return statusOf(shader, gl.COMPILE_STATUS, gl.GetShaderiv, gl.GetShaderInfoLog)
}

// statusOf returns the driver's log as an error if a shader failed to compile, or a program to link.
func statusOf(object, status uint32, get func(uint32, uint32, *int32), getLog func(uint32, int32, *int32, *uint8)) error {
	var ok int32
	get(object, status, &ok)
	if ok == gl.TRUE {
		return nil
	}

	var length int32
	log := make([]byte, 4096)
	getLog(object, int32(len(log)), &length, &log[0])
	oneLine := strings.Join(strings.Fields(string(log[:length])), " ")
	return fmt.Errorf("the graphics driver refused a shader: %s", oneLine)
}
