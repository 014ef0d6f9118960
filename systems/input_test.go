package systems

import (
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/internal/testutil/seeded"
	"github.com/facet/facet/systems/input"
	"pgregory.net/rapid"
)

// sightings is what one phase has seen of the space bar and the mouse.
type sightings struct {
	presses, releases, heldSteps int
	held                         bool
	mouse, scroll                mgl32.Vec2
}

func watch(e *Engine, phase Phase) *sightings {
	in := input.Of(e.World())
	seen := &sightings{}
	on(e, phase, func(*ecs.Context) {
		if in.JustPressed(input.KeySpace) {
			seen.presses++
		}
		if in.JustReleased(input.KeySpace) {
			seen.releases++
		}
		seen.held = in.Held(input.KeySpace)
		if seen.held {
			seen.heldSteps++
		}
		seen.mouse = seen.mouse.Add(in.MouseDelta())
		seen.scroll = seen.scroll.Add(in.ScrollDelta())
	})
	return seen
}

func TestKeyTappedBetweenTwoFixedSteps(t *testing.T) {
	e := NewEngine()
	in := input.Of(e.World())
	update := watch(e, Update)
	fixed := watch(e, FixedUpdate)
	in.Press(input.KeySpace)
	e.Step(5 * ms)
	in.Release(input.KeySpace)
	e.Step(5 * ms)
	expect.Equal(t, *fixed, sightings{})
	e.Step(100 * ms)
	want := sightings{presses: 1, releases: 1, heldSteps: 1}
	expect.Equal(t, *update, want)
	expect.Equal(t, *fixed, want)
}

func TestEachPressIsSeenOnceAtEachRate(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		e := NewEngine()
		in := input.Of(e.World())
		update := watch(e, Update)
		fixed := watch(e, FixedUpdate)
		down := false
		presses := 0
		pressesWhileRunning := 0
		for range 30 {
			scale := rapid.SampledFrom([]int{1, 1, 0}).Draw(t, "time scale")
			e.Clock().SetTimeScale(float32(scale))
			for range rapid.IntRange(0, 4).Draw(t, "flips") {
				down = !down
				if down {
					in.Press(input.KeySpace)
					presses = presses + 1
					pressesWhileRunning = pressesWhileRunning + scale
				} else {
					in.ReleaseAll()
				}
			}
			e.Step(time.Duration(rapid.IntRange(0, 50).Draw(t, "ms")) * ms)
		}
		e.Clock().SetTimeScale(1)
		e.Advance(2 * time.Second)
		expect.Equal(t, []int{update.presses, fixed.presses}, []int{presses, pressesWhileRunning})
		expect.Equal(t, []bool{update.held, fixed.held}, []bool{down, down})
	})
}

func TestMouseMovementIsSeenOnceAtEachRate(t *testing.T) {
	e := NewEngine()
	in := input.Of(e.World())
	update := watch(e, Update)
	fixed := watch(e, FixedUpdate)
	for x := range 10 {
		in.MoveMouse(mgl32.Vec2{100 + float32(x), 50})
		in.Scroll(mgl32.Vec2{0, 1})
		e.Step(7 * ms)
	}
	e.Step(60 * ms)
	want := sightings{mouse: mgl32.Vec2{9, 0}, scroll: mgl32.Vec2{0, 10}}
	expect.Equal(t, *update, want)
	expect.Equal(t, *fixed, want)
	expect.Equal(t, in.MousePosition(), mgl32.Vec2{109, 50})
	expect.Panic(t, func() { in.Held(255) }, "not a key")
}
