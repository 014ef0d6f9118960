package physics

import (
	"math"
	"slices"

	"github.com/facet/facet/internal/math/geom"
	"github.com/facet/facet/internal/values/grow"
)

// A floor or a wall that is built of several pieces has internal edges and faces where the pieces join. Contacts with those,
// known as ghost collisions, would trip whatever slides or lands there. A piece that lies wholly behind a face
// that already holds a fixture off cannot be reached, so its manifold is dropped.

// sameNormalCosine is the cosine from which two normals count as the same.
const sameNormalCosine = 1 - 1e-6

// flush is how far one piece may stand out from another's face, and still count as level with it.
const flush = linearSlop / 5

// fixtureShield is a face of scenery that holds a fixture off. Each fixture's make a list, with one for each plane.
type fixtureShield struct {
	shield
	manifold *contactManifold
	next     int32 // a slot
}

// removeGhostContacts drops the manifolds with scenery that other scenery hides. It runs after collide.
func (s *simulation) removeGhostContacts() {
	n := &s.narrow
	n.byFixture = grow.ToLen(n.byFixture, len(s.fixtures.All()))
	n.atSeams = n.atSeams[:0]
	n.shields = n.shields[:0]
	s.findManifoldsAtSeams()
	if len(n.atSeams) == 0 {
		return
	}

	for _, m := range n.atSeams {
		s.addShield(m)
	}
	for _, m := range n.atSeams {
		if !m.reused && s.isHidden(m) {
			m.makePassive()
		}
	}
	for _, m := range n.atSeams {
		n.byFixture[m.dynamicFixture()] = 0
	}
	n.solid = slices.DeleteFunc(n.solid, func(m *contactManifold) bool { return m.passive })
}

// findManifoldsAtSeams lists the manifolds with scenery of each fixture that meets more than one piece.
func (s *simulation) findManifoldsAtSeams() {
	const several = -1
	n := &s.narrow
	for _, m := range n.solid {
		if m.scenerySide < 0 {
			continue
		}
		if seen := &n.byFixture[m.dynamicFixture()]; *seen == 0 {
			*seen = int32(m.pair)
		} else if *seen != int32(m.pair) {
			*seen = several
		}
	}
	for _, m := range n.solid {
		if m.scenerySide >= 0 && n.byFixture[m.dynamicFixture()] == several {
			n.atSeams = append(n.atSeams, m)
		}
	}
	for _, m := range n.solid {
		if m.scenerySide >= 0 {
			n.byFixture[m.dynamicFixture()] = 0
		}
	}
}

func (s *simulation) addShield(m *contactManifold) {
	n := &s.narrow
	face, found := s.shieldOf(m)
	if !found {
		return
	}
	first := &n.byFixture[m.dynamicFixture()]
	count := 0
	for slot := *first; slot != 0; slot = n.shields[slot-1].next {
		other := &n.shields[slot-1]
		samePlane := other.normal.Dot(face.normal) > sameNormalCosine && math.Abs(face.point.Sub(other.point).Dot(other.normal)) <= flush
		if samePlane && other.manifold.sceneryBody() == m.sceneryBody() {
			// The piece that is nearest stands for the plane, since no inner wall can hide that one.
			if s.distanceSqr(m) < s.distanceSqr(other.manifold) {
				other.manifold = m
			}
			return
		}
		count++
	}
	if count < maxShields {
		n.shields = append(n.shields, fixtureShield{shield: face, manifold: m, next: *first})
		*first = int32(len(n.shields))
	}
}

// distanceSqr returns the square of how far the middle of a manifold with scenery is from its fixture's centre.
func (s *simulation) distanceSqr(m *contactManifold) float64 {
	return m.geometry.Middle(linearSlop).Sub(s.fixture(m.dynamicFixture()).shape.Centre).LenSqr()
}

// isHidden reports whether a manifold's scenery lies behind a face of other scenery that the same fixture meets.
func (s *simulation) isHidden(m *contactManifold) bool {
	n := &s.narrow
	outward := m.outward()
	for slot := n.byFixture[m.dynamicFixture()]; slot != 0; slot = n.shields[slot-1].next {
		face := &n.shields[slot-1]
		other := face.manifold
		counts := !other.passive && other.sceneryBody() == m.sceneryBody()
		if counts && face.normal.Dot(outward) <= sameNormalCosine && s.liesBehind(m, &face.shield) {
			return true
		}
	}
	return false
}

// shieldOf returns the plane of the scenery's face, if a manifold is with one.
func (s *simulation) shieldOf(m *contactManifold) (shield, bool) {
	normal := m.outward()
	if m.surfaceSlot != 0 {
		return shield{point: m.patch.corner, normal: normal}, m.patch.onFace
	}
	piece := &s.fixture(m.fixtures[m.scenerySide]).shape
	return shield{point: piece.Centre.MulAdd(normal, piece.Reach(normal)), normal: normal}, piece.HasFace(normal, sameNormalCosine)
}

func (s *simulation) liesBehind(m *contactManifold, face *shield) bool {
	if m.surfaceSlot == 0 {
		piece := &s.fixture(m.fixtures[m.scenerySide]).shape
		return piece.Centre.Sub(face.point).Dot(face.normal)+piece.Reach(face.normal) <= flush
	}

	half := m.patch.high.Sub(m.patch.low).Scale(0.5)
	if m.patch.low.Add(half).Sub(face.point).Dot(face.normal)+half.Dot(face.normal.Abs()) <= flush {
		return true
	}
	f := s.fixture(m.dynamicFixture())
	return !m.patch.onFace && m.impact.liesBehind(m.outward().Neg(), f.motion, face, min(linearSlop, 0.1*f.innerRadius))
}

// dynamicFixture returns the fixture that is not the scenery, in a manifold with scenery.
func (m *contactManifold) dynamicFixture() id { return m.fixtures[1-m.scenerySide] }

func (m *contactManifold) sceneryBody() id { return m.bodies[m.scenerySide] }

// outward returns the normal that points out of the manifold's scenery.
func (m *contactManifold) outward() geom.Vec {
	return m.geometry.Normal.Scale(float64(1 - 2*m.scenerySide))
}
