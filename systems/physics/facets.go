package physics

import (
	"cmp"
	"slices"

	"github.com/facet/facet/internal/math/geom"
)

// findFacets lists a meeting for each triangle that a part touches or may touch within the step, with the part first.
func (s *simulation) findFacets(field *geom.Field, p *part) {
	s.facets = s.facets[:0]
	field.Flush = min(slop, 0.1*p.shape.InnerRadius())
	var buried meeting
	if field.Buried(&p.shape, &buried.manifold) {
		s.facets = append(s.facets, buried)
		return
	}
	margin := nearby + s.fall + p.swing
	field.Facets(&p.shape, p.motion, margin, func(t geom.Facet) bool {
		var m meeting
		if m.findFacet(field, &t, p, margin, s.fall) {
			m.clearance = leastGap(&m.manifold, s.body(p.body), m.time)
			s.facets = append(s.facets, m)
		}
		return true
	})
	slices.SortStableFunc(s.facets, func(a, b meeting) int { return cmp.Compare(a.clearance, b.clearance) })
}

// leastGap is the least that any point's gap is, now or after the body's foreseen motion. Going by the gap alone,
// the resting end of a log would take every footing, and the end that swings down would have none.
func leastGap(manifold *geom.Manifold, b *body, time float64) float64 {
	least := manifold.Separation
	centre := b.centre.Along(b.motion, time)
	for _, p := range manifold.Points[:manifold.Count] {
		least = min(least, p.Separation-manifold.Normal.Dot(b.motion.Add(b.turn.Cross(p.At.Sub(centre)))))
	}
	return least
}

func (m *meeting) findFacet(field *geom.Field, t *geom.Facet, p *part, margin, fall float64) bool {
	manifold := &m.manifold
	front := t.Front()
	travel := p.motion.Len()
	if p.shape.Centre.Sub(t.Centre).Dot(front)-p.shape.Reach(front)+min(p.motion.Dot(front), 0) > margin {
		return false
	}
	geom.Collide(&p.shape, &t.Shape, margin+travel, manifold)
	gap := manifold.Separation
	// What the part is on holds it through the step, even if it is about to pass to the next triangle.
	if field.Smooth(&p.shape, t, margin+travel, manifold) && manifold.Separation <= partGap {
		return true
	}
	if gap > margin+travel || !m.find(p, &part{shape: t.Shape}, fall, min(slop, 0.1*p.shape.InnerRadius()), false) {
		return false
	}
	// Smooth wants the manifold as of its moment, where find gives separations as of now.
	moved := p.shape
	if m.time > 0 {
		moved.Centre = moved.Centre.Along(p.motion, m.time)
		geom.Collide(&moved, &t.Shape, margin+travel, manifold)
	}
	if !field.Smooth(&moved, t, margin+travel, manifold) {
		return false
	}
	closed := manifold.Normal.Dot(p.motion) * m.time
	for i := range manifold.Points[:manifold.Count] {
		manifold.Points[i].Separation += closed
	}
	manifold.Separation += closed
	return m.time == 0 || manifold.Separation > -partGap // or it would reach this triangle only through the ground
}
