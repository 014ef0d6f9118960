package transform

import (
	"errors"
	"fmt"

	"github.com/facet/facet/ecs"
)

// checkHierarchy returns an error unless a world's links are a forest of living entities, for WriteState and ReadState.
// It leaves poses, matrices and active flags alone, since no value of theirs can harm this package.
// A state that lacks the links gets empty ones from TreeOf, which then replace those of the world that reads it.
func checkHierarchy(world any) error {
	w := world.(*ecs.World)
	l := TreeOf(w).links
	nodes := l.nodes.Items()
	if len(nodes) > 0 && nodes[none] != (node{}) {
		return errors.New("the hierarchy's first node is in use")
	}
	children := 0
	for at := range nodes {
		if err := l.checkNode(w, link(at)); err != nil {
			return fmt.Errorf("the hierarchy's node %d, of %v, %w", at, nodes[at].entity, err)
		}
		if nodes[at].parent != none {
			children++
		}
	}
	if l.countDescendantsOfRoots() != children {
		return errors.New("the hierarchy has a cycle, or a child that its parent does not list")
	}
	return nil
}

// checkNode checks a node and the list of its children.
func (l *links) checkNode(w *ecs.World, at link) error {
	n := l.node(at)
	if n.entity != 0 && linkTo(n.entity) != at {
		return errors.New("is in another entity's place")
	}
	// A node with no links may outlive its entity.
	if *n == (node{entity: n.entity}) {
		return nil
	}
	switch {
	case !w.Alive(n.entity):
		return errors.New("has links, and is not alive")
	case n.parent == none && (n.previous != none || n.next != none):
		return errors.New("has siblings and no parent")
	// Despawning looks for links only in the tables that have these two components.
	case n.parent != none && !ecs.Has[localMatrix](w, n.entity):
		return errors.New("has a parent and no local matrix")
	case n.firstChild != none && !ecs.Has[branch](w, n.entity):
		return errors.New("has children and is not tagged as a branch")
	}
	// The loop ends, because a child that came twice would need two previous siblings.
	previous := none
	for child := n.firstChild; child != none; child = l.node(child).next {
		if uint(child) >= uint(l.nodes.Len()) || l.node(child).parent != at || l.node(child).previous != previous {
			return errors.New("has a broken list of children")
		}
		previous = child
	}
	if n.lastChild != previous {
		return errors.New("has another last child than its list")
	}
	return nil
}

// countDescendantsOfRoots needs lists of children that are sound. No root leads to a cycle.
func (l *links) countDescendantsOfRoots() (count int) {
	for _, n := range l.nodes.Items() {
		if n.parent == none && n.firstChild != none {
			l.walk(n.entity, func(e ecs.Entity) bool {
				if e != n.entity {
					count++
				}
				return true
			})
		}
	}
	return count
}
