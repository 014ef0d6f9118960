package scaling_test

import (
	"flag"
	"runtime"
	"runtime/debug"
	"testing"
	"time"
)

var count = flag.Int("scaling.n", 200, "the number of objects in the smaller scene")

const (
	maxGrowth = 15
	// A pair of runs that is over maxGrowth is repeated, up to this many in all, since noise only ever adds time.
	attempts = 6
)

// BenchmarkScaling fails for each operation and context in which ten times the objects take over maxGrowth times as long.
func BenchmarkScaling(b *testing.B) {
	for _, op := range allOperations() {
		b.Run(op.name, func(b *testing.B) {
			worst := 0.0
			for _, in := range contexts {
				growth, large := measureGrowth(op, in)
				worst = max(worst, growth)
				if growth > maxGrowth && op.explanation != "" {
					b.Logf("grows %.0fx in %s, since %s", growth, in.name, op.explanation)
					break
				}
				if growth > maxGrowth {
					b.Errorf("grows %.0fx in %s, to %v", growth, in.name, large)
				}
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(worst, "x-growth")
		})
	}
}

func measureGrowth(op operation, in context) (growth float64, large time.Duration) {
	large = time.Hour
	small := time.Hour
	for range attempts {
		// Ten small scenes take as long as the large one, and as much memory, so noise and caches treat both alike.
		small = min(small, measure(10, *count, op, in)/10)
		large = min(large, measure(1, 10**count, op, in))
		growth = float64(large) / float64(small)
		if growth <= maxGrowth || op.explanation != "" {
			break
		}
	}
	return growth, large
}

// measure returns the total time of several scenes, with the collector held off.
func measure(scenes, n int, op operation, in context) (total time.Duration) {
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	runtime.GC()
	var stages []*stage
	for range scenes {
		stages = append(stages, newStage(n, op, in))
	}
	for _, s := range stages {
		total += s.run(in)
		s.Close()
	}
	return total
}

func TestEveryOperationRunsInEveryContext(t *testing.T) {
	const n = 3
	for _, op := range allOperations() {
		t.Run(op.name, func(t *testing.T) {
			for _, in := range contexts {
				s := newStage(n, op, in)
				s.run(in)
				if s.done != n && !(op.wholeScene && s.done > 0) {
					t.Errorf("%d of %d actors acted in %s", s.done, n, in.name)
				}
				s.Close()
			}
		})
	}
}
