package systems

import (
	"fmt"
	"time"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/systems/animation"
	"github.com/facet/facet/systems/audio"
	"github.com/facet/facet/systems/nav"
	"github.com/facet/facet/systems/particles"
	"github.com/facet/facet/systems/physics"
	"github.com/facet/facet/systems/transform"
)

// Phase is a part of the frame that systems can be added to.
type Phase int

// The phases, in the order they run.
const (
	// FrameStart runs once a frame, after input is sampled. New scripts get Start here.
	FrameStart Phase = iota
	// FixedUpdate runs once for each fixed step that has come due, which may be none. Physics is stepped after it.
	FixedUpdate
	// Contacts runs after each fixed step's physics, whose contacts it is the place to read.
	Contacts
	// Update runs once a frame. Velocities are applied after it, then navigation, and then animation.
	Update
	// LateUpdate runs once a frame, when things have moved.
	LateUpdate
	// FrameEnd runs last, before world matrices. Destroyed GameObjects are torn down here.
	FrameEnd

	phaseCount
)

var phaseNames = [phaseCount]string{"FrameStart", "FixedUpdate", "Contacts", "Update", "LateUpdate", "FrameEnd"}

func (p Phase) String() string {
	if p < 0 || p >= phaseCount {
		return fmt.Sprintf("Phase(%d)", int(p))
	}
	return phaseNames[p]
}

// Each phase has two schedules: the systems that were added, and then the engine's own.
const (
	added = iota
	builtin
)

func (e *Engine) addBuiltins(tree *transform.Tree) {
	space := physics.Of(e.world)
	player := animation.Of(e.world)
	e.phases[FixedUpdate][builtin].Add(ecs.System{Name: "physics.Step", Run: func(ctx *ecs.Context) { space.Step(ctx.DeltaTime()) }})
	e.phases[Update][builtin].Add(ecs.System{Name: "transform.Velocities", Run: func(ctx *ecs.Context) { tree.ApplyVelocities(ctx.DeltaTime()) }})
	navigator := nav.Of(e.world)
	e.phases[Update][builtin].Add(ecs.System{Name: "nav.Step", Run: func(ctx *ecs.Context) { navigator.Step(ctx.DeltaTime()) }})
	e.phases[Update][builtin].Add(ecs.System{Name: "animation.Step", Run: func(ctx *ecs.Context) { player.Step(ctx.DeltaTime()) }})
	e.phases[LateUpdate][builtin].Add(particles.System(e.world))
	sounds := audio.Of(e.world)
	e.phases[FrameEnd][builtin].Add(ecs.System{Name: "audio.Step", Run: func(*ecs.Context) { sounds.Step(e.clock.frame, e.clock.UnscaledDeltaTime()) }})
	e.phases[FrameEnd][builtin].Add(ecs.System{Name: "transform.Matrices", Run: func(*ecs.Context) { tree.UpdateMatrices() }})
}

func (e *Engine) frame(dt time.Duration) {
	delta := e.clock.beginFrame(dt)
	e.input.BeginFrame(e.clock.timeScale > 0)
	e.run(FrameStart, delta)
	for e.clock.takeFixedStep() {
		e.input.BeginFixedStep()
		e.run(FixedUpdate, seconds(e.clock.fixedStep))
		e.run(Contacts, seconds(e.clock.fixedStep))
	}
	e.input.EndFixedSteps()
	e.run(Update, delta)
	e.run(LateUpdate, delta)
	e.run(FrameEnd, delta)
}

func (e *Engine) run(phase Phase, delta float32) {
	e.clock.delta = delta
	for _, schedule := range e.phases[phase] {
		schedule.Run(delta)
	}
}
