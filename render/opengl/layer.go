//go:build cgo

package opengl

import (
	"image"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/facet/facet/render"
)

// Layer is one of several draw lists in a frame.
type Layer struct {
	List *render.DrawList
	// At is where its top left corner goes, in pixels from the top left.
	At image.Point
	// Over draws its views over what is there, in place of a background: at the full size, and in the screen's own range of light.
	Over bool
}

// DrawLayers is Draw for several lists, each over those before it, in a framebuffer of a size. What none covers is black.
func (r *Renderer) DrawLayers(width, height int, layers ...Layer) Stats {
	if width <= 0 || height <= 0 {
		return Stats{}
	}
	r.beginFrame()
	screen := r.frame.screen
	whole := image.Rect(0, 0, width, height)
	if len(layers) == 0 || layers[0].Over || layers[0].area(height) != whole {
		bindFramebuffer(screen, whole)
		gl.ClearColor(0, 0, 0, 1)
		gl.Clear(gl.COLOR_BUFFER_BIT)
	}
	for i, layer := range layers {
		if layer.List.Width <= 0 || layer.List.Height <= 0 {
			continue
		}
		r.listVersion++
		r.frame = frame{list: layer.List, screen: screen, layer: i, area: layer.area(height), over: layer.Over}
		gl.Enable(gl.FRAMEBUFFER_SRGB) // The last layer's UI has turned it off.
		r.run(layerPasses[:])
	}
	return r.endFrame()
}

// area returns the layer's place in a framebuffer of a height, whose rows count from the bottom.
func (l Layer) area(height int) image.Rectangle {
	top := height - l.At.Y
	return image.Rect(l.At.X, top-l.List.Height, l.At.X+l.List.Width, top)
}

// drawOverScreen draws the views over a copy of the screen, so that they have depth and samples, and blend in linear light.
func (r *Renderer) drawOverScreen(f *frame) {
	if len(f.list.Views) == 0 {
		return
	}
	// The screen's colours are finished, and must not be mapped again.
	r.plainList = *f.list
	environment := &r.plainList.Environment
	environment.Exposure = 0
	environment.ToneMapping = render.Clipped
	environment.Bloom = 0
	environment.AmbientOcclusion = 0
	f.list = &r.plainList

	f.pictureSize = f.area.Size()
	f.scene = r.target(r.sceneKey(f.list, f.pictureSize))
	r.copyScreen(f)
	for i := range f.list.Views {
		r.drawView(f, &f.list.Views[i])
	}
	r.mapTones(f)
	present(f.finished, f.screen, f.area)
}

// copyScreen fills the scene target with the layer's part of the screen.
func (r *Renderer) copyScreen(f *frame) {
	copied := f.scene
	if f.scene.samples > 1 {
		copied = r.target(targetKey{use: useResolved, pixels: f.scene.pixels, format: f.scene.format})
	}
	copied.bind(copied.bounds())
	gl.Disable(gl.FRAMEBUFFER_SRGB)
	blit(f.screen, f.area, copied.bounds(), gl.COLOR_BUFFER_BIT, gl.NEAREST)
	gl.Enable(gl.FRAMEBUFFER_SRGB)

	// OpenGL 4.1 copies to several samples only from the same format, which the screen's need not be.
	if copied != f.scene {
		copied.copyTo(f.scene, copied.bounds(), gl.COLOR_BUFFER_BIT)
	}
}
