package physics

import (
	"github.com/facet/facet/internal/math/geom"
	"github.com/facet/facet/systems/physics/internal/broadphase"
	"github.com/facet/facet/systems/physics/internal/solver"
)

// This file is the simulation's side of the broad phase.

// setSweep has a fixture's swept bounds cover its motion from a start.
func (s *simulation) setSweep(fixtureID id, start, heading geom.Vec, out *outbox) {
	f := s.fixture(fixtureID)
	margin := speculativeDistance/2 + f.angularTravel
	if f.body != 0 {
		margin += s.gravityMargin
	}
	s.broadPhase.SetSweep(fixtureID, &broadphase.Sweep{
		Start:   start,
		Motion:  f.motion,
		Heading: heading,
		Extent:  f.shape.Extent().Add(geom.Splat(margin)),
		Radius:  f.outerRadius + margin,
	}, &out.moves)
}

// moveProxy is setSweep for a fixture that is not awake.
func (s *simulation) moveProxy(fixtureID id, start, heading geom.Vec) {
	s.setSweep(fixtureID, start, heading, &s.crew.own)
	s.markMoved(fixtureID)
}

// markMoved makes the narrow phase look at the pairs of a fixture that is not awake, in this step.
func (s *simulation) markMoved(fixtureID id) {
	s.broadPhase.MarkMoved(fixtureID, &s.crew.own.moves)
	s.broadPhase.Apply(&s.crew.own.moves)
	s.broadPhase.Touch(fixtureID)
}

func (s *simulation) updatePairs(prune bool) {
	s.search.UpdatePairs(&s.broadPhase, s, s.crew.team, prune)
}

// ShouldCollide rules out two fixtures of one body, two static ones, layers that do not interact, and what a joint keeps apart.
func (s *simulation) ShouldCollide(first, second id) bool {
	a := s.fixture(first)
	b := s.fixture(second)
	if a.body == b.body && (a.body != 0 || a.static && b.static) {
		return false
	}
	return s.ignoredLayers[a.layer]&(1<<b.layer) == 0 && !s.jointIgnoresContacts(a, b)
}

func (s *simulation) PairAdded(pairID, a, b id) {
	if s.fixture(b).entity < s.fixture(a).entity {
		a, b = b, a
	}
	s.pairs.Reach(pairID).fixtures = [2]id{a, b}
	s.warmStarts.Reach(pairID)
	s.PairRefiltered(pairID)
}

// PairRefiltered works out whether a pair is solid or a trigger's. A touch that changes from one to the other is ended,
// so that each kind gets its own Enter and Exit.
func (s *simulation) PairRefiltered(pairID id) {
	p := s.pairs.Edit(pairID)
	a := s.fixture(p.fixtures[0])
	b := s.fixture(p.fixtures[1])
	if trigger := a.trigger || b.trigger; trigger != p.trigger {
		s.endTouch(pairID)
		p.trigger = trigger
	}
	if p.surfaceWarmStarts != 0 && s.surfaceSide(p) < 0 {
		s.clearWarmStart(pairID) // Its mesh has become a convex shape, which must not reuse the manifolds of the triangles.
	}
	p.solid = !p.trigger && (a.dynamic || b.dynamic)
	p.reusableUntil = 0
	p.regrouped = p.touchingSlot != 0
}

func (s *simulation) PairRemoved(pairID id) {
	s.endTouch(pairID)
	s.clearWarmStart(pairID)
	s.pairs.Clear(pairID)
}

func (s *simulation) clearWarmStart(pairID id) {
	p := s.pairs.Edit(pairID)
	p.reusableUntil = 0
	if p.hasImpulses {
		p.hasImpulses = false
		*s.warmStarts.Edit(pairID) = solver.WarmStart{}
	}
	if p.surfaceWarmStarts != 0 {
		s.surfaceWarmStarts.Clear(p.surfaceWarmStarts)
		s.surfaceWarmStartIDs.Release(p.surfaceWarmStarts)
		p.surfaceWarmStarts = 0
	}
}
