//go:build cgo

package opengl

import (
	"image"
	"weak"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/facet/facet/asset"
)

// gpuCanvas has the pixels of a render texture. It has them twice, since in OpenGL 4.1 one texture cannot be read
// both as colours, as a material does, and as plain numbers, as the UI does.
type gpuCanvas struct {
	colors, numbers renderTarget
}

func (c gpuCanvas) size() (objects, bytes int) {
	objects, bytes = c.colors.size()
	return 2 * objects, 2 * bytes * 4 / 3 // The mipmaps add a third.
}

func (c gpuCanvas) free() {
	c.colors.free()
	c.numbers.free()
}

// canvasOf returns a canvas's textures, which are black at first. Nothing could draw them again,
// so they are kept for as long as the game keeps the canvas.
func (r *Renderer) canvasOf(canvas *asset.Canvas) *gpuCanvas {
	key := weak.Make(canvas)
	if c := r.canvases.find(key, &r.memory); c != nil {
		return c
	}

	// This may be in the middle of a pass.
	previous := uint32(getInteger(gl.DRAW_FRAMEBUFFER_BINDING))
	size := image.Pt(canvas.Size())
	c := gpuCanvas{colors: newBlackTarget(size, gl.SRGB8_ALPHA8), numbers: newBlackTarget(size, gl.RGBA8)}
	gl.BindFramebuffer(gl.FRAMEBUFFER, previous)
	return r.canvases.add(key, c, &r.memory)
}

func newBlackTarget(size image.Point, format uint32) renderTarget {
	t := newRenderTarget(targetKey{pixels: size, samples: 1, format: format})
	black := make([]byte, 4*size.X*size.Y)
	for alpha := 3; alpha < len(black); alpha += 4 {
		black[alpha] = 255
	}
	gl.TexSubImage2D(gl.TEXTURE_2D, 0, 0, 0, int32(size.X), int32(size.Y), gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(black))
	gl.GenerateMipmap(gl.TEXTURE_2D)
	return t
}

// fill copies a finished picture in, upside down, since a texture's first row is its top one.
func (c *gpuCanvas) fill(finished *renderTarget) {
	for _, t := range [...]*renderTarget{&c.colors, &c.numbers} {
		present(finished, t.framebuffer, image.Rectangle{Min: image.Pt(0, t.pixels.Y), Max: image.Pt(t.pixels.X, 0)})
		bindUnit(scratchUnit, gl.TEXTURE_2D, t.color)
		gl.GenerateMipmap(gl.TEXTURE_2D)
	}
}
