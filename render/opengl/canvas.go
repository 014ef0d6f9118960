//go:build cgo

package opengl

import (
	"image"
	"math"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/facet/facet/render"
)

// canvas is where a frame is drawn before it is copied to the screen. It has the samples and
// blends in linear light, neither of which a window's own framebuffer is sure to offer.
type canvas struct {
	shape             canvasShape
	drawn, resolved   uint32 // framebuffers, which are the same without multisampling
	color, depth, one uint32 // renderbuffers
}

type canvasShape struct{ width, height, samples int32 }

func shapeOf(list *render.DrawList, maxSamples int32) canvasShape {
	side := func(pixels int) int32 { return max(int32(math.Round(float64(pixels)*float64(list.Quality.Scale))), 1) }
	return canvasShape{side(list.Width), side(list.Height), min(int32(list.Quality.Samples), maxSamples)}
}

func newCanvas(shape canvasShape) canvas {
	c := canvas{shape: shape, drawn: generate(gl.GenFramebuffers)}
	samples := shape.samples
	if samples <= 1 {
		samples = 0
	}
	gl.BindFramebuffer(gl.FRAMEBUFFER, c.drawn)
	c.color = attachStorage(gl.COLOR_ATTACHMENT0, gl.SRGB8_ALPHA8, shape.width, shape.height, samples)
	c.depth = attachStorage(gl.DEPTH_ATTACHMENT, gl.DEPTH_COMPONENT24, shape.width, shape.height, samples)
	c.resolved = c.drawn
	if samples == 0 {
		return c
	}
	if gl.CheckFramebufferStatus(gl.FRAMEBUFFER) != gl.FRAMEBUFFER_COMPLETE {
		c.free()
		return newCanvas(canvasShape{shape.width, shape.height, samples / 2}) // too large for the driver
	}
	c.resolved = generate(gl.GenFramebuffers)
	gl.BindFramebuffer(gl.FRAMEBUFFER, c.resolved)
	c.one = attachStorage(gl.COLOR_ATTACHMENT0, gl.SRGB8_ALPHA8, shape.width, shape.height, 0)
	return c
}

// attachStorage gives the bound framebuffer a new renderbuffer.
func attachStorage(attachment, format uint32, width, height, samples int32) uint32 {
	name := generate(gl.GenRenderbuffers)
	gl.BindRenderbuffer(gl.RENDERBUFFER, name)
	gl.RenderbufferStorageMultisample(gl.RENDERBUFFER, samples, format, width, height)
	gl.FramebufferRenderbuffer(gl.FRAMEBUFFER, attachment, gl.RENDERBUFFER, name)
	return name
}

func (c canvas) size() (objects, bytes int) {
	extra := int(min(c.one, 1))
	return 3 + 2*extra, 4 * int(c.shape.width) * int(c.shape.height) * (2*int(max(c.shape.samples, 1)) + extra)
}

func (c canvas) free() {
	remove(gl.DeleteFramebuffers, c.drawn)
	if c.resolved != c.drawn {
		remove(gl.DeleteFramebuffers, c.resolved)
	}
	for _, name := range [...]uint32{c.color, c.depth, c.one} {
		remove(gl.DeleteRenderbuffers, name)
	}
}

// confine keeps drawing and clearing to a part of the picture.
func (c *canvas) confine(part image.Rectangle, list *render.DrawList) {
	across := func(x int) int32 { return int32(int64(x) * int64(c.shape.width) / int64(list.Width)) }
	up := func(y int) int32 { return int32(int64(list.Height-y) * int64(c.shape.height) / int64(list.Height)) }
	x := across(part.Min.X)
	y := up(part.Max.Y)
	width := across(part.Max.X) - across(part.Min.X)
	height := up(part.Min.Y) - up(part.Max.Y)
	gl.BindFramebuffer(gl.FRAMEBUFFER, c.drawn)
	gl.Viewport(x, y, width, height)
	gl.Scissor(x, y, width, height)
}

// show copies the frame to a framebuffer, and leaves that bound.
func (c *canvas) show(screen uint32, width, height int32) {
	gl.Disable(gl.SCISSOR_TEST)
	copyTo := func(from, to uint32, width, height int32) {
		filter := uint32(gl.NEAREST)
		if width != c.shape.width || height != c.shape.height {
			filter = gl.LINEAR
		}
		gl.BindFramebuffer(gl.READ_FRAMEBUFFER, from)
		gl.BindFramebuffer(gl.DRAW_FRAMEBUFFER, to)
		gl.BlitFramebuffer(0, 0, c.shape.width, c.shape.height, 0, 0, width, height, gl.COLOR_BUFFER_BIT, filter)
	}
	if c.resolved != c.drawn {
		copyTo(c.drawn, c.resolved, c.shape.width, c.shape.height)
	}
	gl.Disable(gl.FRAMEBUFFER_SRGB) // the bytes go as they are
	copyTo(c.resolved, screen, width, height)
	gl.BindFramebuffer(gl.FRAMEBUFFER, screen)
}
