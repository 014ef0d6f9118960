package physics

import (
	"slices"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/values/grow"
	"github.com/facet/facet/systems/transform"
)

// changes finds the entities whose collider, body or world pose may differ from the last time that it looked.
//
// It finds more than it must, and after a Restore everything. So its user compares each entity with
// what it knows, and no result depends on which others were found.
type changes struct {
	*source
	withColliders, withBodies, parents *ecs.Query
	withTerrains                       *ecs.Query
	rows                               rowDiff

	// carriers holds, by entity index, the entities that have had a collider or a body beneath them.
	carriers   []carrier
	reparented []ecs.Entity
	lent       []ecs.Entity // those that were pending at the last look, which may be undone without a trace in the rows
	lost       bool         // nothing is known
	looks      uint64

	found []ecs.Entity
}

type carrier struct {
	entity ecs.Entity
	walked uint64 // the look in which all beneath it were last found
}

// init follows bodies only if it is given their owner.
func (c *changes) init(s *source, owner columnOwner) {
	w := s.world
	c.source = s
	c.lost = true
	c.withColliders, c.parents = w.Query(s.colliders), w.Query(s.tree.Parents(), ecs.IncludeInactive())
	c.withTerrains = w.Query(s.terrains)
	columns := []watchedColumn{
		watch[transform.Position](w, true), watch[transform.Rotation](w, true),
		watch[transform.Scale](w, false), watch[transform.Layer](w, false), watch[Collider](w, false), watch[Terrain](w, false),
	}
	if owner != nil {
		c.withBodies, columns = w.Query(s.bodies), append(columns, watch[Body](w, true))
	}
	c.rows.init(w, columns, owner)
	s.tree.OnReparent(c.noteReparented)
}

func (c *changes) noteReparented(e ecs.Entity) {
	// The list must stay bounded when nobody looks.
	c.lost = c.lost || len(c.reparented) > c.world.Len()
	if !c.lost {
		c.reparented = append(c.reparented, e)
	}
}

// find returns the entities in order. If it has lost track, they include those that known appends.
func (c *changes) find(known func([]ecs.Entity) []ecs.Entity) []ecs.Entity {
	c.looks++
	c.found = append(append(c.found[:0], c.reparented...), c.lent...)
	c.reparented = c.reparented[:0]
	c.lent = c.lent[:0]
	if c.lost {
		c.lost, c.found = false, known(c.found)
		c.rows.forget()
	}
	for e := range c.world.Pending() {
		c.lent = append(c.lent, e)
	}
	c.found = append(c.found, c.lent...)
	c.compareRows(c.withColliders)
	c.compareRows(c.withTerrains)
	if c.withBodies != nil {
		c.compareRows(c.withBodies)
	}
	if len(c.carriers) > 0 {
		c.compareRows(c.parents)
	}
	c.found = c.rows.appendVanished(c.found)
	for _, e := range c.found {
		c.followHierarchy(e)
	}
	slices.Sort(c.found)
	return slices.Compact(c.found)
}

func (c *changes) compareRows(query *ecs.Query) {
	for table := range query.Tables() {
		c.found = c.rows.appendChanged(c.found, table)
	}
}

// accept takes what the owner has written since the last find as known.
func (c *changes) accept() {
	for table := range c.withBodies.Tables() {
		c.rows.accept(table)
	}
}

// followHierarchy notes the ancestors of an entity that matters, and finds what a carrier carries.
func (c *changes) followHierarchy(e ecs.Entity) {
	if parent := c.tree.Parent(e); parent != 0 && (c.carrier(e) != nil || c.isPhysical(e)) {
		for ; parent != 0 && c.carrier(parent) == nil; parent = c.tree.Parent(parent) {
			c.carriers = grownTo(c.carriers, parent.Index())
			c.carriers[parent.Index()] = carrier{entity: parent}
		}
	}
	if c.carrier(e) == nil {
		return
	}
	c.tree.Walk(e, func(member ecs.Entity) bool {
		if c.isPhysical(member) {
			c.found = append(c.found, member)
		}
		carrier := c.carrier(member)
		if carrier == nil || carrier.walked == c.looks {
			return false
		}
		carrier.walked = c.looks
		return true
	})
}

func (c *changes) carrier(e ecs.Entity) *carrier {
	if i := e.Index(); i < len(c.carriers) && c.carriers[i].entity == e {
		return &c.carriers[i]
	}
	return nil
}

func (c *changes) isPhysical(e ecs.Entity) bool {
	return ecs.Has[Collider](c.world, e) || ecs.Has[Body](c.world, e) || ecs.Has[Terrain](c.world, e)
}

// grownTo returns s, lengthened with zeros if it has no such index.
func grownTo[T any](s []T, index int) []T {
	if index < len(s) {
		return s
	}
	if index >= cap(s) {
		s = slices.Grow(s, index+1) // append alone grows a large slice by a quarter, and so copies it many times over
	}
	return grow.ToLen(s, index+1)
}
