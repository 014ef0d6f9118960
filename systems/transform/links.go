package transform

import (
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/values/grow"
)

// links is the shape of the hierarchy. It is a resource, not a component or an arche relation:
// a relation costs a table for each parent, and a walk through components costs a lookup for each step.
type links struct {
	nodes []node
}

// CopyFrom lets a snapshot reuse its memory.
func (l *links) CopyFrom(from *links) { l.nodes = append(l.nodes[:0], from.nodes...) }

// link is an entity's Index plus one.
type link uint32

const none link = 0

func linkTo(e ecs.Entity) link { return link(e.Index() + 1) }

// node is an entity's place in the hierarchy. A parent's children form a doubly linked list.
type node struct {
	entity                ecs.Entity // zero unless the entity has joined the hierarchy
	parent                link
	firstChild, lastChild link
	previous, next        link // its siblings
}

// find returns e's node, or nil if it has never had a parent or a child.
func (l *links) find(e ecs.Entity) *node {
	if at := linkTo(e); e != 0 && uint(at) < uint(len(l.nodes)) && l.nodes[at].entity == e {
		return &l.nodes[at]
	}
	return nil
}

// join gives e a node if it has none, and returns the link to it.
func (l *links) join(e ecs.Entity) link {
	at := linkTo(e)
	l.nodes = grow.ToLen(l.nodes, int(at)+1)
	l.nodes[at].entity = e
	return at
}

// attach makes a root the last child of parent.
func (l *links) attach(child, parent ecs.Entity) {
	c := l.join(child)
	p := l.join(parent)
	last := l.nodes[p].lastChild
	l.nodes[c].parent = p
	l.nodes[c].previous = last
	if last == none {
		l.nodes[p].firstChild = c
	} else {
		l.nodes[last].next = c
	}
	l.nodes[p].lastChild = c
}

// detach makes n a root.
func (l *links) detach(n *node) {
	if n == nil || n.parent == none {
		return
	}
	parent := &l.nodes[n.parent]
	if n.previous == none {
		parent.firstChild = n.next
	} else {
		l.nodes[n.previous].next = n.next
	}
	if n.next == none {
		parent.lastChild = n.previous
	} else {
		l.nodes[n.next].previous = n.previous
	}
	n.parent = none
	n.previous = none
	n.next = none
}

// remove forgets e. Any children that it still has are being despawned too.
func (l *links) remove(e ecs.Entity) {
	n := l.find(e)
	if n == nil {
		return
	}
	l.detach(n)
	for n.firstChild != none {
		l.detach(&l.nodes[n.firstChild])
	}
	*n = node{}
}

func (l *links) appendChildren(e ecs.Entity, into []ecs.Entity) []ecs.Entity {
	if n := l.find(e); n != nil {
		for child := n.firstChild; child != none; child = l.nodes[child].next {
			into = append(into, l.nodes[child].entity)
		}
	}
	return into
}

// contains reports whether e is root or one of its descendants.
func (l *links) contains(root, e ecs.Entity) bool {
	// A leaf is settled at once, so growing a chain at its deep end is not quadratic.
	if n := l.find(root); n == nil || n.firstChild == none || l.find(e) == nil {
		return root == e
	}
	at := linkTo(e)
	for at != none && at != linkTo(root) {
		at = l.nodes[at].parent
	}
	return at != none
}

// walk visits root and its descendants depth first, without recursion. It skips the children of
// an entity for which visit returns false. Visit must not change the links.
func (l *links) walk(root ecs.Entity, visit func(ecs.Entity) bool) {
	if l.find(root) == nil {
		visit(root)
		return
	}
	top := linkTo(root)
	at := top
	for {
		n := &l.nodes[at]
		descend := visit(n.entity)
		if descend && n.firstChild != none {
			at = n.firstChild
			continue
		}
		for at != top && l.nodes[at].next == none {
			at = l.nodes[at].parent
		}
		if at == top {
			return
		}
		at = l.nodes[at].next
	}
}
