package physics

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/math/geom"
	"github.com/facet/facet/internal/math/spatial"
)

// Filter says which colliders a query finds. The zero Filter finds all but triggers.
type Filter struct {
	// IgnoredLayers has a bit set for each layer to leave out.
	IgnoredLayers uint32
	// Triggers has triggers found too.
	Triggers bool
	// Skip, if set, leaves out the entities for which it returns true. It must not change the world.
	Skip func(ecs.Entity) bool
}

// admits applies the cheap tests, of layer and trigger. The user's Skip function is left to skips.
func (f *Filter) admits(e *queryEntry) bool {
	return f.IgnoredLayers&(1<<e.layer) == 0 && (f.Triggers || !e.trigger)
}

func (f *Filter) skips(e *queryEntry) bool { return f.Skip != nil && f.Skip(e.entity) }

// Hit is where a ray or a moving shape meets a collider.
type Hit struct {
	Entity ecs.Entity
	// Point is on the collider's surface, and Normal points out of it.
	Point, Normal mgl32.Vec3
	// Distance is how far the ray or the shape has come, in metres.
	Distance float32
}

func compareHits(a, b Hit) int {
	return cmp.Or(cmp.Compare(a.Distance, b.Distance), cmp.Compare(a.Entity, b.Entity))
}

// Raycast returns the first collider along a ray, whose direction may have any length and whose maxDistance may be infinite.
// A collider that the ray starts inside is not hit. A ray with no direction, or with NaN in it, hits nothing.
//
// Like the other queries it sees colliders as the tables have them now, without waiting for a step.
func (s *Space) Raycast(origin, direction mgl32.Vec3, maxDistance float32, filter Filter) (Hit, bool) {
	return internalsOf(s).firstHit(origin, 0, direction, maxDistance, &filter)
}

// RaycastAll returns a hit for each collider along a ray, nearest first.
func (s *Space) RaycastAll(origin, direction mgl32.Vec3, maxDistance float32, filter Filter) []Hit {
	var hits []Hit
	internalsOf(s).castSphere(origin, 0, direction, maxDistance, &filter, func(hit Hit) float32 {
		hits = append(hits, hit)
		return maxDistance
	})
	slices.SortFunc(hits, compareHits)
	return hits
}

// SphereCast is Raycast for a sphere. A collider that the sphere starts out overlapping is not hit.
func (s *Space) SphereCast(origin mgl32.Vec3, radius float32, direction mgl32.Vec3, maxDistance float32, filter Filter) (Hit, bool) {
	mustBeValid("SphereCast", Collider{Radius: radius})
	return internalsOf(s).firstHit(origin, radius, direction, maxDistance, &filter)
}

func (s *spaceInternals) firstHit(
	origin mgl32.Vec3, radius float32, direction mgl32.Vec3, maxDistance float32, filter *Filter,
) (first Hit, found bool) {
	s.castSphere(origin, radius, direction, maxDistance, filter, func(hit Hit) float32 {
		if !found || compareHits(hit, first) < 0 {
			first = hit
			found = true
		}
		// The cast goes on a little past the hit, so that a tie goes to the lower entity whatever the shape of the tree.
		return min(first.Distance*(1+1e-6), maxDistance)
	})
	return first, found
}

// castSphere visits the hits of a sphere, or of a ray if the radius is 0. Visit returns how far to look from then on.
func (s *spaceInternals) castSphere(
	origin mgl32.Vec3, radius float32, direction mgl32.Vec3, maxDistance float32, filter *Filter, visit func(Hit) float32,
) {
	sphere := geom.Shape{Kind: geom.Sphere, Centre: geom.VecOf(&origin), Radius: float64(radius)}
	unit, length := geom.VecOf(&direction).Unit()
	if !sphere.Centre.Finite() || !unit.Finite() || length == 0 || !(maxDistance > 0) {
		return
	}
	limit := float64(maxDistance)
	s.index.update()
	s.index.cast(&sphere, unit, limit, 0, filter, func(e ecs.Entity, at float64, m geom.Manifold) float64 {
		if at > 0 || m.Separation >= -geom.CastTolerance {
			point := sphere.Centre.MulAdd(unit, at).MulAdd(m.Normal, sphere.Radius)
			hit := Hit{Entity: e, Point: point.Vec3(), Normal: m.Normal.Neg().Vec3(), Distance: float32(at)}
			limit = float64(visit(hit))
		}
		return limit
	})
}

// OverlapSphere returns the entities whose colliders overlap a sphere, in order.
func (s *Space) OverlapSphere(centre mgl32.Vec3, radius float32, filter Filter) []ecs.Entity {
	mustBeValid("OverlapSphere", Collider{Radius: radius})
	return internalsOf(s).overlapping(&geom.Shape{Kind: geom.Sphere, Centre: geom.VecOf(&centre), Radius: float64(radius)}, &filter)
}

// OverlapBox returns the entities whose colliders overlap a box of a full size, in order. A zero rotation is none.
func (s *Space) OverlapBox(centre, size mgl32.Vec3, rotation mgl32.Quat, filter Filter) []ecs.Entity {
	mustBeValid("OverlapBox", Collider{Shape: ShapeBox, Size: size})
	if !spatial.FiniteRotation(rotation) {
		panic(fmt.Errorf("physics: OverlapBox: %w", outOfRange("rotation", rotation, giveFinite)))
	}
	box := geom.Shape{Kind: geom.Box, Centre: geom.VecOf(&centre), Half: geom.VecOf(&size).Scale(0.5)}
	box.Axes.SetRotation(geom.QuatOf(&rotation))
	return internalsOf(s).overlapping(&box, &filter)
}

func (s *spaceInternals) overlapping(shape *geom.Shape, filter *Filter) (found []ecs.Entity) {
	s.index.update()
	s.index.overlap(shape, 0, filter, func(e ecs.Entity, _ geom.Manifold) { found = append(found, e) })
	slices.Sort(found)
	return found
}
