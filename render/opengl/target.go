//go:build cgo

package opengl

import (
	"fmt"
	"image"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"
)

// Target is a framebuffer in graphics memory, for a context that has no window.
type Target struct{ target renderTarget }

// NewTarget makes a target and binds it, so that a Renderer draws into it. Make the Renderer first.
func NewTarget(width, height int) (*Target, error) {
	limit := getInteger(gl.MAX_TEXTURE_SIZE)
	if min(width, height) < 1 || max(width, height) > int(limit) {
		return nil, fmt.Errorf("cannot draw a picture of %dx%d pixels: each side must be from 1 to %d", width, height, limit)
	}
	t := &Target{newRenderTarget(targetKey{pixels: image.Pt(width, height), samples: 1, format: gl.RGBA8})}
	if status := gl.CheckFramebufferStatus(gl.FRAMEBUFFER); status != gl.FRAMEBUFFER_COMPLETE {
		t.Close()
		return nil, fmt.Errorf("the graphics driver refused a picture of %dx%d pixels (status %#x); try a smaller one", width, height, status)
	}
	return t, nil
}

// Image waits for the drawing to finish and returns the pixels.
func (t *Target) Image() *image.RGBA {
	picture := image.NewRGBA(t.target.bounds())
	gl.ReadPixels(0, 0, int32(picture.Rect.Dx()), int32(picture.Rect.Dy()), gl.RGBA, gl.UNSIGNED_BYTE, unsafe.Pointer(&picture.Pix[0]))
	flipRows(picture) // OpenGL's first row is the bottom one
	return picture
}

func flipRows(picture *image.RGBA) {
	height := picture.Rect.Dy()
	spare := make([]byte, picture.Stride)
	for top := range height / 2 {
		bottom := height - 1 - top
		upper := picture.Pix[top*picture.Stride:][:picture.Stride]
		lower := picture.Pix[bottom*picture.Stride:][:picture.Stride]
		copy(spare, upper)
		copy(upper, lower)
		copy(lower, spare)
	}
}

// Close frees the target's graphics memory.
func (t *Target) Close() { t.target.free() }
