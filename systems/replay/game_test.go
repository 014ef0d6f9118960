package replay_test

import (
	"fmt"
	"strings"
	"time"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/systems"
	"github.com/facet/facet/systems/input"
	"github.com/facet/facet/systems/replay"
)

const frameTime = 20 * time.Millisecond

// seen makes what a game has read of its input part of its state.
type seen struct{ frames, steps []string }

// newGame returns a game that notes its input, and then calls update if there is one.
func newGame(update func(*systems.Engine)) *systems.Engine {
	e := systems.NewEngine()
	notes := ecs.SetResource(e.World(), seen{})
	in := input.Of(e.World())
	e.Add(systems.FixedUpdate, ecs.System{Name: "steps", Run: func(*ecs.Context) { notes.steps = append(notes.steps, describe(in)) }})
	e.Add(systems.Update, ecs.System{Name: "frames", Run: func(*ecs.Context) {
		notes.frames = append(notes.frames, fmt.Sprint(e.Clock().Elapsed(), " ", describe(in)))
		if update != nil {
			update(e)
		}
	}})
	return e
}

func describe(in *input.State) string {
	text := fmt.Sprint(in.MousePosition(), in.MouseDelta(), in.ScrollDelta(), in.ScreenSize()) + in.TypedText() + strings.TrimPrefix(in.Label(input.KeyW), "W")
	for pad := input.Pad1; pad <= input.MaxPads; pad++ {
		left := in.Stick(input.LeftStick.On(pad))
		right := in.Stick(input.RightStick.On(pad))
		pull := in.Value(input.PadLeftTrigger.On(pad))
		if in.Connected(pad) || left.Len()+right.Len()+pull > 0 {
			text += fmt.Sprint(" ", pad, in.Connected(pad), left, right, pull)
		}
	}
	for key := range input.Key(input.KeyCount) {
		if in.Held(key) {
			text += " " + key.String()
		}
		if in.Repeated(key) && !in.JustPressed(key) {
			text += " ~" + key.String()
		}
	}
	return text
}

func seenBy(game replay.Game) seen { return *ecs.Resource[seen](game.World()) }

func start(t expect.T, game replay.Game, hashEvery int) (*replay.Recorder, *strings.Builder) {
	t.Helper()
	var file strings.Builder
	recorder, err := replay.NewRecorder(&file, game, replay.Header{}, replay.RecordOptions{HashEvery: hashEvery})
	expect.NoError(t, err)
	return recorder, &file
}

func recordIdle(t expect.T, frames, hashEvery int) string {
	t.Helper()
	recorder, file := start(t, newGame(nil), hashEvery)
	for range frames {
		recorder.Step(frameTime)
	}
	expect.NoError(t, recorder.Close())
	return file.String()
}

func read(t expect.T, text string) *replay.Recording {
	t.Helper()
	recording, err := replay.Read(strings.NewReader(text))
	expect.NoError(t, err)
	return recording
}
