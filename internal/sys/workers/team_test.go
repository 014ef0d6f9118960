package workers

import (
	"testing"

	"github.com/facet/facet/internal/testutil/expect"
)

func TestATeamDoesEachJobOnceBeforeTheNextSet(t *testing.T) {
	team := NewTeam(5)
	for _, size := range []int{1, 2, 5, 3} {
		team.Start(size)
		done := make([]int, 40)
		byWorker := make([]int, team.Workers())
		want := make([]int, len(done))
		total := 0
		for set := range 500 {
			jobs := set % len(done)
			team.Run(jobs, func(job, worker int) {
				done[job]++
				byWorker[worker]++
			})
			for i := range jobs {
				want[i]++
			}
			expect.Equal(t, done, want)
			total += jobs
		}
		team.Stop()
		for _, count := range byWorker {
			total -= count
		}
		expect.Equal(t, total, 0)
	}
}
