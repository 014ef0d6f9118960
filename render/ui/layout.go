package ui

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/values/widgetorder"
)

// root is a widget with none above it in the hierarchy.
type root struct {
	entity ecs.Entity
	order  int     // the widget's Order
	rank   uint64  // settles ties: newer widgets have higher ranks
	alpha  float32 // the product of its ancestors'
}

// overFollowers is set in the rank of a root that follows nothing, which puts it over all that do.
const overFollowers = 1 << 63

// placement is where an entity's widget is, in points. An entity without one passes on its parent's.
type placement struct {
	entity       ecs.Entity
	button       ecs.Entity // the entity itself or its nearest ancestor, if one is a button
	widget       *Widget
	corner, size mgl32.Vec2
	alpha        float32
}

func (p *placement) blocksPointer() bool {
	return !p.widget.IgnoresPointer && (p.widget.Kind == Panel || p.widget.Kind == Image || p.button == p.entity)
}

// beginLayout starts a layout for a screen of a size, and returns the placement of the whole screen.
func (s *Screen) beginLayout(pixels mgl32.Vec2) placement {
	s.pixels = pixels
	s.stack = s.stack[:0]
	s.mainCamera.upToDate = false
	return placement{size: inPoints(pixels)}
}

// layOut visits the widgets that show, from the back to the front. For a hit test it leaves out those that cannot matter to one.
func (s *Screen) layOut(pixels mgl32.Vec2, forHitTest bool, visit func(*placement)) {
	screen := s.beginLayout(pixels)
	s.findRoots(forHitTest)
	for _, r := range s.roots {
		// The screen stands in for the root's parent.
		screen.entity = s.tree.Parent(r.entity)
		screen.alpha = r.alpha
		s.stack = append(s.stack[:0], screen)
		s.tree.Walk(r.entity, func(e ecs.Entity) bool { return s.layOutEntity(e, forHitTest, visit) })
	}
}

// layOutEntity places and visits one entity of a depth-first walk. It reports whether to go on to its children.
func (s *Screen) layOutEntity(e ecs.Entity, forHitTest bool, visit func(*placement)) bool {
	parent := s.tree.Parent(e)
	for s.stack[len(s.stack)-1].entity != parent {
		s.stack = s.stack[:len(s.stack)-1]
	}
	if s.inactive.Of(e) != nil {
		return false
	}

	// The entity starts from a copy of its parent's placement.
	s.stack = append(s.stack, s.stack[len(s.stack)-1])
	p := &s.stack[len(s.stack)-1]
	p.entity = e
	p.widget = s.widgets.Of(e)
	p.alpha *= s.alphaOf(e)
	if !(p.alpha > 0) {
		return false
	}
	if p.widget == nil {
		return true
	}
	if s.buttons.Of(e) != nil {
		p.button = e
	}

	if forHitTest {
		if p.widget.Follows {
			return false
		}
		if !p.blocksPointer() && !s.hasChildren(e) {
			return false
		}
	}
	if !s.place(p) {
		return false
	}
	visit(p)
	return true
}

func (s *Screen) hasChildren(e ecs.Entity) (has bool) {
	s.tree.Walk(e, func(member ecs.Entity) bool {
		has = member != e
		return !has
	})
	return has
}

// findRoots lists the root widgets from the back to the front.
func (s *Screen) findRoots(forHitTest bool) {
	s.roots = s.roots[:0]
	ranks := ecs.Resource[widgetorder.Order](s.world)
	for table := range s.active.Tables() {
		widgets := s.widgets.In(table)
		for i, e := range table.Entities() {
			widget := &widgets[i]
			if forHitTest && widget.Follows {
				continue
			}

			r := root{entity: e, order: widget.Order, rank: ranks.Of(e.Index()), alpha: 1}
			if !widget.Follows {
				r.rank |= overFollowers
			}
			ancestor := s.tree.Parent(e)
			for ancestor != 0 && s.widgets.Of(ancestor) == nil {
				r.alpha *= s.alphaOf(ancestor)
				ancestor = s.tree.Parent(ancestor)
			}
			if ancestor == 0 {
				s.roots = append(s.roots, r)
			}
		}
	}
	slices.SortFunc(s.roots, func(a, b root) int {
		return cmp.Or(cmp.Compare(a.order, b.order), cmp.Compare(a.rank, b.rank), cmp.Compare(a.entity, b.entity))
	})
}

func (s *Screen) alphaOf(e ecs.Entity) float32 {
	if alpha := s.alphas.Of(e); alpha != nil {
		return float32(*alpha)
	}
	return 1
}

// place turns the parent's rectangle into the widget's own. It reports false for a follower that is hidden.
func (s *Screen) place(p *placement) bool {
	w := p.widget
	anchor := p.corner.Add(w.Anchor.pointIn(p.size))
	if w.Follows {
		var shown bool
		anchor, shown = s.project(w.Target, w.WorldOffset)
		if !shown {
			return false
		}
	}
	if w.FillScreen {
		p.corner = mgl32.Vec2{}
		p.size = inPoints(s.pixels)
		return true
	}

	size := w.Size
	if w.Kind == Text && (size[0] == 0 || size[1] == 0) {
		measured := s.measureText(p.entity, w, size[0])
		size = mgl32.Vec2{cmp.Or(size[0], measured[0]), cmp.Or(size[1], measured[1])}
	}
	p.corner = anchor.Add(w.Offset).Sub(w.Anchor.pointIn(size))
	p.size = size
	return true
}
