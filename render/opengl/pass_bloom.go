//go:build cgo

package opengl

import (
	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/facet/facet/render"
)

var (
	brightPartsProgram = screenProgram("bloom.frag", "BRIGHT_PARTS")
	downsampleProgram  = screenProgram("bloom.frag", "DOWNSAMPLE")
	upsampleProgram    = screenProgram("bloom.frag", "UPSAMPLE")
)

const (
	maxBloomLevels = 9
	// coarsestBloom is about how many pixels high the last level is. So the glow covers the same share of a picture of any size.
	coarsestBloom = 12
)

func hasBloom(list *render.DrawList) bool {
	return list.Environment.Bloom > 0 && !list.Quality.NoEffects
}

// drawBloom blurs the light past white at ever smaller sizes, and adds the results up.
func (r *Renderer) drawBloom(f *frame) {
	f.bloom = nil
	if !hasBloom(f.list) {
		return
	}
	source := f.scene
	if source.samples > 1 {
		source = r.resolve(f, source.bounds(), gl.COLOR_BUFFER_BIT)
	}
	beginFilter()

	var levels [maxBloomLevels]*renderTarget
	count := 0
	r.use(brightPartsProgram).setFloat("exposure", exposureOf(&f.list.Environment))
	for count == 0 || count < maxBloomLevels && min(source.pixels.X, source.pixels.Y) > coarsestBloom {
		level := r.target(targetKey{use: useBloom, pixels: halve(source.pixels), format: gl.RGBA16F})
		r.filter(source, level)
		r.use(downsampleProgram)
		levels[count] = level
		source = level
		count++
	}

	gl.Enable(gl.BLEND)
	gl.BlendFunc(gl.ONE, gl.ONE)
	r.use(upsampleProgram)
	for i := count - 1; i > 0; i-- {
		r.filter(levels[i], levels[i-1])
	}
	f.bloom = levels[0]
	f.bloomShare = f.list.Environment.Bloom / float32(count)
}

// filter runs the program in use from all of one target to all of another.
func (r *Renderer) filter(from, to *renderTarget) {
	to.bind(to.bounds())
	bindUnit(sourceUnit, from.textureKind(), from.color)
	r.fillViewport()
}
