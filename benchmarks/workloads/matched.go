package workloads

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/benchmarks/classic"
	"github.com/facet/facet/benchmarks/internal/matched"
)

// The layout classic-matched is offered only where it differs from the facade in nothing but where the data lies.
// That leaves out the hierarchies, which the facade multiplies in vector code, the draw lists, which it keeps
// from frame to frame, and the workloads that call no hooks.

// onMatched returns that layout, given how to make each object's scripts in a scene.
func onMatched(scriptsIn func(*matched.Scene) func(place int, b *body) []classic.Component) builders {
	return builders{"classic-matched": func(n, _ int) population {
		scene := matched.NewScene()
		scripts := scriptsIn(scene)
		stage := &classicStage{Scene: scene.Objects, objects: make([]*classic.GameObject, n)}
		p := stage.population(nil)
		p.Spawn = func(place int, b *body) {
			stage.objects[place] = scene.NewGameObject("Object", scripts(place, b)...)
			pose(stage.objects[place].GetTransform(), b)
		}
		p.Settle = scene.Settle
		p.Frame = func() { scene.Frame(frameTime) }
		return p
	}}
}

// matchedWith is onMatched for objects that have one script or none.
func matchedWith(has func(place int) bool, script func(*body) classic.Component) builders {
	return onMatched(func(*matched.Scene) func(int, *body) []classic.Component {
		return func(place int, b *body) []classic.Component {
			if !has(place) {
				return nil
			}
			return []classic.Component{script(b)}
		}
	})
}

func matchedMovers(moves func(place int) bool) builders {
	return matchedWith(moves, func(b *body) classic.Component { return &matchedMover{Velocity: b.Velocity} })
}

func mixedMatched(scene *matched.Scene) func(int, *body) []classic.Component {
	hero := scene.NewGameObject("Hero", &matchedWalker{Velocity: heroVelocity}).GetTransform()
	return roles[classic.Component]{
		walker:  func(b *body) classic.Component { return &matchedWalker{Velocity: b.Velocity} },
		healer:  func(b *body) classic.Component { return &matchedHealer{health: healthOf(b)} },
		spinner: func(b *body) classic.Component { return &matchedSpinner{spin: spinOf(b)} },
		watcher: func(*body) classic.Component { return &matchedWatcher{Hero: hero} },
	}.components
}

// These are the other layouts' scripts once more, word for word.

type matchedScript struct{ matched.Behaviour }

func (*matchedScript) Phases() classic.Phases { return classic.PhaseUpdate }

type matchedMover struct {
	matchedScript
	Velocity mgl32.Vec3
}

func (m *matchedMover) Update() { m.GetTransform().Translate(m.Velocity.Mul(m.DeltaTime())) }

type matchedSetter struct {
	matchedScript
	Velocity mgl32.Vec3
}

func (m *matchedSetter) Update() {
	t := m.GetTransform()
	t.SetPosition(t.GetPosition().Add(m.Velocity.Mul(m.DeltaTime())))
}

type matchedWalker struct {
	matchedScript
	Velocity mgl32.Vec3
}

func (w *matchedWalker) Update() {
	t := w.GetTransform()
	position := t.GetPosition()
	bounce(&position, &w.Velocity)
	t.Translate(w.Velocity.Mul(w.DeltaTime()))
}

type matchedHealer struct {
	matched.Behaviour
	health
}

func (*matchedHealer) Phases() classic.Phases { return classic.PhaseFixedUpdate }
func (h *matchedHealer) FixedUpdate()         { h.heal(h.DeltaTime()) }

type matchedSpinner struct {
	matchedScript
	spin
}

func (s *matchedSpinner) Update() { s.GetTransform().Rotate(s.Axis, s.Speed*s.DeltaTime()) }

type matchedWatcher struct {
	matched.Behaviour
	Hero *classic.Transform
	watch
}

func (*matchedWatcher) Phases() classic.Phases { return classic.PhaseLateUpdate }

func (w *matchedWatcher) LateUpdate() {
	w.look(w.GetTransform().GetPosition(), w.Hero.GetPosition(), w.DeltaTime())
}
