//go:build cgo

package opengl

import (
	"github.com/facet/facet/render"
)

var (
	gradientSkyProgram = screenProgram("sky.frag", "GRADIENT")
	panoramaSkyProgram = screenProgram("sky.frag", "PANORAMA")
)

// drawSky comes after what is opaque, so that the depth test spares the pixels which that has covered.
func (r *Renderer) drawSky(f *frame) {
	sky := &f.list.Environment.Sky
	if *sky == (render.Sky{}) || f.view.Camera.Overlay {
		return
	}
	f.scene.bind(f.viewport)
	r.beginSolid()
	if sky.Panorama != nil {
		r.use(panoramaSkyProgram)
	} else {
		r.use(gradientSkyProgram)
	}
	r.fillViewport()
}
