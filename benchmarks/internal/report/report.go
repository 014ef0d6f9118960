// Package report holds a benchmark's results, and writes them for people and for tools.
package report

import (
	"fmt"
)

// Report is the result of a run. Its JSON is promised to users.
type Report struct {
	Machine Machine `json:"machine"`
	Rows    []Row   `json:"rows"`
	Gains   []Gain  `json:"gains"`
	// Unclear has the steps whose two ranges of samples overlap, so that no gain can be told from noise.
	Unclear []Step `json:"unclear"`

	summaries map[Case]string // of a workload, or of one of its layouts
}

// Case is one combination of a workload, a layout, a size, a state and a number of threads.
type Case struct {
	Workload string `json:"workload"`
	Layout   string `json:"layout,omitempty"`
	N        int    `json:"n"`
	State    string `json:"state"`
	Threads  int    `json:"threads"`
}

func (c Case) String() string {
	return fmt.Sprintf("%s/%s/n=%d/%s/threads=%d", c.Workload, c.Layout, c.N, c.State, c.Threads)
}

// Row is the result of one case.
type Row struct {
	Case
	// A sample is the median of a run of timed frames, divided by the number of objects.
	NsPerObject    float64   `json:"ns_per_object"` // the median sample
	MinNsPerObject float64   `json:"min_ns_per_object"`
	MaxNsPerObject float64   `json:"max_ns_per_object"`
	Samples        []float64 `json:"samples"`
	Baseline       string    `json:"baseline"`
	Speedup        float64   `json:"speedup"`
	// SpeedupOfFastest compares the fastest samples. Where it is far from Speedup, the machine was noisy.
	SpeedupOfFastest float64 `json:"speedup_of_fastest"`

	Frames     int     `json:"frames"` // that were timed
	FrameNs    float64 `json:"frame_ns"`
	P99FrameNs float64 `json:"p99_frame_ns"`

	BytesPerObject       float64  `json:"bytes_per_object"`
	AllocsPerFrame       float64  `json:"allocs_per_frame"`
	AllocBytesPerFrame   float64  `json:"alloc_bytes_per_frame"`
	GCNsPerFrame         float64  `json:"gc_ns_per_frame"`
	GCCycleNs            float64  `json:"gc_cycle_ns"`
	CacheMissesPerObject *float64 `json:"cache_misses_per_object"` // nil where they cannot be counted
	Checksum             string   `json:"checksum"`
}

// groupBy returns the rows grouped by a key, in the order in which each key first comes.
func groupBy[K comparable](rows []Row, keyOf func(Row) K) (groups [][]Row) {
	indexOf := map[K]int{}
	for _, row := range rows {
		key := keyOf(row)
		i, seen := indexOf[key]
		if !seen {
			i = len(groups)
			indexOf[key] = i
			groups = append(groups, nil)
		}
		groups[i] = append(groups[i], row)
	}
	return groups
}

// groupOf returns what the rows of one table have in common.
func groupOf(row Row) Case { return Case{Workload: row.Workload, N: row.N, State: row.State} }
