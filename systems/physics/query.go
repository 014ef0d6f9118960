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
	// Triangle is the number of the triangle in a mesh, in a model's parts one after another, or in a terrain,
	// which has two for each cell, row by row. It is 0 for other shapes.
	Triangle int
}

func compareHits(a, b Hit) int {
	return cmp.Or(cmp.Compare(a.Distance, b.Distance), cmp.Compare(a.Entity, b.Entity))
}

// Raycast returns the first collider along a ray, whose direction may have any length and whose maxDistance may be infinite.
// A collider that the ray starts inside is not hit. A ray with no direction, or with NaN in it, hits nothing.
//
// Like the other queries it sees colliders as the tables have them now, without waiting for a step.
func (s *Space) Raycast(origin, direction mgl32.Vec3, maxDistance float32, filter Filter) (Hit, bool) {
	return internalsOf(s).castFirst(sphereAt(origin, 0), direction, maxDistance, &filter)
}

// RaycastAll returns a hit for each collider along a ray, nearest first.
func (s *Space) RaycastAll(origin, direction mgl32.Vec3, maxDistance float32, filter Filter) []Hit {
	return s.AppendRaycastAll(nil, origin, direction, maxDistance, filter)
}

// AppendRaycastAll is RaycastAll into a slice of the caller's.
func (s *Space) AppendRaycastAll(into []Hit, origin, direction mgl32.Vec3, maxDistance float32, filter Filter) []Hit {
	first := len(into)
	internalsOf(s).castAll(sphereAt(origin, 0), direction, maxDistance, &filter, func(hit Hit) float32 {
		into = append(into, hit)
		return maxDistance
	})
	slices.SortFunc(into[first:], compareHits)
	return into
}

// SphereCast is Raycast for a sphere. A collider that the sphere starts out overlapping is not hit, though a mesh's other triangles are.
func (s *Space) SphereCast(origin mgl32.Vec3, radius float32, direction mgl32.Vec3, maxDistance float32, filter Filter) (Hit, bool) {
	mustBeValid("SphereCast", Collider{Radius: radius})
	return internalsOf(s).castFirst(sphereAt(origin, radius), direction, maxDistance, &filter)
}

// CapsuleCast is SphereCast for the points within a radius of the line between two others.
func (s *Space) CapsuleCast(first, second mgl32.Vec3, radius float32, direction mgl32.Vec3, maxDistance float32, filter Filter) (Hit, bool) {
	mustBeValid("CapsuleCast", Collider{Radius: radius})
	capsule := sphereAt(first, radius)
	if axis, length := geom.VecOf(&second).Sub(capsule.Centre).Unit(); length != 0 {
		across := axis.Perpendicular()
		capsule.Kind = geom.Capsule
		capsule.Centre = capsule.Centre.MulAdd(axis, length/2)
		capsule.Half.Y = length / 2
		capsule.Axes = geom.Mat{across, axis, across.Cross(axis)}
	}
	return internalsOf(s).castFirst(capsule, direction, maxDistance, &filter)
}

// BoxCast is SphereCast for a box of a full size. A zero rotation is none.
func (s *Space) BoxCast(centre, size mgl32.Vec3, rotation mgl32.Quat, direction mgl32.Vec3, maxDistance float32, filter Filter) (Hit, bool) {
	return internalsOf(s).castFirst(boxAt("BoxCast", centre, size, rotation), direction, maxDistance, &filter)
}

// OverlapSphere returns the entities whose colliders overlap a sphere, in order.
func (s *Space) OverlapSphere(centre mgl32.Vec3, radius float32, filter Filter) []ecs.Entity {
	return s.AppendOverlapSphere(nil, centre, radius, filter)
}

// AppendOverlapSphere is OverlapSphere into a slice of the caller's.
func (s *Space) AppendOverlapSphere(into []ecs.Entity, centre mgl32.Vec3, radius float32, filter Filter) []ecs.Entity {
	mustBeValid("OverlapSphere", Collider{Radius: radius})
	return internalsOf(s).appendOverlapping(into, sphereAt(centre, radius), &filter)
}

// OverlapBox returns the entities whose colliders overlap a box of a full size, in order. A zero rotation is none.
func (s *Space) OverlapBox(centre, size mgl32.Vec3, rotation mgl32.Quat, filter Filter) []ecs.Entity {
	return s.AppendOverlapBox(nil, centre, size, rotation, filter)
}

// AppendOverlapBox is OverlapBox into a slice of the caller's.
func (s *Space) AppendOverlapBox(into []ecs.Entity, centre, size mgl32.Vec3, rotation mgl32.Quat, filter Filter) []ecs.Entity {
	return internalsOf(s).appendOverlapping(into, boxAt("OverlapBox", centre, size, rotation), &filter)
}

func (s *spaceInternals) appendOverlapping(into []ecs.Entity, shape geom.Shape, filter *Filter) []ecs.Entity {
	first := len(into)
	s.index.update()
	s.index.overlap(&shape, 0, filter, func(e ecs.Entity, _ geom.Manifold) { into = append(into, e) })
	slices.Sort(into[first:])
	return into
}

func sphereAt(centre mgl32.Vec3, radius float32) geom.Shape {
	return geom.Shape{Kind: geom.Sphere, Centre: geom.VecOf(&centre), Radius: float64(radius)}
}

func boxAt(call string, centre, size mgl32.Vec3, rotation mgl32.Quat) geom.Shape {
	mustBeValid(call, Collider{Shape: ShapeBox, Size: size})
	if !spatial.FiniteRotation(rotation) {
		panic(fmt.Errorf("physics: %s: %w", call, outOfRange("rotation", rotation, giveFinite)))
	}
	box := geom.Shape{Kind: geom.Box, Centre: geom.VecOf(&centre), Half: geom.VecOf(&size).Scale(0.5)}
	box.Axes.SetRotation(geom.QuatOf(&rotation))
	return box
}
