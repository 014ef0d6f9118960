package input_test

import (
	"testing"
	"time"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/internal/testutil/seeded"
	"github.com/facet/facet/systems"
	"github.com/facet/facet/systems/input"
	"pgregory.net/rapid"
)

func TestACaptureReleasesHeldKeysAndHidesThoseThatOutlastIt(t *testing.T) {
	in, step := newInput()
	in.Bind("walk", input.KeyW)
	in.Bind("fire", input.KeyW, input.MouseLeft)
	ui := in.Uncaptured()
	in.Press(input.KeyW)
	in.Press(input.MouseLeft)
	step()
	in.CaptureKeyboard(true)
	expect.Equal(t, []bool{in.Held(input.KeyW), in.Action("walk").Held(), in.Action("fire").Held()}, []bool{false, false, true})

	in.Type("a")
	in.Press(input.KeyEnter)
	step()
	expect.Equal(t, []bool{in.JustReleased(input.KeyW), in.Action("walk").JustReleased(), in.Action("fire").JustReleased()}, []bool{true, true, false})
	expect.Equal(t, []any{ui.TypedText(), ui.JustPressed(input.KeyEnter), ui.Held(input.KeyW)}, []any{"a", true, true})
	in.CaptureKeyboard(false)
	expect.Equal(t, []any{in.TypedText(), in.JustPressed(input.KeyEnter)}, []any{"", false})

	in.Repeat(input.KeyEnter)
	step()
	expect.Equal(t, []bool{in.Held(input.KeyEnter), in.Repeated(input.KeyEnter), ui.Repeated(input.KeyEnter)}, []bool{false, false, true})
	in.Release(input.KeyEnter)
	in.Release(input.KeyW)
	in.Press(input.KeyW)
	step()
	expect.Equal(t, []bool{in.JustReleased(input.KeyEnter), ui.JustReleased(input.KeyEnter)}, []bool{false, true})
	expect.Equal(t, []bool{in.JustPressed(input.KeyW), in.JustReleased(input.KeyW), in.Action("walk").JustPressed()}, []bool{true, false, true})
}

func TestNoKeyLeaksThroughACaptureOrSticksAfterIt(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		e := systems.NewEngine()
		in := input.Of(e.World())
		free, stepFree := newInput() // is fed the same, and never captured
		keys := []input.Key{input.KeyW, input.KeyS, input.PadA}
		in.Bind("keys", keys[:2]...)
		in.Bind("mixed", keys...)
		e.Add(systems.FrameStart, ecs.System{Name: "focus", Run: func(*ecs.Context) {
			if rapid.IntRange(0, 3).Draw(t, "toggle") == 0 && e.Clock().Frame() < 30 {
				in.CaptureKeyboard(!in.KeyboardCaptured())
			}
		}})
		var last [2][3]bool
		for rate, phase := range []systems.Phase{systems.Update, systems.FixedUpdate} {
			e.Add(phase, ecs.System{Name: "game", Run: func(*ecs.Context) {
				last[rate] = [3]bool{in.Held(input.KeyW), in.Action("keys").Held(), in.Action("mixed").Held()}
				leaks := in.Held(input.KeyW) || in.Repeated(input.KeyS) || in.Action("keys").Held() || in.TypedText() != ""
				expect.Equal(t, leaks && in.KeyboardCaptured(), false)
			}})
		}
		for range 30 {
			for range rapid.IntRange(0, 5).Draw(t, "events") {
				key := rapid.SampledFrom(keys).Draw(t, "key")
				feed := []func(*input.State, input.Key){(*input.State).Press, (*input.State).Release, (*input.State).Repeat}[rapid.IntRange(0, 2).Draw(t, "kind")]
				for _, s := range []*input.State{in, free} {
					feed(s, key)
					s.Type("x")
				}
			}
			e.Step(time.Duration(rapid.IntRange(0, 50).Draw(t, "ms")) * time.Millisecond)
			stepFree()
			ui := in.Uncaptured()
			for _, key := range keys {
				expect.Equal(t, []any{ui.Held(key), ui.Repeated(key), ui.TypedText()}, []any{free.Held(key), free.Repeated(key), free.TypedText()})
			}
		}
		in.CaptureKeyboard(false)
		in.ReleaseAll()
		e.Advance(2 * time.Second)
		expect.Equal(t, last, [2][3]bool{})
		in.Press(input.KeyW)
		e.Advance(time.Second)
		expect.Equal(t, last, [2][3]bool{{true, true, true}, {true, true, true}})
	})
}

func TestAnActionThatAPadOnlyTappedComesUpInACapture(t *testing.T) {
	in, step := newInput()
	in.Bind("fire", input.KeyW, input.PadA)
	in.Press(input.KeyW)
	in.Press(input.PadA)
	in.Release(input.PadA)
	step()
	in.CaptureKeyboard(true)
	step()
	expect.Equal(t, []bool{in.Action("fire").Held(), in.Action("fire").JustReleased()}, []bool{false, true})
}
