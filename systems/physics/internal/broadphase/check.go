package broadphase

import (
	"errors"
	"fmt"

	"github.com/facet/facet/systems/physics/internal/pool"
)

// Check returns an error unless the state, which may have been forged, is sound for the given fixtures.
// It also returns which pairs are in use, of which the owner has a record in arrays of the given lengths.
// Swept bounds may be anything, as they are only compared.
func (s *State) Check(fixtures pool.Usage, lengths ...int) (pairs pool.Usage, err error) {
	if len(s.swept.All()) != len(fixtures) || len(s.proxies.All()) != len(fixtures) {
		return nil, errors.New("there is not a proxy for each fixture")
	}
	if err := s.grid.Check(func(item int32) bool { return fixtures.Has(pool.ID(item)) }); err != nil {
		return nil, err
	}
	pairs, err = s.pairIDs.Usage(append(lengths, len(s.pairs.All()))...)
	if err != nil {
		return nil, fmt.Errorf("pairs: %w", err)
	}
	if err := s.checkProxies(fixtures); err != nil {
		return nil, err
	}
	if err := s.checkPairs(pairs); err != nil {
		return nil, err
	}
	return pairs, s.checkLists(pairs)
}

func (s *State) checkProxies(fixtures pool.Usage) error {
	for i, fixture := range s.moveBuffer {
		if fixture != 0 && (!fixtures.Has(fixture) || int(s.proxies.At(fixture).bufferSlot) != i+1) {
			return fmt.Errorf("the move buffer has a stray fixture %d", fixture)
		}
	}
	for i, p := range s.proxies.All() {
		buffered := uint(p.bufferSlot-1) < uint(len(s.moveBuffer)) && s.moveBuffer[p.bufferSlot-1] == pool.ID(i)
		switch {
		case !fixtures[i] && p != proxy{}:
			return fmt.Errorf("the free fixture %d has a proxy", i)
		case !buffered && (p.bufferSlot != 0 || p.filterChanged):
			return fmt.Errorf("fixture %d is missing from the move buffer", i)
		}
	}
	return nil
}

func (s *State) checkPairs(pairs pool.Usage) error {
	hasProxy := func(fixture pool.ID) bool { return fixture > 0 && s.grid.Box(int32(fixture)) != nil }
	active := 0
	for i := range s.pairs.All() {
		id := pool.ID(i)
		p := s.pairs.At(id)
		switch {
		case !pairs[i]:
			if *p != (pair{}) {
				return fmt.Errorf("the free pair %d is not empty", i)
			}
		case !hasProxy(p.fixtures[0]) || !hasProxy(p.fixtures[1]) || p.fixtures[0] == p.fixtures[1]:
			return fmt.Errorf("pair %d is not of two fixtures that have proxies", i)
		case p.activeSlot != 0:
			active++
			if uint(p.activeSlot-1) >= uint(len(s.active)) || s.active[p.activeSlot-1].Pair != id || s.active[p.activeSlot-1].Fixtures != p.fixtures {
				return fmt.Errorf("pair %d is missing from the active list", i)
			}
		}
	}
	if active != len(s.active) {
		return errors.New("the active list has a stray pair")
	}
	return nil
}

// checkLists checks that each pair is in the lists of its two fixtures, which have no other pair with each other.
func (s *State) checkLists(pairs pool.Usage) error {
	lastPairedWith := make([]pool.ID, len(s.proxies.All()))
	listed := 0
	for i := range s.proxies.All() {
		fixture := pool.ID(i)
		var previous pool.ID
		for id := s.proxies.At(fixture).firstPair; id != 0; {
			if !pairs.Has(id) {
				return fmt.Errorf("fixture %d lists the free pair %d", i, id)
			}
			p := s.pairs.At(id)
			side := p.side(fixture)
			other := p.fixtures[1-side]
			if p.fixtures[side] != fixture || p.previous[side] != previous || lastPairedWith[other] == fixture {
				return fmt.Errorf("fixture %d has a broken list of pairs", i)
			}
			lastPairedWith[other] = fixture
			listed++
			previous = id
			id = p.next[side]
		}
	}
	if listed != 2*s.pairIDs.Count() {
		return errors.New("a pair is missing from its fixture's list")
	}
	return nil
}

// FixturesOf returns a pair's fixtures, in either order.
func (s *State) FixturesOf(pair pool.ID) [2]pool.ID { return s.pairs.At(pair).fixtures }

// AwaitsRefilter reports whether Refilter has been called for a fixture since the pairs were last updated.
func (s *State) AwaitsRefilter(fixture pool.ID) bool { return s.proxies.At(fixture).filterChanged }
