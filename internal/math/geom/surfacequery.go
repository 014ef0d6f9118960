package geom

// The methods here are for a shape of the kind Triangles. Each manifold's normal points from the other shape to the surface.

// SurfaceHit is where a moving shape meets a triangle.
type SurfaceHit struct {
	Time     float64
	Manifold Manifold
	Triangle int32
}

// Touches reports whether a shape is within a gap of the surface, and fills m from the first place that it finds to be so.
// The shape may be a surface too.
func (s *Shape) Touches(shape *Shape, gap float64, m *Manifold) bool {
	if shape.Kind == Triangles {
		return s.touchesSurface(shape, gap, m)
	}
	return s.touchesConvex(shape, gap, m)
}

func (s *Shape) touchesConvex(shape *Shape, gap float64, m *Manifold) bool {
	if s.Buries(shape, m) {
		return true
	}
	m.Count = 0
	apart := func(f Facet) bool {
		triangle := f.Shape()
		Collide(shape, &triangle, gap, m)
		return m.Count == 0
	}
	// A shape that covers thousands of a height field's cells mostly touches the one under its middle.
	if s.IsHeightField() {
		field := s.heightField()
		if under, inside := field.facetAt(shape.Centre.X, shape.Centre.Z); inside && !apart(under) {
			return true
		}
	}
	s.FacetsNear(shape.Centre, shape.Extent().Add(Splat(gap)), apart)
	return m.Count > 0
}

// touchesSurface tries each triangle of the smaller surface that is within the bounds of the larger.
func (s *Shape) touchesSurface(other *Shape, gap float64, m *Manifold) bool {
	small := other
	large := s
	if s.OuterRadius() < other.OuterRadius() {
		small, large = large, small
	}
	m.Count = 0
	small.FacetsNear(large.Centre, large.Extent().Add(Splat(gap)), func(f Facet) bool {
		triangle := f.Shape()
		// A triangle's extent is about its Centre, which therefore goes in the middle.
		middle := triangle.Axes.Apply(Splat(1.0 / 3))
		triangle.Centre = triangle.Centre.Add(middle)
		triangle.Axes = Mat{middle.Neg(), triangle.Axes[1].Sub(middle), triangle.Axes[2].Sub(middle)}
		return !large.touchesConvex(&triangle, gap, m)
	})
	if small == s {
		m.Normal = m.Normal.Neg()
	}
	return m.Count > 0
}

// Deepest is Touches for the place where a convex shape is nearest to the surface, or furthest in.
func (s *Shape) Deepest(shape *Shape, gap float64, m *Manifold) bool {
	if s.Buries(shape, m) {
		return true
	}
	m.Count = 0
	s.FacetsNear(shape.Centre, shape.Extent().Add(Splat(gap)), func(f Facet) bool {
		if _, exists := s.SideTowards(&f, shape.Centre); exists {
			var next Manifold
			triangle := f.Shape()
			Collide(shape, &triangle, gap, &next)
			if next.Count > 0 && (m.Count == 0 || next.Separation < m.Separation) {
				*m = next
			}
		}
		return true
	})
	return m.Count > 0
}

// StartsInside reports whether a shape is in a height field's ground. A mesh has no inside.
func (s *Shape) StartsInside(shape *Shape, m *Manifold) bool {
	return s.IsHeightField() && (s.Buries(shape, m) || shape.OuterRadius() > 0 && s.Touches(shape, -CastTolerance, m))
}

// FirstHit is Cast for a shape with some size that moves against the surface. It passes over the triangles that the shape starts in.
func (s *Shape) FirstHit(shape *Shape, velocity Vec, limit float64) (first SurfaceHit, found bool) {
	s.Sweep(shape, velocity, limit, 0, func(hit SurfaceHit) float64 {
		startsIn := hit.Time == 0 && hit.Manifold.Separation < -CastTolerance
		if !startsIn && (!found || hit.Time < first.Time) {
			first = hit
			found = true
			limit = hit.Time
		}
		return limit
	})
	return first, found
}

// Sweep visits each triangle that a moving shape comes within a gap of, before a limit that visit may bring forward.
// It may visit one more than once.
func (s *Shape) Sweep(shape *Shape, velocity Vec, limit, gap float64, visit func(SurfaceHit) (limit float64)) {
	s.FacetsAlong(shape.Centre, shape.Extent().Add(Splat(gap)), velocity, limit, func(f Facet) float64 {
		if hit, found := s.castFacet(&f, shape, velocity, limit, gap); found {
			limit = visit(hit)
		}
		return limit
	})
}

func (s *Shape) castFacet(f *Facet, shape *Shape, velocity Vec, limit, gap float64) (hit SurfaceHit, found bool) {
	side, _ := s.SideTowards(f, shape.Centre)
	above := shape.Centre.Sub(f.Corners[0]).Dot(side) - shape.Reach(side.Neg()) - gap
	if side == (Vec{}) || above > CastTolerance && !(above <= -velocity.Dot(side)*limit) {
		return hit, false // The shape never reaches the triangle's plane.
	}

	triangle := f.Shape()
	hit.Triangle = f.Index
	hit.Time, found = Cast(shape, &triangle, velocity, limit, gap)
	if !found {
		return hit, false
	}
	const margin = 1e-3 // for rounding
	moved := *shape
	moved.Centre = moved.Centre.MulAdd(velocity, hit.Time)
	Collide(&moved, &triangle, gap+margin, &hit.Manifold)
	_, exists := s.SideTowards(f, moved.Centre)
	return hit, exists && hit.Manifold.Count > 0
}
