package broadphase

import (
	"iter"

	"github.com/facet/facet/systems/physics/internal/pool"
)

// pair is two fixtures whose proxies overlap.
type pair struct {
	fixtures       [2]pool.ID
	next, previous [2]pool.ID // in each fixture's list of pairs
	activeSlot     int32
	wasNear        bool // It keeps ActivePair.Near while the pair is not active.
}

func (p *pair) side(fixture pool.ID) int {
	if p.fixtures[0] == fixture {
		return 0
	}
	return 1
}

// ActivePair is a pair with a side that moves. It repeats the fixtures, so that a pair that is apart can be skipped without loading it.
type ActivePair struct {
	Pair     pool.ID
	Fixtures [2]pool.ID
	// Near says that the swept bounds overlapped when last tested, so that there may be a touch to end.
	Near bool
}

// PairsOf visits a fixture's pairs, each with its other fixture. The loop may remove the pair that it is visiting.
func (s *State) PairsOf(fixture pool.ID) iter.Seq2[pool.ID, pool.ID] {
	return func(yield func(pair, other pool.ID) bool) {
		for id := s.proxies.At(fixture).firstPair; id != 0; {
			p := s.pairs.At(id)
			side := p.side(fixture)
			next := p.next[side]
			if !yield(id, p.fixtures[1-side]) {
				return
			}
			id = next
		}
	}
}

func (s *State) addPair(fixtures [2]pool.ID) pool.ID {
	id := s.pairIDs.Take()
	p := s.pairs.Reach(id)
	p.fixtures = fixtures
	for side, fixture := range fixtures {
		first := &s.proxies.Edit(fixture).firstPair
		p.next[side] = *first
		if *first != 0 {
			head := s.pairs.Edit(*first)
			head.previous[head.side(fixture)] = id
		}
		*first = id
	}
	s.activate(id)
	return id
}

// RemovePair takes a pair out.
func (s *State) RemovePair(id pool.ID) {
	p := s.pairs.Edit(id)
	for side, fixture := range p.fixtures {
		next := p.next[side]
		previous := p.previous[side]
		if previous == 0 {
			s.proxies.Edit(fixture).firstPair = next
		} else {
			before := s.pairs.Edit(previous)
			before.next[before.side(fixture)] = next
		}
		if next != 0 {
			after := s.pairs.Edit(next)
			after.previous[after.side(fixture)] = previous
		}
	}
	if p.activeSlot != 0 {
		s.Deactivate(id)
	}
	*p = pair{}
	s.pairIDs.Release(id)
}

// ActivatePairs makes all of a fixture's pairs active.
func (s *State) ActivatePairs(fixture pool.ID) {
	for id := range s.PairsOf(fixture) {
		s.activate(id)
	}
}

func (s *State) activate(id pool.ID) {
	if p := s.pairs.At(id); p.activeSlot == 0 {
		s.active = append(s.active, ActivePair{Pair: id, Fixtures: p.fixtures, Near: p.wasNear})
		s.pairs.Edit(id).activeSlot = int32(len(s.active))
	}
}

// Deactivate takes a pair off the active list, whose last takes its place.
func (s *State) Deactivate(id pool.ID) {
	p := s.pairs.Edit(id)
	p.wasNear = s.active[p.activeSlot-1].Near
	last := s.active[len(s.active)-1]
	s.active[p.activeSlot-1] = last
	s.pairs.Edit(last.Pair).activeSlot = p.activeSlot
	s.active = s.active[:len(s.active)-1]
	p.activeSlot = 0
}

// Active returns the active list, for reading.
func (s *State) Active() []ActivePair { return s.active }

// Sift tests a range of the active list. It appends to near the pairs whose swept bounds overlap, or did when last tested,
// and to idle those in which neither side has moved. Workers may sift different ranges at once.
func (s *State) Sift(from, to int, near []ActivePair, idle []pool.ID) ([]ActivePair, []pool.ID) {
	for i := from; i < to; i++ {
		entry := &s.active[i]
		a := s.swept.At(entry.Fixtures[0])
		b := s.swept.At(entry.Fixtures[1])
		if a.movedInStep != s.step && b.movedInStep != s.step {
			idle = append(idle, entry.Pair)
		} else if overlap := a.box.CentresWithin(&b.box, a.radius+b.radius) && a.box.Overlaps(&b.box); overlap || entry.Near {
			entry.Near = overlap
			near = append(near, *entry)
		}
	}
	return near, idle
}

// MarkNear has a pair count as active and near, and reports whether it was not near before.
func (s *State) MarkNear(id pool.ID) bool {
	s.activate(id)
	entry := &s.active[s.pairs.At(id).activeSlot-1]
	wasNear := entry.Near
	entry.Near = true
	return !wasNear
}
