package ui

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
)

// hit is what lies under the pointer.
type hit struct {
	// widget is the top one that blocks the pointer, and control the one that it belongs to.
	widget, control ecs.Entity
	// top is that widget, or one over it that only notices the pointer.
	top ecs.Entity
	bar scrollbarID
}

// blocksPointer reports whether a widget keeps the pointer from what lies behind it.
func (s *Screen) blocksPointer(e ecs.Entity) bool {
	w := s.widgets.Of(e)
	if w.IgnoresPointer {
		return false
	}
	kind, _ := s.controlOf(e)
	return w.Kind == Panel || w.Kind == Image || kind != noControl || s.scrollViews.Of(e) != nil
}

// noticesPointer reports whether a widget reacts to the pointer even if it lets that through.
func (s *Screen) noticesPointer(e ecs.Entity) bool {
	return s.tooltips.Of(e) != nil || s.isDropTarget(e)
}

// pointAt converts a place on the screen from pixels to points.
func (s *Screen) pointAt(pixel mgl32.Vec2) mgl32.Vec2 { return pixel.Mul(s.Height() / s.pixels[1]) }

// hitTest returns what lies at a point.
func (s *Screen) hitTest(point mgl32.Vec2) (found hit) {
	// The edge of the screen clips nothing from a pointer that has been dragged past it.
	screen := s.whole().clip
	unclipped := func(p *placement) bool { return p.clip == screen || p.clip.contains(point) }
	s.walk(&visitor{
		forInput: true,
		enter: func(p placement) {
			switch {
			case !p.contains(point) || !unclipped(&p):
			case s.blocksPointer(p.entity):
				found = hit{widget: p.entity, control: p.control, top: p.entity}
			case s.noticesPointer(p.entity):
				found.top = p.entity
			}
		},
		leave: func(p placement) {
			for axis := range 2 {
				if bar, shown := s.scrollbar(&p, axis); shown && bar.track.contains(point) && unclipped(&p) {
					found = hit{widget: p.entity, top: p.entity, bar: scrollbarID{p.entity, axis}}
				}
			}
		},
	})
	return found
}
