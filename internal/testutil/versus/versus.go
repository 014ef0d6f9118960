// Package versus lets a benchmark compare pieces of work on a noisy machine, and run a C++ peer beside them.
package versus

import (
	"slices"
	"testing"
	"time"
)

// Medians runs the pieces in turn until the benchmark ends, so that a noisy spell falls on all
// of them, and returns the median time of each in nanoseconds.
func Medians(b *testing.B, pieces ...func()) []float64 {
	times := make([][]time.Duration, len(pieces))
	for b.Loop() {
		for i, piece := range pieces {
			start := time.Now()
			piece()
			times[i] = append(times[i], time.Since(start))
		}
	}
	medians := make([]float64, len(pieces))
	for i, samples := range times {
		slices.Sort(samples)
		medians[i] = float64(samples[len(samples)/2])
	}
	b.ReportMetric(0, "ns/op") // This hides the time of a whole round, which means nothing.
	return medians
}
