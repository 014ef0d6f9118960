package ui

import (
	"reflect"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/values/rows"
	"github.com/facet/facet/internal/values/widgetorder"
	"github.com/facet/facet/systems"
	"github.com/facet/facet/systems/input"
)

// primaryButton is the index in mouseButtons of the one that clicks.
const primaryButton = 0

// mouseButtons are those whose presses the UI can take from the game.
var mouseButtons = [...]input.Key{input.MouseLeft, input.MouseRight, input.MouseMiddle}

// Pointer works a world's widgets by the mouse, and by keys and pads once one has the focus.
// Call Step once a frame, before whatever asks it:
//
//	pointer := ui.PointerOf(engine.World())
//	engine.Add(systems.FrameStart, ecs.System{Name: "ui.Pointer", Run: func(*ecs.Context) { pointer.Step() }})
type Pointer struct {
	screen *Screen
	input  *input.State
	keys   input.Uncaptured
	state  *pointerState
}

// pointerState is the part of a Pointer that snapshots and the hash cover, unless the input is local.
type pointerState struct {
	// The last hit test was made with these three, and is not repeated while they stay the same.
	position, screenSize mgl32.Vec2
	widgetCount          int
	// Scrolling, and opening or closing a list, make it stale too.
	hit        hit
	hitIsStale bool

	pressed, clicked ecs.Entity
	// For each mouse button, these say whether it is down, and whether it went down over a widget.
	down, beganOver [len(mouseButtons)]bool
	took            bool

	heldBar   scrollbarID
	thumbGrip float32 // from the start of its thumb to the pointer

	focus    focusState
	repeat   repeatState
	captured bool // the UI has taken the keyboard from the game
	editor   editorState
	list     listState
	drag     dragState
	tooltip  tooltipState
	events   events
}

// PointerOf returns the world's pointer, making it on first use. Do that before adding widgets, since it also notes their order.
func PointerOf(w *ecs.World) *Pointer {
	if p := ecs.Resource[Pointer](w); p != nil {
		return p
	}
	ranks := ecs.SetResource(w, widgetorder.Order{})
	ecs.OnAdd(w, func(e ecs.Entity, _ Widget) { ranks.MoveToEnd(e.Index()) })
	return ecs.SetResource(w, Pointer{
		screen: ScreenOf(w),
		input:  input.Of(w),
		keys:   input.Of(w).Uncaptured(),
		state:  addPointerState(w),
	})
}

// addPointerState makes the resource, which is local if the input that it follows is.
func addPointerState(w *ecs.World) *pointerState {
	internals := rows.Open(w)
	if !internals.IsLocal(reflect.TypeFor[input.State]()) {
		return ecs.SetResource(w, pointerState{})
	}
	internals.MakeLocal(reflect.TypeFor[pointerState]())
	state := ecs.SetResource(w, pointerState{})
	// The widgets under the pointer are replaced, and the state is not.
	internals.OnRestore(func() { state.hitIsStale = true })
	return state
}

// OutsideSnapshots says that a Pointer is only a handle. Its state is a resource of its own, which snapshots cover.
func (*Pointer) OutsideSnapshots() {}

// Took reports whether the pointer is over a panel, an image or a control, or a press that began on one lasts into this frame.
func (p *Pointer) Took() bool { return p.state.took }

// Clicked returns the button that was clicked in this frame, or none.
func (p *Pointer) Clicked() ecs.Entity { return p.state.clicked }

// Hovered returns the button or other control that the pointer is over, or none.
func (p *Pointer) Hovered() ecs.Entity { return p.state.hit.control }

// Under returns the top widget at the pointer that blocks it, has a tooltip or takes drops, or none. It need be no control.
// There is none while a list is open.
func (p *Pointer) Under() ecs.Entity { return p.state.hit.top }

// Pressed returns the control on which the left press that still lasts began, or none.
func (p *Pointer) Pressed() ecs.Entity { return p.state.pressed }

// Step takes in this frame's input.
func (p *Pointer) Step() {
	s := p.state
	s.clicked = 0
	clear(s.events.list[:s.events.count])
	s.events.count = 0
	// No time passes for the player in a frame that is run again, and the widgets that it lacks may yet come back.
	if (input.Sampler{State: p.input}).Rerunning() {
		return
	}
	p.screen.begin(p.input.ScreenSize())

	// The game may have changed anything since the last step.
	if s.focus.entity != 0 {
		p.mendFocus()
	}
	if s.editor.field != 0 {
		p.mendEditor()
	}
	if s.drag.source != 0 {
		p.mendDrag()
	}

	p.stepMouse()
	p.stepKeys()
	p.stepTooltip()
	p.updateCapture()
}

// point returns where the pointer is, in points.
func (p *Pointer) point() mgl32.Vec2 { return p.screen.pointAt(p.input.MousePosition()) }

