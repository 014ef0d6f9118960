package physics

import (
	"github.com/facet/facet/internal/math/geom"
	"github.com/facet/facet/internal/sys/prefetch"
)

// meeting is a pair that the solver must hold apart in this step.
type meeting struct {
	pair          id
	parts, bodies [2]id
	next          int32 // in its island, plus one
	scenery       int8  // the side that has no dynamic body, or -1
	hidden        bool
	sibling       int32 // the one before, of the same part with scenery, plus one
	footing       int32 // its place in simulation.footings, plus one, if it is with a terrain
	// clearance is the least that the gap can be after the foreseen motions.
	clearance float64
	manifold  geom.Manifold
	// time is the share of the step after which the shapes stand as in the manifold. Its separations are as of now.
	time float64
}

// collide looks at each pair that has a side which moves. It wakes sleepers that are met, which brings their pairs in too.
func (s *simulation) collide() {
	s.meetings = s.meetings[:0]
	s.sensed = s.sensed[:0]
	for from := 0; from < len(s.active); {
		s.sift(from)
		from = len(s.active)
		for i, place := range s.near {
			s.fetchNear(i)
			entry := s.active[place]
			if solid := s.pair(entry.pair).solid; !solid && entry.near {
				s.sensed = append(s.sensed, entry.pair)
			} else if entry.near {
				s.meet(entry.pair)
			} else {
				s.endTouch(entry.pair)
				s.unload(entry.pair)
			}
		}
	}
}

// sift lists the active pairs, from a place on, that are near or were. It drops those that stand still.
func (s *simulation) sift(from int) {
	s.near = s.near[:0]
	prefetch.ForLookups(s.envelopes, 2*(len(s.active)-from))
	for i := from; i < len(s.active); i++ {
		entry := &s.active[i]
		a, b := &s.envelopes[entry.parts[0]], &s.envelopes[entry.parts[1]]
		if a.stirred != s.step && b.stirred != s.step {
			s.deactivate(entry.pair)
			i--
		} else if near := a.meets(b); near || entry.near {
			entry.near, s.near = near, append(s.near, int32(i))
		}
	}
}

func (s *simulation) unload(at id) {
	if p := s.pair(at); p.loaded {
		s.releaseFootings(at)
		p.loaded = false
		s.pairs.details[at] = load{}
	}
}

// meet adds a meeting if the pair's shapes touch or may do so within the step.
func (s *simulation) meet(at id) {
	p := s.pair(at)
	if side := s.terrainSide(p); side >= 0 {
		s.meetTerrain(at, side)
		return
	}
	a, b := s.part(p.parts[0]), s.part(p.parts[1])
	s.meetings = append(s.meetings, meeting{})
	m := &s.meetings[len(s.meetings)-1]
	m.pair = at
	m.parts = p.parts
	m.bodies = [2]id{a.body, b.body}
	tolerance := min(slop, 0.1*(a.shape.InnerRadius()+b.shape.InnerRadius()))
	m.scenery = -1
	if !a.dynamic {
		m.scenery = 0
	} else if !b.dynamic {
		m.scenery = 1
	} else if a.shape.Kind == geom.Sphere && b.shape.Kind == geom.Sphere {
		tolerance /= 50 // loose balls have no seams to clip, and the depth at which they meet would turn the normal
	}
	pressed := p.touchingAt != 0 && s.touching[p.touchingAt-1].Impulse > 0
	if m.find(a, b, s.fall, tolerance, pressed) && m.manifold.Overlap >= tolerance/2 {
		s.wakeInStep(a.body)
		s.wakeInStep(b.body)
		return
	}
	s.passBy(m)
	s.meetings = s.meetings[:len(s.meetings)-1]
}

// passBy settles a meeting that the solver is not to see. Its shapes may still graze.
func (s *simulation) passBy(m *meeting) {
	gap := m.manifold.Separation
	if m.time == 0 && m.manifold.Count > 0 && (gap < 0 || gap <= partGap && s.pair(m.pair).touchingAt != 0) {
		s.touch(m.pair, m.manifold.Middle(slop), m.manifold.Normal, 0, 0)
	} else {
		s.endTouch(m.pair)
	}
	s.unload(m.pair)
}

// find fills the manifold.
//
// The solver keeps the shapes to their sides of the manifold's plane. That stops a body of any speed at the surface,
// but a plane has no edge, and would also stop one that is going past. So shapes that are about to cross it are swept
// first, and get the manifold of their real impact or none.
func (m *meeting) find(a, b *part, fall, tolerance float64, pressed bool) bool {
	motion := a.motion.Sub(b.motion)
	swing := a.swing + b.swing
	manifold := &m.manifold
	travel := motion.Len()
	margin := nearby + fall + swing
	geom.Collide(&a.shape, &b.shape, margin+travel, manifold)
	closing := manifold.Normal.Dot(motion)
	gap := manifold.Separation
	if gap > margin+max(closing, 0) {
		return false
	}
	m.clearance = gap - closing - swing
	if resting := pressed && manifold.Overlap >= tolerance/2; resting || closing <= max(gap-fall, tolerance/10) || travel < tolerance {
		return true
	}
	time, hit := geom.Cast(&a.shape, &b.shape, motion, 1, -tolerance)
	if !hit {
		return gap < swing || m.holdsPlane(a, b) // turning or gravity may yet bring them together
	}
	shapeA := a.shape
	shapeB := b.shape
	shapeA.Centre, shapeB.Centre = shapeA.Centre.Along(a.motion, time), shapeB.Centre.Along(b.motion, time)
	geom.Collide(&shapeA, &shapeB, margin+travel*(1-time), manifold)
	closed := manifold.Normal.Dot(motion) * time
	for i := range manifold.Points[:manifold.Count] {
		manifold.Points[i].Separation += closed
	}
	m.time = time
	return manifold.Count > 0
}

// holdsPlane reports whether the shapes still face each other in the same way at the end of their foreseen motions.
func (m *meeting) holdsPlane(a, b *part) bool {
	var last geom.Manifold
	moved := a.shape
	moved.Centre = moved.Centre.Add(a.motion.Sub(b.motion))
	geom.Collide(&moved, &b.shape, geom.NoPoints, &last)
	return last.Normal.Dot(m.manifold.Normal) > 0.999
}
