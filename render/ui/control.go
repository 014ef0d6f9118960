package ui

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
)

// controlKind is how a widget takes input. An entity with several of the components counts as the last of them here.
type controlKind uint8

const (
	noControl controlKind = iota
	draggableControl
	buttonControl
	toggleControl
	sliderControl
	dropdownControl
	textFieldControl
)

// The measures of controls, in ems of their text.
const (
	controlHeight = 1.85
	controlWidth  = 10
	sidePadding   = 0.6
	topPadding    = 0.3
)

// controlOf returns what kind of control an entity is, and whether it takes input.
func (s *Screen) controlOf(e ecs.Entity) (kind controlKind, enabled bool) {
	off := false
	if s.isDraggable(e) {
		kind = draggableControl
	}
	if c := s.buttons.Of(e); c != nil {
		kind = buttonControl
		off = c.Disabled
	}
	if c := s.toggles.Of(e); c != nil {
		kind = toggleControl
		off = off || c.Disabled
	}
	if c := s.sliders.Of(e); c != nil {
		kind = sliderControl
		off = off || c.Disabled
	}
	if c := s.dropdowns.Of(e); c != nil {
		kind = dropdownControl
		off = off || c.Disabled
	}
	if c := s.textFields.Of(e); c != nil {
		kind = textFieldControl
		off = off || c.Disabled
	}
	return kind, kind != noControl && !off
}

// usable returns an entity's kind if it is a control that shows and takes input, and otherwise noControl.
func (s *Screen) usable(e ecs.Entity) controlKind {
	if kind, enabled := s.controlOf(e); enabled && s.shows(e) {
		return kind
	}
	return noControl
}

func (k controlKind) usualRole() Role {
	switch k {
	case toggleControl, sliderControl:
		return RoleLabel
	case dropdownControl:
		return RoleButton
	case textFieldControl:
		return RoleField
	default:
		return RoleNone
	}
}

// leastSize returns the room that a control needs, with text of a size.
func (k controlKind) leastSize(em float32) mgl32.Vec2 {
	switch k {
	case toggleControl:
		return mgl32.Vec2{switchWidth * em, controlHeight * em}
	case sliderControl, dropdownControl, textFieldControl:
		return mgl32.Vec2{controlWidth * em, controlHeight * em}
	default:
		return mgl32.Vec2{}
	}
}

// textInset returns how far a widget's text keeps from its padding.
func textInset(kind controlKind, role Role, em float32) Insets {
	switch {
	case kind == toggleControl:
		return Insets{Left: (switchWidth + sidePadding) * em}
	case role == RoleButton || role == RoleField:
		return Insets{sidePadding * em, topPadding * em, sidePadding * em, topPadding * em}
	default:
		return Insets{}
	}
}

// controlState is how a control is drawn.
type controlState uint8

const (
	resting controlState = iota
	hovered
	pressed
	focused
	disabled
)

// stateOf returns the state of a control, which may be none.
func (s *Screen) stateOf(control ecs.Entity, pointer *pointerState) controlState {
	if control == 0 {
		return resting
	}
	kind, enabled := s.controlOf(control)
	isHovered := pointer.hit.control == control && pointer.drag.source == 0
	switch {
	case !enabled:
		return disabled
	case isHovered && pointer.pressed == control && kind != textFieldControl:
		return pressed
	case pointer.focus.marks(control):
		return focused
	case isHovered:
		return hovered
	default:
		return resting
	}
}

// activate does what a click on a control does.
func (p *Pointer) activate(e ecs.Entity) {
	switch p.screen.usable(e) {
	case noControl:
		return
	case toggleControl:
		p.flip(e)
	case dropdownControl:
		p.openList(e)
	}
	if p.screen.buttons.Of(e) != nil {
		p.state.clicked = e
		p.emit(Event{Kind: Clicked, Entity: e})
	}
}
