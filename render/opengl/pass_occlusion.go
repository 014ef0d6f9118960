//go:build cgo

package opengl

import (
	"image"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/facet/facet/render"
)

var (
	occlusionProgram         = screenProgram("occlusion.frag", "ESTIMATE")
	blurOcclusionProgram     = screenProgram("occlusion.frag", "BLUR")
	upsampleOcclusionProgram = screenProgram("occlusion.frag", "UPSAMPLE")
	blackProgram             = screenProgram("occlusion.frag", "BLACK")
)

func hasOcclusion(list *render.DrawList) bool {
	return list.Environment.AmbientOcclusion > 0 && !list.Quality.NoEffects
}

// drawOcclusion darkens what the depths show to be hemmed in. It is estimated at half the size.
//
// Opaque surfaces have left in the alpha channel the share of their light that can be occluded.
// That spares drawing all geometry twice, as a pass for depths ahead of the colours would.
func (r *Renderer) drawOcclusion(f *frame) {
	if !hasOcclusion(f.list) || len(f.view.Blocks) == 0 {
		return
	}
	bindUnit(depthUnit, gl.TEXTURE_2D, r.resolve(f, f.viewport, gl.DEPTH_BUFFER_BIT).depth)
	halved := image.Rectangle{Min: f.viewport.Min.Div(2), Max: halve(f.viewport.Max)}
	estimate := r.target(targetKey{use: useOcclusion, pixels: halve(f.scene.pixels), format: gl.RG16F})
	blurred := r.target(targetKey{use: useBlurredOcclusion, pixels: halve(f.scene.pixels), format: gl.RG16F})
	beginFilter()

	estimate.bind(halved)
	r.use(occlusionProgram).setFloat("strength", f.list.Environment.AmbientOcclusion)
	r.fillViewport()

	blurred.bind(halved)
	bindUnit(sourceUnit, gl.TEXTURE_2D, estimate.color)
	r.use(blurOcclusionProgram)
	r.fillViewport()

	// No one blend function multiplies by 1 - alpha*occlusion. The first draw makes the product, and the second applies it.
	f.scene.bind(f.viewport)
	bindUnit(sourceUnit, gl.TEXTURE_2D, blurred.color)
	gl.Enable(gl.BLEND)
	gl.BlendFuncSeparate(gl.ZERO, gl.ONE, gl.ZERO, gl.SRC_ALPHA)
	r.use(upsampleOcclusionProgram)
	r.fillViewport()

	gl.BlendFuncSeparate(gl.ZERO, gl.ONE_MINUS_DST_ALPHA, gl.ZERO, gl.ONE)
	r.use(blackProgram)
	r.fillViewport()
}

// halve rounds up.
func halve(size image.Point) image.Point { return size.Add(image.Pt(1, 1)).Div(2) }
