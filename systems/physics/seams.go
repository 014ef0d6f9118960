package physics

import (
	"math"
	"slices"

	"github.com/facet/facet/internal/math/geom"
)

// A floor or a wall of several pieces has edges and faces where the pieces meet, which would trip what slides or lands on it.
// A piece that lies wholly behind a face that already holds a part off cannot be reached, so its meeting is dropped.

// sameWay is the cosine from which two normals count as one.
const sameWay = 1 - 1e-6

// dropSeams comes after collide.
func (s *simulation) dropSeams() {
	s.lastAgainst = grownTo(s.lastAgainst, len(s.parts.items))
	several := false
	for i := range s.meetings {
		if m := &s.meetings[i]; m.scenery >= 0 {
			last := &s.lastAgainst[m.parts[1-m.scenery]]
			several = several || *last != 0
			m.sibling = *last
			*last = int32(i + 1)
		}
	}
	for i := 0; several && i < len(s.meetings); i++ {
		m := &s.meetings[i]
		m.hidden = m.scenery >= 0 && s.isHidden(m)
		if m.hidden {
			s.passBy(m)
		}
	}
	for i := range s.meetings {
		if m := &s.meetings[i]; m.scenery >= 0 {
			s.lastAgainst[m.parts[1-m.scenery]] = 0
		}
	}
	if several {
		s.meetings = slices.DeleteFunc(s.meetings, func(m meeting) bool { return m.hidden })
	}
}

func (s *simulation) isHidden(m *meeting) bool {
	piece := &s.part(m.parts[m.scenery]).shape
	outward := m.outward()
	for at := s.lastAgainst[m.parts[1-m.scenery]]; at != 0; at = s.meetings[at-1].sibling {
		other := &s.meetings[at-1]
		face := other.outward()
		shield := &s.part(other.parts[other.scenery]).shape
		if other.hidden || other.bodies[other.scenery] != m.bodies[m.scenery] || face.Dot(outward) > sameWay || !hasFace(shield, face) {
			continue
		}
		if piece.Centre.Sub(shield.Centre).Dot(face)+piece.Reach(face) <= shield.Reach(face)+slop/5 {
			return true
		}
	}
	return false
}

// outward returns the normal that points out of the meeting's scenery.
func (m *meeting) outward() geom.Vec { return m.manifold.Normal.Scale(float64(1 - 2*m.scenery)) }

func hasFace(shape *geom.Shape, normal geom.Vec) bool {
	return shape.Kind == geom.Box && slices.ContainsFunc(shape.Axes[:], func(axis geom.Vec) bool { return math.Abs(axis.Dot(normal)) > sameWay })
}
