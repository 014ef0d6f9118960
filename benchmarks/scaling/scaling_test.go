package scaling_test

import (
	"flag"
	"runtime"
	"runtime/debug"
	"testing"
	"time"
)

var count = flag.Int("scaling.n", 300, "the number of objects in the smaller scene")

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
		small = min(small, measure(*count, op, in))
		large = min(large, measure(10**count, op, in))
		growth = float64(large) / float64(small)
		if growth <= maxGrowth || op.explanation != "" {
			break
		}
	}
	return growth, large
}

// measure holds the collector off, since it would run in the large scene and not in the small one.
func measure(n int, op operation, in context) time.Duration {
	s := newStage(n, op, in)
	defer s.Close()
	runtime.GC()
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	return s.run(in)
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
