package nav

import (
	"errors"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/component"
	"github.com/facet/facet/internal/math/spatial"
)

// defaultSettings are those that a Grid and a Mesh share: all but the CellSize.
var defaultSettings = Settings{}.WithDefaults()

var settingsHints = []component.Hint{
	{Field: "Size", Unit: "m", Fallback: defaultSettings.Size},
	{Field: "CellSize", Unit: "m"},
	{Field: "AgentRadius", Unit: "m", Fallback: defaultSettings.AgentRadius},
	{Field: "AgentHeight", Unit: "m", Fallback: defaultSettings.AgentHeight},
	{Field: "StepHeight", Unit: "m", Fallback: defaultSettings.StepHeight},
	{Field: "MaxSlope", Max: 1.57, Unit: "rad", Fallback: defaultSettings.MaxSlope},
	{Field: "PlanCursor", Transient: true},
}

// Describe implements component.Described.
func (Grid) Describe() component.Description {
	return component.Description{
		Name:    "NavGrid",
		Plugin:  "nav",
		Default: Grid{},
		Stored:  component.StoredAs(storeGrid, restoreGrid),
		Hints:   settingsHints,
	}
}

// storedGrid leaves out what has been baked.
type storedGrid struct {
	Settings
	// PlanCursor is the agent whose turn for a path comes first.
	PlanCursor int32
}

func storeGrid(_ component.Context, g *Grid) storedGrid {
	return storedGrid{Settings: g.Settings, PlanCursor: int32(g.planCursor)}
}

func restoreGrid(_ component.Context, stored *storedGrid) (Grid, error) {
	return Grid{Settings: stored.Settings, planCursor: int(stored.PlanCursor)}, checkCursor(int(stored.PlanCursor))
}

// Describe implements component.Described.
func (Agent) Describe() component.Description {
	return component.Description{
		Name:    "NavAgent",
		Plugin:  "nav",
		Default: NewAgent(),
		Stored:  component.StoredAs(storeAgent, restoreAgent),
		Hints: []component.Hint{
			{Field: "Speed", Max: math.Inf(1), Unit: "m/s"},
			{Field: "Radius", Max: math.Inf(1), Unit: "m"},
			{Field: "StoppingDistance", Max: math.Inf(1), Unit: "m"},
			{Field: "TurnSpeed", Max: math.Inf(1), Unit: "rad/s"},
			{Field: "Walk", Transient: true},
		},
	}
}

// storedAgent has a Walk once the agent has been on a grid or a mesh. Without one, an agent that is Moving plans again.
type storedAgent struct {
	Speed, Radius, StoppingDistance, TurnSpeed float32
	Moving                                     bool
	Destination                                mgl32.Vec3
	Walk                                       *storedWalk
}

func storeAgent(_ component.Context, a *Agent) storedAgent {
	stored := storedAgent{Speed: a.Speed, Radius: a.Radius, StoppingDistance: a.StoppingDistance, TurnSpeed: a.TurnSpeed}
	stored.Moving = a.Moving()
	stored.Destination = a.Requested()
	if a.checksum != 0 {
		stored.Walk = storeWalk(a)
	}
	return stored
}

func restoreAgent(_ component.Context, stored *storedAgent) (Agent, error) {
	a := Agent{Speed: stored.Speed, Radius: stored.Radius, StoppingDistance: stored.StoppingDistance, TurnSpeed: stored.TurnSpeed}
	if !spatial.FiniteVector(stored.Destination) {
		return a, errors.New("it is out of range; give a finite Destination")
	}
	if stored.Moving {
		a.SetDestination(stored.Destination)
	}
	a.requested = stored.Destination
	if stored.Walk == nil {
		return a, nil
	}
	err := stored.Walk.restore(&a)
	return a, err
}
