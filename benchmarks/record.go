package benchmarks

import (
	"slices"
	"time"

	"github.com/facet/facet/benchmarks/internal/report"
)

// record is all that one case's worker has reported.
type record struct {
	buildResult
	collection time.Duration
	samples    []sample
}

// summarise returns the case's row, but for the comparison with the baseline.
func (r *record) summarise(c report.Case) report.Row {
	n := float64(c.N)
	row := report.Row{Case: c, Checksum: r.Checksum, BytesPerObject: float64(r.Bytes) / n, GCCycleNs: float64(r.collection)}

	var frames []time.Duration
	var sum sample
	var misses uint64
	for _, s := range r.samples {
		frames = append(frames, s.Frames...)
		row.Samples = append(row.Samples, median(s.Frames)/n)
		sum.Allocations += s.Allocations
		sum.AllocatedBytes += s.AllocatedBytes
		sum.GCTime += s.GCTime
		if s.CacheMisses != nil {
			misses += *s.CacheMisses
			row.CacheMissesPerObject = new(float64(misses) / float64(len(frames)) / n)
		}
	}

	row.NsPerObject = median(row.Samples)
	row.MinNsPerObject = slices.Min(row.Samples)
	row.MaxNsPerObject = slices.Max(row.Samples)

	slices.Sort(frames)
	p99Rank := (99*len(frames) + 99) / 100
	row.Frames = len(frames)
	row.FrameNs = row.NsPerObject * n
	row.P99FrameNs = float64(frames[p99Rank-1])

	count := float64(len(frames))
	row.AllocsPerFrame = float64(sum.Allocations) / count
	row.AllocBytesPerFrame = float64(sum.AllocatedBytes) / count
	row.GCNsPerFrame = float64(sum.GCTime) / count
	return row
}

func median[T time.Duration | float64](values []T) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return float64(sorted[(len(sorted)-1)/2]+sorted[len(sorted)/2]) / 2
}
