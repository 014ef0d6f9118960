package render

import (
	"time"

	"github.com/facet/facet/internal/sys/workers"
)

// lazyTeam runs the stages of one piece of work. It wakes other workers at the first stage that repays it, and keeps them until stop.
type lazyTeam struct {
	*workers.Team
	awake int
}

// run calls job for each number below jobs. The cost is a guess at their time on one worker, and never changes a result.
func (t *lazyTeam) run(jobs int, cost time.Duration, job func(job, worker int)) {
	if wanted := min(workers.Worthwhile(t.Workers(), cost), jobs); wanted > t.awake {
		t.Start(wanted)
		t.awake = wanted
	}
	t.Run(jobs, job)
}

func (t *lazyTeam) stop() {
	t.Stop()
	t.awake = 0
}
