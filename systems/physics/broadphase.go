package physics

import (
	"iter"

	"github.com/facet/facet/internal/math/geom"
)

// enclose sets a part's envelope for its motion from a start. If that leaves its padded box, it gets a new one and searches.
func (s *simulation) enclose(at id, start, heading geom.Vec) {
	p := s.part(at)
	e := &s.envelopes[at]
	margin := nearby/2 + p.swing
	if p.body != 0 {
		margin += s.fall
	}
	extent := p.shape.Extent().Add(geom.Splat(margin))
	rounding := e.box.Set(start, extent, p.motion)
	e.radius = float32(p.shape.OuterRadius() + margin + p.motion.Len()/2 + rounding)
	if box := s.boxes.Box(int32(at)); box == nil || !fits(box, &e.box) {
		s.boxes.Put(int32(at), padded(start, extent, p.motion, heading))
		s.search(at)
	}
}

func (a *envelope) meets(b *envelope) bool {
	return a.box.MiddleWithin(&b.box, a.radius+b.radius) && a.box.Overlaps(&b.box)
}

func (s *simulation) search(at id) {
	if p := s.part(at); !p.searching {
		p.searching = true
		s.searchers = append(s.searchers, at)
	}
}

// reconsider has a part search although it has not moved, as it may now pair with others, or in another way.
func (s *simulation) reconsider(at id) {
	s.part(at).changed = true
	s.search(at)
}

// stir has a part's pairs looked at in this step.
func (s *simulation) stir(at id) {
	e := &s.envelopes[at]
	listed := s.step-e.stirred <= 1 // a pair leaves the list only in a step that stirs neither side
	e.stirred = s.step
	if !listed {
		s.activatePairs(at)
	}
}

func (s *simulation) activatePairs(part id) {
	for link := range s.pairsOf(part) {
		s.activate(link)
	}
}

func (s *simulation) activate(at id) {
	if p := s.pair(at); p.activeAt == 0 {
		s.active = append(s.active, activePair{at, p.parts, p.touchingAt != 0 || p.loaded})
		p.activeAt = int32(len(s.active))
	}
}

func (s *simulation) deactivate(at id) {
	p := s.pair(at)
	last := s.active[len(s.active)-1]
	s.active[p.activeAt-1], s.pair(last.pair).activeAt = last, p.activeAt
	s.active = s.active[:len(s.active)-1]
	p.activeAt = 0
}

// findPairs gives the searchers a pair with each neighbour and, if it may prune, no others.
func (s *simulation) findPairs(prune bool) {
	s.marks = grownTo(s.marks, len(s.parts.items))
	s.boxes.Expect(len(s.searchers))
	for _, at := range s.searchers {
		p := s.part(at)
		if !p.searching {
			continue // it was removed
		}
		p.searching = false
		s.mark += 2 // the mark itself is for a part that it has a pair with, and the next for one that it has found
		s.marks[at] = s.mark
		for link, pair := range s.pairsOf(at) {
			if other := pair.parts[1-pair.side(at)]; !p.changed {
				s.marks[other] = s.mark
			} else if s.interact(p, s.part(other)) {
				s.marks[other] = s.mark
				s.classify(link)
			} else {
				s.removePair(link)
			}
		}
		p.changed = false
		s.neighbours = s.boxes.AppendOverlapping(s.neighbours[:0], s.boxes.Box(int32(at)))
		for _, other := range s.neighbours {
			if s.marks[other] < s.mark && s.interact(p, s.part(id(other))) {
				s.addPair(at, id(other))
			}
			s.marks[other] = s.mark + 1
		}
		for link, pair := range s.pairsOf(at) {
			if prune && s.marks[pair.parts[1-pair.side(at)]] == s.mark {
				s.removePair(link)
			}
		}
	}
	s.searchers = s.searchers[:0]
}

func (s *simulation) interact(a, b *part) bool {
	if a.body == b.body && (a.body != 0 || a.static && b.static) {
		return false
	}
	return s.ignored[a.layer]&(1<<b.layer) == 0
}

// pairsOf visits a part's pairs. The loop may remove the one in hand.
func (s *state) pairsOf(part id) iter.Seq2[id, *pair] {
	return func(yield func(id, *pair) bool) {
		for at := s.part(part).firstPair; at != 0; {
			p := s.pair(at)
			next := p.next[p.side(part)]
			if !yield(at, p) {
				return
			}
			at = next
		}
	}
}

func (s *simulation) addPair(a, b id) {
	if s.part(b).entity < s.part(a).entity {
		a, b = b, a
	}
	at := s.pairs.take()
	p := s.pair(at)
	p.parts = [2]id{a, b}
	for side, part := range p.parts {
		first := &s.part(part).firstPair
		p.next[side] = *first
		if *first != 0 {
			s.pair(*first).previous[s.pair(*first).side(part)] = at
		}
		*first = at
	}
	s.classify(at)
	s.activate(at)
}

// classify ends a touch that turns from a trigger's into a collision's or back, so that each kind has its own Enter and Exit.
func (s *simulation) classify(at id) {
	p := s.pair(at)
	a, b := s.part(p.parts[0]), s.part(p.parts[1])
	if trigger := a.trigger || b.trigger; trigger != p.trigger {
		s.endTouch(at)
		p.trigger = trigger
	}
	p.solid = !p.trigger && (a.dynamic || b.dynamic)
}

func (s *simulation) removePair(at id) {
	s.endTouch(at)
	p := s.pair(at)
	for side, part := range p.parts {
		next := p.next[side]
		previous := p.previous[side]
		if previous == 0 {
			s.part(part).firstPair = next
		} else {
			s.pair(previous).next[s.pair(previous).side(part)] = next
		}
		if next != 0 {
			s.pair(next).previous[s.pair(next).side(part)] = previous
		}
	}
	if p.activeAt != 0 {
		s.deactivate(at)
	}
	s.releaseFootings(at)
	s.pairs.release(at)
}
