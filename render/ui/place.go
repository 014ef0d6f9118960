package ui

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
)

// placement is where a widget is, and what it takes over from its ancestors.
type placement struct {
	rect
	clip    bounds
	entity  ecs.Entity
	control ecs.Entity // the entity itself or its nearest ancestor, if one is a control
	view    ecs.Entity // the nearest ancestor that is a scroll view
	widget  *Widget
	theme   *Theme
	node    *node // nil for a widget that needs none
	alpha   float32
}

// begin catches up with the world, for a screen of a size in pixels.
func (s *Screen) begin(pixels mgl32.Vec2) {
	s.pixels = pixels
	s.mainCamera.upToDate = false
	s.catchUp()
}

// whole returns what a root widget is placed in.
func (s *Screen) whole() placement {
	screen := rect{size: inPoints(s.pixels, s.Height())}
	return placement{rect: screen, clip: screen.bounds(), theme: &defaultTheme, alpha: 1}
}

func (s *Screen) alphaOf(e ecs.Entity) float32 {
	if alpha := s.alphas.Of(e); alpha != nil {
		return float32(*alpha)
	}
	return 1
}

// alphaBetween multiplies the opacities of the entities that lie between a widget and the one above it, which is none for a root.
func (s *Screen) alphaBetween(e, above ecs.Entity) float32 {
	alpha := float32(1)
	for e = s.tree.Parent(e); e != above && e != 0; e = s.tree.Parent(e) {
		alpha *= s.alphaOf(e)
	}
	return alpha
}

// place turns what a parent offers its children into the placement of one. The cell is its node if it has a cell there.
// It reports false for a follower that is hidden.
func (s *Screen) place(p *placement, e ecs.Entity, cell *node) bool {
	s.work++
	w := s.widgets.Of(e)
	kind, _ := s.controlOf(e)
	area := p.rect
	size := w.Size
	switch {
	case cell != nil:
		area = p.node.cellRect(cell.index, p.corner)
		size[across] = p.node.lengthIn(cell, across, area.size[across])
		size[down] = p.node.lengthIn(cell, down, area.size[down])
		p.node = cell
	case s.fitsContents(e, kind):
		p.node = s.prepare(s.nodeOf(e), p.theme.lettering())
		size = s.freeSize(p.node, area.size)
	default:
		p.node = nil
		if w.Kind == Text && (size[0] == 0 || size[1] == 0) {
			measured := s.measureText(e, w, size[0])
			size = mgl32.Vec2{cmp.Or(size[0], measured[0]), cmp.Or(size[1], measured[1])}
		}
	}

	p.entity = e
	p.widget = w
	p.theme = cmp.Or(s.themes.Of(e), p.theme)
	p.alpha *= s.alphaOf(e)
	if kind != noControl {
		p.control = e
	}

	anchor := area.corner.Add(w.Anchor.pointIn(area.size))
	if w.Follows {
		var shown bool
		anchor, shown = s.project(w.Target, w.WorldOffset)
		if !shown {
			return false
		}
	}
	p.rect = rect{anchor.Add(w.Offset).Sub(w.Anchor.pointIn(size)), size}
	if w.floats() {
		screen := s.whole()
		p.clip = screen.clip
		p.view = 0
		if w.FillScreen {
			p.rect = screen.rect
		}
	}
	return true
}

// fitsContents reports whether a widget outside any container takes its size from what it holds, where that is 0.
func (s *Screen) fitsContents(e ecs.Entity, kind controlKind) bool {
	return s.layouts.Of(e) != nil || s.scrollViews.Of(e) != nil || s.roleOf(e, kind) != RoleNone
}

// freeSize returns the size of a widget that has no cell, in a parent of a size.
func (s *Screen) freeSize(n *node, parent mgl32.Vec2) mgl32.Vec2 {
	r := &n.request
	if r.layout.Grow > 0 {
		return mgl32.Vec2{cmp.Or(r.size[0], parent[0]), cmp.Or(r.size[1], parent[1])}
	}
	width := s.naturalWidth(n)
	return mgl32.Vec2{width, s.naturalHeight(n, width)}
}

// padded returns the widget's rectangle within its padding.
func (p *placement) padded() rect {
	if p.node == nil {
		return p.rect
	}
	return p.shrunk(p.node.request.layout.Padding)
}

// inside returns what a widget offers its children: its padded rectangle, moved by any scrolling, and its clip.
func (s *Screen) inside(p placement) placement {
	n := p.node
	if n == nil {
		return p
	}
	area := p.padded()
	if n.isContainer() {
		s.arrange(n, area.size)
	}
	if n.request.layout.Clip || n.request.scrolls {
		p.clip = p.clip.intersect(p.bounds())
	}
	if n.request.scrolls {
		area.corner = area.corner.Sub(s.scrollOffset(&p))
		p.view = p.entity
	}
	p.rect = area
	return p
}

// locate places one widget, by way of its ancestors alone. It reports false if there is none, or a follower hides it.
func (s *Screen) locate(e ecs.Entity) (p placement, ok bool) {
	if s.widgets.Of(e) == nil {
		return p, false
	}
	s.path = s.path[:0]
	for member := e; member != 0; member = s.widgetAbove(member) {
		s.path = append(s.path, member)
	}

	p = s.whole()
	for _, member := range slices.Backward(s.path) {
		p = s.inside(p)
		p.alpha *= s.alphaBetween(member, p.entity)
		if !s.place(&p, member, s.cellOf(member, p.node)) {
			return p, false
		}
	}
	return p, true
}

// cellOf returns a widget's node if that is a cell of an arranged parent, which may be nil.
func (s *Screen) cellOf(e ecs.Entity, parent *node) *node {
	if parent == nil || !parent.isContainer() {
		return nil
	}
	if n := s.nodes[e]; n != nil && n.index < len(parent.cells) && parent.cells[n.index] == n {
		return n
	}
	return nil
}
