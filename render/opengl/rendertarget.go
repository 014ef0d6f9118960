//go:build cgo

package opengl

import (
	"image"

	"github.com/go-gl/gl/v4.1-core/gl"
)

// targetUse keeps apart the targets that have one size and format but are needed at the same time.
type targetUse uint8

const (
	useScene    targetUse = iota // The world is drawn here, since a window's own framebuffer may lack samples, range and linear blending.
	useResolved                  // It is a copy of the scene with one sample for each pixel.
	useToneMapped
	useBloom
	useOcclusion
	useBlurredOcclusion
	useOutlineMask
	useOutlineRows
)

// targetKey describes a render target. With one sample it is not multisampled.
type targetKey struct {
	use      targetUse
	pixels   image.Point
	samples  int32
	format   uint32
	hasDepth bool
}

// renderTarget is a framebuffer whose attachments are textures, so that later passes can read them.
type renderTarget struct {
	targetKey
	framebuffer  uint32
	color, depth uint32
}

var formatBytes = map[uint32]int{gl.RGBA8: 4, gl.SRGB8_ALPHA8: 4, gl.RGBA16F: 8, gl.RG16F: 4, gl.R16F: 2}

// target returns the pool's target for a key. Its contents are whatever the last user left.
func (r *Renderer) target(key targetKey) *renderTarget {
	key.samples = max(key.samples, 1)
	if t := r.targets.find(key, &r.memory); t != nil {
		return t
	}
	// While a window is being resized each frame has a new size, and the old ones must not pile up.
	r.targets.evict(2, &r.memory)
	return r.targets.add(key, newRenderTarget(key), &r.memory)
}

// newRenderTarget halves the samples until the driver accepts the target.
func newRenderTarget(key targetKey) renderTarget {
	t := renderTarget{targetKey: key, framebuffer: genObject(gl.GenFramebuffers)}
	gl.BindFramebuffer(gl.FRAMEBUFFER, t.framebuffer)
	t.color = t.attach(gl.COLOR_ATTACHMENT0, key.format, gl.RGBA, gl.LINEAR)
	if key.hasDepth {
		t.depth = t.attach(gl.DEPTH_ATTACHMENT, gl.DEPTH_COMPONENT24, gl.DEPTH_COMPONENT, gl.NEAREST)
	}
	if key.samples == 1 {
		return t
	}
	if gl.CheckFramebufferStatus(gl.FRAMEBUFFER) != gl.FRAMEBUFFER_COMPLETE {
		t.free()
		key.samples /= 2
		return newRenderTarget(key)
	}
	t.samples = getInteger(gl.SAMPLES) // A driver rounds up to a count that it has, and tone mapping must read them all.
	return t
}

// attach gives the bound framebuffer a new texture.
func (t *renderTarget) attach(attachment, format, channels uint32, filter int32) uint32 {
	kind := t.textureKind()
	name := newTexture(kind)
	width := int32(t.pixels.X)
	height := int32(t.pixels.Y)
	if t.samples > 1 {
		gl.TexImage2DMultisample(kind, t.samples, format, width, height, true)
	} else {
		gl.TexImage2D(kind, 0, int32(format), width, height, 0, channels, gl.FLOAT, nil)
		setSampling(kind, filter, filter)
	}
	gl.FramebufferTexture2D(gl.FRAMEBUFFER, attachment, kind, name, 0)
	return name
}

func (t *renderTarget) textureKind() uint32 {
	if t.samples > 1 {
		return gl.TEXTURE_2D_MULTISAMPLE
	}
	return gl.TEXTURE_2D
}

func (t renderTarget) size() (objects, bytes int) {
	sampleBytes := formatBytes[t.format]
	if t.hasDepth {
		sampleBytes += 4
	}
	return countObjects(t.framebuffer, t.color, t.depth), sampleBytes * t.pixels.X * t.pixels.Y * int(t.samples)
}

func (t renderTarget) free() {
	deleteObject(gl.DeleteFramebuffers, t.framebuffer)
	deleteObject(gl.DeleteTextures, t.color)
	deleteObject(gl.DeleteTextures, t.depth)
}

func (t *renderTarget) bounds() image.Rectangle { return image.Rectangle{Max: t.pixels} }

// bind has drawing and clearing go to a part of the target. As in all of OpenGL, its rows count from the bottom.
func (t *renderTarget) bind(part image.Rectangle) { bindFramebuffer(t.framebuffer, part) }

func bindFramebuffer(framebuffer uint32, part image.Rectangle) {
	gl.BindFramebuffer(gl.FRAMEBUFFER, framebuffer)
	gl.Viewport(int32(part.Min.X), int32(part.Min.Y), int32(part.Dx()), int32(part.Dy()))
	scissor(part)
}

// scissor keeps drawing and clearing to a part of the bound target, until the next is bound.
func scissor(part image.Rectangle) {
	gl.Scissor(int32(part.Min.X), int32(part.Min.Y), int32(part.Dx()), int32(part.Dy()))
}

// copyTo resolves a part of the target's colours or depths into another of its size, which it leaves bound.
func (t *renderTarget) copyTo(other *renderTarget, part image.Rectangle, buffers uint32) {
	other.bind(part)
	blit(t.framebuffer, part, part, buffers, gl.NEAREST)
}

// blit copies from a framebuffer to the bound one.
func blit(from uint32, source, destination image.Rectangle, buffers, filter uint32) {
	gl.BindFramebuffer(gl.READ_FRAMEBUFFER, from)
	gl.BlitFramebuffer(
		int32(source.Min.X), int32(source.Min.Y), int32(source.Max.X), int32(source.Max.Y),
		int32(destination.Min.X), int32(destination.Min.Y), int32(destination.Max.X), int32(destination.Max.Y),
		buffers, filter,
	)
}
