package transform

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/math/kernel"
	"github.com/facet/facet/internal/values/grow"
)

// descent carries changed matrices down the hierarchy. It touches the changed entities, their
// descendants and their ancestors once each, in whatever order the tables hold them.
type descent struct {
	tree        *Tree
	readWorld   ecs.Column[WorldMatrix]
	writeWorld  ecs.Column[WorldMatrix]
	localMatrix ecs.Column[localMatrix]

	changed []link
	// marks holds base plus one of the states below, by link. Raising base resets them all.
	marks     []uint64
	base      uint64
	ancestors []mgl32.Mat3x4 // the world matrices along the path being walked
	spare     mgl32.Mat3x4   // for an entity that has none
}

const (
	unknown = iota
	stale   // its own pose changed
	sound   // neither it nor an ancestor changed
	redone
	states
)

func (d *descent) init(t *Tree) {
	w := t.world
	d.tree, d.readWorld, d.writeWorld, d.localMatrix = t, ecs.Read[WorldMatrix](w), ecs.Write[WorldMatrix](w), ecs.Read[localMatrix](w)
}

func (d *descent) add(entities []ecs.Entity) {
	links := d.tree.links
	d.marks = grow.ToLen(d.marks, len(links.nodes))
	for _, e := range entities {
		if links.find(e) != nil {
			d.marks[linkTo(e)] = d.base + stale
			d.changed = append(d.changed, linkTo(e))
		}
	}
}

func (d *descent) run() {
	for _, at := range d.changed {
		if d.marks[at] == d.base+stale {
			d.redo(d.highestStale(at))
		}
	}
	d.changed = d.changed[:0]
	d.base += states
}

// highestStale climbs from a stale node, and marks what is above the answer so that no later climb repeats it.
func (d *descent) highestStale(from link) link {
	nodes := d.tree.links.nodes
	highest := from
	at := nodes[from].parent
	for ; at != none && d.marks[at] != d.base+sound; at = nodes[at].parent {
		if d.marks[at] == d.base+stale {
			highest = at
		}
	}
	for above := nodes[highest].parent; above != at; above = nodes[above].parent {
		d.marks[above] = d.base + sound
	}
	return highest
}

// redo sets the world matrices of top and everything below it, depth first.
func (d *descent) redo(top link) {
	nodes := d.tree.links.nodes
	at := top
	multiply := kernel.Multiplier(d.tree.vector)
	above := nodes[top].parent
	if above == none {
		// A root's own matrix is done already.
		d.marks[top] = d.base + redone
		above = top
		at = nodes[top].firstChild
	}
	path := append(d.ancestors[:0], d.current(nodes[above].entity))
	for at != none {
		n := &nodes[at]
		d.marks[at] = d.base + redone
		matrix := (*mgl32.Mat3x4)(d.writeWorld.Of(n.entity))
		if matrix == nil {
			matrix = &d.spare
		}
		if local := d.localMatrix.Of(n.entity); local != nil {
			multiply(matrix, &path[len(path)-1], (*mgl32.Mat3x4)(local))
		}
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
	d.ancestors = path
}

func (d *descent) current(e ecs.Entity) mgl32.Mat3x4 {
	if matrix := d.readWorld.Of(e); matrix != nil {
		return mgl32.Mat3x4(*matrix)
	}
	return mgl32.Mat3x4(d.tree.WorldMatrix(e))
}
