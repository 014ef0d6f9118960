// Package health is a plugin from outside Facet: one component, and the system that makes it work.
package health

import (
	"fmt"
	"math"

	"github.com/facet/facet/component"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/systems"
)

// State is what happens to an entity's points as time passes.
type State uint8

// The states.
const (
	Steady State = iota
	Healing
	Poisoned
)

// Health is how much an entity can take.
type Health struct {
	Points, Max float32
	State       State
}

// Describe gives the name and the default for scene files, and the hints for F3.
func (Health) Describe() component.Description {
	return component.Description{
		Name:    "Health",
		Plugin:  "health",
		Default: Health{Points: 100, Max: 100},
		Hints: []component.Hint{
			{Field: "Points", Max: math.Inf(1), Unit: "hp"},
			{Field: "Max", Max: math.Inf(1), Unit: "hp"},
			{Field: "State", Enum: []string{"Steady", "Healing", "Poisoned"}},
		},
	}
}

// Check is the one rule for scene files and for setting the component.
func (h *Health) Check() error {
	if !(h.Points >= 0 && h.Points <= h.Max) {
		return fmt.Errorf("the Points are %v; give 0 to the Max of %v", h.Points, h.Max)
	}
	return nil
}

// Plugin brings Health to an engine.
var Plugin = systems.Plugin{
	Name:       "health",
	Components: []component.Described{Health{}},
	Build: func(engine *systems.Engine) {
		engine.Add(systems.Update, stepSystem(engine.World()))
	},
}

const pointsPerSecond = 10

func stepSystem(w *ecs.World) ecs.System {
	healths := ecs.Write[Health](w)
	query := w.Query(healths)
	return ecs.System{
		Name:   "health.Step",
		Access: []ecs.Term{healths},
		Run: func(ctx *ecs.Context) {
			for table := range query.Tables() {
				rows := healths.In(table)
				for i := range rows {
					rows[i].step(ctx.DeltaTime())
				}
			}
		},
	}
}

func (h *Health) step(dt float32) {
	switch h.State {
	case Healing:
		h.Points = min(h.Points+pointsPerSecond*dt, h.Max)
	case Poisoned:
		h.Points = max(h.Points-pointsPerSecond*dt, 0)
	}
}
