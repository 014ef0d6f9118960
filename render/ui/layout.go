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
	order  int
	rank   uint64
	alpha  float32 // of its ancestors
}

// placement is where an entity's widget is, in points. An entity without one passes on its parent's.
type placement struct {
	entity, button ecs.Entity
	widget         *Widget
	corner, size   mgl32.Vec2
	alpha          float32
}

func (p *placement) stopsPointer() bool {
	return !p.widget.IgnoresPointer && (p.widget.Kind == Panel || p.widget.Kind == Image || p.button == p.entity)
}

// begin returns the whole screen.
func (s *Screen) begin(pixels mgl32.Vec2) placement {
	s.pixels = pixels
	s.path = s.path[:0]
	s.camera.sought = false
	return placement{size: inPoints(pixels)}
}

// layOut visits the widgets that show, from the back to the front. For the pointer it leaves out what cannot matter to it.
func (s *Screen) layOut(pixels mgl32.Vec2, forPointer bool, visit func(*placement)) {
	whole := s.begin(pixels)
	s.findRoots(forPointer)
	for _, r := range s.roots {
		whole.entity, whole.alpha = s.tree.Parent(r.entity), r.alpha
		s.path = append(s.path[:0], whole)
		s.tree.Walk(r.entity, func(e ecs.Entity) bool {
			for parent := s.tree.Parent(e); s.path[len(s.path)-1].entity != parent; {
				s.path = s.path[:len(s.path)-1]
			}
			if s.inactive.Of(e) != nil {
				return false
			}
			s.path = append(s.path, s.path[len(s.path)-1])
			p := &s.path[len(s.path)-1]
			p.entity, p.widget, p.alpha = e, s.widgets.Of(e), p.alpha*s.alphaOf(e)
			if p.widget == nil || !(p.alpha > 0) {
				return p.alpha > 0
			}
			if s.buttons.Of(e) != nil {
				p.button = e
			}
			if forPointer && (p.widget.Follows || !p.stopsPointer() && !s.hasChildren(e)) || !s.place(p) {
				return false
			}
			visit(p)
			return true
		})
	}
}

func (s *Screen) hasChildren(e ecs.Entity) (has bool) {
	s.tree.Walk(e, func(member ecs.Entity) bool {
		has = member != e
		return !has
	})
	return has
}

func (s *Screen) findRoots(forPointer bool) {
	s.roots = s.roots[:0]
	ranks := ecs.Resource[widgetorder.Order](s.world)
	for table := range s.active.Tables() {
		widgets := s.widgets.In(table)
		for i, e := range table.Entities() {
			if forPointer && widgets[i].Follows {
				continue
			}
			r := root{e, widgets[i].Order, ranks.Of(e.Index()), 1}
			above := s.tree.Parent(e)
			for ; above != 0 && s.widgets.Of(above) == nil; above = s.tree.Parent(above) {
				r.alpha *= s.alphaOf(above)
			}
			if !widgets[i].Follows {
				r.rank |= 1 << 63
			}
			if above == 0 {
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
	point := p.corner.Add(w.Anchor.in(p.size))
	size := w.Size
	if w.Follows {
		var shown bool
		point, shown = s.over(w.Target, w.WorldOffset)
		if !shown {
			return false
		}
	}
	if w.FillScreen {
		p.corner, p.size = mgl32.Vec2{}, inPoints(s.pixels)
		return true
	}
	if w.Kind == Text && (size[0] == 0 || size[1] == 0) {
		own := s.typeface.measure(w.Text, w.TextSize)
		size = mgl32.Vec2{cmp.Or(size[0], own[0]), cmp.Or(size[1], own[1])}
	}
	p.corner = point.Add(w.Offset).Sub(w.Anchor.in(size))
	p.size = size
	return true
}
