package asset

import "github.com/go-gl/mathgl/mgl32"

// Material says how a surface takes light. Colours are sRGB from 0 to 1, as a colour picker shows them.
// A change shows on every object that uses the material, from the next frame.
type Material struct {
	// Color is the surface's own colour.
	Color mgl32.Vec3
	// Gloss runs from 0, matt, to 1, a small bright highlight.
	Gloss float32
	// Emissive is added whatever the light.
	Emissive mgl32.Vec3
}

// OutsideSnapshots says that a snapshot keeps a pointer to the material, and does not copy it.
func (*Material) OutsideSnapshots() {}
