package physics

import (
	"iter"

	"github.com/facet/facet/ecs"
)

// AppendContacts appends those of Touching that involve e's collider or any collider of e's body, each with that side as A.
func (s *Space) AppendContacts(into []Contact, e ecs.Entity) []Contact {
	sim := &internalsOf(s).simulation
	for own, p := range sim.pairsAt(e, true) {
		if p.touchingSlot != 0 {
			into = append(into, sim.contactFrom(own, p))
		}
	}
	return into
}

// AppendContactIndices is AppendContacts, but appends each one's index in Touching.
func (s *Space) AppendContactIndices(into []int, e ecs.Entity) []int {
	for _, p := range internalsOf(s).simulation.pairsAt(e, true) {
		if p.touchingSlot != 0 {
			into = append(into, int(p.touchingSlot-1))
		}
	}
	return into
}

// ContactBetween returns a contact between two entities, each of which stands for its collider and those of its body.
// Side A is the first's. It takes time by the contacts of whichever has fewer.
func (s *Space) ContactBetween(a, b ecs.Entity) (Contact, bool) {
	sim := &internalsOf(s).simulation
	own, p := sim.findTouch(a, b, true)
	if p == nil {
		return Contact{}, false
	}
	return sim.contactFrom(own, p), true
}

// ContactIndex returns where in Touching the contact of two colliders is. It takes as long as ContactBetween.
func (s *Space) ContactIndex(a, b ecs.Entity) (int, bool) {
	_, p := internalsOf(s).simulation.findTouch(a, b, false)
	if p == nil {
		return 0, false
	}
	return int(p.touchingSlot - 1), true
}

// contactFrom returns a touching pair's contact, with one of its fixtures as side A.
func (s *state) contactFrom(own id, p *pair) Contact {
	contact := *s.contactOf(p)
	if p.side(own) == 1 {
		return contact.Flipped()
	}
	return contact
}

// pairsAt visits the pairs of an entity's fixture or, if asked, of all its body's. Each comes with that fixture.
func (s *state) pairsAt(e ecs.Entity, withBody bool) iter.Seq2[id, *pair] {
	return func(yield func(id, *pair) bool) {
		r := s.recordOf(e)
		withBody := withBody && r.body != 0
		own := r.fixture
		if withBody {
			own = s.body(r.body).firstFixture
		}
		for own != 0 {
			for _, p := range s.pairsOf(own) {
				if !yield(own, p) {
					return
				}
			}
			if !withBody {
				return
			}
			own = s.fixture(own).next
		}
	}
}

// findTouch returns a touching pair of two entities with a's fixture in it, or nil. A floor may have thousands of pairs,
// so it looks from each side in turn, for ever longer, until one side has been gone through.
func (s *state) findTouch(a, b ecs.Entity, withBodies bool) (own id, found *pair) {
	for limit := 32; ; limit *= 4 {
		if own, p, settled := s.searchPairs(a, b, withBodies, limit); settled {
			return own, p
		}
		far, p, settled := s.searchPairs(b, a, withBodies, limit)
		if p != nil {
			return p.other(far), p
		}
		if settled {
			return 0, nil
		}
	}
}

func (s *state) searchPairs(from, to ecs.Entity, withBodies bool, limit int) (_ id, found *pair, settled bool) {
	for own, p := range s.pairsAt(from, withBodies) {
		if p.touchingSlot != 0 {
			far := s.fixture(p.other(own))
			if far.entity == to || withBodies && far.body != 0 && s.body(far.body).entity == to {
				return own, p, true
			}
		}
		limit--
		if limit == 0 {
			return 0, nil, false
		}
	}
	return 0, nil, true
}
