package render

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/component"
)

// Emissive is an sRGB colour that is added to all that its entity draws, whatever the light, as for a hit flash.
// Red, green and blue go from 0 to MaxEmissive. It takes no draw call of its own.
type Emissive mgl32.Vec3

// MaxEmissive is the most that an Emissive has of each colour.
const MaxEmissive = 4

// Describe implements component.Described.
func (Emissive) Describe() component.Description {
	return component.Description{
		Name:    "Emissive",
		Default: Emissive{},
		Hints: []component.Hint{
			{Color: true},
		},
	}
}

// Check returns an error if the colour is out of range.
func (e *Emissive) Check() error {
	for _, value := range e {
		if !(value >= 0 && value <= MaxEmissive) {
			return fmt.Errorf("the colour is %v; give red, green and blue from 0 to %d", *e, MaxEmissive)
		}
	}
	return nil
}

// packed returns the colour as an Instance has it. A system's write is not checked, so it is brought into range.
func (e *Emissive) packed() (bits uint32) {
	for i, value := range e {
		if value > 0 {
			bits |= uint32(255*min(value, MaxEmissive)+0.5) << (10 * i)
		}
	}
	return bits
}
