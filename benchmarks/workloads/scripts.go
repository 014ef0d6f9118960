package workloads

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/benchmarks/classic"
	"github.com/facet/facet/facade"
)

// Each script is written twice, word for word. A generic one would put a dictionary between it and its Transform.

type classicScript struct{ classic.MonoBehaviour }

// Phases lets a tuned scene leave out the empty hooks.
func (*classicScript) Phases() classic.Phases { return classic.PhaseUpdate }

type classicMover struct {
	classicScript
	Velocity mgl32.Vec3
}

type facadeMover struct {
	facade.MonoBehaviour
	Velocity mgl32.Vec3
}

func (m *classicMover) Update() { m.GetTransform().Translate(m.Velocity.Mul(m.DeltaTime())) }
func (m *facadeMover) Update()  { m.GetTransform().Translate(m.Velocity.Mul(m.DeltaTime())) }

type parallelMover struct {
	facade.ParallelBehaviour
	Velocity mgl32.Vec3
}

func (m *parallelMover) Update() { m.GetTransform().Translate(m.Velocity.Mul(m.DeltaTime())) }

type classicSetter struct {
	classicScript
	Velocity mgl32.Vec3
}

type facadeSetter struct {
	facade.MonoBehaviour
	Velocity mgl32.Vec3
}

func (m *classicSetter) Update() {
	t := m.GetTransform()
	t.SetPosition(t.GetPosition().Add(m.Velocity.Mul(m.DeltaTime())))
}

func (m *facadeSetter) Update() {
	t := m.GetTransform()
	t.SetPosition(t.GetPosition().Add(m.Velocity.Mul(m.DeltaTime())))
}

// A walker turns back at the walls of the box that it starts in.
type classicWalker struct {
	classicScript
	Velocity mgl32.Vec3
}

type facadeWalker struct {
	facade.MonoBehaviour
	Velocity mgl32.Vec3
}

func bounce(position, velocity *mgl32.Vec3) {
	const wall = 100
	for axis, p := range position {
		if p*p > wall*wall && p*velocity[axis] > 0 {
			velocity[axis] = -velocity[axis]
		}
	}
}

func (w *classicWalker) Update() {
	t := w.GetTransform()
	position := t.GetPosition()
	bounce(&position, &w.Velocity)
	t.Translate(w.Velocity.Mul(w.DeltaTime()))
}

func (w *facadeWalker) Update() {
	t := w.GetTransform()
	position := t.GetPosition()
	bounce(&position, &w.Velocity)
	t.Translate(w.Velocity.Mul(w.DeltaTime()))
}

// health is plain data.
type health struct{ Points, Rate float32 }

func healthOf(b *body) health { return health{b.Position[0], b.Scale[0]} }

func (h *health) score() float32  { return h.Points }
func (h *health) heal(dt float32) { h.Points = min(h.Points+float32(h.Rate*dt), 100) }

// classicHealth and facadeHealth have no hooks.
type classicHealth struct {
	classic.MonoBehaviour
	health
}

type facadeHealth struct {
	facade.CustomComponent
	health
}

func (*classicHealth) Phases() classic.Phases { return 0 }
