package geom

import "math"

// RayHit is where a ray meets one of a surface's triangles. The normal is that of the side which it meets.
type RayHit struct {
	Time     float64
	Normal   Vec
	Triangle int32
}

// rayClearance is how near to a mesh's triangle a ray must start to count as starting on it, in metres.
// From there it hits only the front, so that a ray from the point of a hit does not hit the same triangle again.
const rayClearance = 1e-4

// CastRay returns the first triangle along a unit direction, up to a limit.
func (s *Shape) CastRay(origin, direction Vec, limit float64) (RayHit, bool) {
	return s.castRay(origin, direction, limit, rayClearance)
}

// Crossing returns how far a point can go along a unit direction before it crosses a triangle, up to a limit.
// Closing is how much nearer to that triangle's plane each metre takes it, or 0 if there is none.
func (s *Shape) Crossing(origin, direction Vec, limit float64) (distance, closing float64) {
	hit, _ := s.castRay(origin, direction, limit, 0)
	return hit.Time, -hit.Normal.Dot(direction)
}

// ray is a search for the first triangle, in the triangles' own space.
type ray struct {
	origin, velocity Vec
	// A triangle's back counts only after backFrom.
	backFrom float64
	// hit has the limit until there is one. Its normal has any length.
	hit RayHit
}

// castRay needs no iterations: a ray hits a triangle if it crosses its plane inside it.
func (s *Shape) castRay(origin, direction Vec, limit, backClearance float64) (RayHit, bool) {
	r := ray{origin: origin, velocity: direction, backFrom: math.Inf(1), hit: RayHit{Time: limit}}
	var normal Vec
	if s.IsHeightField() {
		field := s.heightField()
		field.facetsAlong(origin, Splat(CastTolerance), direction, limit, func(f Facet) float64 {
			return r.try(f.Corners[0], f.Corners[1], f.Corners[2], f.Index)
		})
		normal = r.hit.Normal
	} else {
		rows := s.Axes.SymmetricInverse() // They are the inverse's, for any matrix.
		path := meshPath{origin: rows.ApplyTransposed(origin.Sub(s.Centre)), velocity: rows.ApplyTransposed(direction)}
		r.origin = path.origin.Add(s.Surface.centre)
		r.velocity = path.velocity
		r.backFrom = backClearance
		s.Surface.tree.along(&path, s.Half, limit, func(t *meshTriangle) float64 {
			return r.try(VecOf(&t.corners[0]), VecOf(&t.corners[1]), VecOf(&t.corners[2]), t.index)
		})
		normal = rows.Apply(r.hit.Normal)
	}
	normal, length := normal.Unit()
	return RayHit{Time: r.hit.Time, Normal: normal, Triangle: r.hit.Triangle}, length > 0
}

// try is the Möller-Trumbore test. It returns the limit from then on.
func (r *ray) try(a, b, c Vec, index int32) float64 {
	// The slack keeps rounding from opening a crack along an edge that two triangles share.
	const slack = 1e-9
	first := b.Sub(a)
	second := c.Sub(a)
	offset := r.origin.Sub(a)
	normal := first.Cross(second)
	across := offset.Cross(r.velocity)
	inverse := -1 / normal.Dot(r.velocity)
	u := second.Dot(across) * inverse
	v := -first.Dot(across) * inverse
	time := offset.Dot(normal) * inverse

	// The signs of all five tests are joined, since a branch for each would be hard to predict. The comparisons rule out NaN.
	signs := math.Float64bits(u+slack) | math.Float64bits(v+slack) | math.Float64bits(1+slack-u-v) |
		math.Float64bits(time+CastTolerance) | math.Float64bits(r.hit.Time-time)
	if signs>>63 == 0 && time <= r.hit.Time && (inverse > 0 || time > r.backFrom) && u+v < 2 {
		r.hit = RayHit{Time: max(time, 0), Normal: normal.Scale(sign(inverse)), Triangle: index}
	}
	return r.hit.Time
}
