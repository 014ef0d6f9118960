package workloads

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/internal/testutil/versus"
	"github.com/facet/facet/systems"
	"github.com/facet/facet/systems/transform"
)

const crowd = 100_000

// BenchmarkTableLoop sets a user's Tables loop against the same loop over plain slices.
func BenchmarkTableLoop(b *testing.B) {
	w := ecs.NewWorld()
	w.SpawnN(crowd, transform.Position{}, velocity{1, 2, 3})
	positions := ecs.Write[transform.Position](w)
	velocities := ecs.Read[velocity](w)
	moving := w.Query(positions, velocities)
	p := make([]transform.Position, crowd)
	v := slices.Repeat([]velocity{{1, 2, 3}}, crowd)
	times := versus.Medians(b,
		func() {
			for table := range moving.Tables() {
				advance(positions.In(table), velocities.In(table), 0.02)
			}
		},
		func() { advance(p, v, 0.02) },
	)
	b.ReportMetric(times[0]/crowd, "ns/object")
	b.ReportMetric(times[0]/times[1], "tables/slices")
}

// BenchmarkSmallWorld sets a frame with many workers against the same frame with one.
func BenchmarkSmallWorld(b *testing.B) {
	for _, entities := range []int{0, 100, 3000} {
		b.Run(fmt.Sprint("entities=", entities), func(b *testing.B) {
			times := versus.Medians(b, smallWorld(entities, 1), smallWorld(entities, 2), smallWorld(entities, 8))
			b.ReportMetric(times[0], "ns/frame")
			b.ReportMetric(times[1]/times[0], "2-workers/1")
			b.ReportMetric(times[2]/times[0], "8-workers/1")
		})
	}
}

// smallWorld has 50 empty systems that could all run side by side, and a parallel loop.
func smallWorld(entities, workers int) (step func()) {
	engine := systems.NewEngine(systems.WithWorkers(workers))
	w := engine.World()
	w.SpawnN(entities, transform.Position{}, velocity{1, 2, 3})
	positions := ecs.Write[transform.Position](w)
	velocities := ecs.Read[velocity](w)
	for range 50 {
		engine.Add(systems.Update, ecs.System{Access: []ecs.Term{velocities}, Run: func(*ecs.Context) {}})
	}
	moving := w.Query(positions, velocities)
	move := func(ctx *ecs.Context, chunk ecs.Table) {
		advance(positions.In(chunk), velocities.In(chunk), ctx.DeltaTime())
	}
	engine.Add(systems.Update, ecs.System{
		Access: []ecs.Term{positions, velocities},
		Run:    func(ctx *ecs.Context) { moving.Parallel(ctx, move) },
	})
	return func() { engine.Step(frameTime) }
}

// BenchmarkRollback sets Snapshot and Restore against a plain copy of the components' bytes.
// Between them every entity moves, and the given share is despawned and spawned again.
func BenchmarkRollback(b *testing.B) {
	for _, percent := range []int{0, 1} {
		b.Run(fmt.Sprintf("churn=%d%%", percent), func(b *testing.B) {
			engine := systems.NewEngine(systems.WithWorkers(1))
			random := rand.New(rand.NewPCG(1, 2))
			w := engine.World()
			template := w.Template(transform.Position{}, transform.Velocity{1, 2, 3})
			for range crowd {
				template.Spawn()
			}
			all := w.Query()
			var victims []ecs.Entity
			play := func() {
				for table := range all.Tables() {
					victims = victims[:0]
					for i := range percent * crowd / 100 {
						victims = append(victims, table.Entities()[100*i+random.IntN(100)])
					}
				}
				for _, e := range victims {
					w.Despawn(e)
					template.Spawn()
				}
				engine.Step(frameTime)
			}
			var snapshot systems.Snapshot
			const bytes = crowd * 2 * 3 * 4
			from := slices.Repeat([]byte{1}, bytes)
			to := make([]byte, bytes)
			times := versus.Medians(b,
				play, func() { expect.NoError(b, engine.Snapshot(&snapshot)) },
				play, func() { expect.NoError(b, engine.Restore(&snapshot)) },
				play, func() { copy(to, from) },
			)
			b.ReportMetric(times[5], "ns/copy")
			b.ReportMetric(times[1]/times[5], "snapshot/copy")
			b.ReportMetric(times[3]/times[5], "restore/copy")
		})
	}
}

// BenchmarkMillion sets the builtin layout's frame against a copy that touches as many bytes:
// a position, a velocity and a matrix for each.
func BenchmarkMillion(b *testing.B) {
	const (
		n    = 1_000_000
		half = (12 + 12 + 48) / 2
	)
	frame := func(threads int) func() {
		p := onTables(tableMovers(always))["builtin"](n, threads)
		for place := range n {
			p.Spawn(place, &body{Velocity: [3]float32{1, 2, 3}})
		}
		return p.Frame
	}
	from := slices.Repeat([]byte{1}, n*half)
	to := slices.Repeat([]byte{1}, n*half)
	times := versus.Medians(b, frame(1), frame(2), func() { copy(to, from) })
	for i, name := range []string{"ms/1-thread", "ms/2-threads", "ms/copy"} {
		b.ReportMetric(times[i]/1e6, name)
	}
}
