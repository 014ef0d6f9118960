//go:build cgo

package opengl

import (
	"cmp"
	"fmt"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/facet/facet/asset"
)

// drawScreenPasses runs a game's own passes, each on a copy of what the one before has left.
func (r *Renderer) drawScreenPasses(f *frame) {
	for i := range f.view.Passes {
		pass := &f.view.Passes[i]
		p := r.screenPassProgram(pass.Shader)
		if p.name == 0 {
			continue
		}
		source := r.resolve(f, f.viewport, gl.COLOR_BUFFER_BIT|gl.DEPTH_BUFFER_BIT)
		f.scene.bind(f.viewport)
		bindUnit(sourceUnit, gl.TEXTURE_2D, source.color)
		bindUnit(depthUnit, gl.TEXTURE_2D, source.depth)
		r.bindTexture(colorMapUnit, cmp.Or(pass.Texture, whiteTexture()), asColors)

		gl.UseProgram(p.name)
		r.params = pass.Params
		gl.Uniform4fv(p.location("params"), int32(len(r.params)), &r.params[0][0])
		beginFilter()
		r.fillViewport()
	}
}

// screenPassProgram returns a program with no name if the shader does not compile, which is logged once.
func (r *Renderer) screenPassProgram(shader *asset.Shader) *program {
	if p := r.screenPasses.find(shader, &r.memory); p != nil {
		return p
	}
	r.stats.Compiled++
	p, err := compileLastGood(r, shader, compileScreenPass)
	if err != nil {
		r.logOnce(fmt.Errorf("%w; its pass is skipped", err))
	}
	return r.screenPasses.add(shader, p, &r.memory)
}

func screenPassCode(shader *asset.Shader) programCode {
	return programCode{
		vertex:   shaderSource("screen.vert"),
		fragment: shaderSource("depth.glsl", "screenpass.glsl") + wrapUserCode("OWN_SCREEN", shader.Screen) + shaderSource("screenpass.frag"),
	}
}

func compileScreenPass(shader *asset.Shader) (program, error) {
	name, err := screenPassCode(shader).link()
	if err != nil {
		return program{}, fmt.Errorf("the shader %q: %w", shader.Name, err)
	}
	return newProgram(name), nil
}
