package ui

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/component"
	"github.com/facet/facet/ecs"
)

// The measures of a drag, in points.
const (
	// dragThreshold is how far a press must move to be a drag and no click.
	dragThreshold = 6
	// scrollEdge is how near to the edge of a scroll view a drag makes it scroll.
	scrollEdge = 24
	// carryOffset is how far from the focus a widget that keys carry is drawn.
	carryOffset = 14
)

// DragDrop is a component that lets its entity's Widget be dragged, or take what is dropped, or both.
// A drop moves nothing: it is an Event, and the game decides. The names of its fields are part of the scene file format.
type DragDrop struct {
	Draggable bool
	// Target takes drops, also on its descendants, and even if its widget IgnoresPointer.
	Target bool
}

// Describe implements component.Described.
func (DragDrop) Describe() component.Description {
	return component.Description{Name: "DragDrop", Default: DragDrop{}}
}

type dragState struct {
	// candidate has been pressed, and becomes the source once the pointer has left pressedAt.
	candidate, source ecs.Entity
	target            ecs.Entity // what would take the source now
	pressedAt, grip   mgl32.Vec2 // the grip is from the source's corner to the pointer
	byKeys            bool
}

// Dragged returns the widget that is being dragged, or none.
func (p *Pointer) Dragged() ecs.Entity { return p.state.drag.source }

func (s *Screen) isDraggable(e ecs.Entity) bool {
	d := s.dragDrops.Of(e)
	return d != nil && d.Draggable
}

func (s *Screen) isDropTarget(e ecs.Entity) bool {
	d := s.dragDrops.Of(e)
	return d != nil && d.Target
}

func (s *Screen) canDrag(e ecs.Entity) bool { return s.isDraggable(e) && s.usable(e) != noControl }

// draggableAt returns the nearest draggable widget at or above an entity, if it can be used.
func (s *Screen) draggableAt(e ecs.Entity) ecs.Entity {
	for e != 0 && !s.isDraggable(e) {
		e = s.tree.Parent(e)
	}
	if !s.canDrag(e) {
		return 0
	}
	return e
}

// targetAt returns the nearest target at or above an entity. A source takes no drop of itself, and nor do its descendants.
func (s *Screen) targetAt(e, source ecs.Entity) (target ecs.Entity) {
	for ; e != 0; e = s.tree.Parent(e) {
		if e == source {
			return 0
		}
		if target == 0 && s.isDropTarget(e) {
			target = e
		}
	}
	if kind, enabled := s.controlOf(target); kind != noControl && !enabled {
		return 0
	}
	return target
}

// armDrag notes a press that may turn into a drag.
func (p *Pointer) armDrag() {
	candidate := p.screen.draggableAt(p.state.hit.widget)
	if at, ok := p.screen.locate(candidate); ok {
		p.state.drag = dragState{candidate: candidate, pressedAt: p.point(), grip: p.point().Sub(at.corner)}
	}
}

// dragWithPointer follows the pointer while its button is down.
func (p *Pointer) dragWithPointer() {
	s := p.state
	drag := &s.drag
	if p.screen.canDrag(drag.candidate) && p.point().Sub(drag.pressedAt).Len() > dragThreshold {
		drag.source = drag.candidate
		drag.candidate = 0
		s.pressed = 0
	}
	if drag.source != 0 && !drag.byKeys {
		drag.target = p.screen.targetAt(s.hit.top, drag.source)
		p.scrollAtEdge()
	}
}

// scrollAtEdge scrolls the view under the pointer while that is near its edge, faster the nearer it is.
func (p *Pointer) scrollAtEdge() {
	view, ok := p.screen.locate(nearest(p.screen, p.screen.scrollViews, p.state.hit.top))
	if !ok {
		return
	}
	calm := view.shrunk(InsetsOf(scrollEdge))
	var depth mgl32.Vec2
	for axis, at := range p.point() {
		depth[axis] = clamp((at-clamp(at, calm.corner[axis], calm.end()[axis]))/scrollEdge, -1, 1)
	}
	p.scrollBy(view.entity, depth.Mul(scrollSpeed*p.deltaTime()))
}

// drop ends a drag, on its target if it has one.
func (p *Pointer) drop() {
	if drag := p.state.drag; drag.target != 0 {
		p.emit(Event{Kind: Dropped, Entity: drag.target, Dragged: drag.source})
	}
	p.state.drag = dragState{}
}

// dropByKeys gives the focus back to the source, wherever the game puts that, unless the target is a control itself.
func (p *Pointer) dropByKeys() {
	if p.screen.usable(p.state.focus.entity) == noControl {
		p.setFocus(p.state.drag.source)
		p.state.focus.unsettled = true
	}
	p.drop()
}

// mendDrag ends a drag whose source has gone, and forgets a target that has.
func (p *Pointer) mendDrag() {
	s := p.screen
	drag := &p.state.drag
	if !s.canDrag(drag.source) || drag.byKeys && p.state.focus.entity == 0 {
		*drag = dragState{}
	} else if !s.shows(drag.target) {
		drag.target = 0
	}
}

// commandDrag works a drag by keys, where the focus moves among the targets. Cancelling also ends a drag by the pointer.
func (p *Pointer) commandDrag(c command) {
	drag := &p.state.drag
	switch {
	case c == cancel:
		if drag.byKeys {
			p.focusByKeys(drag.source)
		}
		*drag = dragState{}
	case !drag.byKeys:
	case c == accept || c == pickUp:
		drag.target = p.screen.targetAt(p.state.focus.entity, drag.source)
		p.dropByKeys()
	default:
		p.moveFocus(c)
		drag.target = p.screen.targetAt(p.state.focus.entity, drag.source)
	}
}

// paintDragged draws a copy of the dragged widget and its descendants, at the pointer or beside the focus.
func (s *Screen) paintDragged(c *Canvas, pointer *pointerState) {
	drag := &pointer.drag
	at, ok := s.locateShown(drag.source)
	if !ok {
		return
	}
	if !drag.byKeys {
		at.corner = s.pointAt(pointer.position).Sub(drag.grip)
	} else if focus, ok := s.locate(pointer.focus.entity); ok {
		at.corner = focus.center().Sub(at.size.Mul(0.5)).Add(mgl32.Vec2{carryOffset, -carryOffset})
	}
	at.clip = s.whole().clip
	at.alpha *= 0.9
	var still pointerState
	s.visit(at, &visitor{
		enter: func(p placement) { s.paint(c, &p, &still) },
		leave: func(placement) {},
	})

	// The outline sets it apart from the look-alikes that it passes over.
	b := s.overlayBrush(c, at.theme, lettering{})
	b.outline(at.rect, faded(at.theme.TextColor, 0.6), cmp.Or(at.widget.CornerRadius, at.theme.CornerRadius), 1)
}
