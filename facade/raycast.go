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
	// Triangle is the number of the triangle in a mesh, in a model's parts one after another, or in a terrain. It is 0 for other shapes.
	Triangle int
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
func (s *Scene) RaycastAll(origin, direction mgl32.Vec3, maxDistance float32, options ...QueryOption) []RaycastHit {
	return s.AppendRaycastAll(nil, origin, direction, maxDistance, options...)
}

// AppendRaycastAll is RaycastAll into a slice of the caller's. Like the other Append methods, it allocates nothing if that has room.
func (s *Scene) AppendRaycastAll(into []RaycastHit, origin, direction mgl32.Vec3, maxDistance float32, options ...QueryOption) []RaycastHit {
	q := query{s, options}
	filter := q.filter()
	scratch := &internalsOf(s).hits
	*scratch = s.physics.AppendRaycastAll((*scratch)[:0], origin, direction, maxDistance, filter)
	into = slices.Grow(into, len(*scratch))
	for _, found := range *scratch {
		hit, _ := s.hitOf(found)
		into = append(into, hit)
	}
	return into
}

// SphereCast is Raycast for a sphere. A collider that the sphere starts out overlapping is not hit.
func (s *Scene) SphereCast(origin mgl32.Vec3, radius float32, direction mgl32.Vec3, maxDistance float32, options ...QueryOption) (RaycastHit, bool) {
	q := query{s, options}
	hit, _ := s.physics.SphereCast(origin, radius, direction, maxDistance, q.filter())
	return s.hitOf(hit)
}

// CapsuleCast is SphereCast for the points within a radius of the line between two others.
func (s *Scene) CapsuleCast(first, second mgl32.Vec3, radius float32, direction mgl32.Vec3, maxDistance float32, options ...QueryOption) (RaycastHit, bool) {
	q := query{s, options}
	hit, _ := s.physics.CapsuleCast(first, second, radius, direction, maxDistance, q.filter())
	return s.hitOf(hit)
}

// BoxCast is SphereCast for a box of a full size. A zero rotation is none.
func (s *Scene) BoxCast(center, size mgl32.Vec3, rotation mgl32.Quat, direction mgl32.Vec3, maxDistance float32, options ...QueryOption) (RaycastHit, bool) {
	q := query{s, options}
	hit, _ := s.physics.BoxCast(center, size, rotation, direction, maxDistance, q.filter())
	return s.hitOf(hit)
}

// OverlapSphere returns the objects whose colliders overlap a sphere.
func (s *Scene) OverlapSphere(center mgl32.Vec3, radius float32, options ...QueryOption) []*GameObject {
	return s.AppendOverlapSphere(nil, center, radius, options...)
}

// AppendOverlapSphere is OverlapSphere into a slice of the caller's.
func (s *Scene) AppendOverlapSphere(into []*GameObject, center mgl32.Vec3, radius float32, options ...QueryOption) []*GameObject {
	q := query{s, options}
	filter := q.filter()
	scratch := &internalsOf(s).entities
	*scratch = s.physics.AppendOverlapSphere((*scratch)[:0], center, radius, filter)
	return s.appendObjects(into, *scratch)
}

// OverlapBox returns the objects whose colliders overlap a box of a full size.
func (s *Scene) OverlapBox(center, size mgl32.Vec3, rotation mgl32.Quat, options ...QueryOption) []*GameObject {
	return s.AppendOverlapBox(nil, center, size, rotation, options...)
}

// AppendOverlapBox is OverlapBox into a slice of the caller's.
func (s *Scene) AppendOverlapBox(into []*GameObject, center, size mgl32.Vec3, rotation mgl32.Quat, options ...QueryOption) []*GameObject {
	q := query{s, options}
	filter := q.filter()
	scratch := &internalsOf(s).entities
	*scratch = s.physics.AppendOverlapBox((*scratch)[:0], center, size, rotation, filter)
	return s.appendObjects(into, *scratch)
}

func (s *Scene) hitOf(hit physics.Hit) (RaycastHit, bool) {
	o := s.ObjectOf(hit.Entity)
	if o == nil {
		return RaycastHit{}, false
	}
	return RaycastHit{Object: o, Point: hit.Point, Normal: hit.Normal, Distance: hit.Distance, Triangle: hit.Triangle}, true
}

func (s *Scene) appendObjects(into []*GameObject, entities []ecs.Entity) []*GameObject {
	into = slices.Grow(into, len(entities))
	for _, e := range entities {
		into = append(into, s.ObjectOf(e))
	}
	return into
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
