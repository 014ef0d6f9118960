package ui

import (
	"errors"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/component"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/systems/input"
)

// The measures of scrolling, in points.
const (
	wheelStep      = 60  // for a notch of the wheel, or a press of an arrow
	scrollSpeed    = 900 // a second, for a stick or a drag at the edge
	scrollbarWidth = 12
	leastThumb     = 28
	revealMargin   = 8 // leaves room for the focus ring
	// leastOverflow keeps rounding from giving a scrollbar to contents that just fit.
	leastOverflow = 0.25
)

// maxNestedViews is how many of the scroll views around a widget move for it. Each is placed by way of all its ancestors,
// so thousands of them would take minutes.
const maxNestedViews = 16

// ScrollView is a component that makes its entity's Widget clip its children and scroll them.
// They are a column, unless a Layout makes them a grid, or a row, which also scrolls sideways.
// The names of its fields are part of the scene file format.
type ScrollView struct {
	// Offset is how far the contents have moved left and up. One past their end shows their end.
	Offset mgl32.Vec2
}

// Describe implements component.Described.
func (ScrollView) Describe() component.Description {
	return component.Description{Name: "ScrollView", Default: ScrollView{}, Hints: []component.Hint{{Field: "Offset", Unit: "pt"}}}
}

// Check returns an error if a field is out of range.
func (v *ScrollView) Check() error {
	if !within(0, maxExtent, v.Offset[:]...) {
		return errors.New("the offset is out of range; give points from 0 to a billion")
	}
	return nil
}

// scrollRange returns the greatest offset of a widget, which is zero unless it is a scroll view.
func (s *Screen) scrollRange(p *placement) (most mgl32.Vec2) {
	if p.node == nil || !p.node.request.scrolls {
		return most
	}
	inner := p.padded().size
	s.arrange(p.node, inner)
	for axis := range most {
		if overflow := p.node.tracks[axis].extent - inner[axis]; overflow > leastOverflow {
			most[axis] = min(overflow, maxExtent)
		}
	}
	return most
}

// scrollOffset returns how far a scroll view's contents are moved.
func (s *Screen) scrollOffset(p *placement) mgl32.Vec2 {
	return clampOffset(s.scrollViews.Of(p.entity).Offset, s.scrollRange(p))
}

func clampOffset(offset, most mgl32.Vec2) mgl32.Vec2 {
	return mgl32.Vec2{clamp(offset[0], 0, most[0]), clamp(offset[1], 0, most[1])}
}

// scrollbarID names one of a scroll view's two bars.
type scrollbarID struct {
	view ecs.Entity
	axis int
}

type scrollbar struct {
	track, thumb rect
	ratio        float32 // how far the contents move as the thumb moves a point
}

// scrollbar returns a widget's bar along an axis. It lies over the contents, and shows only while they overflow.
func (s *Screen) scrollbar(p *placement, axis int) (bar scrollbar, shown bool) {
	most := s.scrollRange(p)[axis]
	if most == 0 {
		return bar, false
	}
	size := p.size
	size[1-axis] = scrollbarWidth
	bar.track = p.anchored(BottomRight, size)

	length := size[axis]
	thumb := min(max(length*length/(length+most), leastThumb), 0.9*length)
	bar.ratio = most / (length - thumb)
	bar.thumb = bar.track
	bar.thumb.size[axis] = thumb
	bar.thumb.corner[axis] += s.scrollOffset(p)[axis] / bar.ratio
	return bar, true
}

func (s *Screen) paintScrollbars(b *brush, p *placement, pointer *pointerState) {
	for axis := range 2 {
		bar, shown := s.scrollbar(p, axis)
		if !shown {
			continue
		}
		opacity := float32(0.35)
		if id := (scrollbarID{p.entity, axis}); id == pointer.hit.bar || id == pointer.heldBar {
			opacity = 0.7
		}
		b.pill(bar.thumb.shrunk(InsetsOf(3)), faded(p.theme.TextColor, opacity))
	}
}

