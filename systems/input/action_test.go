package input_test

import (
	"fmt"
	"math"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/internal/testutil/seeded"
	"github.com/facet/facet/systems"
	"github.com/facet/facet/systems/input"
	"pgregory.net/rapid"
)

func TestEachPressOfAnActionIsSeenOnceAtEachRate(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		e := systems.NewEngine()
		in := input.Of(e.World())
		keys := []input.Key{input.KeySpace, input.PadA, input.MouseLeft}
		in.Bind("jump", keys...)
		var edges [2][2]int
		for rate, phase := range []systems.Phase{systems.Update, systems.FixedUpdate} {
			e.Add(phase, ecs.System{Name: "count", Run: func(*ecs.Context) {
				if in.Action("jump").JustPressed() {
					edges[rate][0]++
				}
				if in.Action("jump").JustReleased() {
					edges[rate][1]++
				}
			}})
		}
		down := map[input.Key]bool{}
		presses := 0
		for range 30 {
			key := rapid.SampledFrom(keys).Draw(t, "key")
			for range rapid.IntRange(0, 4).Draw(t, "flips") {
				if down[key] {
					delete(down, key)
					in.Release(key)
					continue
				}
				down[key] = true
				if len(down) == 1 {
					presses++
				}
				in.Press(key)
			}
			e.Step(time.Duration(rapid.IntRange(0, 50).Draw(t, "ms")) * time.Millisecond)
		}
		in.ReleaseAll()
		e.Advance(2 * time.Second)
		expect.Equal(t, edges, [2][2]int{{presses, presses}, {presses, presses}})
	})
}

func TestChangingFingersIsNoPressAndUnbindingReleases(t *testing.T) {
	in, step := newInput()
	in.Bind("fire", input.KeyF, input.KeyG)
	fire := in.Action("fire")
	seen := func() []bool { step(); return []bool{fire.Held(), fire.JustPressed(), fire.JustReleased()} }
	in.Press(input.KeyF)
	expect.Equal(t, seen(), []bool{true, true, false})
	in.Press(input.KeyG)
	in.Release(input.KeyF)
	expect.Equal(t, seen(), []bool{true, false, false})
	in.Bind("fire", input.KeyH)
	expect.Equal(t, seen(), []bool{false, false, true})
}

func TestAxesAndVectors(t *testing.T) {
	in, step := newInput()
	in.BindAxis("turn", input.Pair{Negative: input.KeyA, Positive: input.PadRightTrigger})
	in.BindVector("move", input.WASD, input.LeftStick)
	expect.Equal(t, fmt.Sprint(in.Bindings("move")[:5]), "[W A S D PadLeftStickUp]")
	values := func() []float32 {
		step()
		move := in.Action("move")
		return []float32{move.Vector()[0], move.Vector()[1], move.Value(), in.Action("turn").Value()}
	}
	in.MoveStick(input.LeftStick, mgl32.Vec2{0.36, -0.48})
	in.PullTrigger(input.PadRightTrigger, 0.525)
	expect.Near(t, values(), []float32{0.3, -0.4, 0.5, 0.5}, 1e-6)
	in.ReleaseAll()
	in.Press(input.KeyW)
	in.Press(input.KeyA)
	expect.Near(t, values(), []float32{-math.Sqrt2 / 2, math.Sqrt2 / 2, 1, -1}, 1e-6)
}

func TestMisusedActions(t *testing.T) {
	in, _ := newInput()
	in.Bind("jump")
	in.Bind("fire")
	expect.Panic(t, func() { in.Action("jmup") }, `did you mean "jump"`, `"fire"`)
	expect.Panic(t, func() { input.Action{}.Held() }, "State.Action")
	expect.Panic(t, func() { in.Bind("") }, "1 to 64 bytes")
	expect.Panic(t, func() { in.Bind("jump", 255) }, "255", "not a key")
	expect.Panic(t, func() { in.Bind("jump", make([]input.Key, 17)...) }, "limit is 16")
	for i := 2; i < input.MaxActions; i++ {
		in.Bind(fmt.Sprint(i), input.KeyA)
	}
	expect.Panic(t, func() { in.Bind("extra") }, "limit of 128")
}

func TestRestoreRewindsBindingsAndNothingAllocates(t *testing.T) {
	e := systems.NewEngine()
	in := input.Of(e.World())
	in.Bind("jump", input.KeySpace)
	in.BindVector("move", input.LeftStick)
	var saved systems.Snapshot
	expect.NoError(t, e.Snapshot(&saved))
	in.Bind("jump", input.KeyJ)
	in.Bind("fire", input.KeyF)
	expect.NoError(t, e.Restore(&saved))
	expect.Equal(t, in.Bindings("jump"), []input.Key{input.KeySpace})
	expect.Panic(t, func() { in.Action("fire") }, `no action "fire"`)

	expect.NoAllocations(t, 10, func() {
		in.Press(in.Bindings("jump")[0])
		in.MoveStick(input.LeftStick, mgl32.Vec2{1, 0})
		e.Step(time.Second / 60)
		if !in.Action("jump").JustPressed() || in.Action("move").Vector()[0] != 1 ||
			e.Restore(&saved) != nil || e.Snapshot(&saved) != nil {
			t.Fatal("the frame did not go as the first did")
		}
	})
}
