package facade

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/systems/physics"
)

// RaycastHit is where a ray or a moving shape meets a collider.
type RaycastHit struct {
	// Object has the collider.
	Object *GameObject
	// Point is on the collider's surface, and Normal points out of it.
	Point, Normal mgl32.Vec3
	// Distance is how far the ray or the shape has come, in metres.
	Distance float32
}

// QueryOption changes which colliders a query finds. With none it finds all but triggers.
// No query finds an object that is inactive or destroyed.
type QueryOption struct {
	layers, exceptLayers uint32
	limitsLayers         bool
	triggers             bool
	ignored              *GameObject
}

// InLayers finds only objects in the layers.
func InLayers(layers ...int) QueryOption {
	return QueryOption{layers: layerMask("InLayers", layers), limitsLayers: true}
}

// ExceptLayers leaves out objects in the layers.
func ExceptLayers(layers ...int) QueryOption {
	return QueryOption{exceptLayers: layerMask("ExceptLayers", layers)}
}

// IncludeTriggers finds triggers too.
func IncludeTriggers() QueryOption { return QueryOption{triggers: true} }

// Ignoring leaves out an object and its descendants.
func Ignoring(object *GameObject) QueryOption { return QueryOption{ignored: object} }

func layerMask(call string, layers []int) (mask uint32) {
	for _, layer := range layers {
		mask |= 1 << toLayer(call, layer)
	}
	return mask
}

// Raycast returns the first collider along a ray, whose direction may have any length and whose maxDistance may be infinite.
// A collider that the ray starts inside is not hit. A ray with no direction, or with NaN in it, hits nothing.
//
// Like the other queries it sees colliders where they are now, without waiting for a fixed step.
func (s *Scene) Raycast(origin, direction mgl32.Vec3, maxDistance float32, options ...QueryOption) (RaycastHit, bool) {
	q := query{s, options}
	hit, _ := s.physics.Raycast(origin, direction, maxDistance, q.filter())
	return s.hitOf(hit)
}

// RaycastAll returns a hit for each collider along a ray, nearest first.
func (s *Scene) RaycastAll(origin, direction mgl32.Vec3, maxDistance float32, options ...QueryOption) (hits []RaycastHit) {
	q := query{s, options}
	for _, found := range s.physics.RaycastAll(origin, direction, maxDistance, q.filter()) {
		hit, _ := s.hitOf(found)
		hits = append(hits, hit)
	}
	return hits
}

// SphereCast is Raycast for a sphere. A collider that the sphere starts out overlapping is not hit.
func (s *Scene) SphereCast(origin mgl32.Vec3, radius float32, direction mgl32.Vec3, maxDistance float32, options ...QueryOption) (RaycastHit, bool) {
	q := query{s, options}
	hit, _ := s.physics.SphereCast(origin, radius, direction, maxDistance, q.filter())
	return s.hitOf(hit)
}

// OverlapSphere returns the objects whose colliders overlap a sphere.
func (s *Scene) OverlapSphere(center mgl32.Vec3, radius float32, options ...QueryOption) []*GameObject {
	q := query{s, options}
	return s.objectsOf(s.physics.OverlapSphere(center, radius, q.filter()))
}

// OverlapBox returns the objects whose colliders overlap a box of a full size.
func (s *Scene) OverlapBox(center, size mgl32.Vec3, rotation mgl32.Quat, options ...QueryOption) []*GameObject {
	q := query{s, options}
	return s.objectsOf(s.physics.OverlapBox(center, size, rotation, q.filter()))
}

func (s *Scene) hitOf(hit physics.Hit) (RaycastHit, bool) {
	o := s.ObjectOf(hit.Entity)
	if o == nil {
		return RaycastHit{}, false
	}
	return RaycastHit{o, hit.Point, hit.Normal, hit.Distance}, true
}

func (s *Scene) objectsOf(entities []ecs.Entity) (objects []*GameObject) {
	objects = slices.Grow(objects, len(entities))
	for _, e := range entities {
		objects = append(objects, s.ObjectOf(e))
	}
	return objects
}

// query turns the options of one call into a physics.Filter.
type query struct {
	scene   *Scene
	options []QueryOption
}

// filter is small enough to be inlined, which keeps the query off the heap.
func (q *query) filter() physics.Filter {
	filter := q.flags()
	filter.Skip = q.skips
	return filter
}

func (q *query) flags() (filter physics.Filter) {
	q.scene.mustBeSerial("a physics query")
	var wanted uint32
	limited := false
	for _, option := range q.options {
		wanted |= option.layers
		limited = limited || option.limitsLayers
		filter.IgnoredLayers |= option.exceptLayers
		filter.Triggers = filter.Triggers || option.triggers
	}
	if limited {
		filter.IgnoredLayers |= ^wanted
	}
	return filter
}

func (q *query) skips(e ecs.Entity) bool {
	s := q.scene
	for _, option := range q.options {
		for at := e; at != 0 && option.ignored != nil; at = treeOf(s).Parent(at) {
			if s.objects.of(at) == option.ignored {
				return true
			}
		}
	}
	return s.isDestroyed(e)
}