// scrollBy moves a scroll view's contents as far as they go, and reports whether they moved.
func (p *Pointer) scrollBy(view ecs.Entity, delta mgl32.Vec2) bool {
	s := p.screen
	at, ok := s.locate(view)
	if !ok || s.scrollViews.Of(view) == nil {
		return false
	}
	before := s.scrollOffset(&at)
	after := clampOffset(before.Add(delta), s.scrollRange(&at))
	if after == before {
		return false
	}
	ecs.Get[ScrollView](s.world, view).Offset = after
	p.state.hitIsStale = true
	return true
}

// scrollAround scrolls the nearest view at or above an entity that can move that way.
func (p *Pointer) scrollAround(e ecs.Entity, delta mgl32.Vec2) bool {
	s := p.screen
	view := nearest(s, s.scrollViews, e)
	for tried := 0; view != 0 && tried < maxNestedViews; tried++ {
		if p.scrollBy(view, delta) {
			return true
		}
		view = nearest(s, s.scrollViews, s.tree.Parent(view))
	}
	return false
}

// turnWheel scrolls what is under the pointer. Shift turns it sideways.
func (p *Pointer) turnWheel(notches mgl32.Vec2) {
	delta := notches.Mul(-wheelStep)
	if p.shiftHeld() {
		delta = mgl32.Vec2{delta[down], delta[across]}
	}
	p.scrollAround(p.state.hit.top, delta)
}

// grabScrollbar begins a drag of the bar under the pointer. Beside the thumb, that takes the thumb by its middle.
func (p *Pointer) grabScrollbar() {
	id := p.state.hit.bar
	at, _ := p.screen.locate(id.view)
	bar, _ := p.screen.scrollbar(&at, id.axis)
	p.state.heldBar = id
	p.state.thumbGrip = bar.thumb.size[id.axis] / 2
	if bar.thumb.contains(p.point()) {
		p.state.thumbGrip = p.point()[id.axis] - bar.thumb.corner[id.axis]
	}
}

func (p *Pointer) dragScrollbar() {
	id := p.state.heldBar
	at, ok := p.screen.locate(id.view)
	bar, shown := p.screen.scrollbar(&at, id.axis)
	if ok && shown {
		wanted := (p.point()[id.axis] - p.state.thumbGrip - bar.track.corner[id.axis]) * bar.ratio
		var delta mgl32.Vec2
		delta[id.axis] = wanted - p.screen.scrollOffset(&at)[id.axis]
		p.scrollBy(id.view, delta)
	}
}

// scrollWithKeys moves the view around the focus by the right stick, and by pages.
func (p *Pointer) scrollWithKeys() {
	s := p.screen
	focus := p.state.focus.entity
	if stick := p.input.Stick(input.RightStick); stick != (mgl32.Vec2{}) {
		p.scrollAround(focus, mgl32.Vec2{stick[0], -stick[1]}.Mul(scrollSpeed*p.deltaTime()))
	}
	var pages float32
	if p.keys.Repeated(input.KeyPageDown) {
		pages++
	}
	if p.keys.Repeated(input.KeyPageUp) {
		pages--
	}
	if pages == 0 {
		return
	}
	if view, ok := s.locate(nearest(s, s.scrollViews, focus)); ok {
		p.scrollAround(focus, mgl32.Vec2{0, 0.9 * pages * view.size[down]})
	}
}

// ScrollIntoView moves the scroll views around an active widget by the least that shows it.
func (p *Pointer) ScrollIntoView(e ecs.Entity) {
	s := p.screen
	s.begin(p.input.ScreenSize())
	if !s.shows(e) {
		return
	}
	inner, _ := s.locate(e)
	view := inner.view
	for moved := 0; view != 0 && moved < maxNestedViews; moved++ {
		at, _ := s.locate(e)
		around, _ := s.locate(view)
		wanted := at.shrunk(InsetsOf(-revealMargin))
		var delta mgl32.Vec2
		for axis := range delta {
			// Of a widget that is larger than the view, the start shows.
			past := max(wanted.end()[axis]-around.end()[axis], 0)
			delta[axis] = min(past, wanted.corner[axis]-around.corner[axis])
		}
		p.scrollBy(view, delta)
		view = around.view
	}
}
