package transform

import (
	"reflect"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/values/paged"
	"github.com/facet/facet/internal/values/plan"
)

// links is the shape of the hierarchy. It is a resource, not a component or an arche relation:
// a relation costs a table for each parent, and a walk through components costs a lookup for each step.
type links struct {
	nodes      paged.Slice[node]
	reparented reparented
}

// reparented is the entities to which the last CopyFrom has given another parent.
type reparented []ecs.Entity

func init() { plan.LeaveOut(reflect.TypeFor[reparented]()) }

// CopyFrom lets a snapshot reuse its memory.
func (l *links) CopyFrom(from *links) {
	l.reparented = l.reparented[:0]
	l.nodes.Compare(&from.nodes, func(first, end int) {
		for at := first; at < end; at++ {
			next := from.nodes.At(at)
			if n := l.find(next.entity); n != nil && l.parentOf(n) != from.parentOf(next) {
				l.reparented = append(l.reparented, n.entity)
			}
		}
	})
	l.nodes.CopyFrom(&from.nodes)
}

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

// node returns a node for reading, and edit one for writing.
func (l *links) node(at link) *node { return l.nodes.At(int(at)) }
func (l *links) edit(at link) *node { return l.nodes.Edit(int(at)) }

// parentOf returns zero for a root, as the node at none has no entity.
func (l *links) parentOf(n *node) ecs.Entity { return l.node(n.parent).entity }

// find returns e's node for reading, or nil if it has never had a parent or a child.
func (l *links) find(e ecs.Entity) *node {
	if at := linkTo(e); e != 0 && uint(at) < uint(l.nodes.Len()) && l.node(at).entity == e {
		return l.node(at)
	}
	return nil
}

// join gives e a node if it has none, and returns the link to it.
func (l *links) join(e ecs.Entity) link {
	at := linkTo(e)
	l.nodes.Resize(max(l.nodes.Len(), int(at)+1))
	l.edit(at).entity = e
	return at
}

// attach makes a root the last child of parent.
func (l *links) attach(child, parent ecs.Entity) {
	c := l.join(child)
	p := l.join(parent)
	last := l.node(p).lastChild
	l.edit(c).parent = p
	l.edit(c).previous = last
	if last == none {
		l.edit(p).firstChild = c
	} else {
		l.edit(last).next = c
	}
	l.edit(p).lastChild = c
}

// detach makes n a root.
func (l *links) detach(n *node) {
	if n == nil || n.parent == none {
		return
	}
	l.nodes.Touch(int(linkTo(n.entity)))
	parent := l.edit(n.parent)
	if n.previous == none {
		parent.firstChild = n.next
	} else {
		l.edit(n.previous).next = n.next
	}
	if n.next == none {
		parent.lastChild = n.previous
	} else {
		l.edit(n.next).previous = n.previous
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
		l.detach(l.node(n.firstChild))
	}
	*l.edit(linkTo(e)) = node{}
}

func (l *links) appendChildren(e ecs.Entity, into []ecs.Entity) []ecs.Entity {
	if n := l.find(e); n != nil {
		for child := n.firstChild; child != none; child = l.node(child).next {
			into = append(into, l.node(child).entity)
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
		at = l.node(at).parent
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
		n := l.node(at)
		descend := visit(n.entity)
		if descend && n.firstChild != none {
			at = n.firstChild
			continue
		}
		for at != top && l.node(at).next == none {
			at = l.node(at).parent
		}
		if at == top {
			return
		}
		at = l.node(at).next
	}
}
