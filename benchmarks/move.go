package benchmarks

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/benchmarks/classic"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/internal/kernel"
	"github.com/facet/facet/systems"
	"github.com/facet/facet/systems/transform"
)

var move = Workload{
	Name:    "move",
	Summary: "every object moves by its own velocity, and the frame ends with every world matrix current",
	Layouts: []Layout{
		{"classic", "array-and-vector objects, each walked in all three phases", func(n, _ int) population {
			return &classicMovers{classic.NewScene(), make([]*classic.GameObject, n)}
		}},
		{"classic-tuned", "the same heap objects, with hooks called from dense lists", func(n, _ int) population {
			return &classicMovers{classic.NewTunedScene(), make([]*classic.GameObject, n)}
		}},
		{"facade", "GameObjects with the same script, over Facet's tables", func(n, threads int) population {
			return &facadeMovers{facade.NewScene(facade.WithEngineOptions(systems.WithWorkers(threads))), make([]*facade.GameObject, n)}
		}},
		{"systems", "a plain Go loop over Facet's tables, vector kernels off", newSystemMovers},
		{"builtin", "Facet's own velocity system, vector kernels on", func(n, threads int) population {
			return &tableMovers[transform.Velocity]{systems.NewEngine(systems.WithWorkers(threads)), make([]ecs.Entity, n)}
		}},
		{"slices", "the same plain Go loop over bare slices, with no engine", func(n, _ int) population {
			return &sliceMovers{make([]transform.Position, n), make([]velocity, n), make([]mgl32.Mat3x4, n)}
		}},
	},
}

type classicMover struct {
	classic.MonoBehaviour
	Velocity mgl32.Vec3
}

func (m *classicMover) Update() { m.GetTransform().Translate(m.Velocity.Mul(m.DeltaTime())) }

func (*classicMover) Phases() classic.Phases { return classic.PhaseUpdate }

type facadeMover struct {
	facade.MonoBehaviour
	Velocity mgl32.Vec3
}

func (m *facadeMover) Update() { m.GetTransform().Translate(m.Velocity.Mul(m.DeltaTime())) }

// posable is what the two kinds of Transform have in common.
type posable interface {
	SetLocalPosition(mgl32.Vec3)
	SetLocalRotation(mgl32.Quat)
	SetLocalScale(mgl32.Vec3)
}

func (b body) pose(t posable) {
	t.SetLocalPosition(b.position)
	t.SetLocalRotation(b.rotation)
	t.SetLocalScale(b.scale)
}

type classicMovers struct {
	scene   *classic.Scene
	objects []*classic.GameObject
}

func (m *classicMovers) spawn(place int, b body) {
	m.objects[place] = m.scene.NewGameObject("Mover", &classicMover{Velocity: b.velocity})
	b.pose(m.objects[place].GetTransform())
}

func (m *classicMovers) destroy(place int) { m.objects[place].Destroy() }
func (m *classicMovers) step()             { m.scene.Step(frameTime) }

func (m *classicMovers) matrix(place int) mgl32.Mat3x4 {
	return m.objects[place].GetTransform().GetWorldMatrix()
}

type facadeMovers struct {
	scene   *facade.Scene
	objects []*facade.GameObject
}

func (m *facadeMovers) spawn(place int, b body) {
	m.objects[place] = m.scene.NewGameObject("Mover", &facadeMover{Velocity: b.velocity})
	b.pose(m.objects[place].GetTransform())
}

func (m *facadeMovers) destroy(place int) { m.objects[place].Destroy() }
func (m *facadeMovers) step()             { m.scene.Step(frameTime) }

func (m *facadeMovers) matrix(place int) mgl32.Mat3x4 {
	return storedMatrix(m.scene.World(), m.objects[place].Entity())
}

func storedMatrix(w *ecs.World, e ecs.Entity) mgl32.Mat3x4 {
	return mgl32.Mat3x4(*ecs.Read[transform.WorldMatrix](w).Of(e))
}

// velocity is a user's own component, which the engine knows nothing of.
type velocity mgl32.Vec3

type tableMovers[V ~[3]float32] struct {
	engine   *systems.Engine
	entities []ecs.Entity
}

func newSystemMovers(n, threads int) population {
	engine := systems.NewEngine(systems.WithWorkers(threads), systems.WithVectorKernels(false))
	w := engine.World()
	positions, velocities := ecs.Write[transform.Position](w), ecs.Read[velocity](w)
	moving := w.Query(positions, velocities)
	engine.Add(systems.Update, ecs.System{
		Name:   "move",
		Access: []ecs.Term{positions, velocities},
		Run: func(ctx *ecs.Context) {
			for table := range moving.Tables() {
				advance(positions.In(table), velocities.In(table), ctx.DeltaTime())
			}
		},
	})
	return &tableMovers[velocity]{engine, make([]ecs.Entity, n)}
}

// advance rounds each product, so that its result is the same where Go would fuse it with the add.
// Tables and slices share one copy of it: inlined copies have the same instructions, but
// differ by as much as 30% with where they fall in the cache lines.
//
//go:noinline
func advance(p []transform.Position, v []velocity, dt float32) {
	for i := range p {
		p[i][0] += float32(v[i][0] * dt)
		p[i][1] += float32(v[i][1] * dt)
		p[i][2] += float32(v[i][2] * dt)
	}
}

func (m *tableMovers[V]) spawn(place int, b body) {
	m.entities[place] = m.engine.World().Spawn(
		transform.Position(b.position), transform.Rotation(b.rotation), transform.Scale(b.scale), transform.WorldMatrix{}, V(b.velocity))
}

func (m *tableMovers[V]) destroy(place int) { m.engine.World().Despawn(m.entities[place]) }
func (m *tableMovers[V]) step()             { m.engine.Step(frameTime) }

func (m *tableMovers[V]) matrix(place int) mgl32.Mat3x4 {
	return storedMatrix(m.engine.World(), m.entities[place])
}

type sliceMovers struct {
	positions  []transform.Position
	velocities []velocity
	matrices   []mgl32.Mat3x4
}

func (m *sliceMovers) spawn(place int, b body) {
	m.positions[place], m.velocities[place] = transform.Position(b.position), velocity(b.velocity)
	kernel.Compose(&m.matrices[place], &b.position, &b.rotation, &b.scale)
}

func (m *sliceMovers) destroy(int) {}

func (m *sliceMovers) step() {
	advance(m.positions, m.velocities, float32(frameTime.Seconds()))
	kernel.PlaceAll(m.matrices, kernel.Vectors(m.positions))
}

func (m *sliceMovers) matrix(place int) mgl32.Mat3x4 { return m.matrices[place] }
