package report

import "slices"

// Step is a pair of cases that differ in one thing, which is the cause of any gain.
type Step struct {
	Case           // after the change
	Cause   string `json:"cause"`
	Against string `json:"against"`
}

// Gain is how many times as fast one change makes a frame. Below 1 it is a loss.
type Gain struct {
	Step
	Speedup float64 `json:"speedup"`
}

// layoutSteps lists the pairs of layouts that differ in one thing.
var layoutSteps = []struct{ from, to, cause string }{
	{"classic", "classic-tuned", "dispatch"},
	{"classic-tuned", "classic-matched", "the facade's way of calling"},
	{"classic-matched", "facade", "layout"},
	{"facade", "facade-prefab", "script and Transform in one block"},
	{"facade", "systems", "a system in place of scripts"},
	{"builtin-scalar", "builtin", "vector code"},
	{"loop-heap", "loop-structs", "objects side by side"},
	{"loop-structs", "loop-columns", "columns"},
}

// New returns the report of some rows, measured on this machine.
func New(rows []Row, summaries map[Case]string) *Report {
	r := &Report{Machine: thisMachine(), Rows: rows, Gains: []Gain{}, Unclear: []Step{}, summaries: summaries}
	for _, row := range rows {
		earlier, cause := stepBefore(row.Case)
		before, found := r.find(earlier)
		if !found {
			continue
		}
		step := Step{Case: row.Case, Cause: cause, Against: before.Layout}
		if speedup, certain := compare(row, before); certain {
			r.Gains = append(r.Gains, Gain{step, speedup})
		} else {
			r.Unclear = append(r.Unclear, step)
		}
	}
	return r
}

// stepBefore returns the case that differs from c in one thing, and what that is. It is the zero Case if there is none.
func stepBefore(c Case) (before Case, cause string) {
	if c.Threads > 1 {
		c.Threads = 1
		return c, "threads"
	}
	for _, step := range layoutSteps {
		if step.to == c.Layout {
			c.Layout = step.from
			return c, step.cause
		}
	}
	return Case{}, ""
}

func (r *Report) find(c Case) (Row, bool) {
	if i := slices.IndexFunc(r.Rows, func(row Row) bool { return row.Case == c }); i >= 0 {
		return r.Rows[i], true
	}
	return Row{}, false
}

// compare returns how many times as fast a row is as another, and whether their ranges are apart. One sample has no range to tell by.
func compare(row, against Row) (speedup float64, certain bool) {
	apart := row.MaxNsPerObject < against.MinNsPerObject || against.MaxNsPerObject < row.MinNsPerObject
	return against.NsPerObject / row.NsPerObject, apart && len(row.Samples) > 1
}
