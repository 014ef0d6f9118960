//go:build cgo

package window

/*
// The binding's GetGamepadState allocates on each call, so the function that it wraps is called directly.
typedef struct { unsigned char buttons[15]; float axes[6]; } gamepadState;
int glfwGetGamepadState(int joystick, gamepadState *state);
*/
import "C"

import (
	"slices"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/systems/input"
)

// padButtons leaves out the guide button, which belongs to the system.
var padButtons = [glfw.ButtonLast + 1]input.Key{
	glfw.ButtonA:           input.PadA,
	glfw.ButtonB:           input.PadB,
	glfw.ButtonX:           input.PadX,
	glfw.ButtonY:           input.PadY,
	glfw.ButtonStart:       input.PadStart,
	glfw.ButtonBack:        input.PadBack,
	glfw.ButtonLeftBumper:  input.PadLeftBumper,
	glfw.ButtonRightBumper: input.PadRightBumper,
	glfw.ButtonLeftThumb:   input.PadLeftStickClick,
	glfw.ButtonRightThumb:  input.PadRightStickClick,
	glfw.ButtonDpadUp:      input.PadUp,
	glfw.ButtonDpadDown:    input.PadDown,
	glfw.ButtonDpadLeft:    input.PadLeft,
	glfw.ButtonDpadRight:   input.PadRight,
}

// joysticks is what gamepads needs of GLFW. Tests put a fake in its place.
type joysticks interface {
	// read returns false if the joystick is absent, or is not known as a gamepad.
	read(glfw.Joystick) (glfw.GamepadState, bool)
	focused() bool
}

type glfwJoysticks struct {
	buffer   C.gamepadState // a local would escape to the heap
	hasFocus *bool
}

func (j *glfwJoysticks) read(id glfw.Joystick) (state glfw.GamepadState, ok bool) {
	if C.glfwGetGamepadState(C.int(id), &j.buffer) == 0 {
		return state, false
	}
	for i, button := range j.buffer.buttons {
		state.Buttons[i] = glfw.Action(button)
	}
	for i, axis := range j.buffer.axes {
		state.Axes[i] = float32(axis)
	}
	return state, true
}

func (j *glfwJoysticks) focused() bool { return *j.hasFocus }

// gamepads feeds the connected pads to an input.State. It feeds only changes, so that a pad at rest does not undo a bot's input.
type gamepads struct {
	source joysticks
	state  *input.State
	pads   [input.MaxPads]gamepad
}

type gamepad struct {
	connected bool
	id        glfw.Joystick
	last      glfw.GamepadState // as the input.State knows it
}

var padAtRest = glfw.GamepadState{Axes: [6]float32{glfw.AxisLeftTrigger: -1, glfw.AxisRightTrigger: -1}}

// poll reads every joystick. That is cheap for an absent one, so no callback for connections is needed.
func (g *gamepads) poll(state *input.State) {
	for i := range g.pads {
		p := &g.pads[i]
		number := input.Pad1 + input.Pad(i)
		if !p.connected {
			continue
		}
		if state != g.state {
			// The window shows another world, and the pad moves over to it.
			g.state.SetConnected(number, false)
			p.last = padAtRest
		}
		var now glfw.GamepadState
		now, p.connected = g.source.read(p.id)
		state.SetConnected(number, p.connected)
		if p.connected {
			p.feed(state, number, now, g.source.focused())
		}
	}
	g.state = state
	g.connectNew()
}

// connectNew gives each gamepad that has just been plugged in the lowest free number.
func (g *gamepads) connectNew() {
	for id := glfw.Joystick1; id <= glfw.JoystickLast; id++ {
		free := slices.IndexFunc(g.pads[:], func(p gamepad) bool { return !p.connected })
		known := slices.ContainsFunc(g.pads[:], func(p gamepad) bool { return p.connected && p.id == id })
		if free < 0 || known {
			continue
		}
		now, ok := g.source.read(id)
		if !ok {
			continue
		}
		number := input.Pad1 + input.Pad(free)
		g.pads[free] = gamepad{connected: true, id: id, last: padAtRest}
		g.state.SetConnected(number, true)
		g.pads[free].feed(g.state, number, now, g.source.focused())
	}
}

// feed passes on what has changed since the last call. A pad counts as at rest while the window lacks the focus.
func (p *gamepad) feed(state *input.State, number input.Pad, now glfw.GamepadState, focused bool) {
	if !focused {
		now = padAtRest
	}
	for i, action := range now.Buttons {
		if action == p.last.Buttons[i] {
			continue
		}
		key := padButtons[i].On(number)
		if action == glfw.Press {
			state.Press(key)
		} else {
			state.Release(key)
		}
	}
	for side, stick := range [...]input.Stick{input.LeftStick, input.RightStick} {
		x := 2 * side
		y := x + 1
		if now.Axes[x] != p.last.Axes[x] || now.Axes[y] != p.last.Axes[y] {
			state.MoveStick(stick.On(number), mgl32.Vec2{now.Axes[x], -now.Axes[y]}) // GLFW's +Y is down
		}
	}
	for side, trigger := range [...]input.Key{input.PadLeftTrigger, input.PadRightTrigger} {
		axis := int(glfw.AxisLeftTrigger) + side
		// A trigger runs from -1 to 1, but one that the pad lacks reads exactly 0, which must not count as half pulled.
		if now.Axes[axis] == 0 {
			now.Axes[axis] = p.last.Axes[axis]
		}
		if now.Axes[axis] != p.last.Axes[axis] {
			state.PullTrigger(trigger.On(number), (now.Axes[axis]+1)/2)
		}
	}
	p.last = now
}
