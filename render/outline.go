package render

import "github.com/go-gl/mathgl/mgl32"

// Outline draws a line around what its entity draws, where that is seen. One with no Width is none.
type Outline struct {
	Color mgl32.Vec3
	// Width is in pixels of the picture, up to MaxOutlineWidth.
	Width float32
}

// MaxOutlineWidth is the widest outline, in pixels.
const MaxOutlineWidth = 16
