package workers

import (
	"runtime"
	"sync/atomic"
)

// Team runs many short sets of jobs, one after another. The zero value runs them on the caller's goroutine.
//
// Between Start and Stop its helpers spin and do not sleep, because waking one takes longer than such a set.
// Each worker begins with its own share of a set, so the same data tends to stay in the same core's cache.
type Team struct {
	shares     []share
	job        func(job, worker int)
	unfinished atomic.Int32 // jobs
	started    atomic.Bool
	joined     atomic.Int32 // It gives each helper its number.
	helping    atomic.Int32
	help       func() // It is made once, because a go statement with arguments allocates.
}

// share is a range of jobs that nobody has taken, with its start in the high half. It has a cache line to itself.
type share struct {
	jobs atomic.Uint64
	_    [120]byte
}

// spinsBeforeYield lets other goroutines run when there are more workers than cores.
const spinsBeforeYield = 256

// Start brings the team up to a number of workers, the caller included. Call Stop when the work is done.
func (t *Team) Start(workers int) {
	if workers < 2 {
		return
	}
	if t.help == nil {
		t.help = t.runHelper
	}
	if cap(t.shares) < workers {
		t.shares = make([]share, workers)
	}
	t.shares = t.shares[:workers]
	t.started.Store(true)
	t.joined.Store(0)
	t.helping.Store(int32(workers - 1))
	for range workers - 1 {
		go t.help()
	}
}

// Stop ends the helpers, and waits for them.
func (t *Team) Stop() {
	t.started.Store(false)
	spinUntilZero(&t.helping)
	t.shares = t.shares[:0]
}

// Size returns the number of workers. A nil Team has one.
func (t *Team) Size() int {
	if t == nil {
		return 1
	}
	return max(len(t.shares), 1)
}

// Run calls job with each number below jobs, and with the number of the worker that runs it. The caller is worker 0.
// It returns when all are done. Jobs must not panic.
func (t *Team) Run(jobs int, job func(job, worker int)) {
	workers := t.Size()
	if workers == 1 || jobs < 2 {
		for i := range jobs {
			job(i, 0)
		}
		return
	}
	t.job = job
	t.unfinished.Store(int32(jobs))
	for i := range t.shares {
		from := (jobs*i + workers - 1) / workers
		to := (jobs*(i+1) + workers - 1) / workers
		t.shares[i].jobs.Store(uint64(from)<<32 | uint64(to))
	}
	t.work(0)
	spinUntilZero(&t.unfinished)
}

func (t *Team) runHelper() {
	defer t.helping.Add(-1)
	worker := int(t.joined.Add(1))
	for spins := 1; t.started.Load(); spins++ {
		t.work(worker)
		if spins%spinsBeforeYield == 0 {
			runtime.Gosched()
		}
	}
}

// work does a worker's own share from the front, and then what is left of the others' from the back.
func (t *Team) work(worker int) {
	for i := range t.shares {
		s := &t.shares[(worker+i)%len(t.shares)]
		for job, found := s.take(i == 0); found; job, found = s.take(i == 0) {
			// The set cannot end before this job has, so t.job is the set's own.
			t.job(job, worker)
			t.unfinished.Add(-1)
		}
	}
}

func (s *share) take(fromFront bool) (job int, found bool) {
	for {
		jobs := s.jobs.Load()
		from := uint32(jobs >> 32)
		to := uint32(jobs)
		switch {
		case from == to:
			return 0, false
		case fromFront && s.jobs.CompareAndSwap(jobs, jobs+1<<32):
			return int(from), true
		case !fromFront && s.jobs.CompareAndSwap(jobs, jobs-1):
			return int(to - 1), true
		}
	}
}

func spinUntilZero(count *atomic.Int32) {
	for spins := 1; count.Load() != 0; spins++ {
		if spins%(16*spinsBeforeYield) == 0 {
			runtime.Gosched()
		}
	}
}

// Jobs returns how many jobs of a size it takes to cover some items.
func Jobs(items, size int) int { return (items + size - 1) / size }

// Span returns the items that one of those jobs covers.
func Span(job, items, size int) (from, to int) { return job * size, min((job+1)*size, items) }
