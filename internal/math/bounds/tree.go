package bounds

import "github.com/facet/facet/internal/values/grow"

// Leaf names a box in a Tree. The zero Leaf is none.
type Leaf int32

// Tree is a dynamic AABB tree, as in Box2D. It holds boxes, each with a number of the caller's,
// and stays balanced as they come, move and go. The zero value is empty.
type Tree struct {
	nodes      []node // the first is not used
	root, free Leaf
}

type node struct {
	box      Box
	children [2]Leaf // zero for a leaf
	parent   Leaf    // or the next free node
	item     int32   // for a branch, the number of leaves below it
}

func (n *node) isLeaf() bool { return n.children[0] == 0 }

func (n *node) leaves() int32 {
	if n.isLeaf() {
		return 1
	}
	return n.item
}

// Box returns a leaf's box, for reading.
func (t *Tree) Box(leaf Leaf) *Box { return &t.nodes[leaf].box }

// Insert adds a box.
func (t *Tree) Insert(box Box, item int32) Leaf {
	leaf := t.newNode()
	t.nodes[leaf] = node{box: box, item: item}
	t.link(leaf)
	return leaf
}

// Remove takes a box out.
func (t *Tree) Remove(leaf Leaf) {
	t.unlink(leaf)
	t.freeNode(leaf)
}

// Move gives a leaf another box.
func (t *Tree) Move(leaf Leaf, box Box) {
	t.unlink(leaf)
	t.nodes[leaf].box = box
	t.link(leaf)
}

func (t *Tree) newNode() Leaf {
	if t.free == 0 {
		t.nodes = grow.ToLen(t.nodes, max(len(t.nodes)+1, 2))
		return Leaf(len(t.nodes) - 1)
	}
	at := t.free
	t.free = t.nodes[at].parent
	return at
}

func (t *Tree) freeNode(at Leaf) {
	t.nodes[at] = node{parent: t.free}
	t.free = at
}

func (t *Tree) link(leaf Leaf) {
	if t.root == 0 {
		t.root = leaf
		t.nodes[leaf].parent = 0
		return
	}
	sibling := t.bestSibling(&t.nodes[leaf].box)
	branch := t.newNode()
	t.replace(sibling, branch)
	t.nodes[branch].children = [2]Leaf{sibling, leaf}
	t.nodes[sibling].parent = branch
	t.nodes[leaf].parent = branch
	for at := branch; at != 0; at = t.nodes[at].parent {
		t.refit(at)
		t.rotate(at)
	}
}

func (t *Tree) unlink(leaf Leaf) {
	branch := t.nodes[leaf].parent
	if branch == 0 {
		t.root = 0
		return
	}
	// One of the two children is the leaf, which cancels out and leaves the other.
	sibling := t.nodes[branch].children[0] ^ t.nodes[branch].children[1] ^ leaf
	t.replace(branch, sibling)
	t.freeNode(branch)
	for at := t.nodes[sibling].parent; at != 0; at = t.nodes[at].parent {
		t.refit(at)
	}
}

// replace puts one node in another's place under its parent.
func (t *Tree) replace(old, with Leaf) {
	parent := t.nodes[old].parent
	t.nodes[with].parent = parent
	switch {
	case parent == 0:
		t.root = with
	case t.nodes[parent].children[0] == old:
		t.nodes[parent].children[0] = with
	default:
		t.nodes[parent].children[1] = with
	}
}

// refit works out a branch's box and number of leaves from its children.
func (t *Tree) refit(branch Leaf) {
	n := &t.nodes[branch]
	a, b := &t.nodes[n.children[0]], &t.nodes[n.children[1]]
	n.box = union(&a.box, &b.box)
	n.item = a.leaves() + b.leaves()
}

// bestSibling picks the node beside which a new box adds the least area to the tree (the surface area heuristic).
// It descends into the child that the box would enlarge the least. A tie goes deeper, and to the smaller
// child, so that equal boxes do not form a chain.
func (t *Tree) bestSibling(box *Box) Leaf {
	at := t.root
	own := box.area()
	joined := unionArea(&t.nodes[at].box, box)
	best := at
	bestCost := joined
	inheritedCost := 0.0
	for n := &t.nodes[at]; !n.isLeaf(); n = &t.nodes[at] {
		inheritedCost += joined - n.box.area()
		if inheritedCost+own > bestCost {
			break
		}

		a, b := &t.nodes[n.children[0]], &t.nodes[n.children[1]]
		joinedA := unionArea(&a.box, box)
		joinedB := unionArea(&b.box, box)
		growthA := joinedA - a.box.area()
		growthB := joinedB - b.box.area()
		at = n.children[0]
		joined = joinedA
		smallerB := joinedB < joinedA || joinedB == joinedA && b.leaves() < a.leaves()
		if growthB < growthA || growthB == growthA && smallerB {
			at = n.children[1]
			joined = joinedB
		}
		if inheritedCost+joined <= bestCost {
			best = at
			bestCost = inheritedCost + joined
		}
	}
	return best
}

// rotate swaps one of a branch's children with a child of its other child, if that saves area.
func (t *Tree) rotate(branch Leaf) {
	var sinks, rises, changed Leaf
	saving := 0.0
	children := t.nodes[branch].children
	for side, child := range children {
		n := &t.nodes[child]
		if n.isLeaf() {
			continue
		}
		uncle := children[1-side]
		for i := range 2 {
			saved := n.box.area() - unionArea(&t.nodes[uncle].box, &t.nodes[n.children[1-i]].box)
			if saved > saving {
				saving = saved
				sinks = uncle
				rises = n.children[i]
				changed = child
			}
		}
	}
	if changed != 0 {
		t.replace(rises, sinks)
		t.nodes[branch].children = [2]Leaf{changed, rises}
		t.nodes[rises].parent = branch
		t.refit(changed)
	}
}
