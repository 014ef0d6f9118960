//go:build cgo

package opengl

import (
	"image"
	"math"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/facet/facet/render"
)

// sceneTarget is the render target in which the world is drawn, before it is copied to the screen. It is multisampled
// and blends in linear light, neither of which a window's own framebuffer is sure to offer.
type sceneTarget struct {
	sceneTargetKey

	framebuffer  uint32
	color, depth uint32 // renderbuffers

	// Without multisampling, resolveFramebuffer is framebuffer and there is no resolveColor.
	resolveFramebuffer uint32
	resolveColor       uint32
}

type sceneTargetKey struct{ width, height, samples int32 }

func sceneTargetKeyOf(list *render.DrawList, maxSamples int32) sceneTargetKey {
	scaled := func(pixels int) int32 {
		return max(int32(math.Round(float64(pixels)*float64(list.Quality.Scale))), 1)
	}
	return sceneTargetKey{
		width:   scaled(list.Width),
		height:  scaled(list.Height),
		samples: min(int32(list.Quality.Samples), maxSamples),
	}
}

// newSceneTarget halves the samples until the driver accepts the target.
func newSceneTarget(key sceneTargetKey) sceneTarget {
	t := sceneTarget{sceneTargetKey: key, framebuffer: genObject(gl.GenFramebuffers)}
	samples := key.samples
	if samples <= 1 {
		samples = 0 // OpenGL takes 1 as a request for multisampling
	}
	gl.BindFramebuffer(gl.FRAMEBUFFER, t.framebuffer)
	t.color = attachRenderbuffer(gl.COLOR_ATTACHMENT0, gl.SRGB8_ALPHA8, key.width, key.height, samples)
	t.depth = attachRenderbuffer(gl.DEPTH_ATTACHMENT, gl.DEPTH_COMPONENT24, key.width, key.height, samples)
	t.resolveFramebuffer = t.framebuffer
	if samples == 0 {
		return t
	}

	if gl.CheckFramebufferStatus(gl.FRAMEBUFFER) != gl.FRAMEBUFFER_COMPLETE {
		t.free()
		key.samples /= 2
		return newSceneTarget(key)
	}
	t.resolveFramebuffer = genObject(gl.GenFramebuffers)
	gl.BindFramebuffer(gl.FRAMEBUFFER, t.resolveFramebuffer)
	t.resolveColor = attachRenderbuffer(gl.COLOR_ATTACHMENT0, gl.SRGB8_ALPHA8, key.width, key.height, 0)
	return t
}

// attachRenderbuffer gives the bound framebuffer a new renderbuffer.
func attachRenderbuffer(attachment, format uint32, width, height, samples int32) uint32 {
	name := genObject(gl.GenRenderbuffers)
	gl.BindRenderbuffer(gl.RENDERBUFFER, name)
	gl.RenderbufferStorageMultisample(gl.RENDERBUFFER, samples, format, width, height)
	gl.FramebufferRenderbuffer(gl.FRAMEBUFFER, attachment, gl.RENDERBUFFER, name)
	return name
}

func (t sceneTarget) needsResolve() bool { return t.resolveFramebuffer != t.framebuffer }

func (t sceneTarget) size() (objects, bytes int) {
	objects = 3
	planes := 2 * int(max(t.samples, 1)) // each sample has a colour and a depth, of four bytes each
	if t.needsResolve() {
		objects += 2
		planes++
	}
	return objects, 4 * int(t.width) * int(t.height) * planes
}

func (t sceneTarget) free() {
	deleteObject(gl.DeleteFramebuffers, t.framebuffer)
	if t.needsResolve() {
		deleteObject(gl.DeleteFramebuffers, t.resolveFramebuffer)
	}
	for _, name := range [...]uint32{t.color, t.depth, t.resolveColor} {
		deleteObject(gl.DeleteRenderbuffers, name)
	}
}

// bindViewport binds the target, and keeps drawing and clearing to a part of the list's picture.
func (t *sceneTarget) bindViewport(part image.Rectangle, list *render.DrawList) {
	// The target may be smaller than the picture, and its rows run from the bottom up.
	toX := func(x int) int32 { return int32(int64(x) * int64(t.width) / int64(list.Width)) }
	toY := func(y int) int32 { return int32(int64(list.Height-y) * int64(t.height) / int64(list.Height)) }
	left := toX(part.Min.X)
	bottom := toY(part.Max.Y)
	width := toX(part.Max.X) - left
	height := toY(part.Min.Y) - bottom

	gl.BindFramebuffer(gl.FRAMEBUFFER, t.framebuffer)
	gl.Viewport(left, bottom, width, height)
	gl.Scissor(left, bottom, width, height)
}

// present resolves the samples and copies the frame to the screen's framebuffer, which it leaves bound.
func (t *sceneTarget) present(screen uint32, width, height int32) {
	gl.Disable(gl.SCISSOR_TEST)
	if t.needsResolve() {
		t.blit(t.framebuffer, t.resolveFramebuffer, t.width, t.height)
	}
	gl.Disable(gl.FRAMEBUFFER_SRGB) // the bytes are sRGB already, and must be copied as they are
	t.blit(t.resolveFramebuffer, screen, width, height)
	gl.BindFramebuffer(gl.FRAMEBUFFER, screen)
}

// blit copies the colours of one of the target's framebuffers to another framebuffer, stretched to a size.
func (t *sceneTarget) blit(from, to uint32, width, height int32) {
	var filter uint32 = gl.NEAREST
	if width != t.width || height != t.height {
		filter = gl.LINEAR
	}
	gl.BindFramebuffer(gl.READ_FRAMEBUFFER, from)
	gl.BindFramebuffer(gl.DRAW_FRAMEBUFFER, to)
	gl.BlitFramebuffer(0, 0, t.width, t.height, 0, 0, width, height, gl.COLOR_BUFFER_BIT, filter)
}
