package flock

import (
	"slices"
	"testing"
	"time"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/internal/testutil/versus"
	"github.com/facet/facet/systems"
)

func flying(n int, span time.Duration, options ...systems.Option) *systems.Engine {
	engine := systems.NewEngine(options...)
	Add(engine, n)
	engine.Advance(span)
	return engine
}

func TestGridFindsEveryBoidInSight(t *testing.T) {
	g := ecs.Resource[grid](flying(500, 3*time.Second).World())
	expect.Equal(t, len(g.boids), 500)
	for _, self := range g.boids {
		rows := g.around(self.x, self.z)
		for _, other := range g.boids {
			dx := other.x - self.x
			dz := other.z - self.z
			if dx*dx+dz*dz < sight*sight {
				expect.Same(t, slices.Contains(slices.Concat(rows[:]...), other), true)
			}
		}
	}
}

func TestFlockIsTheSameAtAnyWorkerCountAndDeclaresItsAccess(t *testing.T) {
	want := flying(5000, time.Second/5, systems.WithAccessChecks()).Hash()
	expect.Equal(t, flying(5000, time.Second/5, systems.WithWorkers(8)).Hash(), want)
}

// BenchmarkWorkers times whole frames of the same flock on one worker and on two.
func BenchmarkWorkers(b *testing.B) {
	one := flying(100_000, time.Second, systems.WithWorkers(1))
	two := flying(100_000, time.Second, systems.WithWorkers(2))
	times := versus.Medians(b, func() { one.Step(20 * time.Millisecond) }, func() { two.Step(20 * time.Millisecond) })
	expect.Equal(b, two.Hash(), one.Hash())
	b.ReportMetric(times[0]/1e6, "ms/frame-on-1")
	b.ReportMetric(times[0]/times[1], "speedup-on-2")
}
