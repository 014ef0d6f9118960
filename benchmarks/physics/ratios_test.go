package physics

import (
	"fmt"
	"runtime"
	"testing"
)

// A scene changes as it runs, so each benchmark runs a set span of it, whatever -benchtime says.
const (
	warmUp    = 10 // steps
	turnSteps = 10 // This is enough that a contender has the cache to itself for most of its turn.
)

// race runs the contenders in turns. It returns the first one's mean time for a step, in milliseconds, and for each contender
// the ratio of its time to the first one's. That is of the totals, since a median of turns would hide a scene's busiest part.
func race(b *testing.B, steps int, contenders ...contender) (milliseconds float64, ratios []float64) {
	for _, c := range contenders {
		c.run(warmUp)
	}
	runtime.GC()
	totals := make([]float64, len(contenders))
	for range steps / turnSteps {
		for i, c := range contenders {
			totals[i] += c.run(turnSteps).Seconds()
		}
	}
	for _, total := range totals {
		ratios = append(ratios, total/totals[0])
	}
	b.ReportMetric(0, "ns/op")
	return totals[0] * 1000 / float64(steps), ratios
}

func BenchmarkSpheresAgainstBullet(b *testing.B) {
	s := spheres(10_000)
	milliseconds, ratios := race(b, 250, newFacet(s, 1), newPeer(b, s, buildBullet(b)))
	b.ReportMetric(milliseconds, "ms/step")
	b.ReportMetric(ratios[1], "bullet/facet")
}

func BenchmarkStacksAgainstBullet(b *testing.B) {
	s := stacks(100)
	ours := newFacet(s, 1)
	theirs := newPeer(b, s, buildBullet(b))
	milliseconds, ratios := race(b, 1000, ours, theirs)
	b.ReportMetric(milliseconds, "ms/step")
	b.ReportMetric(ratios[1], "bullet/facet")
	b.ReportMetric(furthestMove(s, ours), "m-moved")
	b.ReportMetric(furthestMove(s, theirs), "bullet-m-moved")
	if furthestMove(s, ours) > 0.1 {
		b.Error("a stack has not stayed standing")
	}
}

func BenchmarkTenTimesTheBodies(b *testing.B) {
	for _, c := range []struct {
		name  string
		scene func(int) scene
		n     int
	}{{"spheres", spheres, 1000}, {"spheres", spheres, 10_000}, {"clouds", clouds, 1}, {"stacks", stacks, 100}} {
		b.Run(fmt.Sprintf("%s=%d", c.name, c.n), func(b *testing.B) {
			milliseconds, ratios := race(b, 250, newFacet(c.scene(c.n), 1), newFacet(c.scene(10*c.n), 1))
			b.ReportMetric(milliseconds, "ms/step")
			b.ReportMetric(ratios[1], "tenfold/base")
		})
	}
}

func BenchmarkSleep(b *testing.B) {
	sleeper := newFacet(stacks(100), 1)
	sleeper.space.SetSleeping(true)
	sleeper.run(200)
	milliseconds, ratios := race(b, 250, newFacet(stacks(100), 1), sleeper)
	b.ReportMetric(milliseconds, "ms/step")
	b.ReportMetric(100*ratios[1], "%-asleep/awake")
}
