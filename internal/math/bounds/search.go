package bounds

import (
	"math"

	"github.com/facet/facet/internal/math/geom"
)

// usualDepth is the depth up to which a search allocates nothing.
const usualDepth = 64

// Overlapping visits the item of each box that overlaps the given one.
func (t *Tree) Overlapping(box *Box, visit func(item int32)) {
	if t.root == 0 {
		return
	}
	var buffer [usualDepth]Leaf
	stack := append(buffer[:0], t.root)
	for len(stack) > 0 {
		n := &t.nodes[stack[len(stack)-1]]
		stack = stack[:len(stack)-1]
		switch {
		case !n.box.Overlaps(box):
		case n.isLeaf():
			visit(n.item)
		default:
			stack = append(stack, n.children[0], n.children[1])
		}
	}
}

// Sweep visits the item of each box that a moving one reaches by the time limit, the nearer ones first for the most part.
// Visit returns the limit from then on.
func (t *Tree) Sweep(origin, extent, velocity geom.Vec, limit float64, visit func(item int32) float64) {
	if t.root == 0 {
		return
	}
	type candidate struct {
		node Leaf
		time float64
	}
	s := newSweep(origin, extent, velocity)
	var buffer [usualDepth]candidate
	stack := append(buffer[:0], candidate{t.root, s.entryTime(t.Box(t.root))})
	for len(stack) > 0 {
		next := stack[len(stack)-1]
		n := &t.nodes[next.node]
		stack = stack[:len(stack)-1]
		switch {
		case next.time > limit || next.time > math.MaxFloat64:
		case n.isLeaf():
			limit = visit(n.item)
		default:
			near := candidate{n.children[0], s.entryTime(t.Box(n.children[0]))}
			far := candidate{n.children[1], s.entryTime(t.Box(n.children[1]))}
			if far.time < near.time {
				near, far = far, near
			}
			stack = append(stack, far, near)
		}
	}
}
