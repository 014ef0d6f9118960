//go:build cgo

package opengl

import (
	_ "embed"
	"fmt"
	"math"
	"strings"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/render"
)

var (
	//go:embed lit.vert
	vertexSource string
	//go:embed lit.frag
	fragmentSource string
)

// program is the lit shader and where its uniforms are.
type program struct {
	id                                       uint32
	viewProjection, eye, ambient             int32
	lightCount, lightDirections, lightColors int32
	materialColor, gloss, emissive           int32

	// Here rather than on the stack, since what is passed to C by pointer would escape.
	directions, colors [render.MaxLights]mgl32.Vec3
}

func newProgram() (*program, error) {
	p := &program{id: gl.CreateProgram()}
	if err := p.link(); err != nil {
		gl.DeleteProgram(p.id)
		return nil, err
	}
	for name, location := range map[string]*int32{
		"viewProjection": &p.viewProjection, "eye": &p.eye, "ambient": &p.ambient,
		"lightCount": &p.lightCount, "lightDirections": &p.lightDirections, "lightColors": &p.lightColors,
		"materialColor": &p.materialColor, "gloss": &p.gloss, "emissive": &p.emissive,
	} {
		*location = gl.GetUniformLocation(p.id, gl.Str(name+"\x00"))
	}
	return p, nil
}

func (p *program) link() error {
	for stage, source := range map[uint32]string{gl.VERTEX_SHADER: vertexSource, gl.FRAGMENT_SHADER: fragmentSource} {
		shader := gl.CreateShader(stage)
		text, free := gl.Strs(source + "\x00")
		gl.ShaderSource(shader, 1, text, nil)
		free()
		gl.CompileShader(shader)
		gl.AttachShader(p.id, shader)
		gl.DeleteShader(shader) // it lasts while attached
		if err := statusOf(shader, gl.COMPILE_STATUS, gl.GetShaderiv, gl.GetShaderInfoLog); err != nil {
			return err
		}
	}
	gl.LinkProgram(p.id)
	return statusOf(p.id, gl.LINK_STATUS, gl.GetProgramiv, gl.GetProgramInfoLog)
}

func statusOf(object, status uint32, get func(uint32, uint32, *int32), getLog func(uint32, int32, *int32, *uint8)) error {
	var ok, length int32
	if get(object, status, &ok); ok == gl.TRUE {
		return nil
	}
	log := make([]byte, 4096)
	getLog(object, int32(len(log)), &length, &log[0])
	return fmt.Errorf("the graphics driver refused a shader: %s", strings.Join(strings.Fields(string(log[:length])), " "))
}

func (p *program) useFrame(list *render.DrawList) {
	gl.UseProgram(p.id)
	gl.UniformMatrix4fv(p.viewProjection, 1, false, &list.ViewProjection[0])
	setVector(p.eye, list.Eye)
	setVector(p.ambient, linear(list.Environment.Ambient))
	lights := list.Lights[:min(len(list.Lights), render.MaxLights)]
	for i, light := range lights {
		p.directions[i], p.colors[i] = light.Direction, linear(light.Color).Mul(light.Intensity)
	}
	gl.Uniform1i(p.lightCount, int32(len(lights)))
	gl.Uniform3fv(p.lightDirections, render.MaxLights, &p.directions[0][0])
	gl.Uniform3fv(p.lightColors, render.MaxLights, &p.colors[0][0])
}

func (p *program) useMaterial(material *asset.Material) {
	setVector(p.materialColor, linear(material.Color))
	setVector(p.emissive, linear(material.Emissive))
	gl.Uniform1f(p.gloss, mgl32.Clamp(material.Gloss, 0, 1))
}

func setVector(location int32, v mgl32.Vec3) { gl.Uniform3f(location, v[0], v[1], v[2]) }

// linear undoes the sRGB curve.
func linear(color mgl32.Vec3) mgl32.Vec3 {
	for i, c := range color {
		if c < 0.04045 {
			color[i] = max(c, 0) / 12.92
		} else {
			color[i] = float32(math.Pow((float64(c)+0.055)/1.055, 2.4))
		}
	}
	return color
}
