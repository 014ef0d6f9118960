package physics

import (
	"slices"

	"github.com/facet/facet/ecs"
)

// The simulation's pools are indexed by ids, and one survivor with a high id would keep a whole pool. So to give memory
// back, it starts again from the tables. Bodies keep their motion, and contacts that go on are not reported anew,
// but what was asleep wakes.

// restart is how far the simulation is through starting again. It is part of the state, as it changes what follows.
type restart uint8

const (
	noRestart restart = iota
	restartDue
	restartUnderWay
)

// minRestartItems is the number of unused bodies and fixtures from which their memory is worth a restart.
const minRestartItems = 1024

// shrink is the physics' part in World.Shrink. The simulation waits for the next step, until which the last one's contacts stay valid.
func (s *spaceInternals) shrink() {
	s.index.reset()
	sim := &s.simulation
	live := 0
	for _, query := range s.link.changes.everything {
		live += query.Count()
	}
	if len(sim.bodies.All())+len(sim.fixtures.All()) > 4*live+minRestartItems {
		sim.restart = restartDue
	}
}

// beginRestart empties the simulation, and queues an exit for each contact.
func (s *simulation) beginRestart() {
	fresh := newState()
	fresh.rules = s.rules
	fresh.restart = restartUnderWay
	fresh.pendingExits = append(s.pendingExits, s.touching.Items()...)
	*s.state = fresh
	*s = simulation{state: s.state}
}

// finishRestart takes each contact that has gone on out of the step's entered and exited lists.
func (s *simulation) finishRestart() {
	s.restart = noRestart
	entered := map[[2]ecs.Entity]Contact{}
	for _, c := range s.entered {
		entered[[2]ecs.Entity{c.A, c.B}] = c
	}
	s.exited = slices.DeleteFunc(s.exited, func(before Contact) bool {
		now, found := entered[[2]ecs.Entity{before.A, before.B}]
		if !found || now.Trigger != before.Trigger {
			return false
		}
		delete(entered, [2]ecs.Entity{now.A, now.B})
		if now.BodyA != before.BodyA || now.BodyB != before.BodyB {
			s.regrouped = append(s.regrouped, now)
		}
		return true
	})
	s.entered = slices.DeleteFunc(s.entered, func(c Contact) bool {
		_, isNew := entered[[2]ecs.Entity{c.A, c.B}]
		return !isNew
	})
}
