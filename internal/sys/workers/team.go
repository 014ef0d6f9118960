package workers

import (
	"runtime"
	"sync/atomic"
)

// Team runs many short sets of jobs, one after another. Make one with NewTeam.
//
// Between Start and Stop its helpers spin and do not sleep, because waking one takes longer than such a set.
// Each worker begins with its own share of a set, so the same data tends to stay in the same core's cache.
type Team struct {
	roster     []member
	size       int // It is 0 unless the team is started.
	started    atomic.Bool
	job        func(job, worker int)
	unfinished atomic.Int32 // jobs
	// The caller blocks on finished when it has waited for long, since a helper may need its core.
	blocked  atomic.Bool
	finished chan struct{}
}

// member is one worker. It has a cache line to itself.
type member struct {
	// share is a range of jobs that nobody has taken, with its start in the high half.
	share   atomic.Uint64
	running atomic.Bool
	run     func() // It is made once, because a go statement with arguments allocates.
	_       [104]byte
}

const (
	// spinsBeforeYield lets other goroutines run when there are more workers than cores.
	spinsBeforeYield = 256
	// spinsBeforeBlocking is a few hundred microseconds.
	spinsBeforeBlocking = 1 << 19
)

// NewTeam returns a team of up to a number of workers, the caller included.
func NewTeam(workers int) *Team {
	t := &Team{roster: make([]member, max(workers, 1)), finished: make(chan struct{}, 1)}
	for worker := range t.roster {
		t.roster[worker].run = func() { t.help(worker) }
	}
	return t
}

// Workers returns the most workers that the team may have, whose numbers are below that.
func (t *Team) Workers() int { return len(t.roster) }

// Start brings in helpers, up to a number of workers in all. Call Stop when the work is done.
func (t *Team) Start(workers int) {
	if workers < 2 {
		return
	}
	t.size = min(workers, len(t.roster))
	t.started.Store(true)
	for i := 1; i < t.size; i++ {
		// One that has not yet seen the last Stop carries on.
		if t.roster[i].running.CompareAndSwap(false, true) {
			go t.roster[i].run()
		}
	}
}

// Stop has the helpers end. It does not wait for them, since on a busy machine one may not even have begun.
func (t *Team) Stop() {
	if t.size > 0 {
		t.size = 0
		t.started.Store(false)
	}
}

// Alone reports whether the caller will run all jobs itself, as it does for a nil Team.
func (t *Team) Alone() bool { return t == nil || t.size < 2 }

// Run calls job with each number below jobs, and with the number of the worker that runs it. The caller is worker 0.
// It returns when all are done. Jobs must not panic.
func (t *Team) Run(jobs int, job func(job, worker int)) {
	if t.Alone() || jobs < 2 {
		for i := range jobs {
			job(i, 0)
		}
		return
	}
	t.job = job
	t.unfinished.Store(int32(jobs))
	for i := range t.size {
		from := (jobs*i + t.size - 1) / t.size
		to := (jobs*(i+1) + t.size - 1) / t.size
		t.roster[i].share.Store(uint64(from)<<32 | uint64(to))
	}
	t.work(0)
	t.wait()
}

func (t *Team) wait() {
	for spins := 0; t.unfinished.Load() != 0; spins++ {
		if spins < spinsBeforeBlocking {
			continue
		}
		// Whoever clears the flag decides whether a signal is sent. A stale one only brings the loop round again.
		t.blocked.Store(true)
		if t.unfinished.Load() != 0 || !t.blocked.CompareAndSwap(true, false) {
			<-t.finished
		}
	}
}

func (t *Team) help(worker int) {
	for spins := 1; t.started.Load(); spins++ {
		t.work(worker)
		if spins%spinsBeforeYield == 0 {
			runtime.Gosched()
		}
	}
	t.roster[worker].running.Store(false)
}

// work does a worker's own share from the front, and then what is left of the others' from the back.
func (t *Team) work(worker int) {
	for i := range t.roster {
		s := &t.roster[(worker+i)%len(t.roster)]
		for job, found := s.take(i == 0); found; job, found = s.take(i == 0) {
			// The set cannot end before this job has, so t.job is the set's own.
			t.job(job, worker)
			if t.unfinished.Add(-1) == 0 && t.blocked.CompareAndSwap(true, false) {
				t.finished <- struct{}{}
			}
		}
	}
}

func (s *member) take(fromFront bool) (job int, found bool) {
	for {
		jobs := s.share.Load()
		from := uint32(jobs >> 32)
		to := uint32(jobs)
		switch {
		case from == to:
			return 0, false
		case fromFront && s.share.CompareAndSwap(jobs, jobs+1<<32):
			return int(from), true
		case !fromFront && s.share.CompareAndSwap(jobs, jobs-1):
			return int(to - 1), true
		}
	}
}

// Jobs returns how many jobs of a size it takes to cover some items.
func Jobs(items, size int) int { return (items + size - 1) / size }

// Span returns the items that one of those jobs covers.
func Span(job, items, size int) (from, to int) { return job * size, min((job+1)*size, items) }
