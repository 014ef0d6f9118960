//go:build cgo

package opengl

import (
	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/facet/facet/render"
)

// drawOpaque clears the view, and draws all that is not translucent.
func (r *Renderer) drawOpaque(f *frame) {
	f.scene.bind(f.viewport)
	r.uploadView(&f.view.ViewProjection)
	r.beginSolid()
	if f.view.Camera.Overlay {
		gl.Clear(gl.DEPTH_BUFFER_BIT)
	} else {
		gl.Clear(gl.DEPTH_BUFFER_BIT | gl.COLOR_BUFFER_BIT)
	}

	for _, block := range f.view.Blocks {
		r.stats.Objects += len(block.Instances)
	}
	opaque, _ := splitAtTranslucent(f.view.Blocks)
	r.drawBlocks(opaque, f.features)
}

func splitAtTranslucent(blocks []*render.Block) (opaque, translucent []*render.Block) {
	for i, block := range blocks {
		if block.Batches[0].Translucent {
			return blocks[:i], blocks[i:]
		}
	}
	return blocks, nil
}
