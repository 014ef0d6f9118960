//go:build cgo

package opengl

import (
	"fmt"
	"image"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"
)

// Target is a framebuffer in graphics memory, for a context that has no window.
type Target struct {
	width, height        int
	framebuffer, storage uint32
}

// NewTarget makes a target and binds it, so that a Renderer draws into it. Make the Renderer first.
func NewTarget(width, height int) (*Target, error) {
	limit := getInteger(gl.MAX_RENDERBUFFER_SIZE)
	if min(width, height) < 1 || max(width, height) > int(limit) {
		return nil, fmt.Errorf("cannot draw a picture of %dx%d pixels: each side must be from 1 to %d", width, height, limit)
	}
	t := &Target{width: width, height: height, framebuffer: genObject(gl.GenFramebuffers)}
	gl.BindFramebuffer(gl.FRAMEBUFFER, t.framebuffer)
	t.storage = attachRenderbuffer(gl.COLOR_ATTACHMENT0, gl.RGBA8, int32(width), int32(height), 0)
	if status := gl.CheckFramebufferStatus(gl.FRAMEBUFFER); status != gl.FRAMEBUFFER_COMPLETE {
		t.Close()
		return nil, fmt.Errorf("the graphics driver refused a picture of %dx%d pixels (status %#x); try a smaller one", width, height, status)
	}
	return t, nil
}

// Image waits for the drawing to finish and returns the pixels.
func (t *Target) Image() *image.RGBA {
	picture := image.NewRGBA(image.Rect(0, 0, t.width, t.height))
	gl.ReadPixels(0, 0, int32(t.width), int32(t.height), gl.RGBA, gl.UNSIGNED_BYTE, unsafe.Pointer(&picture.Pix[0]))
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
func (t *Target) Close() {
	deleteObject(gl.DeleteFramebuffers, t.framebuffer)
	deleteObject(gl.DeleteRenderbuffers, t.storage)
}
