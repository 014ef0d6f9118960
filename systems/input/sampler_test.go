package input_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/internal/testutil/seeded"
	"github.com/facet/facet/systems/input"
	"pgregory.net/rapid"
)

var watchedKeys = [...]input.Key{input.KeyA, input.KeyB, input.MouseLeft, input.PadA}

// levels is what lasts from step to step, and changes what one step alone sees.
type (
	levels struct {
		held         [len(watchedKeys)]bool
		mouse, stick mgl32.Vec2
	}
	changes struct {
		pressed, released, repeated, uncaptured [len(watchedKeys)]bool
		action                                  bool
		moved, scrolled                         mgl32.Vec2
		text, uncapturedText                    string
	}
)

func look(in *input.State) (levels, changes) {
	l := levels{mouse: in.MousePosition(), stick: in.Stick(input.LeftStick)}
	c := changes{
		action:         in.Action("fire").JustPressed(),
		moved:          in.MouseDelta(),
		scrolled:       in.ScrollDelta(),
		text:           in.TypedText(),
		uncapturedText: in.Uncaptured().TypedText(),
	}
	for i, key := range watchedKeys {
		l.held[i] = in.Held(key)
		c.pressed[i] = in.JustPressed(key)
		c.released[i] = in.JustReleased(key)
		c.repeated[i] = in.Repeated(key)
		c.uncaptured[i] = in.Uncaptured().JustPressed(key)
	}
	return l, c
}

// drawFeed returns something that a player or a game does between frames.
func drawFeed(t *rapid.T) func(*input.State) {
	key := rapid.SampledFrom(watchedKeys[:]).Draw(t, "key")
	at := mgl32.Vec2{rapid.Float32Range(-1, 1).Draw(t, "x"), 0.5}
	feeds := []func(*input.State){
		func(in *input.State) { in.Press(key) },
		func(in *input.State) { in.Release(key) },
		func(in *input.State) { in.Repeat(key) },
		func(in *input.State) { in.MoveMouse(at) },
		func(in *input.State) { in.Scroll(at) },
		func(in *input.State) { in.MoveStick(input.LeftStick, at) },
		func(in *input.State) { in.Type("é") },
		func(in *input.State) { in.CaptureKeyboard(at[0] > 0) },
		func(in *input.State) { in.Bind("fire", key) },
		func(in *input.State) { in.BindVector(key.String(), input.WASD) },
	}
	return feeds[rapid.IntRange(0, len(feeds)-1).Draw(t, "feed")]
}

func newSampler() input.Sampler {
	in, _ := newInput()
	in.Bind("fire", input.KeyA, input.PadA)
	return input.Sampler{State: in}
}

func TestRepeatedFramesShowNoChangesAndUseUpNothing(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		straight := newSampler()
		rolled := newSampler()
		expectSameSight := func() {
			gotLevels, gotChanges := look(rolled.State)
			wantLevels, wantChanges := look(straight.State)
			expect.Equal(t, gotLevels, wantLevels)
			expect.Equal(t, gotChanges, wantChanges)
		}
		for range 30 {
			for range rapid.IntRange(0, 5).Draw(t, "feeds") {
				feed := drawFeed(t)
				feed(straight.State)
				feed(rolled.State)
			}
			for range rapid.IntRange(0, 2).Draw(t, "repeats") {
				rolled.RerunFrame()
				rolled.RerunFixedStep()
				_, inFixedStep := look(rolled.State)
				rolled.EndFixedSteps()
				_, inFrame := look(rolled.State)
				expect.Equal(t, []changes{inFixedStep, inFrame}, []changes{{}, {}})
			}

			straight.BeginFrame(true)
			rolled.BeginFrame(true)
			for range rapid.IntRange(0, 2).Draw(t, "fixed steps") {
				straight.BeginFixedStep()
				rolled.BeginFixedStep()
				expectSameSight()
			}
			straight.EndFixedSteps()
			rolled.EndFixedSteps()
			expectSameSight()
		}
	})
}

func TestARepeatedFrameKeepsWhatWasHeld(t *testing.T) {
	sampler := newSampler()
	in := sampler.State
	in.Press(input.KeyA)
	in.MoveMouse(mgl32.Vec2{3, 4})
	sampler.BeginFrame(true)
	sampler.BeginFixedStep()
	sampler.EndFixedSteps()
	before, _ := look(in)

	in.ReleaseAll()
	in.MoveMouse(mgl32.Vec2{5, 6})
	sampler.RerunFrame()
	inFrame, _ := look(in)
	sampler.RerunFixedStep()
	inFixedStep, _ := look(in)
	expect.Equal(t, []levels{inFrame, inFixedStep}, []levels{before, before})
	expect.Equal(t, []bool{in.Action("fire").Held(), sampler.Rerunning()}, []bool{true, true})
	sampler.BeginFrame(true)
	expect.Equal(t, sampler.Rerunning(), false)
}
