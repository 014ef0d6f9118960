package physics

import (
	"iter"

	"github.com/facet/facet/internal/math/geom"
)

// The broad phase keeps a padded box, the proxy, for each fixture, and a pair for each two proxies that overlap.
// A fixture looks for new neighbours only when it leaves its proxy.

// updateProxy sets a fixture's swept bounds to cover its motion from a start.
// If they do not fit its proxy, it gets a new proxy and is queued to look for pairs.
func (s *simulation) updateProxy(fixtureID id, start, heading geom.Vec) {
	f := s.fixture(fixtureID)
	margin := speculativeDistance/2 + f.angularTravel
	if f.body != 0 {
		margin += s.gravityMargin
	}
	extent := f.shape.Extent().Add(geom.Splat(margin))

	swept := &s.sweptBounds[fixtureID]
	rounding := swept.box.Set(start, extent, f.motion)
	swept.radius = float32(f.shape.OuterRadius() + margin + f.motion.Len()/2 + rounding)

	proxy := s.broadPhase.Box(int32(fixtureID))
	if proxy == nil || !fits(proxy, &swept.box) {
		s.broadPhase.Put(int32(fixtureID), padded(start, extent, f.motion, heading))
		s.bufferMove(fixtureID)
	}
}

func (a *sweptBounds) overlaps(b *sweptBounds) bool {
	return a.box.CentresWithin(&b.box, a.radius+b.radius) && a.box.Overlaps(&b.box)
}

// bufferMove queues a fixture for the next updatePairs.
func (s *simulation) bufferMove(fixtureID id) {
	if f := s.fixture(fixtureID); !f.inMoveBuffer {
		f.inMoveBuffer = true
		s.moveBuffer = append(s.moveBuffer, fixtureID)
	}
}

// refilter queues a fixture whose layer, body or kind has changed, since that can add, remove or reclassify its pairs.
func (s *simulation) refilter(fixtureID id) {
	s.fixture(fixtureID).filterChanged = true
	s.bufferMove(fixtureID)
}

// markMoved makes the narrow phase look at a fixture's pairs in this step.
func (s *simulation) markMoved(fixtureID id) {
	swept := &s.sweptBounds[fixtureID]
	// A pair leaves the active list only in a step in which neither side moves.
	pairsActive := s.step-swept.movedInStep <= 1
	swept.movedInStep = s.step
	if !pairsActive {
		s.activatePairs(fixtureID)
	}
}

func (s *simulation) activatePairs(fixtureID id) {
	for pairID := range s.pairsOf(fixtureID) {
		s.activate(pairID)
	}
}

func (s *simulation) activate(pairID id) {
	if p := s.pair(pairID); p.activeSlot == 0 {
		s.active = append(s.active, activePair{pair: pairID, fixtures: p.fixtures, near: p.touchingSlot != 0 || p.hasImpulses})
		p.activeSlot = int32(len(s.active))
	}
}

func (s *simulation) deactivate(pairID id) {
	p := s.pair(pairID)
	last := s.active[len(s.active)-1]
	s.active[p.activeSlot-1] = last
	s.pair(last.pair).activeSlot = p.activeSlot
	s.active = s.active[:len(s.active)-1]
	p.activeSlot = 0
}

// updatePairs gives each fixture in the move buffer a pair with each neighbour whose proxy overlaps its own.
// With prune, it also removes the pairs whose proxies have come apart.
func (s *simulation) updatePairs(prune bool) {
	s.marks = grownTo(s.marks, len(s.fixtures.items))
	s.broadPhase.Prefetch(len(s.moveBuffer))
	for _, fixtureID := range s.moveBuffer {
		f := s.fixture(fixtureID)
		if !f.inMoveBuffer {
			continue // The fixture was removed after it was queued.
		}
		f.inMoveBuffer = false

		// Each search uses two fresh marks, so the marks never need clearing.
		s.mark += 2
		paired := s.mark
		overlapping := s.mark + 1

		s.marks[fixtureID] = paired
		for pairID, pair := range s.pairsOf(fixtureID) {
			otherID := pair.other(fixtureID)
			switch {
			case !f.filterChanged:
				s.marks[otherID] = paired
			case s.shouldCollide(f, s.fixture(otherID)):
				s.marks[otherID] = paired
				s.classifyPair(pairID)
			default:
				s.removePair(pairID)
			}
		}
		f.filterChanged = false

		s.neighbours = s.broadPhase.AppendOverlapping(s.neighbours[:0], s.broadPhase.Box(int32(fixtureID)))
		for _, other := range s.neighbours {
			if s.marks[other] < paired && s.shouldCollide(f, s.fixture(id(other))) {
				s.addPair(fixtureID, id(other))
			}
			s.marks[other] = overlapping
		}

		if prune {
			for pairID, pair := range s.pairsOf(fixtureID) {
				if s.marks[pair.other(fixtureID)] == paired {
					s.removePair(pairID)
				}
			}
		}
	}
	s.moveBuffer = s.moveBuffer[:0]
}

// shouldCollide is the contact filter. It rules out two fixtures of one body, two static ones, and layers that do not interact.
func (s *simulation) shouldCollide(a, b *fixture) bool {
	if a.body == b.body && (a.body != 0 || a.static && b.static) {
		return false
	}
	return s.ignoredLayers[a.layer]&(1<<b.layer) == 0
}

// pairsOf visits a fixture's pairs. The loop may remove the pair that it is visiting.
func (s *state) pairsOf(fixtureID id) iter.Seq2[id, *pair] {
	return func(yield func(id, *pair) bool) {
		for pairID := s.fixture(fixtureID).firstPair; pairID != 0; {
			p := s.pair(pairID)
			next := p.next[p.side(fixtureID)]
			if !yield(pairID, p) {
				return
			}
			pairID = next
		}
	}
}

func (s *simulation) addPair(a, b id) {
	if s.fixture(b).entity < s.fixture(a).entity {
		a, b = b, a
	}
	pairID := s.pairs.take()
	p := s.pair(pairID)
	p.fixtures = [2]id{a, b}
	for side, fixtureID := range p.fixtures {
		first := &s.fixture(fixtureID).firstPair
		p.next[side] = *first
		if *first != 0 {
			head := s.pair(*first)
			head.previous[head.side(fixtureID)] = pairID
		}
		*first = pairID
	}
	s.classifyPair(pairID)
	s.activate(pairID)
}

// classifyPair works out whether a pair is solid or a trigger's. A touch that changes from one to the other is ended,
// so that each kind gets its own Enter and Exit.
func (s *simulation) classifyPair(pairID id) {
	p := s.pair(pairID)
	a, b := s.fixture(p.fixtures[0]), s.fixture(p.fixtures[1])
	if trigger := a.trigger || b.trigger; trigger != p.trigger {
		s.endTouch(pairID)
		p.trigger = trigger
	}
	p.solid = !p.trigger && (a.dynamic || b.dynamic)
}

func (s *simulation) removePair(pairID id) {
	s.endTouch(pairID)
	p := s.pair(pairID)
	for side, fixtureID := range p.fixtures {
		next := p.next[side]
		previous := p.previous[side]
		if previous == 0 {
			s.fixture(fixtureID).firstPair = next
		} else {
			s.pair(previous).next[s.pair(previous).side(fixtureID)] = next
		}
		if next != 0 {
			s.pair(next).previous[s.pair(next).side(fixtureID)] = previous
		}
	}
	if p.activeSlot != 0 {
		s.deactivate(pairID)
	}
	s.releaseTerrainWarmStarts(pairID)
	s.pairs.release(pairID)
}
