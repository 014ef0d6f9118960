// Package game has two players push a ball into each other's goal. It knows nothing of the network, and needs no window.
package game

import (
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/examples/netplay/rollback"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/systems"
	"github.com/facet/facet/systems/input"
)

// TickLength is one fixed step, so that a tick is one frame with one step of physics.
const TickLength = systems.DefaultFixedStep

// Game implements rollback.Game.
type Game struct {
	Scene      *facade.Scene
	unsmoothed systems.Snapshot
	isSmoothed bool
}

// New returns the game at tick 0.
func New() *Game {
	scene := facade.NewScene(
		facade.WithScriptState(),
		// Each machine has its own keyboard, mouse and window size.
		facade.WithEngineOptions(systems.WithLocal[input.State]()),
		// A state holds these by name. The scripts in a named prefab need none of their own.
		facade.WithAsset("ball", ballPrefab),
		facade.WithAsset("sparks", sparksPrefab),
	)
	ecs.SetResource(scene.World(), Controls{})
	scene.Input().BindVector("move", input.WASD, input.Arrows, input.LeftStick)
	buildPitch(scene)
	return &Game{Scene: scene}
}

// Engine implements rollback.Game.
func (g *Game) Engine() *systems.Engine { return g.Scene.Engine() }

// Tick implements rollback.Game.
func (g *Game) Tick(inputs [2]rollback.Input) {
	ecs.Resource[Controls](g.Scene.World()).Inputs = inputs
	g.Scene.Step(TickLength)
}
