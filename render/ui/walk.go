package ui

import "github.com/facet/facet/ecs"

// visitor is what a walk does with the widgets that show, from the back to the front.
// Of a container it meets only the cells that are in view, which is why a long list costs no more than a short one.
type visitor struct {
	// enter is called before a widget's children, and leave after them.
	enter, leave func(placement)
	// forInput leaves out the widgets that can matter to neither the pointer nor the focus.
	forInput bool
	// widen, if set, may add to what counts as in view of a scroll view.
	widen func(view ecs.Entity, clip bounds) bounds
}

func (s *Screen) walk(v *visitor) {
	s.sortRoots()
	for _, r := range s.roots {
		screen := s.whole()
		screen.alpha = s.alphaBetween(r.entity, 0)
		s.walkEntity(r.entity, screen, v)
	}
}

// walkEntity visits an entity that has no cell, and its descendants. Without a widget it passes on its parent's placement.
func (s *Screen) walkEntity(e ecs.Entity, p placement, v *visitor) {
	if s.inactive.Of(e) != nil {
		return
	}
	if s.widgets.Of(e) != nil {
		s.walkWidget(e, nil, p, v)
		return
	}
	p.alpha *= s.alphaOf(e)
	if p.alpha > 0 {
		s.walkChildren(e, p, v)
	}
}

func (s *Screen) walkChildren(e ecs.Entity, p placement, v *visitor) {
	first := len(s.children)
	s.children = s.tree.AppendChildren(s.children, e)
	for i, end := first, len(s.children); i < end; i++ {
		s.walkEntity(s.children[i], p, v)
	}
	s.children = s.children[:first]
}

func (s *Screen) walkWidget(e ecs.Entity, cell *node, p placement, v *visitor) {
	if !(p.alpha*s.alphaOf(e) > 0) || v.forInput && s.isInert(e) {
		return
	}
	if s.place(&p, e, cell) {
		s.visit(p, v)
	}
}

// visit goes through a widget that has been placed, and its descendants.
func (s *Screen) visit(p placement, v *visitor) {
	v.enter(p)
	inside := s.inside(p)
	if v.widen != nil && inside.view == p.entity {
		inside.clip = v.widen(p.entity, inside.clip)
	}
	if p.node != nil && p.node.isContainer() {
		s.walkCells(inside, v)
	} else {
		s.walkChildren(p.entity, inside, v)
	}
	v.leave(p)
}

func (s *Screen) walkCells(inside placement, v *visitor) {
	n := inside.node
	from := inside.clip.least.Sub(inside.corner)
	to := inside.clip.most.Sub(inside.corner)
	firstColumn, endColumn := n.tracks[across].between(from[across], to[across])
	firstRow, endRow := n.tracks[down].between(from[down], to[down])
	count := n.columnCount()
	for row := firstRow; row < endRow; row++ {
		for index := row*count + firstColumn; index < min(row*count+endColumn, len(n.cells)); index++ {
			s.walkListed(n.cells[index].entity, n.cells[index], inside, v)
		}
	}
	for _, e := range n.floating {
		s.walkListed(e, nil, inside, v)
	}
}

// walkListed visits a child that a container has listed, which may lie beneath entities that have no widget.
func (s *Screen) walkListed(e ecs.Entity, cell *node, p placement, v *visitor) {
	p.alpha *= s.alphaBetween(e, p.entity)
	s.walkWidget(e, cell, p, v)
}

// isInert reports whether a widget and its descendants take no input, which spares measuring a plain text.
func (s *Screen) isInert(e ecs.Entity) bool {
	w := s.widgets.Of(e)
	if w.Follows {
		return true
	}
	kind, _ := s.controlOf(e)
	return kind == noControl && !s.blocksPointer(e) && !s.noticesPointer(e) && !s.hasChildren(e)
}

func (s *Screen) hasChildren(e ecs.Entity) bool {
	// Walk would go on through all siblings of the first child, so a container is taken to have some.
	if s.layouts.Of(e) != nil || s.scrollViews.Of(e) != nil {
		return true
	}
	has := false
	s.tree.Walk(e, func(member ecs.Entity) bool {
		has = member != e
		return !has
	})
	return has
}
