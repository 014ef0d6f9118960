// Package report holds a benchmark's results, and writes them for people and for tools.
package report

import (
	"fmt"
	"slices"
)

// Report is the result of a run. Its JSON is promised to users.
type Report struct {
	Machine Machine `json:"machine"`
	Rows    []Row   `json:"rows"`
	Gains   []Gain  `json:"gains"`

	summaries map[Case]string // of a workload, or of one of its layouts
}

// Case is one combination.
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
	// A sample is the median frame of a turn, divided by the number of objects.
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

// Gain is how many times as fast one change makes a frame.
type Gain struct {
	Case            // after the change
	Cause   string  `json:"cause"`
	Against string  `json:"against"`
	Speedup float64 `json:"speedup"`
}

// steps each differ from the one before in one thing.
var steps = []struct{ layout, cause string }{
	{"classic", ""}, {"classic-tuned", "dispatch"}, {"facade", "layout"}, {"systems", "no call for each object"}, {"builtin", "vector code"},
}

// New returns the report of some rows, measured on this machine.
func New(rows []Row, summaries map[Case]string) *Report {
	r := &Report{Machine: thisMachine(), Rows: rows, Gains: []Gain{}, summaries: summaries}
	for _, row := range rows {
		before := row.Case
		cause := "threads"
		if step := slices.IndexFunc(steps, func(s struct{ layout, cause string }) bool { return s.layout == row.Layout }); row.Threads > 1 {
			before.Threads = 1
		} else if step > 0 {
			before.Layout = steps[step-1].layout
			cause = steps[step].cause
		}
		if i := slices.IndexFunc(rows, func(other Row) bool { return other.Case == before }); i >= 0 && before != row.Case {
			r.Gains = append(r.Gains, Gain{row.Case, cause, before.Layout, rows[i].NsPerObject / row.NsPerObject})
		}
	}
	return r
}

// split returns the rows by a key, in the order in which each first comes.
func split[K comparable](rows []Row, key func(Row) K) (parts [][]Row) {
	at := map[K]int{}
	for _, row := range rows {
		if _, seen := at[key(row)]; !seen {
			at[key(row)] = len(parts)
			parts = append(parts, nil)
		}
		parts[at[key(row)]] = append(parts[at[key(row)]], row)
	}
	return parts
}

func groupOf(row Row) Case { return Case{Workload: row.Workload, N: row.N, State: row.State} }
