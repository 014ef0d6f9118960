package ui

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/values/widgetorder"
	"github.com/facet/facet/systems/input"
)

// mouseButtons begins with the one that clicks.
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

// pointerState is the part that snapshots and the hash cover.
type pointerState struct {
	// What the last hit test was given, and what it found.
	position, pixels mgl32.Vec2
	widgets          int
	over, hovered    ecs.Entity

	pressed, clicked ecs.Entity
	down, beganOver  [len(mouseButtons)]bool
	took             bool
}

// PointerOf returns the world's pointer, making it on first use. Do that before adding widgets, since it also notes their order.
func PointerOf(w *ecs.World) *Pointer {
	if p := ecs.Resource[Pointer](w); p != nil {
		return p
	}
	ranks := ecs.SetResource(w, widgetorder.Order{})
	ecs.OnAdd(w, func(e ecs.Entity, _ Widget) { ranks.MoveToEnd(e.Index()) })
	return ecs.SetResource(w, Pointer{ScreenOf(w), input.Of(w), ecs.SetResource(w, pointerState{})})
}

// OutsideSnapshots marks the handle; its state is a resource of its own.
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
	acted := false
	for _, key := range mouseButtons {
		acted = acted || p.input.JustPressed(key) || p.input.JustReleased(key)
	}
	p.look(acted)
	s.clicked = 0
	s.took = s.over != 0
	for i, key := range mouseButtons {
		s.took = s.took || s.beganOver[i]
		pressed := acted && p.input.JustPressed(key)
		released := acted && p.input.JustReleased(key)
		// With both in one frame, the state before says which came first.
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

// look tests again only on a sign that the answer may be another. A widget that moves under a resting pointer gives none.
func (p *Pointer) look(acted bool) {
	s := p.state
	screen := p.screen
	position := p.input.MousePosition()
	pixels := p.input.ScreenSize()
	widgets := screen.active.Count()
	vanished := s.over != 0 && (screen.widgets.Of(s.over) == nil || screen.inactive.Of(s.over) != nil)
	if !acted && !vanished && position == s.position && pixels == s.pixels && widgets == s.widgets {
		return
	}
	s.position = position
	s.pixels = pixels
	s.widgets = widgets
	s.over = 0
	s.hovered = 0
	if widgets > 0 {
		s.over, s.hovered = screen.hit(position, pixels)
	}
}

func (p *Pointer) press(i int) {
	s := p.state
	s.down[i] = true
	s.beganOver[i] = s.over != 0
	if i == 0 && p.overEnabledButton() {
		s.pressed = s.hovered
	}
}

func (p *Pointer) release(i int) {
	s := p.state
	s.down[i] = false
	s.beganOver[i] = false
	if i != 0 {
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
