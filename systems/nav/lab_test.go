package nav

import (
	"math"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/systems/physics"
	"github.com/facet/facet/systems/transform"
)

type vec = mgl32.Vec3

const frame = float32(1) / 60

// lab is a floor of 40 x 40 metres at height 0, with a grid over it.
type lab struct {
	*Navigator
	grid ecs.Entity
}

func newLab() lab {
	w := ecs.NewWorld()
	grid := NewGrid(Settings{Size: vec{40, 20, 40}})
	l := lab{Navigator: Of(w), grid: w.Spawn(transform.Position{}, grid)}
	l.box(vec{0, -0.5, 0}, vec{40, 1, 40})
	return l
}

func (l lab) box(at, size vec, more ...any) ecs.Entity {
	return l.world.Spawn(append(more, transform.Position(at), physics.Box(size))...)
}

func (l lab) scatter(r *rand.Rand, n int) {
	for range n {
		at := anywhere(r)
		size := vec{0.2 + 6*r.Float32(), 4, 0.2 + r.Float32()}
		rotation := mgl32.QuatRotate(r.Float32()*math.Pi, vec{0, 1, 0})
		l.box(at, size, transform.Rotation(rotation))
	}
}

func anywhere(r *rand.Rand) vec { return vec{40*r.Float32() - 20, 0, 40*r.Float32() - 20} }

func (l lab) agent(at vec) ecs.Entity {
	return l.world.Spawn(transform.Position(at), transform.Rotation{}, NewAgent())
}

func (l lab) send(from, to vec) ecs.Entity {
	e := l.agent(from)
	l.agents.Of(e).SetDestination(to)
	return e
}

func (l lab) at(e ecs.Entity) vec { return l.tree.WorldPose(e).Position }

func (l lab) run(frames int) {
	for range frames {
		l.Step(frame)
	}
}
