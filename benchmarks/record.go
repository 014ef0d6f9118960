package benchmarks

import (
	"slices"
	"time"

	"github.com/facet/facet/benchmarks/internal/report"
)

// record is all that one case's worker has told.
type record struct {
	built
	collection time.Duration
	samples    []sample
}

func (r *record) summarise(c report.Case) report.Row {
	n := float64(c.N)
	row := report.Row{Case: c, Checksum: r.Checksum, BytesPerObject: float64(r.Bytes) / n, GCCycleNs: float64(r.collection)}
	var frames []time.Duration
	var sum sample
	var misses uint64
	for _, s := range r.samples {
		frames = append(frames, s.Frames...)
		row.Samples = append(row.Samples, median(s.Frames)/n)
		sum.Allocations, sum.Allocated, sum.Collector = sum.Allocations+s.Allocations, sum.Allocated+s.Allocated, sum.Collector+s.Collector
		if s.CacheMisses != nil {
			misses += *s.CacheMisses
			row.CacheMissesPerObject = new(float64(misses) / float64(len(frames)) / n)
		}
	}
	slices.Sort(frames)
	count := float64(len(frames))
	row.NsPerObject, row.MinNsPerObject, row.MaxNsPerObject = median(row.Samples), slices.Min(row.Samples), slices.Max(row.Samples)
	row.Frames, row.FrameNs, row.P99FrameNs = len(frames), row.NsPerObject*n, float64(frames[(99*len(frames)+99)/100-1])
	row.AllocsPerFrame, row.AllocBytesPerFrame, row.GCNsPerFrame = float64(sum.Allocations)/count, float64(sum.Allocated)/count, float64(sum.Collector)/count
	return row
}

func median[T time.Duration | float64](values []T) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return float64(sorted[(len(sorted)-1)/2]+sorted[len(sorted)/2]) / 2
}
