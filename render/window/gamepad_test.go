//go:build cgo

package window

import (
	"testing"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/systems/input"
)

type fakeJoysticks struct {
	plugged   map[glfw.Joystick]glfw.GamepadState
	unfocused bool
}

func (f *fakeJoysticks) read(id glfw.Joystick) (glfw.GamepadState, bool) {
	state, ok := f.plugged[id]
	return state, ok
}

func (f *fakeJoysticks) focused() bool { return !f.unfocused }

func fakeGamepads() (fake *fakeJoysticks, frame func(*input.State)) {
	fake = &fakeJoysticks{plugged: map[glfw.Joystick]glfw.GamepadState{}}
	pads := gamepads{source: fake}
	return fake, func(in *input.State) {
		pads.poll(in)
		input.Sampler{State: in}.BeginFrame(true)
	}
}

// busyPad has B down, the right stick up, the left trigger pulled, and no right trigger.
var busyPad = glfw.GamepadState{
	Buttons: [15]glfw.Action{glfw.ButtonB: glfw.Press, glfw.ButtonGuide: glfw.Press},
	Axes:    [6]float32{glfw.AxisRightY: -1, glfw.AxisLeftTrigger: 1},
}

func padReading(in *input.State, pad input.Pad) []float32 {
	return []float32{
		in.Value(input.PadB.On(pad)), in.Stick(input.RightStick.On(pad))[1],
		in.Value(input.PadLeftTrigger.On(pad)), in.Value(input.PadRightTrigger.On(pad)),
	}
}

var busyReading, restReading = []float32{1, 1, 1, 0}, []float32{0, 0, 0, 0}

func TestGamepadsKeepTheirNumbersAndAFifthWaits(t *testing.T) {
	fake, frame := fakeGamepads()
	in := input.Of(ecs.NewWorld())
	fake.plugged[9] = busyPad
	frame(in)
	fake.plugged[0] = padAtRest
	fake.plugged[1] = busyPad
	fake.plugged[2] = padAtRest
	fake.plugged[15] = padAtRest
	frame(in)
	expect.Equal(t, [][]float32{padReading(in, input.Pad1), padReading(in, input.Pad2), padReading(in, input.Pad3)}, [][]float32{busyReading, restReading, busyReading})
	delete(fake.plugged, 9)
	frame(in)
	expect.Equal(t, [][]float32{padReading(in, input.Pad1), padReading(in, input.Pad3)}, [][]float32{restReading, busyReading})
	expect.Equal(t, in.Connected(input.Pad1), true)
	clear(fake.plugged)
	frame(in)
	expect.Equal(t, []any{in.Connected(input.AnyPad), padReading(in, input.AnyPad)}, []any{false, restReading})
}

func TestGamepadsFollowTheFocusAndTheWorld(t *testing.T) {
	fake, frame := fakeGamepads()
	first := input.Of(ecs.NewWorld())
	second := input.Of(ecs.NewWorld())
	fake.plugged[0] = busyPad
	for _, want := range [][]float32{busyReading, restReading, busyReading} {
		frame(first)
		expect.Equal(t, padReading(first, input.Pad1), want)
		fake.unfocused = !fake.unfocused
	}
	fake.unfocused = false
	frame(second)
	input.Sampler{State: first}.BeginFrame(true)
	expect.Equal(t, [][]float32{padReading(first, input.Pad1), padReading(second, input.Pad1)}, [][]float32{restReading, busyReading})
	expect.NoAllocations(t, 10, func() { frame(second) })
}

func TestAGamepadAtRestLeavesABotAlone(t *testing.T) {
	fake, frame := fakeGamepads()
	in := input.Of(ecs.NewWorld())
	fake.plugged[0] = padAtRest
	in.Press(input.PadB)
	in.MoveStick(input.RightStick, mgl32.Vec2{0, 1})
	in.PullTrigger(input.PadLeftTrigger, 1)
	frame(in)
	expect.Equal(t, padReading(in, input.Pad1), busyReading)
}
