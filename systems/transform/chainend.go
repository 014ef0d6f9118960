package transform

import "github.com/facet/facet/ecs"

// chainEnd remembers the space of the last deep parent that SetParent was given. Without it,
// growing a long chain link by link would compose the whole chain for each link.
//
// It is taken only straight after a structural change, which voids every pointer into the tables.
// So any later write to an ancestor leaves a change mark on a table of branches, and that drops it.
type chainEnd struct {
	tree     *Tree
	branches *ecs.Query
	poses    *ecs.Watch

	entity ecs.Entity // zero when nothing is remembered
	space  reversibleSpace
}

func (c *chainEnd) init(t *Tree) {
	w := t.world
	c.tree, c.branches = t, w.Query(ecs.With[branch](w), ecs.IncludeInactive())
	c.poses = w.Watch(t.positions, t.rotations, t.scales, ecs.Read[localMatrix](w))
	forget := func() { c.entity = 0 }
	w.Track(ecs.Tracker{Save: func() func() { return forget }})
}

// spaceOf returns the space of an entity that is about to get a child. The bits are the same either way.
func (c *chainEnd) spaceOf(parent ecs.Entity) reversibleSpace {
	t := c.tree
	w := c.tree.world
	if w.Deferring() {
		return t.reversibleSpaceOf(parent)
	}
	if c.entity != 0 && c.entity == t.Parent(parent) && !c.branchesChanged() {
		c.space.enter(t.LocalPose(parent))
	} else {
		c.space = t.reversibleSpaceOf(parent)
	}
	c.entity = 0
	if c.space.depth > pathOnStack && !c.space.flat && !ecs.Has[branch](w, parent) {
		ecs.Set(w, parent, branch{})
		c.branchesChanged() // that was no change to any pose
		c.entity = parent
	}
	return c.space
}

func (c *chainEnd) branchesChanged() (changed bool) {
	for table := range c.branches.Tables() {
		changed = c.poses.Changed(table) || changed
	}
	return changed
}

func (t *Tree) reversibleSpaceOf(e ecs.Entity) reversibleSpace {
	var buffer [pathOnStack]ecs.Entity
	s := reversibleSpace{space: worldSpace(), inverse: identity}
	for _, step := range t.appendPath(buffer[:0], e) {
		s.enter(t.LocalPose(step))
	}
	return s
}
