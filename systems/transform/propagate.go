package transform

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/math/kernel"
	"github.com/facet/facet/internal/values/grow"
)

// propagator carries changed matrices down the hierarchy. It touches the changed entities, their
// descendants and their ancestors once each, in whatever order the tables hold them.
type propagator struct {
	tree        *Tree
	readWorld   ecs.Column[WorldMatrix]
	writeWorld  ecs.Column[WorldMatrix]
	localMatrix ecs.Column[localMatrix]

	changed []link
	// marks holds base plus one of the marks below, by link. Raising base resets them all.
	marks     []uint64
	base      uint64
	ancestors []mgl32.Mat3x4 // the world matrices along the path being walked
	scratch   mgl32.Mat3x4   // stands in for the WorldMatrix of an entity that has none
}

const (
	markUnknown = iota
	markDirty   // its own pose has changed
	markClean   // neither it nor an ancestor has changed
	markUpdated // its world matrix has been set in this run
	markCount
)

func (p *propagator) init(t *Tree) {
	w := t.world
	p.tree = t
	p.readWorld = ecs.Read[WorldMatrix](w)
	p.writeWorld = ecs.Write[WorldMatrix](w)
	p.localMatrix = ecs.Read[localMatrix](w)
}

// addDirty notes entities whose poses have changed, for the next run.
func (p *propagator) addDirty(table ecs.Table, rows ecs.RowSet) {
	links := p.tree.links
	entities := table.Entities()
	p.marks = grow.ToLen(p.marks, links.nodes.Len())
	for row := range rows.All() {
		if e := entities[row]; links.find(e) != nil {
			p.marks[linkTo(e)] = p.base + markDirty
			p.changed = append(p.changed, linkTo(e))
		}
	}
}

// run updates the world matrices of the dirty entities and their descendants. It reports whether there were any.
func (p *propagator) run() bool {
	if len(p.changed) == 0 {
		return false
	}
	for _, at := range p.changed {
		if p.marks[at] == p.base+markDirty {
			p.updateSubtree(p.highestDirty(at))
		}
	}
	p.changed = p.changed[:0]
	p.base += markCount
	return true
}

// highestDirty returns the highest dirty ancestor of a dirty node, or the node itself.
// It marks those above the answer as clean, so that no later climb passes them again.
func (p *propagator) highestDirty(from link) link {
	nodes := p.tree.links.nodes.Items()
	highest := from
	at := nodes[from].parent
	for at != none && p.marks[at] != p.base+markClean {
		if p.marks[at] == p.base+markDirty {
			highest = at
		}
		at = nodes[at].parent
	}
	for above := nodes[highest].parent; above != at; above = nodes[above].parent {
		p.marks[above] = p.base + markClean
	}
	return highest
}

// updateSubtree sets the world matrices of top and everything below it, depth first.
func (p *propagator) updateSubtree(top link) {
	nodes := p.tree.links.nodes.Items()
	multiply := kernel.Multiplier(p.tree.vector)
	at := top
	above := nodes[top].parent
	if above == none {
		// A root's own matrix is done already, so the walk starts with its children.
		p.marks[top] = p.base + markUpdated
		above = top
		at = nodes[top].firstChild
	}

	path := append(p.ancestors[:0], p.worldMatrixOf(nodes[above].entity))
	for at != none {
		n := &nodes[at]
		p.marks[at] = p.base + markUpdated
		matrix := (*mgl32.Mat3x4)(p.writeWorld.Of(n.entity))
		if matrix == nil {
			matrix = &p.scratch
		}
		if local := p.localMatrix.Of(n.entity); local != nil {
			multiply(matrix, &path[len(path)-1], (*mgl32.Mat3x4)(local))
		}

		// Go down to the first child, or else up to the nearest node that has a next sibling.
		if n.firstChild != none {
			path = append(path, *matrix)
			at = n.firstChild
			continue
		}
		for at != top && nodes[at].next == none {
			path = path[:len(path)-1]
			at = nodes[at].parent
		}
		if at == top {
			break
		}
		at = nodes[at].next
	}
	p.ancestors = path
}

// worldMatrixOf returns an entity's WorldMatrix component, or works the matrix out if it has none.
func (p *propagator) worldMatrixOf(e ecs.Entity) mgl32.Mat3x4 {
	if matrix := p.readWorld.Of(e); matrix != nil {
		return mgl32.Mat3x4(*matrix)
	}
	return mgl32.Mat3x4(p.tree.WorldMatrix(e))
}
