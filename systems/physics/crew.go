package physics

import (
	"time"

	"github.com/facet/facet/internal/sys/workers"
	"github.com/facet/facet/internal/values/grow"
	"github.com/facet/facet/systems/physics/internal/broadphase"
)

// A stage is cut into jobs in the same way at any number of workers. A job changes only the bodies or pairs that it is given,
// and leaves all else in its outbox. The outboxes are then emptied in order, so the result does not depend on who ran what.

// crew runs a step's jobs.
type crew struct {
	team     *workers.Team
	outboxes []outbox // by job
	own      outbox   // for work that is not spread

	task           task
	items, jobSize int
	runJob         func(job, worker int)
}

// task is what a job does.
type task func(*simulation, job)

// job is a range of a stage's items.
type job struct {
	from, to      int
	index, worker int
	out           *outbox
}

// outbox is what a job leaves to be done after it.
type outbox struct {
	moves broadphase.Moves
	// These are bodies.
	stopped, kinematic, jointed, woken, fallingAsleep []id
	// These are fixtures.
	squeezed, offPath, fast []id
	// These are pairs. A reached one is a sensor that may have come near, a lapsed one has no manifold any more, and a parted one does not touch.
	idle, sensors, reached, lapsed, parted, needWarmStarts []id
	touches                                                []touch
	broken                                                 []id     // joints
	_                                                      [64]byte // It keeps two workers out of one cache line.
}

// These are roughly what a step takes for each. They decide only whether other workers are worth waking.
const (
	bodyCost       = 100 * time.Nanosecond
	constraintCost = 600 * time.Nanosecond
)

// Jobs of these sizes take some tens of microseconds.
const (
	bodiesPerJob      = 256
	maxPairsPerJob    = 1024
	constraintsPerJob = 64
)

func (s *simulation) startCrew(available int) {
	if s.crew.team == nil {
		s.crew.team = workers.NewTeam(available)
	}
	work := time.Duration(len(s.awake))*bodyCost + time.Duration(len(s.narrow.solid)+len(s.islands.joints))*constraintCost
	s.crew.team.Start(workers.Worthwhile(available, work/2))
}

// spread runs a task over some items, and then empties the outboxes.
func (s *simulation) spread(items, jobSize int, t task) {
	c := &s.crew
	if c.runJob == nil {
		c.runJob = func(index, worker int) {
			from, to := workers.Span(index, c.items, c.jobSize)
			c.task(s, job{from: from, to: to, index: index, worker: worker, out: &c.outboxes[index]})
		}
	}
	c.task = t
	c.items = items
	c.jobSize = jobSize
	jobs := workers.Jobs(items, jobSize)
	c.outboxes = grow.ToLen(c.outboxes, jobs)
	c.team.Run(jobs, c.runJob)

	// A body that wakes activates its pairs, so all that are idle must be gone by then.
	for i := range jobs {
		for _, pairID := range drain(&c.outboxes[i].idle) {
			s.touchPair(pairID)
			s.broadPhase.Deactivate(pairID)
		}
	}
	s.narrow.sifted = len(s.broadPhase.Active())
	for i := range jobs {
		s.flush(&c.outboxes[i])
	}
}

func (s *simulation) flush(out *outbox) {
	for _, bodyID := range drain(&out.woken) {
		s.wakeInStep(bodyID, out)
	}
	s.broadPhase.Apply(&out.moves)
	for _, bodyID := range drain(&out.stopped) {
		s.removeFromAwake(bodyID)
	}
	for _, fixtureID := range drain(&out.squeezed) {
		s.fixture(fixtureID).squeezed = true
	}
	for _, pairID := range drain(&out.reached) {
		if s.broadPhase.MarkNear(pairID) {
			s.sensorPairs = append(s.sensorPairs, pairID)
		}
	}
	for _, pairID := range drain(&out.lapsed) {
		s.endTouch(pairID)
		s.clearWarmStart(pairID)
	}
	for _, pairID := range drain(&out.parted) {
		s.endTouch(pairID)
	}
	for _, pairID := range drain(&out.needWarmStarts) {
		s.addSurfaceWarmStarts(pairID)
	}
	for _, t := range drain(&out.touches) {
		s.beginTouch(&t)
	}
	for _, jointID := range drain(&out.broken) {
		s.breakJoint(jointID)
	}
	s.kinematic = append(s.kinematic, drain(&out.kinematic)...)
	s.jointed = append(s.jointed, drain(&out.jointed)...)
	s.fallingAsleep = append(s.fallingAsleep, drain(&out.fallingAsleep)...)
	s.offPath = append(s.offPath, drain(&out.offPath)...)
	s.fastFixtures = append(s.fastFixtures, drain(&out.fast)...)
	s.sensorPairs = append(s.sensorPairs, drain(&out.sensors)...)
}

// drain empties a list, and returns what it held. That is valid until the next append.
func drain[T any](list *[]T) []T {
	all := *list
	*list = all[:0]
	return all
}
