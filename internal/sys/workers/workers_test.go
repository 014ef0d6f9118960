package workers

import (
	"slices"
	"sync"
	"testing"

	"github.com/facet/facet/internal/testutil/expect"
)

func TestEachJobRunsOnce(t *testing.T) {
	var pool Pool
	for _, workers := range []int{1, 2, 8} {
		for _, jobs := range []int{0, 1, 3, 1000} {
			runs := make([]int, jobs)
			pool.Run(workers, jobs, func(i int) { runs[i]++ })
			expect.Equal(t, runs, slices.Repeat([]int{1}, jobs))
		}
	}
}

func TestJobsRunSideBySide(t *testing.T) {
	var pool Pool
	var arrived sync.WaitGroup
	arrived.Add(3)
	passed := make([]bool, 3)
	pool.Run(3, 3, func(i int) {
		arrived.Done()
		arrived.Wait()
		passed[i] = true
	})
	expect.Equal(t, passed, []bool{true, true, true})
}
