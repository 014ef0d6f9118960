package physics

import (
	"cmp"
	"slices"

	"github.com/facet/facet/internal/math/geom"
)

// collideTriangles fills s.triangleManifolds with a manifold for each triangle that a fixture touches or may touch
// within the step, the closest first. The normals point from the fixture to the terrain.
func (s *simulation) collideTriangles(field *geom.HeightField, f *fixture) {
	s.triangleManifolds = s.triangleManifolds[:0]
	field.Flush = min(linearSlop, 0.1*f.shape.InnerRadius())
	var buried contactManifold
	if field.Buried(&f.shape, &buried.geometry) {
		s.triangleManifolds = append(s.triangleManifolds, buried)
		return
	}

	margin := speculativeDistance + s.gravityMargin + f.angularTravel
	field.Triangles(&f.shape, f.motion, margin, func(t geom.FieldTriangle) bool {
		var m contactManifold
		if m.computeForTriangle(field, &t, f, margin, s.gravityMargin) {
			m.clearance = predictedGap(&m.geometry, s.body(f.body), m.time)
			s.triangleManifolds = append(s.triangleManifolds, m)
		}
		return true
	})
	slices.SortStableFunc(s.triangleManifolds, func(a, b contactManifold) int { return cmp.Compare(a.clearance, b.clearance) })
}

// predictedGap returns the smallest gap at any point, before or after the body's predicted motion. If triangles were ranked
// by their present gap alone, the resting end of a log would take every manifold, and the end that swings down would get none.
func predictedGap(manifold *geom.Manifold, b *body, time float64) float64 {
	least := manifold.Separation
	centre := b.centre.MulAdd(b.motion, time)
	for _, p := range manifold.Points[:manifold.Count] {
		pointMotion := b.motion.Add(b.turn.Cross(p.At.Sub(centre)))
		least = min(least, p.Separation-manifold.Normal.Dot(pointMotion))
	}
	return least
}

// computeForTriangle is compute for a fixture and one triangle of a terrain.
func (m *contactManifold) computeForTriangle(
	field *geom.HeightField, t *geom.FieldTriangle, f *fixture, margin, gravityMargin float64,
) bool {
	manifold := &m.geometry
	front := t.FaceNormal()
	travel := f.motion.Len()
	abovePlane := f.shape.Centre.Sub(t.Centre).Dot(front) - f.shape.Reach(front)
	if abovePlane+min(f.motion.Dot(front), 0) > margin {
		return false
	}

	geom.Collide(&f.shape, &t.Shape, margin+travel, manifold)
	gap := manifold.Separation
	// The triangle that the fixture rests on holds it for the whole step, even if it is about to pass to the next.
	if field.FixInternalEdges(&f.shape, t, margin+travel, manifold) && manifold.Separation <= touchEndGap {
		return true
	}
	if gap > margin+travel {
		return false
	}
	tolerance := min(linearSlop, 0.1*f.shape.InnerRadius())
	if !m.compute(f, &fixture{shape: t.Shape}, gravityMargin, tolerance, false) {
		return false
	}

	// FixInternalEdges needs the separations at the time of impact, but compute gives those at the start of the step.
	moved := f.shape
	if m.time > 0 {
		moved.Centre = moved.Centre.MulAdd(f.motion, m.time)
		geom.Collide(&moved, &t.Shape, margin+travel, manifold)
	}
	if !field.FixInternalEdges(&moved, t, margin+travel, manifold) {
		return false
	}
	closed := manifold.Normal.Dot(f.motion) * m.time
	for i := range manifold.Points[:manifold.Count] {
		manifold.Points[i].Separation += closed
	}
	manifold.Separation += closed
	// A fixture that starts behind the triangle's plane could reach the triangle only by going through the ground.
	return m.time == 0 || manifold.Separation > -touchEndGap
}
