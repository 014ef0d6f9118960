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

// The texture units. The five maps come first, in the order of mapsOf.
const (
	shadowUnit = mapCount + iota
	jointsUnit
	morphWeightsUnit
	morphTargetsUnit
)

// samplerNames has the name of the sampler uniform for each texture unit.
var samplerNames = [...]string{
	"colorMap", "emissiveMap", "metallicRoughnessMap", "normalMap", "occlusionMap",
	shadowUnit:       "shadowMap",
	jointsUnit:       "joints",
	morphWeightsUnit: "morphWeights",
	morphTargetsUnit: "morphTargets",
}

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

// shaderPrelude is the first lines of every shader.
var shaderPrelude = fmt.Sprintf(`#version 410 core
#define MAX_CASCADES %d
#define MAX_DIRECTIONAL %d
#define MAX_LOCAL %d
#define MAX_MORPHS %d
`, render.MaxCascades, render.MaxDirectionalLights, render.MaxLocalLights, asset.MaxMorphs)

// linkProgram makes a program whose stages both begin with the prelude, the defines and frame.glsl.
func linkProgram(defines, vertex, fragment string) (uint32, error) {
	header := shaderPrelude + defines + shaderSource("frame.glsl")
	program := gl.CreateProgram()
	if err := linkStages(program, header+vertex, header+fragment); err != nil {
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
