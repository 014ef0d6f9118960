package particles

import (
	"math"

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
			{Field: "Rate", Unit: "/s"},
			{Field: "Duration", Unit: "s"},
			{Field: "Lifetime", Unit: "s"},
			{Field: "Speed", Unit: "m/s"},
			{Field: "Variation", Max: 1},
			{Field: "Radius", Unit: "m"},
			{Field: "Spread", Max: math.Pi, Unit: "rad"},
			{Field: "Gravity", Unit: "m/s²"},
			{Field: "Size", Unit: "m"},
			{Field: "EndSize", Unit: "m"},
			{Field: "Color", Color: true},
			{Field: "EndColor", Color: true},
			{Field: "Played", Unit: "s"},
		},
	}
}

// storedEmitter leaves out the particles that are alive.
type storedEmitter struct {
	Settings
	Stopped bool
	Played  float64
}

func storeEmitter(_ component.Context, e *Emitter) storedEmitter {
	return storedEmitter{Settings: e.Settings, Stopped: e.Stopped, Played: e.Played}
}

func restoreEmitter(_ component.Context, stored *storedEmitter) (Emitter, error) {
	return Emitter{Settings: stored.Settings, Stopped: stored.Stopped, Played: stored.Played}, nil
}
