//go:build cgo

package opengl

import (
	"image"
	"math"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/facet/facet/render"
)

var (
	outlineRowsProgram    = screenProgram("outline.frag", "ROWS")
	outlineColumnsProgram = screenProgram("outline.frag", "COLUMNS")
)

// drawOutlines draws what is seen of the outlined objects into a mask, and colours the pixels that are near it.
// The search for the nearest goes along rows and then along columns, so its cost grows with the width and not its square.
func (r *Renderer) drawOutlines(f *frame) {
	var widest float32
	for _, block := range f.view.Blocks {
		for i := range block.Batches {
			widest = max(widest, block.Batches[i].Outline.Width)
		}
	}
	if !(widest > 0) {
		return
	}
	scale := float32(f.scene.pixels.Y) / float32(f.pictureSize.Y)
	reach := int32(math.Ceil(float64(min(widest, render.MaxOutlineWidth) * scale)))

	// Only the pixels near the objects can change, and their searches read as far again. The rest of each target is stale.
	margin := int(reach) + 2
	changed := outlinedArea(f).Inset(-margin).Intersect(f.viewport)
	searched := changed.Inset(-margin).Intersect(f.viewport)

	mask := r.target(targetKey{use: useOutlineMask, pixels: f.scene.pixels, format: gl.RGBA16F, hasDepth: true})
	r.drawOutlineMask(f, mask, searched, scale)
	beginFilter()

	rows := r.target(targetKey{use: useOutlineRows, pixels: f.scene.pixels, format: gl.R16F})
	rows.bind(f.viewport)
	scissor(searched)
	bindUnit(sourceUnit, gl.TEXTURE_2D, mask.color)
	r.use(outlineRowsProgram).setInt("reach", reach)
	r.fillViewport()

	f.scene.bind(f.viewport)
	scissor(changed)
	bindUnit(secondSourceUnit, gl.TEXTURE_2D, rows.color)
	blendOver()
	r.use(outlineColumnsProgram).setInt("reach", reach)
	r.fillViewport()
}

// drawOutlineMask gives each pixel of an outlined object its outline's colour and width.
func (r *Renderer) drawOutlineMask(f *frame, mask *renderTarget, part image.Rectangle, scale float32) {
	depths := f.scene
	if depths.samples > 1 {
		// OpenGL 4.1 resolves samples only between framebuffers of the same formats, and the mask has its own.
		depths = r.resolve(f, part, gl.DEPTH_BUFFER_BIT)
	}
	depths.copyTo(mask, part, gl.DEPTH_BUFFER_BIT)
	mask.bind(f.viewport)
	scissor(part)
	r.clearValue = [4]float32{}
	gl.ClearBufferfv(gl.COLOR, 0, &r.clearValue[0])
	r.beginSolid()
	// The copied depth is that of one sample, which need not be in the middle of its pixel.
	gl.Enable(gl.POLYGON_OFFSET_FILL)
	gl.PolygonOffset(-1, -2)

	exposure := exposureOf(&f.list.Environment)
	for _, block := range f.view.Blocks {
		for i := range block.Batches {
			batch := &block.Batches[i]
			if !(batch.Outline.Width > 0) {
				continue
			}
			color := srgbToLinear(batch.Outline.Color).Mul(1 / exposure)
			v := r.useSurface(&batch.Look, isOutlinePass)
			gl.Uniform4f(v.outline, color[0], color[1], color[2], min(batch.Outline.Width, render.MaxOutlineWidth)*scale)
			r.drawBatch(batch, r.instanceBuffer(block), isOutlinePass)
		}
	}
	gl.Disable(gl.POLYGON_OFFSET_FILL)
}
