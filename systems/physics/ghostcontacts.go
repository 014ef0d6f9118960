package physics

import (
	"math"
	"slices"

	"github.com/facet/facet/internal/math/geom"
)

// A floor or a wall that is built of several pieces has internal edges and faces where the pieces join. Contacts with those,
// known as ghost collisions, would trip whatever slides or lands there. A piece that lies wholly behind a face
// that already holds a fixture off cannot be reached, so its manifold is dropped.

// sameNormalCosine is the cosine from which two normals count as the same.
const sameNormalCosine = 1 - 1e-6

// removeGhostContacts drops the manifolds with scenery that other scenery hides. It runs after collide.
func (s *simulation) removeGhostContacts() {
	// Each dynamic fixture's manifolds with scenery are linked into a list.
	s.lastSceneryManifold = grownTo(s.lastSceneryManifold, len(s.fixtures.items))
	anyHasSeveral := false
	for i := range s.manifolds {
		if m := &s.manifolds[i]; m.scenerySide >= 0 {
			last := &s.lastSceneryManifold[m.dynamicFixture()]
			anyHasSeveral = anyHasSeveral || *last != 0
			m.previousScenery = *last
			*last = int32(i + 1)
		}
	}

	if anyHasSeveral {
		for i := range s.manifolds {
			m := &s.manifolds[i]
			m.hidden = m.scenerySide >= 0 && s.isHidden(m)
			if m.hidden {
				s.discardManifold(m)
			}
		}
	}

	for i := range s.manifolds {
		if m := &s.manifolds[i]; m.scenerySide >= 0 {
			s.lastSceneryManifold[m.dynamicFixture()] = 0
		}
	}
	if anyHasSeveral {
		s.manifolds = slices.DeleteFunc(s.manifolds, func(m contactManifold) bool { return m.hidden })
	}
}

// isHidden reports whether a manifold's scenery lies behind a face of other scenery that the same fixture meets.
func (s *simulation) isHidden(m *contactManifold) bool {
	piece := &s.fixture(m.fixtures[m.scenerySide]).shape
	outward := m.outward()
	for slot := s.lastSceneryManifold[m.dynamicFixture()]; slot != 0; slot = s.manifolds[slot-1].previousScenery {
		other := &s.manifolds[slot-1]
		if other.hidden || other.bodies[other.scenerySide] != m.bodies[m.scenerySide] {
			continue
		}
		face := other.outward()
		shield := &s.fixture(other.fixtures[other.scenerySide]).shape
		if face.Dot(outward) > sameNormalCosine || !hasFace(shield, face) {
			continue
		}
		pieceTop := piece.Centre.Sub(shield.Centre).Dot(face) + piece.Reach(face)
		if pieceTop <= shield.Reach(face)+linearSlop/5 {
			return true
		}
	}
	return false
}

// dynamicFixture returns the fixture that is not the scenery, in a manifold with scenery.
func (m *contactManifold) dynamicFixture() id { return m.fixtures[1-m.scenerySide] }

// outward returns the normal that points out of the manifold's scenery.
func (m *contactManifold) outward() geom.Vec {
	return m.geometry.Normal.Scale(float64(1 - 2*m.scenerySide))
}

// hasFace reports whether a shape is a box that has a face with the given normal.
func hasFace(shape *geom.Shape, normal geom.Vec) bool {
	return shape.Kind == geom.Box && slices.ContainsFunc(shape.Axes[:], func(axis geom.Vec) bool {
		return math.Abs(axis.Dot(normal)) > sameNormalCosine
	})
}
