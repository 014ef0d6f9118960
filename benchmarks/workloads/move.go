package workloads

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/benchmarks"
	"github.com/facet/facet/benchmarks/classic"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/internal/math/kernel"
	"github.com/facet/facet/systems/transform"
)

func move() benchmarks.Workload {
	return workload("move", "every object moves by its own velocity, and the frame ends with every world matrix current",
		withComponents(classicMovers(always), facadeMovers(always)),
		matchedMovers(always),
		onTables(tableMovers(always)),
		bareLoops(),
		peerMovers(0),
		builders{"facade-prefab": prefabMovers, "facade-parallel": parallelMovers, "slices": sliceMovers},
		cppMovers())
}

func moveGetSet() benchmarks.Workload {
	return workload("move-getset", "move, written as SetPosition(GetPosition().Add(...))", withComponents(
		func(_ int, b *body) []classic.Component {
			return []classic.Component{&classicSetter{Velocity: b.Velocity}}
		},
		func(_ int, b *body) []facade.Component {
			return []facade.Component{&facadeSetter{Velocity: b.Velocity}}
		}),
		matchedWith(always, func(b *body) classic.Component { return &matchedSetter{Velocity: b.Velocity} }))
}

func idle() benchmarks.Workload {
	few := func(place int) bool { return place%100 == 0 }
	return workload("idle", "one object in a hundred has a script and moves; the rest stand still",
		withComponents(classicMovers(few), facadeMovers(few)), matchedMovers(few), onTables(tableMovers(few)))
}

func fewMovers() benchmarks.Workload {
	few := oneInAThousand
	return workload("few-movers", "one object in a thousand has a script and moves; the rest stand still",
		withComponents(classicMovers(few), facadeMovers(few)), matchedMovers(few), onTables(tableMovers(few)))
}

// prefabMovers is the facade's layout of move, with each object copied from a prefab.
func prefabMovers(n, threads int) population {
	prefab := facade.NewPrefab(func(s *facade.Scene) *facade.GameObject { return s.NewGameObject("Object", &facadeMover{}) })
	s := newFacadeStage(n, threads)
	p := s.population(nil)
	p.Spawn = func(place int, b *body) {
		s.objects[place] = s.Instantiate(prefab, facade.Placement{})
		facade.GetComponent[*facadeMover](s.objects[place]).Velocity = b.Velocity
		pose(s.objects[place].GetTransform(), b)
	}
	return p
}

func parallelMovers(n, threads int) population {
	return newFacadeStage(n, threads).population(func(_ int, b *body) []facade.Component {
		return []facade.Component{&parallelMover{Velocity: b.Velocity}}
	})
}

func oneInAThousand(place int) bool { return place%1000 == 0 }

func always(int) bool { return true }

func classicMovers(moves func(place int) bool) func(int, *body) []classic.Component {
	return func(place int, b *body) []classic.Component {
		if !moves(place) {
			return nil
		}
		return []classic.Component{&classicMover{Velocity: b.Velocity}}
	}
}

func facadeMovers(moves func(place int) bool) func(int, *body) []facade.Component {
	return func(place int, b *body) []facade.Component {
		if !moves(place) {
			return nil
		}
		return []facade.Component{&facadeMover{Velocity: b.Velocity}}
	}
}

func tableMovers(moves func(place int) bool) func(*tableStage, func(*body) any) population {
	return func(s *tableStage, moving func(*body) any) population {
		return s.population(func(place int, b *body) []any {
			if !moves(place) {
				return nil
			}
			return []any{moving(b)}
		})
	}
}

func matrixOf(b *body) (m mgl32.Mat3x4) {
	kernel.Compose(&m, &b.Position, &b.Rotation, &b.Scale)
	return m
}

func sliceMovers(n, _ int) population {
	positions := make([]transform.Position, n)
	velocities := make([]velocity, n)
	matrices := make([]mgl32.Mat3x4, n)
	return population{
		Spawn: func(place int, b *body) {
			positions[place] = transform.Position(b.Position)
			velocities[place] = velocity(b.Velocity)
			matrices[place] = matrixOf(b)
		},
		Destroy: func(int) {},
		Frame: func() {
			advance(positions, velocities, frameSeconds)
			kernel.PlaceAll(matrices, kernel.Vectors(positions))
		},
		Result: func(sum *checksum) {
			for _, matrix := range matrices {
				sum.Add(matrix[:]...)
			}
		},
	}
}
