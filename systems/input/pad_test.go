package input_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/systems/input"
)

func TestPadsAreReadApartAndAsOne(t *testing.T) {
	in, step := newInput()
	first, third := input.PadA.On(input.Pad1), input.PadA.On(input.Pad3)
	held := func() []bool { step(); return []bool{in.Held(input.PadA), in.Held(first), in.Held(third)} }
	in.Press(third)
	expect.Equal(t, held(), []bool{true, false, true})
	in.Press(input.PadA)
	expect.Equal(t, held(), []bool{true, true, true})
	expect.Equal(t, []bool{in.JustPressed(input.PadA), in.JustPressed(first)}, []bool{false, true})
	in.Release(first)
	expect.Equal(t, held(), []bool{true, false, true})
	in.ReleaseAll()
	expect.Equal(t, held(), []bool{false, false, false})
	expect.Equal(t, third.String(), "Pad3A")
	expect.Panic(t, func() { input.PadA.On(5) }, "Pad5", "input.Pad4")
	expect.Panic(t, func() { in.PullTrigger(input.PadA, 1) }, "PadA is not a trigger")
}

func TestTheDeadZoneIsRound(t *testing.T) {
	in, step := newInput()
	for _, c := range [][2]mgl32.Vec2{
		{{0.14, 0.14}, {}},
		{{0.36, -0.48}, {0.3, -0.4}}, // 0.6 is half way from 0.2 to 1
		{{-3, 4}, {-0.6, 0.8}},
		{{float32(math.NaN()), 1}, {}},
		{{float32(math.Inf(1)), 1}, {}},
	} {
		in.MoveStick(input.RightStick.On(input.Pad2), c[0])
		step()
		got := in.Stick(input.RightStick)
		expect.Near(t, got[:], c[1][:], 1e-6)
		expect.Equal(t, in.Stick(input.RightStick.On(input.Pad2)), got)
		expect.Equal(t, in.Stick(input.RightStick.On(input.Pad1)), mgl32.Vec2{})
		expect.Equal(t, in.Stick(input.LeftStick), mgl32.Vec2{})
	}
}

func TestATriggerDoesNotChatter(t *testing.T) {
	in, step := newInput()
	var held []bool
	for _, value := range []float32{0.45, 0.55, 0.45, 0.35, 0.45} {
		in.PullTrigger(input.PadRightTrigger, input.TriggerDeadZone+value*(1-input.TriggerDeadZone))
		step()
		expect.Near(t, []float32{in.Value(input.PadRightTrigger), in.Value(input.PadLeftTrigger)}, []float32{value, 0}, 1e-6)
		held = append(held, in.Held(input.PadRightTrigger))
	}
	expect.Equal(t, held, []bool{false, true, true, false, false})
}

func TestUnpluggingReleasesOnlyThatPad(t *testing.T) {
	in, step := newInput()
	for _, pad := range []input.Pad{input.Pad1, input.Pad2} {
		in.SetConnected(pad, true)
		in.Press(input.PadX.On(pad))
	}
	in.MoveStick(input.LeftStick.On(input.Pad2), mgl32.Vec2{0, 1})
	step()
	in.SetConnected(input.Pad2, false)
	step()
	expect.Equal(t, []bool{in.Connected(input.AnyPad), in.Connected(input.Pad2)}, []bool{true, false})
	expect.Equal(t, in.JustReleased(input.PadX.On(input.Pad2)), true)
	expect.Equal(t, in.JustReleased(input.PadLeftStickUp), true)
	expect.Equal(t, in.Held(input.PadX), true)
	expect.Equal(t, in.Stick(input.LeftStick), mgl32.Vec2{})
}
