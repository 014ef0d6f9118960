package ui

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
)

// focusState is the control that keys and pads work. While there is none, the UI reads neither.
type focusState struct {
	entity ecs.Entity
	// asked says that the game has set the focus. Otherwise a click on a text field has, and it ends with the editing.
	asked bool
	// ringed is off after a click, and leads once the pointer has moved: tooltips then go by that.
	ringed, leads bool
	// If the entity goes, the focus moves to what is nearest to its last place under the same root.
	root  ecs.Entity
	place mgl32.Vec2
	// unsettled has the next frame scroll to it, as the game may move it in this one.
	unsettled bool
}

func (f *focusState) marks(e ecs.Entity) bool { return f.ringed && f.entity == e }

// Focused returns the control that has the focus, or none.
func (p *Pointer) Focused() ecs.Entity { return p.state.focus.entity }

// SetFocus gives the focus to the first active and enabled control of an entity's subtree, or else to its first scroll view.
// From then on keys and pads work the UI. With no such control, as for the zero Entity, that ends, and it reports false.
func (p *Pointer) SetFocus(e ecs.Entity) bool {
	s := p.screen
	s.begin(p.input.ScreenSize())
	var control, view ecs.Entity
	s.tree.Walk(e, func(member ecs.Entity) bool {
		switch {
		case control != 0:
		case s.usable(member) != noControl:
			control = member
		case view == 0 && s.shows(member) && s.scrollViews.Of(member) != nil:
			view = member
		}
		return control == 0
	})
	if control == 0 {
		control = view
	}

	p.closeList()
	if p.state.drag.byKeys {
		p.state.drag = dragState{}
	}
	p.focusByKeys(control)
	p.state.focus.asked = control != 0
	p.updateCapture()
	return control != 0
}

// setFocus moves the focus, or with none ends it. A text field that gets it is edited.
func (p *Pointer) setFocus(e ecs.Entity) {
	s := p.screen
	state := p.state
	if e != state.editor.field {
		state.editor = editorState{}
	}
	if e == 0 {
		state.focus = focusState{}
		state.repeat = repeatState{}
		return
	}
	state.focus.entity = e
	for above := e; above != 0; above = s.widgetAbove(above) {
		state.focus.root = above
	}
	p.noteFocusPlace()
	if s.usable(e) == textFieldControl && state.editor.field == 0 && state.drag.source == 0 {
		p.beginEditing(e)
	}
}

func (p *Pointer) noteFocusPlace() {
	if at, ok := p.screen.locateShown(p.state.focus.entity); ok {
		p.state.focus.place = at.center()
	}
}

func (p *Pointer) focusByKeys(e ecs.Entity) {
	p.ScrollIntoView(e)
	p.state.focus.ringed = true
	p.state.focus.leads = true
	p.setFocus(e)
}

// focusByPointer follows a press on a control, or on none. It begins no focus but that of a text field.
func (p *Pointer) focusByPointer(control ecs.Entity) {
	focus := &p.state.focus
	kind := p.screen.usable(control)
	focus.ringed = false
	focus.leads = false
	switch {
	case kind == textFieldControl || kind != noControl && focus.asked:
		p.setFocus(control)
	default:
		p.endEditing()
	}
}

// endEditing also ends a focus that the game has not asked for.
func (p *Pointer) endEditing() {
	p.state.editor = editorState{}
	if !p.state.focus.asked {
		p.setFocus(0)
	}
}

// canKeepFocus is wider than what the focus moves to, as a target keeps it after a drop.
func (s *Screen) canKeepFocus(e ecs.Entity) bool {
	if kind, enabled := s.controlOf(e); kind != noControl {
		return enabled && s.shows(e)
	}
	return s.shows(e) && (s.scrollViews.Of(e) != nil || s.isDropTarget(e))
}

// mendFocus moves the focus off a control that has been destroyed, hidden or disabled.
func (p *Pointer) mendFocus() {
	s := p.screen
	focus := &p.state.focus
	if s.canKeepFocus(focus.entity) {
		return
	}
	var best ecs.Entity
	var least float32
	if focus.asked && s.shows(focus.root) {
		for _, c := range p.findCandidates(noCommand, 0) {
			distance := c.center().Sub(focus.place).Len()
			if s.isWithin(c.entity, focus.root) && (best == 0 || distance < least) {
				best = c.entity
				least = distance
			}
		}
	}
	p.setFocus(best)
}

// isWithin reports whether an entity is another, or one of its descendants.
func (s *Screen) isWithin(e, top ecs.Entity) bool {
	for e != 0 && e != top {
		e = s.tree.Parent(e)
	}
	return e != 0
}

// stepKeys takes in the keyboard and the pads, if anything is waiting for them.
func (p *Pointer) stepKeys() {
	s := p.state
	if s.focus.entity == 0 && s.list.dropdown == 0 && s.drag.source == 0 {
		return
	}
	if s.focus.unsettled {
		s.focus.unsettled = false
		p.ScrollIntoView(s.focus.entity)
	}
	if s.editor.field != 0 {
		p.edit()
	}
	c := p.readCommand()
	switch {
	case c == noCommand:
		if s.list.dropdown == 0 {
			p.scrollWithKeys()
		}
	case s.list.dropdown != 0:
		p.commandList(c)
	case s.drag.source != 0:
		p.commandDrag(c)
	case c == cancel:
		p.endEditing()
	default:
		p.commandFocus(c)
	}
}

func (p *Pointer) commandFocus(c command) {
	s := p.screen
	e := p.state.focus.entity
	p.state.focus.ringed = true
	p.state.focus.leads = true
	if !p.focusIsReachable() {
		return
	}

	kind := s.usable(e)
	axis, sign := c.heading()
	switch {
	case c == accept && p.state.editor.field != 0:
		p.emit(Event{Kind: Submitted, Entity: e})
		p.endEditing()
	case c == pickUp && s.canDrag(e) || c == accept && kind == draggableControl:
		p.state.editor = editorState{}
		p.state.drag = dragState{source: e, byKeys: true}
	case (c == accept || c == pickUp) && kind == textFieldControl:
		p.setFocus(e)
	case c == accept || c == pickUp:
		p.activate(e)
	case kind == sliderControl && axis == across:
		p.stepSlider(e, sign)
	default:
		p.moveFocus(c)
	}
}

// updateCapture keeps the keyboard from the game while a field is edited, a list is open or a widget is dragged by keys.
// It acts only on a change, so that a game may capture the keyboard for reasons of its own.
func (p *Pointer) updateCapture() {
	s := p.state
	wanted := s.editor.field != 0 || s.list.dropdown != 0 || s.drag.byKeys
	if wanted != s.captured {
		s.captured = wanted
		p.input.CaptureKeyboard(wanted)
	}
}
