package workers

import "time"

var programStart = time.Now()

// Now reads only the monotonic clock, which takes half as long as time.Now.
func Now() time.Duration { return time.Since(programStart) }

// worthSharing is the time that other workers must stand to save. Waking one takes tens of microseconds.
const worthSharing = 100 * time.Microsecond

// Worthwhile returns how many of some workers to use for work of which others could take this much.
func Worthwhile(workers int, shareable time.Duration) int {
	return min(workers, 1+int(shareable/worthSharing))
}

// Estimate is how long some work is expected to take. It decides only whether to wake other workers,
// never a result. It starts high and falls slowly, so work counts as heavy until it has proved light.
type Estimate struct {
	expected time.Duration
	known    bool
}

// Get returns the expected time.
func (e *Estimate) Get() time.Duration {
	if !e.known {
		return 10 * worthSharing
	}
	return e.expected
}

// Record takes in the time of one run.
func (e *Estimate) Record(took time.Duration) {
	e.expected = max(took, e.Get()*3/4)
	e.known = true
}
