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
	morphShapesUnit
)

var samplerNames = [...]string{
	"colorMap", "emissiveMap", "metallicRoughnessMap", "normalMap", "occlusionMap",
	shadowUnit: "shadowMap", jointsUnit: "joints", morphWeightsUnit: "morphWeights", morphShapesUnit: "morphShapes",
}

// source joins shader files.
func source(names ...string) string {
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

// link makes a program whose stages both begin with the defines and the view.
func link(defines, vertex, fragment string) (uint32, error) {
	head := fmt.Sprintf("#version 410 core\n#define MAX_CASCADES %d\n#define MAX_DIRECTIONAL %d\n#define MAX_LOCAL %d\n#define MAX_MORPHS %d\n%s%s",
		render.MaxCascades, render.MaxDirectionalLights, render.MaxLocalLights, asset.MaxMorphs, defines, source("frame.glsl"))
	program := gl.CreateProgram()
	err := attach(program, gl.VERTEX_SHADER, head+vertex)
	if err == nil {
		err = attach(program, gl.FRAGMENT_SHADER, head+fragment)
	}
	if err == nil {
		gl.LinkProgram(program)
		err = statusOf(program, gl.LINK_STATUS, gl.GetProgramiv, gl.GetProgramInfoLog)
	}
	if err != nil {
		gl.DeleteProgram(program)
		return 0, err
	}
	// Version 4.1 cannot say these in the source.
	if block := gl.GetUniformBlockIndex(program, gl.Str("View\x00")); block != gl.INVALID_INDEX {
		gl.UniformBlockBinding(program, block, 0)
	}
	for unit, name := range samplerNames {
		if location := uniform(program, name); location >= 0 {
			gl.ProgramUniform1i(program, location, int32(unit))
		}
	}
	return program, nil
}

func uniform(program uint32, name string) int32 {
	return gl.GetUniformLocation(program, gl.Str(name+"\x00"))
}

func attach(program, stage uint32, code string) error {
	shader := gl.CreateShader(stage)
	text, free := gl.Strs(code + "\x00")
	gl.ShaderSource(shader, 1, text, nil)
	free()
	gl.CompileShader(shader)
	gl.AttachShader(program, shader)
	gl.DeleteShader(shader) // it lasts while attached
	return statusOf(shader, gl.COMPILE_STATUS, gl.GetShaderiv, gl.GetShaderInfoLog)
}

func statusOf(object, status uint32, get func(uint32, uint32, *int32), getLog func(uint32, int32, *int32, *uint8)) error {
	var ok, length int32
	get(object, status, &ok)
	if ok == gl.TRUE {
		return nil
	}
	log := make([]byte, 4096)
	getLog(object, int32(len(log)), &length, &log[0])
	return fmt.Errorf("the graphics driver refused a shader: %s", strings.Join(strings.Fields(string(log[:length])), " "))
}
