package ui

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/values/widgetorder"
	"github.com/facet/facet/systems/input"
)

// primaryButton is the index in mouseButtons of the one that clicks.
const primaryButton = 0

// mouseButtons are those whose presses the UI can take from the game.
var mouseButtons = [...]input.Key{input.MouseLeft, input.MouseRight, input.MouseMiddle}

// Pointer follows the mouse over a world's widgets. Call Step once a frame, before whatever asks it:
//
//	pointer := ui.PointerOf(engine.World())
//	engine.Add(systems.FrameStart, ecs.System{Name: "ui.Pointer", Run: func(*ecs.Context) { pointer.Step() }})
type Pointer struct {
	screen *Screen
	input  *input.State
	state  *pointerState
}

// pointerState is the part of a Pointer that snapshots and the hash cover.
type pointerState struct {
	// The last hit test was made with these three, and is not repeated while they stay the same.
	position, screenSize mgl32.Vec2
	widgetCount          int
	// It found this widget under the pointer, and this button that the widget belongs to.
	over, hovered ecs.Entity

	pressed, clicked ecs.Entity
	// For each mouse button, these say whether it is down, and whether it went down over a widget.
	down, beganOver [len(mouseButtons)]bool
	took            bool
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
		state:  ecs.SetResource(w, pointerState{}),
	})
}

// OutsideSnapshots says that a Pointer is only a handle. Its state is a resource of its own, which snapshots cover.
func (*Pointer) OutsideSnapshots() {}

// Took reports whether the pointer is over a panel, an image or a button, or a press that began on one lasts into this frame.
func (p *Pointer) Took() bool { return p.state.took }

// Clicked returns the button that was clicked in this frame, or none.
func (p *Pointer) Clicked() ecs.Entity { return p.state.clicked }

// Hovered returns the button that the pointer is over, or none.
func (p *Pointer) Hovered() ecs.Entity { return p.state.hovered }

// Pressed returns the button on which the left press that still lasts began, or none.
func (p *Pointer) Pressed() ecs.Entity { return p.state.pressed }

// Step takes in this frame's input.
func (p *Pointer) Step() {
	s := p.state
	buttonChanged := false
	for _, key := range mouseButtons {
		if p.input.JustPressed(key) || p.input.JustReleased(key) {
			buttonChanged = true
			break
		}
	}
	p.updateHover(buttonChanged)

	s.clicked = 0
	s.took = s.over != 0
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

// updateHover repeats the hit test, which lays out every widget, only when something suggests that its result has changed.
// So a widget that moves under a resting pointer is not noticed at once.
func (p *Pointer) updateHover(buttonChanged bool) {
	s := p.state
	screen := p.screen
	position := p.input.MousePosition()
	screenSize := p.input.ScreenSize()
	widgetCount := screen.active.Count()
	sameInputs := position == s.position && screenSize == s.screenSize && widgetCount == s.widgetCount
	vanished := s.over != 0 && (screen.widgets.Of(s.over) == nil || screen.inactive.Of(s.over) != nil)
	if sameInputs && !buttonChanged && !vanished {
		return
	}

	s.position = position
	s.screenSize = screenSize
	s.widgetCount = widgetCount
	s.over = 0
	s.hovered = 0
	if widgetCount > 0 {
		s.over, s.hovered = screen.hitTest(position, screenSize)
	}
}

func (p *Pointer) press(i int) {
	s := p.state
	s.down[i] = true
	s.beganOver[i] = s.over != 0
	if i == primaryButton && p.overEnabledButton() {
		s.pressed = s.hovered
	}
}

func (p *Pointer) release(i int) {
	s := p.state
	s.down[i] = false
	s.beganOver[i] = false
	if i != primaryButton {
		return
	}
	if s.pressed == s.hovered && p.overEnabledButton() {
		s.clicked = s.pressed
	}
	s.pressed = 0
}

func (p *Pointer) overEnabledButton() bool {
	return p.state.hovered != 0 && !p.screen.buttons.Of(p.state.hovered).Disabled
}
