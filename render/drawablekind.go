package render

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/systems/transform"
)

// AddExtractor has every entity of w that has a T drawn by a function, as a MeshRenderer is: at the entity's pose, with its layer,
// Alpha, Emissive and Outline, and found by Pick. Call it once for each type, before or after a Builder or a window has the world.
//
// The function is called again only when the entity has changed, and for several entities at once on different workers.
// So it must draw from the component alone, write to nothing, and keep neither argument.
func AddExtractor[T any](w *ecs.World, extract func(d *Drawing, component *T)) {
	component := reflect.TypeFor[T]()
	if extract == nil {
		panic(fmt.Sprintf("render: AddExtractor: the function for %v is nil; give one that calls Add", component))
	}
	added := ecs.Resource[addedExtractors](w)
	if added == nil {
		added = ecs.SetResource(w, addedExtractors{})
	}
	if slices.Contains(added.components, component) {
		panic(fmt.Sprintf("render: AddExtractor: the world has an extractor for %v already; have that one draw everything", component))
	}
	added.components = append(added.components, component)
	added.newKinds = append(added.newKinds, func() *drawableKind {
		return newDrawableKind(w, extract, kindOptions{rowsPerJob: compoundsPerJob})
	})
}

// addedExtractors is the resource that AddExtractor adds to. Each Builder makes its own kinds from it.
type addedExtractors struct {
	components []reflect.Type
	newKinds   []func() *drawableKind
}

// OutsideSnapshots keeps the extractors out of snapshots and hashes.
func (*addedExtractors) OutsideSnapshots() {}

// drawableKind is the extractor of one component that draws. An entity with several has a separate run of items for each.
type drawableKind struct {
	all     *ecs.Query
	watched *ecs.Query // It reports all changes but those of the pose.
	poses   *ecs.Watch // It is nil if the items do not depend on the pose.

	// All its items have these traits. If one is isRigid, an entity has at most one item: a whole mesh under the entity's own matrix.
	traits     itemTraits
	rowsPerJob int

	extractRows   func(d *Drawing, rows *entityRows, table ecs.Table, from int)
	extractEntity func(d *Drawing, rows *entityRows)

	// These are the work of the frame in hand.
	removed, changed, interpolated []ecs.Entity

	// These go by entity index.
	itemSpans []itemSpan
	poseSpans []poseSpan
}

// kindOptions describes a kind to newDrawableKind.
type kindOptions struct {
	rowsPerJob int
	traits     itemTraits
	unposed    bool       // The items do not depend on the entity's pose.
	filter     []ecs.Term // These leave out some entities that have the component.
	watched    []ecs.Term // These name the other components that the extractor reads.
}

func newDrawableKind[T any](w *ecs.World, extract func(*Drawing, *T), options kindOptions) *drawableKind {
	column := ecs.Read[T](w)
	// A Restore does not rewind the caches, even if a system builds the draw list.
	noRewind := ecs.NoRewind()
	watched := []ecs.Term{column.Changed(), changed[Alpha](w), changed[Emissive](w), changed[Outline](w), changed[transform.Layer](w), noRewind}
	kind := &drawableKind{
		all:        w.Query(append([]ecs.Term{column}, options.filter...)...),
		watched:    w.Query(slices.Concat(watched, options.watched, options.filter)...),
		traits:     options.traits,
		rowsPerJob: options.rowsPerJob,
		extractRows: func(d *Drawing, rows *entityRows, table ecs.Table, from int) {
			components := column.In(table)
			for row := from; row < min(from+options.rowsPerJob, len(components)); row++ {
				d.beginEntity(rows, row)
				extract(d, &components[row])
				d.endEntity()
			}
		},
		extractEntity: func(d *Drawing, rows *entityRows) {
			d.beginEntity(rows, 0)
			// Inside a loop the entity may have lost the component, which the query hears of only afterwards.
			if component := column.Of(d.entity); component != nil {
				extract(d, component)
			}
			d.endEntity()
		},
	}
	if !options.unposed {
		// The last three are for entities that have no WorldMatrix.
		kind.poses = w.Watch(noRewind, ecs.Read[transform.WorldMatrix](w),
			ecs.Read[transform.Position](w), ecs.Read[transform.Rotation](w), ecs.Read[transform.Scale](w))
	}
	return kind
}

func changed[T any](w *ecs.World) ecs.Term { return ecs.Read[T](w).Optional().Changed() }
