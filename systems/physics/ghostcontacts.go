package physics

import (
	"slices"

	"github.com/facet/facet/internal/math/geom"
	"github.com/facet/facet/internal/values/grow"
)

// A floor or a wall that is built of several pieces has internal edges and faces where the pieces join. Contacts with those,
// known as ghost collisions, would trip whatever slides or lands there. A piece that lies wholly behind a face
// that already holds a fixture off cannot be reached, so its manifold is dropped.

// sameNormalCosine is the cosine from which two normals count as the same.
const sameNormalCosine = 1 - 1e-6

// removeGhostContacts drops the manifolds with scenery that other scenery hides. It runs after collide.
func (s *simulation) removeGhostContacts() {
	// Each dynamic fixture's manifolds with scenery are linked into a list.
	n := &s.narrow
	n.lastSceneryManifold = grow.ToLen(n.lastSceneryManifold, len(s.fixtures.All()))
	anyHasSeveral := false
	for i, m := range n.solid {
		if m.scenerySide >= 0 {
			last := &n.lastSceneryManifold[m.dynamicFixture()]
			anyHasSeveral = anyHasSeveral || *last != 0 && n.solid[*last-1].pair != m.pair
			m.previousScenery = *last
			*last = int32(i + 1)
		}
	}

	if anyHasSeveral {
		for _, m := range n.solid {
			if m.scenerySide >= 0 && !m.reused && s.isHidden(m) {
				m.makePassive()
			}
		}
	}

	for _, m := range n.solid {
		if m.scenerySide >= 0 {
			n.lastSceneryManifold[m.dynamicFixture()] = 0
		}
	}
	if anyHasSeveral {
		n.solid = slices.DeleteFunc(n.solid, func(m *contactManifold) bool { return m.passive })
	}
}

// isHidden reports whether a manifold's scenery lies behind a face of other scenery that the same fixture meets.
func (s *simulation) isHidden(m *contactManifold) bool {
	n := &s.narrow
	outward := m.outward()
	for slot := n.lastSceneryManifold[m.dynamicFixture()]; slot != 0; slot = n.solid[slot-1].previousScenery {
		other := n.solid[slot-1]
		if other.passive || other.pair == m.pair || other.bodies[other.scenerySide] != m.bodies[m.scenerySide] {
			continue
		}
		if other.outward().Dot(outward) > sameNormalCosine {
			continue
		}
		if face, found := s.shieldOf(other); found && s.liesBehind(m, &face) {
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
	const flush = linearSlop / 5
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

// outward returns the normal that points out of the manifold's scenery.
func (m *contactManifold) outward() geom.Vec {
	return m.geometry.Normal.Scale(float64(1 - 2*m.scenerySide))
}
