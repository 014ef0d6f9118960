package physics

import (
	"sync"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/math/bounds"
	"github.com/facet/facet/internal/math/geom"
	"github.com/facet/facet/systems/transform"
)

// index is where the colliders are now, for queries. It is apart from the simulation, so that asking a question
// cannot change how a game goes, and it costs nothing until one is asked.
type index struct {
	updating sync.Mutex // systems that run side by side may all ask, and the first brings it up to date
	changes  changes
	entries  []entry // by entity index
	boxes    bounds.Tree
}

type entry struct {
	entity  ecs.Entity // zero if there is none
	leaf    bounds.Leaf
	layer   transform.Layer
	trigger bool
	shape   geom.Shape
	ground  ground // of a terrain, whose shape is only its bounds
}

func (x *index) update() {
	x.updating.Lock()
	defer x.updating.Unlock()
	for _, e := range x.changes.find(x.appendKnown) {
		x.read(e)
	}
}

func (x *index) appendKnown(entities []ecs.Entity) []ecs.Entity {
	for i := range x.entries {
		if e := x.entries[i].entity; e != 0 {
			entities = append(entities, e)
		}
	}
	return entities
}

// read leaves out a collider that is out of range, which the next step will report.
// It writes nothing if nothing has changed, as other systems may be reading.
func (x *index) read(e ecs.Entity) {
	source := x.changes.source
	if t := source.terrain(e); t != nil {
		if g, bounds, err := source.placeTerrain(e, t); err == nil {
			x.put(&entry{entity: e, layer: source.layer(e), shape: bounds, ground: g})
			return
		}
	} else if c := active(source, source.colliders, e); c != nil {
		if shape, err := source.place(e, c, 0, [3]float32{}); err == nil {
			x.put(&entry{entity: e, layer: source.layer(e), trigger: c.Trigger, shape: shape})
			return
		}
	}
	if i := e.Index(); i < len(x.entries) && x.entries[i].entity == e {
		x.boxes.Remove(x.entries[i].leaf)
		x.entries[i] = entry{}
	}
}

func (x *index) put(fresh *entry) {
	i := fresh.entity.Index()
	if i >= len(x.entries) {
		x.entries = grownTo(x.entries, i)
	}
	old := &x.entries[i]
	fresh.leaf = old.leaf
	if *fresh == *old {
		return
	}
	centre := fresh.shape.Centre
	extent := fresh.shape.Extent()
	if tight := bounds.Around(centre, extent, geom.Vec{}); old.leaf == 0 {
		fresh.leaf = x.boxes.Insert(padded(centre, extent, geom.Vec{}, geom.Vec{}), int32(i))
	} else if !fits(x.boxes.Box(old.leaf), &tight) {
		x.boxes.Move(old.leaf, padded(centre, extent, geom.Vec{}, centre.Sub(old.shape.Centre)))
	}
	*old = *fresh
}

// cast visits each collider that a shape runs into along a unit direction, within a distance that visit may shorten,
// and with the manifold of the moment when they are a gap apart. One that it starts within is visited at 0, unless it is leaving.
func (x *index) cast(shape *geom.Shape, direction geom.Vec, distance, gap float64, filter *Filter, visit func(e ecs.Entity, at float64, m geom.Manifold) float64) {
	x.boxes.Sweep(shape.Centre, shape.Extent().Add(geom.Splat(gap)), direction, distance, func(item int32) float64 {
		target := &x.entries[item]
		if !filter.admits(target) {
			return distance
		}
		if target.shape.Kind == geom.Ground {
			if !filter.skips(target) {
				target.ground.cast(shape, direction, distance, gap, func(at float64, m geom.Manifold) float64 {
					distance = visit(target.entity, at, m)
					return distance
				})
			}
		} else if at, hit := geom.Cast(shape, &target.shape, direction, distance, gap); hit && !filter.skips(target) {
			moved := *shape
			moved.Centre = moved.Centre.Along(direction, at)
			var m geom.Manifold
			geom.Collide(&moved, &target.shape, gap+slop, &m)
			distance = visit(target.entity, at, m)
		}
		return distance
	})
}

// overlap visits each collider that is within a gap of a shape.
func (x *index) overlap(shape *geom.Shape, gap float64, filter *Filter, visit func(e ecs.Entity, m geom.Manifold)) {
	box := bounds.Around(shape.Centre, shape.Extent().Add(geom.Splat(gap)), geom.Vec{})
	x.boxes.Overlapping(&box, func(item int32) {
		if target := &x.entries[item]; filter.admits(target) {
			var m geom.Manifold
			if target.shape.Kind == geom.Ground {
				if !filter.skips(target) && target.ground.overlaps(shape, gap, &m) {
					visit(target.entity, m)
				}
			} else if geom.Collide(shape, &target.shape, geom.NoPoints, &m); m.Separation <= gap && !filter.skips(target) {
				visit(target.entity, m)
			}
		}
	})
}