// deltaTime returns the frame's length whatever the time scale, since a paused game still has a menu.
func (p *Pointer) deltaTime() float32 {
	if clock := ecs.Resource[systems.Clock](p.screen.world); clock != nil {
		return clock.UnscaledDeltaTime()
	}
	return 0
}

func (p *Pointer) stepMouse() {
	s := p.state
	buttonChanged := false
	for _, key := range mouseButtons {
		if p.input.JustPressed(key) || p.input.JustReleased(key) {
			buttonChanged = true
			break
		}
	}
	moved := p.input.MousePosition() != s.position
	if moved {
		s.focus.leads = false
	}
	wheel := p.input.ScrollDelta()
	if s.list.dropdown != 0 {
		p.hoverList(moved, wheel[down])
	}
	p.updateHover(buttonChanged || wheel != mgl32.Vec2{})
	if wheel != (mgl32.Vec2{}) && s.list.dropdown == 0 {
		p.turnWheel(wheel)
		p.updateHover(false)
	}
	if s.down[primaryButton] {
		p.hold()
	}

	s.took = s.hit.widget != 0
	for i, key := range mouseButtons {
		s.took = s.took || s.beganOver[i]
		if !buttonChanged {
			continue
		}
		pressed := p.input.JustPressed(key)
		released := p.input.JustReleased(key)
		// A frame may have both a press and a release. If the button was down before, the release came first.
		if released && s.down[i] {
			p.release(i)
			released = false
		}
		if pressed {
			p.press(i)
		}
		if released {
			p.release(i)
		}
	}
}

// updateHover repeats the hit test, which places every widget in view, only when something suggests that its result has changed.
// So a widget that moves under a resting pointer is not noticed at once.
func (p *Pointer) updateHover(always bool) {
	s := p.state
	screen := p.screen
	position := p.input.MousePosition()
	screenSize := p.input.ScreenSize()
	widgetCount := screen.active.Count()
	if p.input.Cursor() == input.CursorLocked {
		// The middle of the screen is then where the player aims, and a crosshair must not take the clicks.
		widgetCount = 0
	}
	sameInputs := position == s.position && screenSize == s.screenSize && widgetCount == s.widgetCount
	gone := func(e ecs.Entity) bool { return e != 0 && !screen.shows(e) }
	if sameInputs && !always && !s.hitIsStale && !gone(s.hit.widget) && !gone(s.hit.top) {
		return
	}

	s.position = position
	s.screenSize = screenSize
	s.widgetCount = widgetCount
	s.hitIsStale = false
	switch {
	case s.list.dropdown != 0:
		// An open list has the pointer wherever that is.
		s.hit = hit{widget: s.list.dropdown}
	case widgetCount > 0:
		s.hit = screen.hitTest(p.point())
	default:
		s.hit = hit{}
	}
}

func (p *Pointer) press(i int) {
	s := p.state
	s.down[i] = true
	s.beganOver[i] = s.hit.widget != 0
	if i != primaryButton {
		return
	}
	if s.list.dropdown != 0 {
		p.pressList()
		return
	}

	s.drag = dragState{}
	if s.hit.bar.view != 0 {
		p.grabScrollbar()
		p.hold()
		return
	}
	control := s.hit.control
	wasEditing := s.editor.field == control
	p.focusByPointer(control)
	kind := p.screen.usable(control)
	if kind != noControl {
		s.pressed = control
	}
	switch kind {
	case sliderControl:
		p.slideToPointer(control)
	case textFieldControl:
		p.caretToPointer(wasEditing && p.shiftHeld())
	default:
		p.armDrag()
	}
}

// hold follows the pointer while its primary button is down.
func (p *Pointer) hold() {
	s := p.state
	// A window that loses the focus ends the press above and left of the screen, where the player never moved.
	abandoned := p.input.JustReleased(input.MouseLeft) && s.position[across] < 0 && s.position[down] < 0
	switch {
	case abandoned:
		s.drag.target = 0
	case s.heldBar.view != 0:
		p.dragScrollbar()
	case p.screen.usable(s.pressed) == sliderControl:
		p.slideToPointer(s.pressed)
	case s.pressed != 0 && s.pressed == s.editor.field:
		p.caretToPointer(true)
	default:
		p.dragWithPointer()
	}
}

func (p *Pointer) release(i int) {
	s := p.state
	s.down[i] = false
	s.beganOver[i] = false
	if i != primaryButton {
		return
	}
	switch {
	case s.list.dropdown != 0:
		p.releaseList()
	case s.drag.byKeys:
	case s.drag.source != 0:
		p.drop()
	default:
		s.drag = dragState{}
		if s.pressed == s.hit.control {
			p.activate(s.pressed)
		}
	}
	s.pressed = 0
	s.heldBar = scrollbarID{}
}
