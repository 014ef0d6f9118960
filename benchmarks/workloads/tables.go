package workloads

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/systems"
	"github.com/facet/facet/systems/transform"
)

// velocity is a user's own component, which the engine knows nothing of.
type velocity mgl32.Vec3

// tableStage holds one entity for each place.
type tableStage struct {
	*systems.Engine
	w        *ecs.World
	entities []ecs.Entity
}

func newTableStage(n, threads int, vector bool) *tableStage {
	engine := systems.NewEngine(systems.WithWorkers(threads), systems.WithVectorKernels(vector))
	return &tableStage{Engine: engine, w: engine.World(), entities: make([]ecs.Entity, n)}
}

// population gives each entity a pose, and more components.
func (s *tableStage) population(more func(place int, b *body) []any) population {
	return population{
		Spawn: func(place int, b *body) {
			components := append(more(place, b),
				transform.Position(b.Position), transform.Rotation(b.Rotation), transform.Scale(b.Scale), transform.WorldMatrix{})
			s.entities[place] = s.w.Spawn(components...)
		},
		Destroy: func(place int) { s.w.Despawn(s.entities[place]) },
		Settle:  func() { s.Step(0) },
		Frame:   func() { s.Step(frameTime) },
		Result: func(sum *checksum) {
			for _, e := range s.entities {
				addResult(sum, storedMatrix(s.w, e), nil)
			}
		},
	}
}

func builtinVelocity(b *body) any { return transform.Velocity(b.Velocity) }

// onTables returns the layouts that have no scripts, for a workload in which some entities have a velocity.
func onTables(build func(s *tableStage, moving func(*body) any) population) builders {
	return builders{
		"systems": func(n, threads int) population {
			s := newTableStage(n, threads, true)
			s.addMoving()
			return build(s, func(b *body) any { return velocity(b.Velocity) })
		},
		"builtin-scalar": func(n, threads int) population { return build(newTableStage(n, threads, false), builtinVelocity) },
		"builtin":        func(n, threads int) population { return build(newTableStage(n, threads, true), builtinVelocity) },
	}
}

func (s *tableStage) addMoving() {
	positions := ecs.Write[transform.Position](s.w)
	velocities := ecs.Read[velocity](s.w)
	moving := s.w.Query(positions, velocities)
	run := func(ctx *ecs.Context) {
		for table := range moving.Tables() {
			advance(positions.In(table), velocities.In(table), ctx.DeltaTime())
		}
	}
	if s.w.Workers() > 1 {
		each := func(ctx *ecs.Context, chunk ecs.Table) {
			advance(positions.In(chunk), velocities.In(chunk), ctx.DeltaTime())
		}
		run = func(ctx *ecs.Context) { moving.Parallel(ctx, each) }
	}
	s.Add(systems.Update, ecs.System{Name: "move", Access: []ecs.Term{positions, velocities}, Run: run})
}

// advance is shared by every layout that gives slices: inlined copies have the same instructions,
// but differ by as much as 30% with where they fall in the cache lines.
//
//go:noinline
func advance(p []transform.Position, v []velocity, dt float32) {
	for i := range p {
		advanceOne(&p[i], &v[i], dt)
	}
}

// advanceOne rounds each product, so that its result is the same where Go would fuse it with the add.
func advanceOne(p *transform.Position, v *velocity, dt float32) {
	p[0] += float32(v[0] * dt)
	p[1] += float32(v[1] * dt)
	p[2] += float32(v[2] * dt)
}
