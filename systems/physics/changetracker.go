package physics

import (
	"slices"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/values/paged"
	"github.com/facet/facet/internal/values/rows"
)

// changeTracker finds the entities whose collider, body or world pose may have changed since its last scan.
//
// It may report entities that have not changed. So its user compares each entity
// with what it already knows, and no result may depend on which other entities were reported.
type changeTracker struct {
	*source
	physical   []*ecs.Query // Each entity that matters to physics matches exactly one.
	parents    *ecs.Query
	everything []*ecs.Query // They are physical without its Changed terms.
	// changesOf is Changes for a user that scans between systems, and PossibleChanges for one that may scan in the middle of one.
	changesOf func(*ecs.Query) ecs.Changes

	// ancestors holds, by entity index, the entities that have had a collider or a body beneath them.
	ancestors     paged.Slice[ancestor]
	reparented    []ecs.Entity // These, and any others that are put here, are reported by the next scan.
	needsFullScan bool
	scans         uint64

	found []ecs.Entity
}

// ancestor is an entity that moves a collider or a body beneath it when it moves.
type ancestor struct {
	entity       ecs.Entity
	walkedInScan uint64 // the last scan that reported its descendants
}

// init sets the tracker up for the simulation, which also follows bodies, or else for queries.
func (c *changeTracker) init(s *source, forSimulation bool) {
	w := s.world
	c.source = s
	c.needsFullScan = true
	c.changesOf = (*ecs.Query).PossibleChanges
	s.tree.OnReparent(c.noteReparented)

	// A system that takes a whole column seldom writes much of it, and comparing is far cheaper than reading an entity.
	poses := append(s.poseTerms(), ecs.CompareSlices())
	c.parents = w.Query(slices.Concat(poses, []ecs.Term{s.tree.Parents(), ecs.IncludeInactive()})...)

	watched := slices.Concat(poses, s.shapeTerms())
	if forSimulation {
		c.changesOf = (*ecs.Query).Changes
		watched = append(watched, s.bodies.Optional().Changed(), s.joints.Optional().Changed())
		rows.Open(w).KeepInSnapshots(func() rows.Copy { return &savedTracker{tracker: c} })
	}
	follow := func(terms ...ecs.Term) {
		c.physical = append(c.physical, w.Query(slices.Concat(watched, terms)...))
		c.everything = append(c.everything, w.Query(terms...))
	}
	follow(s.colliders)
	follow(s.terrains, ecs.Without[Collider](w))
	if forSimulation {
		follow(s.bodies, ecs.Without[Collider](w), ecs.Without[Terrain](w))
		follow(s.joints, ecs.Without[Body](w), ecs.Without[Collider](w), ecs.Without[Terrain](w))
	}
}

func (c *changeTracker) noteReparented(e ecs.Entity) {
	c.boundReparented()
	if !c.needsFullScan {
		c.reparented = append(c.reparented, e)
	}
}

// boundReparented keeps the list from growing without end if nothing ever scans.
func (c *changeTracker) boundReparented() {
	if len(c.reparented) > c.world.Len() {
		c.needsFullScan = true
	}
}

// find scans, and returns the entities in order. A full scan also reports those that appendKnown appends.
func (c *changeTracker) find(appendKnown func([]ecs.Entity) []ecs.Entity) []ecs.Entity {
	c.scans++
	c.found = c.appendChanges(append(c.found[:0], c.reparented...))
	c.reparented = c.reparented[:0]
	if c.needsFullScan {
		c.needsFullScan = false
		c.found = appendKnown(c.found)
		c.addAll()
	}

	if len(c.found) == 0 {
		return nil
	}

	for _, e := range c.found {
		c.followHierarchy(e)
	}
	slices.Sort(c.found)
	return slices.Compact(c.found)
}

// appendChanges appends what the world has recorded since the last call.
func (c *changeTracker) appendChanges(into []ecs.Entity) []ecs.Entity {
	add := func(query *ecs.Query) {
		changes := c.changesOf(query)
		if len(changes.Removed)+len(changes.Added)+len(changes.Changed) == 0 {
			return
		}
		into = append(into, changes.Removed...)
		into = append(into, changes.Added...)
		into = append(into, changes.Changed...)
	}
	for _, query := range c.physical {
		add(query)
	}
	if c.ancestors.Len() > 0 {
		add(c.parents)
	}
	return into
}

func (c *changeTracker) addAll() {
	for _, query := range c.everything {
		for table := range query.Tables() {
			c.found = append(c.found, table.Entities()...)
		}
	}
}

// accept keeps the next scan from reporting what the step itself has written since the last one.
func (c *changeTracker) accept() {
	for _, query := range c.physical {
		query.Changes()
	}
	if c.ancestors.Len() > 0 {
		c.parents.Changes()
	}
}

// reset gives back the tracker's memory. The next scan is a full one.
func (c *changeTracker) reset() {
	c.found = nil
	c.reparented = nil
	c.ancestors = paged.Slice[ancestor]{}
	c.needsFullScan = true
}

// followHierarchy records the ancestors of an entity that matters to physics.
// If the entity is itself such an ancestor, it reports the colliders and bodies beneath it.
func (c *changeTracker) followHierarchy(e ecs.Entity) {
	parent := c.tree.Parent(e)
	if parent != 0 && (c.ancestor(e) != nil || c.isPhysical(e)) {
		for parent != 0 && c.ancestor(parent) == nil {
			c.ancestors.Resize(max(c.ancestors.Len(), parent.Index()+1))
			*c.ancestors.Edit(parent.Index()) = ancestor{entity: parent}
			parent = c.tree.Parent(parent)
		}
	}
	if c.ancestor(e) == nil {
		return
	}

	c.tree.Walk(e, func(member ecs.Entity) bool {
		if c.isPhysical(member) {
			c.found = append(c.found, member)
		}
		ancestor := c.ancestor(member)
		if ancestor == nil || ancestor.walkedInScan == c.scans {
			return false
		}
		ancestor.walkedInScan = c.scans // It needs no Touch, as any earlier scan is as good as another.
		return true
	})
}

func (c *changeTracker) ancestor(e ecs.Entity) *ancestor {
	if i := e.Index(); i < c.ancestors.Len() && c.ancestors.At(i).entity == e {
		return c.ancestors.At(i)
	}
	return nil
}

func (c *changeTracker) isPhysical(e ecs.Entity) bool {
	return ecs.Has[Collider](c.world, e) || ecs.Has[Body](c.world, e) || ecs.Has[Terrain](c.world, e)
}

// savedTracker is what the simulation had yet to read at a snapshot. A Restore takes the simulation back to then,
// so that is all it needs to hear of. The query index is not taken back, and hears from the world what the Restore has altered.
type savedTracker struct {
	tracker       *changeTracker
	unread        []ecs.Entity
	ancestors     paged.Slice[ancestor]
	needsFullScan bool
}

func (s *savedTracker) Save() {
	c := s.tracker
	if !c.needsFullScan {
		// The world rewinds only the queries that systems ask, and a program may call Step by itself.
		c.reparented = c.appendChanges(c.reparented)
		slices.Sort(c.reparented)
		c.reparented = slices.Compact(c.reparented)
		c.boundReparented()
	}
	s.unread = append(s.unread[:0], c.reparented...)
	s.ancestors.CopyFrom(&c.ancestors)
	s.needsFullScan = c.needsFullScan
}

func (s *savedTracker) Restore() {
	c := s.tracker
	c.reparented = append(c.reparented[:0], s.unread...)
	c.ancestors.CopyFrom(&s.ancestors)
	c.needsFullScan = s.needsFullScan
}
