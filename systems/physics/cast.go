package physics

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/math/geom"
)

// cast is a query's shape, moving up to a limit along a unit direction. A ray is a sphere with no radius.
type cast struct {
	shape     geom.Shape
	direction geom.Vec
	limit     float64
}

// newCast reports false for a cast that can hit nothing.
func newCast(shape geom.Shape, direction mgl32.Vec3, maxDistance float32) (cast, bool) {
	unit, length := geom.VecOf(&direction).Unit()
	valid := shape.Centre.Finite() && unit.Finite() && length > 0 && maxDistance > 0
	return cast{shape: shape, direction: unit, limit: float64(maxDistance)}, valid
}

// against returns the cast's hit on one entity's shape.
func (c *cast) against(e ecs.Entity, target *geom.Shape) (Hit, bool) {
	if target.Kind == geom.Triangles && isPoint(&c.shape) && !target.IsHeightField() {
		ray, found := target.CastRay(c.shape.Centre, c.direction, c.limit)
		point := c.shape.Centre.MulAdd(c.direction, ray.Time)
		return Hit{Entity: e, Point: point.Vec3(), Normal: ray.Normal.Vec3(), Distance: float32(ray.Time), Triangle: int(ray.Triangle)}, found
	}

	hit, found := firstHit(&c.shape, target, c.direction, c.limit, 0)
	m := &hit.Manifold
	if !found || hit.Time == 0 && m.Separation < -geom.CastTolerance {
		return Hit{}, false
	}
	point := c.shape.Centre.MulAdd(c.direction, hit.Time).MulAdd(m.Normal, c.shape.Radius)
	if c.shape.Kind != geom.Sphere && m.Count > 0 {
		point = m.Middle(linearSlop / 100)
	}
	return Hit{Entity: e, Point: point.Vec3(), Normal: m.Normal.Neg().Vec3(), Distance: float32(hit.Time), Triangle: int(hit.Triangle)}, true
}

func isPoint(shape *geom.Shape) bool { return shape.Kind == geom.Sphere && shape.Radius == 0 }

// firstHit returns where a moving shape first comes within a gap of a target, which must be 0 for a surface.
// A convex target that is within the gap from the start is hit at 0, unless the shape is moving away from it.
func firstHit(shape, target *geom.Shape, direction geom.Vec, limit, gap float64) (hit geom.SurfaceHit, found bool) {
	if target.Kind == geom.Triangles {
		if target.StartsInside(shape, &hit.Manifold) {
			return hit, false
		}
		if !isPoint(shape) {
			return target.FirstHit(shape, direction, limit)
		}
		ray, found := target.CastRay(shape.Centre, direction, limit)
		hit = geom.SurfaceHit{Time: ray.Time, Triangle: ray.Triangle, Manifold: geom.Manifold{Normal: ray.Normal.Neg(), Count: 1}}
		hit.Manifold.Points[0].At = shape.Centre.MulAdd(direction, ray.Time)
		return hit, found
	}

	hit.Time, found = geom.Cast(shape, target, direction, limit, gap)
	if found {
		moved := *shape
		moved.Centre = moved.Centre.MulAdd(direction, hit.Time)
		geom.Collide(&moved, target, gap+linearSlop, &hit.Manifold)
	}
	return hit, found
}

func (s *spaceInternals) castFirst(shape geom.Shape, direction mgl32.Vec3, maxDistance float32, filter *Filter) (first Hit, found bool) {
	s.castAll(shape, direction, maxDistance, filter, func(hit Hit) float32 {
		if !found || compareHits(hit, first) < 0 {
			first = hit
			found = true
		}
		// The cast goes on a little past the hit, so that a tie goes to the lower entity whatever the shape of the tree.
		return min(first.Distance*(1+1e-6), maxDistance)
	})
	return first, found
}

// castAll visits a shape's hit on each collider. Visit returns how far to look from then on.
func (s *spaceInternals) castAll(shape geom.Shape, direction mgl32.Vec3, maxDistance float32, filter *Filter, visit func(Hit) float32) {
	c, valid := newCast(shape, direction, maxDistance)
	if !valid {
		return
	}
	s.index.update()
	s.index.along(shape.Centre, shape.Extent(), c.direction, c.limit, filter, func(target *queryEntry) float64 {
		if hit, found := c.against(target.entity, &target.shape); found && !filter.skips(target) {
			c.limit = float64(visit(hit))
		}
		return c.limit
	})
}
