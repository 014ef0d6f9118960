package physics

import (
	"sync"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/math/bounds"
	"github.com/facet/facet/internal/math/geom"
	"github.com/facet/facet/systems/transform"
)

// queryIndex holds the colliders as the tables have them, for queries. It is separate from the simulation,
// so that a query cannot change how a game goes, and it costs nothing until a query is made.
type queryIndex struct {
	// Systems that run in parallel may all query. The first to get here brings the index up to date.
	updating sync.Mutex
	changes  changeTracker
	entries  pool[queryEntry, struct{}] // The tree's items are their ids.
	entryOf  []id                       // by entity index
	tree     bounds.Tree
}

// queryEntry is one collider or terrain in the queryIndex.
type queryEntry struct {
	entity  ecs.Entity // zero if there is none
	leaf    bounds.Leaf
	layer   transform.Layer
	trigger bool
	shape   geom.Shape
	terrain placedTerrain // of a terrain, whose shape is only its bounds
}

func (x *queryIndex) update() {
	x.updating.Lock()
	defer x.updating.Unlock()
	for _, e := range x.changes.find(x.appendKnown) {
		x.read(e)
	}
}

func (x *queryIndex) appendKnown(entities []ecs.Entity) []ecs.Entity {
	for i := range x.entries.items {
		if e := x.entries.items[i].entity; e != 0 {
			entities = append(entities, e)
		}
	}
	return entities
}

// read brings an entity's entry up to date. It leaves out a collider that is out of range, which the next step will report.
// It writes nothing if nothing has changed, as other systems may be reading.
func (x *queryIndex) read(e ecs.Entity) {
	source := x.changes.source
	if t := source.terrain(e); t != nil {
		if g, bounds, err := source.placeTerrain(e, t); err == nil {
			x.put(&queryEntry{entity: e, layer: source.layer(e), shape: bounds, terrain: g})
			return
		}
	} else if c := active(source, source.colliders, e); c != nil {
		if shape, err := source.place(e, c, 0, [3]float32{}); err == nil {
			x.put(&queryEntry{entity: e, layer: source.layer(e), trigger: c.Trigger, shape: shape})
			return
		}
	}
	if i := e.Index(); i < len(x.entryOf) && x.entries.items[x.entryOf[i]].entity == e {
		x.tree.Remove(x.entries.items[x.entryOf[i]].leaf)
		x.entries.release(x.entryOf[i])
		x.entryOf[i] = 0
	}
}

// reset empties the index, which the next query fills again.
func (x *queryIndex) reset() {
	x.entries = pool[queryEntry, struct{}]{}
	x.entries.take() // The id 0 stands for no entry.
	x.entryOf = nil
	x.tree = bounds.Tree{}
	x.changes.reset()
}

func (x *queryIndex) put(fresh *queryEntry) {
	i := fresh.entity.Index()
	if i >= len(x.entryOf) || x.entryOf[i] == 0 {
		x.entryOf = grownTo(x.entryOf, i)
		x.entryOf[i] = x.entries.take()
	}
	old := &x.entries.items[x.entryOf[i]]
	fresh.leaf = old.leaf
	if *fresh == *old {
		return
	}

	centre := fresh.shape.Centre
	extent := fresh.shape.Extent()
	tight := bounds.Around(centre, extent, geom.Vec{})
	if old.leaf == 0 {
		fresh.leaf = x.tree.Insert(padded(centre, extent, geom.Vec{}, geom.Vec{}), int32(x.entryOf[i]))
	} else if !fits(x.tree.Box(old.leaf), &tight) {
		heading := centre.Sub(old.shape.Centre)
		x.tree.Move(old.leaf, padded(centre, extent, geom.Vec{}, heading))
	}
	*old = *fresh
}

// castVisitor is given an entity that a cast has hit, the distance to it, and the manifold there.
// It returns how far the cast should look from then on.
type castVisitor func(e ecs.Entity, at float64, m geom.Manifold) float64

// cast visits each collider that a shape comes within a gap of, as it moves a distance along a unit direction.
// A collider that is within the gap from the start is visited at 0, unless the shape is moving away from it.
func (x *queryIndex) cast(shape *geom.Shape, direction geom.Vec, distance, gap float64, filter *Filter, visit castVisitor) {
	extent := shape.Extent().Add(geom.Splat(gap))
	x.tree.Sweep(shape.Centre, extent, direction, distance, func(item int32) float64 {
		target := &x.entries.items[item]
		if !filter.admits(target) {
			return distance
		}

		if target.shape.Kind == geom.Ground {
			if !filter.skips(target) {
				target.terrain.cast(shape, direction, distance, gap, func(at float64, m geom.Manifold) float64 {
					distance = visit(target.entity, at, m)
					return distance
				})
			}
			return distance
		}

		at, hit := geom.Cast(shape, &target.shape, direction, distance, gap)
		if hit && !filter.skips(target) {
			moved := *shape
			moved.Centre = moved.Centre.MulAdd(direction, at)
			var m geom.Manifold
			geom.Collide(&moved, &target.shape, gap+linearSlop, &m)
			distance = visit(target.entity, at, m)
		}
		return distance
	})
}

// overlap visits each collider that is within a gap of a shape.
func (x *queryIndex) overlap(shape *geom.Shape, gap float64, filter *Filter, visit func(e ecs.Entity, m geom.Manifold)) {
	box := bounds.Around(shape.Centre, shape.Extent().Add(geom.Splat(gap)), geom.Vec{})
	x.tree.Overlapping(&box, func(item int32) {
		target := &x.entries.items[item]
		if !filter.admits(target) {
			return
		}

		var m geom.Manifold
		if target.shape.Kind == geom.Ground {
			if !filter.skips(target) && target.terrain.overlaps(shape, gap, &m) {
				visit(target.entity, m)
			}
			return
		}

		geom.Collide(shape, &target.shape, geom.NoPoints, &m)
		if m.Separation <= gap && !filter.skips(target) {
			visit(target.entity, m)
		}
	})
}
