package transform

import (
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/values/rows"
)

// parentCache remembers the space of the last deep parent that SetParent was given. Without it,
// growing a long chain link by link would compose the whole chain for each link.
//
// The space is stored only straight after a structural change, which voids every pointer into the tables.
// So any later write to an ancestor has to mark a table of parents as changed, and such a mark invalidates the cache.
type parentCache struct {
	tree     *Tree
	branches *ecs.Query
	poses    *ecs.Watch

	entity ecs.Entity // zero when nothing is remembered
	space  reversibleSpace
}

func (c *parentCache) init(t *Tree) {
	w := t.world
	c.tree = t
	c.branches = w.Query(ecs.With[branch](w), ecs.IncludeInactive())
	c.poses = w.Watch(t.positions, t.rotations, t.scales, ecs.Read[localMatrix](w))

	// Restoring a snapshot invalidates the cache too.
	rows.Open(w).OnRestore(func() { c.entity = 0 })
}

// spaceOf returns the space of an entity that is about to get a child. The bits are the same with the cache and without it.
func (c *parentCache) spaceOf(parent ecs.Entity) reversibleSpace {
	t := c.tree
	w := t.world
	if w.Deferring() {
		return t.reversibleSpaceOf(parent)
	}

	extendsChain := c.entity != 0 && c.entity == t.Parent(parent)
	if extendsChain && !c.takeChanges() {
		c.space.enter(t.LocalPose(parent))
	} else {
		c.space = t.reversibleSpaceOf(parent)
	}

	c.entity = 0
	if c.space.depth > pathOnStack && !c.space.singular && !ecs.Has[branch](w, parent) {
		ecs.Set(w, parent, branch{})
		c.takeChanges() // Adding the tag has marked a table, but has changed no pose.
		c.entity = parent
	}
	return c.space
}

// takeChanges reports whether any parent's pose may have changed since the last call.
func (c *parentCache) takeChanges() (changed bool) {
	for table := range c.branches.Tables() {
		if c.poses.Changed(table) { // Each table is asked, since asking resets it.
			changed = true
		}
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
