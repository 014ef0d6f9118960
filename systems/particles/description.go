package particles

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/component"
)

// Describe implements component.Described.
func (Emitter) Describe() component.Description {
	return component.Description{
		Name:    "ParticleSystem",
		Plugin:  "particles",
		Default: Emitter{},
		Stored:  component.StoredAs(storeEmitter, restoreEmitter),
		Hints: []component.Hint{
			{Field: "Burst", Max: maxParticles},
			{Field: "Rate", Unit: "/s", Initial: 20},
			{Field: "Duration", Unit: "s"},
			{Field: "Lifetime", Unit: "s", Initial: 1},
			{Field: "Speed", Unit: "m/s", Initial: 2},
			{Field: "Variation", Max: 1},
			{Field: "Radius", Unit: "m"},
			{Field: "Spread", Max: math.Pi, Unit: "rad", Initial: math.Pi / 6},
			{Field: "Gravity", Unit: "m/s²"},
			{Field: "Size", Unit: "m", Initial: 0.2},
			{Field: "EndSize", Unit: "m"},
			{Field: "Color", Color: true, Initial: mgl32.Vec4{1, 1, 1, 1}},
			{Field: "EndColor", Color: true, Initial: mgl32.Vec4{1, 1, 1, 0}},
			{Field: "Played", Unit: "s", Transient: true},
			{Field: "Requested", Transient: true},
			{Field: "Remainder", Transient: true},
		},
	}
}

// storedEmitter leaves out the particles that are alive. They are random by the entity's number, which a load changes.
type storedEmitter struct {
	Settings
	Stopped bool
	Played  float64
	// Requested is how many Emit has asked the next step for, and Remainder the share of a particle that the Rate has built up.
	Requested int
	Remainder float32
}

func storeEmitter(_ component.Context, e *Emitter) storedEmitter {
	return storedEmitter{Settings: e.Settings, Stopped: e.Stopped, Played: e.Played, Requested: e.requested, Remainder: e.remainder}
}

func restoreEmitter(_ component.Context, stored *storedEmitter) (Emitter, error) {
	e := Emitter{Settings: stored.Settings, Stopped: stored.Stopped, Played: stored.Played}
	if stored.Requested < 0 || stored.Requested > maxParticles {
		return e, fmt.Errorf("the particles' Requested is %d; give 0 to %d", stored.Requested, maxParticles)
	}
	if !(stored.Remainder >= 0 && stored.Remainder <= 1) {
		return e, fmt.Errorf("the particles' Remainder is %v; give 0 to 1", stored.Remainder)
	}
	e.requested = stored.Requested
	e.remainder = stored.Remainder
	return e, nil
}
