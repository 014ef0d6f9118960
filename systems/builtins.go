package systems

import (
	"github.com/facet/facet/component"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/private"
	"github.com/facet/facet/systems/animation"
	"github.com/facet/facet/systems/audio"
	"github.com/facet/facet/systems/nav"
	"github.com/facet/facet/systems/particles"
	"github.com/facet/facet/systems/physics"
	"github.com/facet/facet/systems/transform"
)

// builtinPlugins are those that an engine has unless WithoutPlugins names them. Within a phase, their systems
// run in this order. Physics, navigation and animation have no Access, as they change structure or call the game's code.
var builtinPlugins = []Plugin{
	{
		Name:       "physics",
		Components: []component.Described{physics.Collider{}, physics.Terrain{}, physics.Body{}, physics.Joints{}, physics.Character{}},
		Build: func(e *Engine) {
			space := physics.Of(e.World())
			e.AddLast(FixedUpdate, ecs.System{Name: "physics.Step", Run: timed(space.Step)})
		},
	},
	{
		Name:       "audio",
		Components: []component.Described{audio.Source{}, audio.Listener{}},
		Build: func(e *Engine) {
			w := e.World()
			player := audio.Of(w)
			clock := ecs.ReadResource[Clock](w)
			e.AddLast(FrameEnd, ecs.System{
				Name:   "audio.Step",
				Access: []ecs.Term{clock, ecs.Write[audio.Source](w), ecs.WriteResource[audio.Player](w)},
				Run:    func(*ecs.Context) { player.Step(clock.Get().Frame(), clock.Get().UnscaledDeltaTime()) },
			})
		},
	},
	{
		Name:       "transform",
		Components: []component.Described{transform.Velocity{}, transform.Layer(0)},
		Build: func(e *Engine) {
			e.AddLast(Update, private.VelocitySystem(e.World()))
			e.AddLast(FrameEnd, private.MatrixSystem(e.World()))
		},
	},
	{
		Name:       "nav",
		Components: []component.Described{nav.Grid{}, nav.Agent{}, nav.Mesh{}, nav.Obstacle{}, nav.Area{}, nav.Link{}},
		Build: func(e *Engine) {
			navigator := nav.Of(e.World())
			e.AddLast(Update, ecs.System{Name: "nav.Step", Idle: noneOf[nav.Agent](e.World()), Run: timed(navigator.Step)})
		},
	},
	{
		Name:       "animation",
		Components: []component.Described{animation.Animator{}, animation.Machine{}, animation.Follower{}, animation.FollowWhole, animation.BoneOffset{}},
		Build: func(e *Engine) {
			player := animation.Of(e.World())
			noAnimators := noneOf[animation.Animator](e.World())
			noMachines := noneOf[animation.Machine](e.World())
			noFollowers := noneOf[animation.Follower](e.World())
			idle := func() bool { return noAnimators() && noMachines() && noFollowers() }
			e.AddLast(Update, ecs.System{Name: "animation.Step", Idle: idle, Run: timed(player.Step)})
			applyEdits := func(*ecs.Context) { player.Bones().ApplyEdits() }
			e.AddLast(LateUpdate, ecs.System{Name: "animation.ApplyEdits", Idle: noneOf[animation.Follower](e.World()), Run: applyEdits})
		},
	},
	{
		Name:       "particles",
		Components: []component.Described{particles.Emitter{}},
		Build: func(e *Engine) {
			w := e.World()
			system := particles.System(w)
			system.Access = []ecs.Term{
				ecs.Write[particles.Emitter](w),
				ecs.Read[transform.Position](w),
				ecs.Read[transform.Rotation](w),
				ecs.Read[transform.Scale](w),
			}
			system.Idle = noneOf[particles.Emitter](w)
			e.AddLast(LateUpdate, system)
		},
	},
}

// timed makes a system's Run of a function that takes the seconds of the step.
func timed(step func(dt float32)) func(*ecs.Context) {
	return func(ctx *ecs.Context) { step(ctx.DeltaTime()) }
}

// noneOf returns a system's Idle for as long as no entity has a T.
// The system runs once more after the last has gone, so that it can let go of their assets.
func noneOf[T any](w *ecs.World) func() bool {
	having := w.Query(ecs.With[T](w), ecs.IncludeInactive())
	hadNone := true
	return func() bool {
		none := having.Count() == 0
		idle := none && hadNone
		hadNone = none
		return idle
	}
}

// ageOneShots stands in for "audio.Step" where that plugin is left out. One-shots can still be played, and would never expire.
func (e *Engine) ageOneShots() {
	if e.hasPlugin("audio") {
		return
	}
	if player := ecs.Resource[audio.Player](e.world); player != nil {
		player.Step(e.clock.Frame(), e.clock.UnscaledDeltaTime())
	}
}
