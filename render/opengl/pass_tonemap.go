//go:build cgo

package opengl

import (
	"math"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/facet/facet/render"
)

var (
	toneMapProgram        = screenProgram("tonemap.frag", "ONE_SAMPLE")
	toneMapSamplesProgram = screenProgram("tonemap.frag", "MULTISAMPLED")
)

func exposureOf(environment *render.Environment) float32 {
	return float32(math.Exp2(float64(environment.Exposure)))
}

// mapTones finishes the picture: in sRGB, with one sample for each pixel.
func (r *Renderer) mapTones(f *frame) {
	if !needsHighRange(f.list) {
		f.finished = f.scene
		if f.scene.samples > 1 {
			f.finished = r.resolve(f, f.scene.bounds(), gl.COLOR_BUFFER_BIT)
		}
		return
	}

	f.finished = r.target(targetKey{use: useToneMapped, pixels: f.scene.pixels, format: gl.SRGB8_ALPHA8})
	source := toneMapProgram
	if f.scene.samples > 1 {
		source = toneMapSamplesProgram
	}
	p := r.use(source)
	p.setFloat("exposure", exposureOf(&f.list.Environment))
	p.setInt("toneMapping", int32(f.list.Environment.ToneMapping))
	p.setInt("samples", f.scene.samples)
	if f.bloom != nil {
		p.setFloat("bloomShare", f.bloomShare)
		bindUnit(secondSourceUnit, gl.TEXTURE_2D, f.bloom.color)
	} else {
		p.setFloat("bloomShare", 0)
		bindUnit(secondSourceUnit, gl.TEXTURE_2D, r.textureName(whiteTexture(), asColors))
	}
	beginFilter()
	r.filter(f.scene, f.finished)
}
