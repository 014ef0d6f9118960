package physics

import (
	"math"
	"math/rand/v2"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/systems"
	"github.com/facet/facet/systems/physics"
	"github.com/facet/facet/systems/transform"
)

const (
	stepTime = 20 * time.Millisecond
	friction = 0.6
)

// scene is written once, and given to both engines.
type scene struct {
	gravity float32
	things  []thing
}

type thing struct {
	sphere                   bool
	mass                     float32
	size, position, velocity mgl32.Vec3
}

// spheres drift from a cubic grid, each in a random direction at up to 3 m/s.
func spheres(n int) (s scene) {
	random := rand.New(rand.NewPCG(1, 2))
	side := int(math.Ceil(math.Cbrt(float64(n))))
	for i := range n {
		heading := mgl32.Vec3{float32(random.NormFloat64()), float32(random.NormFloat64()), float32(random.NormFloat64())}
		cell := mgl32.Vec3{float32(i % side), float32(i / side % side), float32(i / side / side)}
		s.things = append(s.things, thing{
			sphere:   true,
			mass:     1,
			size:     mgl32.Vec3{1, 1, 1},
			position: cell.Mul(2.5),
			velocity: heading.Normalize().Mul(3 * random.Float32()),
		})
	}
	return s
}

// clouds are copies of a scene of 1,000 spheres, far apart. Unlike one larger cloud, they are as crowded at any count.
func clouds(n int) (s scene) {
	for i := range n {
		for _, t := range spheres(1000).things {
			t.position[0] += float32(i) * 128
			s.things = append(s.things, t)
		}
	}
	return s
}

// stacks are of 10 unit boxes each, 3 m apart on one floor.
func stacks(n int) scene {
	side := int(math.Ceil(math.Sqrt(float64(n))))
	floor := thing{size: mgl32.Vec3{400, 1, 400}, position: mgl32.Vec3{0, -0.5, 0}}
	s := scene{gravity: -9.81, things: []thing{floor}}
	for i := range 10 * n {
		position := mgl32.Vec3{float32(i/10%side) * 3, float32(i%10) + 0.5, float32(i/10/side) * 3}
		s.things = append(s.things, thing{mass: 1, size: mgl32.Vec3{1, 1, 1}, position: position})
	}
	return s
}

// contender is an engine with a scene in it.
type contender interface {
	run(steps int) time.Duration
	places() []mgl32.Vec3
}

// facet is timed through whole frames, world matrices included.
type facet struct {
	engine   *systems.Engine
	entities []ecs.Entity
}

func newFacet(s scene, sleeping bool) *facet {
	f := &facet{engine: systems.NewEngine(systems.WithWorkers(1))}
	w := f.engine.World()
	physics.Of(w).SetSleeping(sleeping)
	physics.Of(w).SetGravity(mgl32.Vec3{0, s.gravity, 0})
	for _, t := range s.things {
		collider := physics.Box(t.size)
		if t.sphere {
			collider = physics.Sphere(t.size[0] / 2)
		}
		collider.Friction = friction
		components := []any{transform.Position(t.position), transform.Rotation{W: 1}, transform.WorldMatrix{}, collider}
		if t.mass > 0 {
			body := physics.NewBody()
			body.Mass = t.mass
			body.Velocity = t.velocity
			components = append(components, body)
		}
		f.entities = append(f.entities, w.Spawn(components...))
	}
	return f
}

func (f *facet) run(steps int) time.Duration {
	start := time.Now()
	for range steps {
		f.engine.Step(stepTime)
	}
	return time.Since(start)
}

func (f *facet) places() (places []mgl32.Vec3) {
	positions := ecs.Read[transform.Position](f.engine.World())
	for _, e := range f.entities {
		places = append(places, mgl32.Vec3(*positions.Of(e)))
	}
	return places
}
