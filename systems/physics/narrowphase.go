package physics

import (
	"github.com/facet/facet/internal/math/geom"
	"github.com/facet/facet/internal/sys/prefetch"
)

// contactManifold is the contact points of a pair that the solver must hold apart in this step.
type contactManifold struct {
	pair             id
	fixtures, bodies [2]id
	next             int32 // the slot of its island's next manifold
	scenerySide      int8  // the side that has no dynamic body, or -1
	hidden           bool  // It is a ghost contact, which removeGhostContacts drops.
	previousScenery  int32 // the slot of the same fixture's previous manifold with scenery
	terrainSlot      int32 // in simulation.terrainManifolds, if it is with a terrain
	// clearance is the smallest that the gap can be after the predicted motions.
	clearance float64
	geometry  geom.Manifold
	// time is the time of impact, as a fraction of the step. The geometry's points and normal
	// are those of that moment, but its points' separations are those at the start of the step.
	time float64
}

// collide is the narrow phase: it makes manifolds for the active pairs. A sleeping body that gets one is woken,
// which activates its own pairs, so the loop goes on until no more are added.
func (s *simulation) collide() {
	s.manifolds = s.manifolds[:0]
	s.sensorPairs = s.sensorPairs[:0]
	for from := 0; from < len(s.active); {
		s.gatherNearPairs(from)
		from = len(s.active)
		for i, place := range s.near {
			s.prefetchNear(i)
			entry := s.active[place]
			if !s.pair(entry.pair).solid && entry.near {
				s.sensorPairs = append(s.sensorPairs, entry.pair)
			} else if entry.near {
				s.collidePair(entry.pair)
			} else {
				s.endTouch(entry.pair)
				s.clearWarmStart(entry.pair)
			}
		}
	}
}

// gatherNearPairs fills s.near with the pairs of s.active[from:] whose swept bounds overlap, or did when last tested.
// It deactivates those in which neither side has moved.
func (s *simulation) gatherNearPairs(from int) {
	s.near = s.near[:0]
	prefetch.ForLookups(s.sweptBounds, 2*(len(s.active)-from))
	for i := from; i < len(s.active); i++ {
		entry := &s.active[i]
		a := &s.sweptBounds[entry.fixtures[0]]
		b := &s.sweptBounds[entry.fixtures[1]]
		if a.movedInStep != s.step && b.movedInStep != s.step {
			s.deactivate(entry.pair)
			i-- // The last pair has taken this one's place.
		} else if near := a.overlaps(b); near || entry.near {
			entry.near = near
			s.near = append(s.near, int32(i))
		}
	}
}

func (s *simulation) clearWarmStart(pairID id) {
	if p := s.pair(pairID); p.hasImpulses {
		s.releaseTerrainWarmStarts(pairID)
		p.hasImpulses = false
		s.pairs.details[pairID] = warmStartImpulses{}
	}
}

// collidePair adds a manifold if the pair's shapes touch or may do so within the step.
func (s *simulation) collidePair(pairID id) {
	p := s.pair(pairID)
	if side := s.terrainSide(p); side >= 0 {
		s.collideTerrain(pairID, side)
		return
	}

	a, b := s.fixture(p.fixtures[0]), s.fixture(p.fixtures[1])
	s.manifolds = append(s.manifolds, contactManifold{})
	m := &s.manifolds[len(s.manifolds)-1]
	m.pair = pairID
	m.fixtures = p.fixtures
	m.bodies = [2]id{a.body, b.body}

	tolerance := min(linearSlop, 0.1*(a.shape.InnerRadius()+b.shape.InnerRadius()))
	m.scenerySide = -1
	if !a.dynamic {
		m.scenerySide = 0
	} else if !b.dynamic {
		m.scenerySide = 1
	} else if a.shape.Kind == geom.Sphere && b.shape.Kind == geom.Sphere {
		// Loose balls have no seams to slide over, and a deep time of impact would tilt the normal between them.
		tolerance /= 50
	}

	pressed := p.touchingSlot != 0 && s.touching[p.touchingSlot-1].Impulse > 0
	if m.compute(a, b, s.gravityMargin, tolerance, pressed) && m.geometry.Overlap >= tolerance/2 {
		s.wakeInStep(a.body)
		s.wakeInStep(b.body)
		return
	}
	s.discardManifold(m)
	s.manifolds = s.manifolds[:len(s.manifolds)-1]
}

// discardManifold updates the pair of a manifold that will not reach the solver. Shapes that only graze still count as touching.
func (s *simulation) discardManifold(m *contactManifold) {
	gap := m.geometry.Separation
	grazing := gap < 0 || gap <= touchEndGap && s.pair(m.pair).touchingSlot != 0
	if m.time == 0 && m.geometry.Count > 0 && grazing {
		s.touch(m.pair, m.geometry.Middle(linearSlop), m.geometry.Normal, 0, 0)
	} else {
		s.endTouch(m.pair)
	}
	s.clearWarmStart(m.pair)
}

// compute fills the manifold, and reports whether the solver needs it. Pressed says that the pair pushed in the last step.
//
// The contact is speculative: the solver keeps the shapes on their own sides of the manifold's plane. That stops a body of any
// speed at the surface, but a plane has no edge, and would also stop a body that is going past. So shapes that are
// about to cross the plane are swept first, and get the manifold of their real impact or none.
func (m *contactManifold) compute(a, b *fixture, gravityMargin, tolerance float64, pressed bool) bool {
	manifold := &m.geometry
	motion := a.motion.Sub(b.motion)
	travel := motion.Len()
	angularTravel := a.angularTravel + b.angularTravel
	margin := speculativeDistance + gravityMargin + angularTravel
	geom.Collide(&a.shape, &b.shape, margin+travel, manifold)
	closing := manifold.Normal.Dot(motion)
	gap := manifold.Separation
	if gap > margin+max(closing, 0) {
		return false
	}
	m.clearance = gap - closing - angularTravel

	resting := pressed && manifold.Overlap >= tolerance/2
	if resting || closing <= max(gap-gravityMargin, tolerance/10) || travel < tolerance {
		return true // The shapes rest on each other or will not cross the plane, so they need no sweep.
	}

	time, hit := geom.Cast(&a.shape, &b.shape, motion, 1, -tolerance)
	if !hit {
		return gap < angularTravel || m.keepsNormal(a, b) // Turning or gravity may yet bring them together.
	}

	shapeA := a.shape
	shapeB := b.shape
	shapeA.Centre = shapeA.Centre.MulAdd(a.motion, time)
	shapeB.Centre = shapeB.Centre.MulAdd(b.motion, time)
	geom.Collide(&shapeA, &shapeB, margin+travel*(1-time), manifold)
	closed := manifold.Normal.Dot(motion) * time
	for i := range manifold.Points[:manifold.Count] {
		manifold.Points[i].Separation += closed
	}
	m.time = time
	return manifold.Count > 0
}

// keepsNormal reports whether the shapes still face each other in the same way at the end of their predicted motions.
func (m *contactManifold) keepsNormal(a, b *fixture) bool {
	var last geom.Manifold
	moved := a.shape
	moved.Centre = moved.Centre.Add(a.motion.Sub(b.motion))
	geom.Collide(&moved, &b.shape, geom.NoPoints, &last)
	return last.Normal.Dot(m.geometry.Normal) > 0.999
}
