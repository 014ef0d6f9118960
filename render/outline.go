package render

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/component"
	"github.com/facet/facet/internal/math/spatial"
)

// Outline draws a line around what its entity draws, where that is seen. One with no Width is none. Particles have none.
type Outline struct {
	Color mgl32.Vec3
	// Width is in pixels of the picture, up to MaxOutlineWidth.
	Width float32
}

// MaxOutlineWidth is the widest outline, in pixels.
const MaxOutlineWidth = 16

// Describe implements component.Described.
func (Outline) Describe() component.Description {
	return component.Description{
		Name:    "Outline",
		Default: Outline{},
		Hints: []component.Hint{
			{Field: "Color", Color: true, Initial: mgl32.Vec3{1, 1, 1}},
			{Field: "Width", Max: MaxOutlineWidth, Unit: "px", Initial: 2},
		},
	}
}

// Check returns an error that names the first field that is out of range.
func (o *Outline) Check() error {
	switch {
	case !spatial.FiniteVector(o.Color):
		return fmt.Errorf("the Color is %v; %s", o.Color, giveColor)
	case !(o.Width >= 0 && o.Width <= MaxOutlineWidth):
		return fmt.Errorf("the Width is %v; give 0 to %d pixels", o.Width, MaxOutlineWidth)
	}
	return nil
}

// drawn returns the outline as a Look has it. A system's write is not checked, and with a NaN no two looks would be equal.
func (o Outline) drawn() Outline {
	if !(o.Width > 0) {
		return Outline{}
	}
	makeFinite(o.Color[:])
	o.Width = min(o.Width, MaxOutlineWidth)
	return o
}
