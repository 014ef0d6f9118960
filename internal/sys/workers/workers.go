// Package workers spreads numbered jobs over goroutines.
package workers

import (
	"sync"
	"sync/atomic"
)

// Pool runs one set of jobs at a time. The zero value is ready to use.
//
// Its goroutines last for one Run. So an engine needs no closing, and leaves none behind when it is dropped.
type Pool struct {
	job     func(int)
	jobs    int64
	next    atomic.Int64 // the first job that no goroutine has taken
	helpers sync.WaitGroup
	help    func() // the body of the other goroutines, made once because a go statement with arguments allocates
}

// Run calls job(0) to job(jobs-1) on up to the given number of goroutines, the caller's included,
// and returns when all are done. Jobs must not panic.
func (p *Pool) Run(workers, jobs int, job func(int)) {
	if workers < 2 || jobs < 2 {
		for i := range jobs {
			job(i)
		}
		return
	}
	if p.help == nil {
		p.help = func() {
			defer p.helpers.Done()
			p.work()
		}
	}
	p.job = job
	p.jobs = int64(jobs)
	p.next.Store(0)
	helpers := min(workers, jobs) - 1
	p.helpers.Add(helpers)
	for range helpers {
		go p.help()
	}
	defer p.helpers.Wait()
	p.work()
}

// work takes jobs until none is left.
func (p *Pool) work() {
	for {
		i := p.next.Add(1) - 1
		if i >= p.jobs {
			return
		}
		p.job(int(i))
	}
}
