package physics

import (
	"github.com/facet/facet/internal/math/geom"
)

// These look back along the way that the step has taken each part.

// stopRunaways is the net under the solver, which knows only of what lay on a body's foreseen path. It takes
// a body that was knocked into or through something else back to where its core first touched.
func (s *simulation) stopRunaways() {
	for _, at := range s.runaways {
		p := s.part(at)
		earliest := 1.0
		back := geom.Vec{}
		for _, pair := range s.pairsOf(at) {
			otherAt := pair.parts[1-pair.side(at)]
			if !pair.solid || !s.envelopes[at].box.Overlaps(&s.envelopes[otherAt].box) {
				continue
			}
			other := s.part(otherAt)
			motion := p.motion.Sub(other.motion)
			core := geom.Shape{Kind: geom.Sphere, Centre: p.shape.Centre.Sub(motion), Radius: p.shape.InnerRadius() / 2}
			time, hit := s.castAt(&core, otherAt, motion, earliest)
			if hit && time == 0 {
				// It began this deep, so only its very centre is worth stopping.
				core.Radius /= 8
				time, hit = s.castAt(&core, otherAt, motion, earliest)
			}
			if hit && time > 0 {
				earliest = time
				back = motion.Scale(time - 1)
			}
		}
		if earliest < 1 {
			s.takeBack(s.body(p.body), back)
		}
	}
	s.runaways = s.runaways[:0]
}

func (s *simulation) takeBack(b *body, by geom.Vec) {
	b.centre = b.centre.Add(by)
	b.motion = b.motion.Add(by)
	for at := b.firstPart; at != 0; at = s.part(at).next {
		p := s.part(at)
		p.shape.Centre = p.shape.Centre.Add(by)
		p.motion = p.motion.Add(by)
	}
	s.write(b, false)
}

// sense finds which of the pairs that do not push overlap now, or have passed through each other.
func (s *simulation) sense() {
	for _, stray := range s.strays {
		for at, pair := range s.pairsOf(stray) {
			if !pair.solid && !s.active[pair.activeAt-1].near {
				s.active[pair.activeAt-1].near = true
				s.sensed = append(s.sensed, at)
			}
		}
	}
	for _, at := range s.sensed {
		if !s.senseOverlap(at) {
			s.endTouch(at)
		}
	}
	s.strays = s.strays[:0]
}

func (s *simulation) senseOverlap(at id) bool {
	pair := s.pair(at)
	if side := s.terrainSide(pair); side >= 0 {
		return s.senseTerrain(at, side)
	}
	a, b := s.part(pair.parts[0]), s.part(pair.parts[1])
	var m geom.Manifold
	geom.Collide(&a.shape, &b.shape, geom.Arrived, &m)
	wayA, wayB := s.wayOf(pair, 0), s.wayOf(pair, 1)
	time := 1.0
	motion := wayA.Sub(wayB)
	// The sweep has the shapes turned as they are now. For one that turns more than it moves, that would find what it never touched.
	swept := motion.Len() > min(a.swing+b.swing, a.shape.InnerRadius()+b.shape.InnerRadius())
	if pair.touchingAt == 0 && swept {
		shapeA := a.shape
		shapeB := b.shape
		shapeA.Centre, shapeB.Centre = shapeA.Centre.Sub(wayA), shapeB.Centre.Sub(wayB)
		if first, hit := geom.Cast(&shapeA, &shapeB, motion, 1, 0); hit {
			shapeA.Centre, shapeB.Centre = shapeA.Centre.Along(wayA, first), shapeB.Centre.Along(wayB, first)
			geom.Collide(&shapeA, &shapeB, slop, &m)
			time = first
		}
	}
	if m.Count > 0 {
		s.touch(at, m.Middle(slop), m.Normal, 0, time)
	}
	return m.Count > 0
}
