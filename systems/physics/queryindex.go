package physics

import (
	"sync"
	"sync/atomic"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/math/bounds"
	"github.com/facet/facet/internal/math/geom"
	"github.com/facet/facet/internal/values/grow"
	"github.com/facet/facet/internal/values/rows"
	"github.com/facet/facet/systems/physics/internal/pool"
	"github.com/facet/facet/systems/transform"
)

// queryIndex holds the colliders as the tables have them, for queries. It is separate from the simulation,
// so that a query cannot change how a game goes, and it costs nothing until a query is made.
type queryIndex struct {
	// Systems that run in parallel may all query. The first to get here brings the index up to date.
	updating sync.Mutex
	// freshInLoop is the parallel loop in which that was last done. No loop may move a collider while it queries,
	// so its other queries need not take turns.
	freshInLoop atomic.Uint64
	world       rows.World
	changes     changeTracker
	entries     []queryEntry // The tree's items are their ids.
	entryIDs    pool.IDs
	entryOf     []id // by entity index
	tree        bounds.Tree
}

// queryEntry is one collider or terrain in the queryIndex.
type queryEntry struct {
	entity  ecs.Entity // zero if there is none
	leaf    bounds.Leaf
	layer   transform.Layer
	trigger bool
	shape   geom.Shape
}

func (x *queryIndex) update() {
	loop := x.world.LoneLoop()
	if loop != 0 && x.freshInLoop.Load() == loop {
		return
	}
	x.updating.Lock()
	defer x.updating.Unlock()
	for _, e := range x.changes.find(x.appendKnown) {
		x.read(e)
	}
	if loop != 0 {
		x.freshInLoop.Store(loop)
	}
}

func (x *queryIndex) appendKnown(entities []ecs.Entity) []ecs.Entity {
	for i := range x.entries {
		if e := x.entries[i].entity; e != 0 {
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
		if shape, err := source.placeTerrain(e, t); err == nil {
			x.put(&queryEntry{entity: e, layer: source.layer(e), shape: shape})
			return
		}
	} else if c := active(source, source.colliders, e); c != nil {
		if shape, err := source.place(e, c, 0, [3]float32{}); err == nil {
			x.put(&queryEntry{entity: e, layer: source.layer(e), trigger: c.Trigger, shape: shape})
			return
		}
	}
	if i := e.Index(); i < len(x.entryOf) && x.entries[x.entryOf[i]].entity == e {
		x.tree.Remove(x.entries[x.entryOf[i]].leaf)
		x.entries[x.entryOf[i]] = queryEntry{}
		x.entryIDs.Release(x.entryOf[i])
		x.entryOf[i] = 0
	}
}

// reset empties the index, which the next query fills again.
func (x *queryIndex) reset() {
	x.entries = make([]queryEntry, 1) // The id 0 stands for no entry.
	x.entryIDs = pool.IDs{}
	x.entryOf = nil
	x.tree = bounds.Tree{}
	x.changes.reset()
}

func (x *queryIndex) put(fresh *queryEntry) {
	i := fresh.entity.Index()
	if i >= len(x.entryOf) || x.entryOf[i] == 0 {
		x.entryOf = grow.ToLen(x.entryOf, i+1)
		x.entryOf[i] = x.entryIDs.Take()
		x.entries = grow.ToLen(x.entries, int(x.entryIDs.Last())+1)
	}
	old := &x.entries[x.entryOf[i]]
	fresh.leaf = old.leaf
	if *fresh == *old {
		return
	}

	centre := fresh.shape.Centre
	extent := fresh.shape.Extent()
	tight := bounds.Around(centre, extent, geom.Vec{})
	if old.leaf == 0 {
		fresh.leaf = x.tree.Insert(bounds.Padded(centre, extent, geom.Vec{}, geom.Vec{}), int32(x.entryOf[i]))
	} else if !x.tree.Box(old.leaf).Fits(&tight) {
		heading := centre.Sub(old.shape.Centre)
		x.tree.Move(old.leaf, bounds.Padded(centre, extent, geom.Vec{}, heading))
	}
	*old = *fresh
}

// along visits each collider whose bounds a box may reach, as it moves a distance along a unit direction.
// Visit returns how far to look from then on.
func (x *queryIndex) along(centre, extent, direction geom.Vec, distance float64, filter *Filter, visit func(*queryEntry) float64) {
	x.tree.Sweep(centre, extent, direction, distance, func(item int32) float64 {
		if target := &x.entries[item]; filter.admits(target) {
			distance = visit(target)
		}
		return distance
	})
}

// overlap visits each collider that is within a gap of a shape. Only with a gap is the manifold that of a surface's deepest place,
// because only a character's query has one, and no other needs the manifold.
func (x *queryIndex) overlap(shape *geom.Shape, gap float64, filter *Filter, visit func(e ecs.Entity, m geom.Manifold)) {
	box := bounds.Around(shape.Centre, shape.Extent().Add(geom.Splat(gap)), geom.Vec{})
	x.tree.Overlapping(&box, func(item int32) {
		target := &x.entries[item]
		if !filter.admits(target) {
			return
		}

		var m geom.Manifold
		var overlaps bool
		switch {
		case target.shape.Kind != geom.Triangles:
			geom.Collide(shape, &target.shape, geom.NoPoints, &m)
			overlaps = m.Separation <= gap
		case gap > 0:
			overlaps = target.shape.Deepest(shape, gap, &m)
		default:
			overlaps = target.shape.Touches(shape, gap, &m)
		}
		if overlaps && !filter.skips(target) {
			visit(target.entity, m)
		}
	})
}
