package replay_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/systems"
	"github.com/facet/facet/systems/input"
	"github.com/facet/facet/systems/replay"
)

type jumps []uint64

// newJumper binds a player's own key at the start, and again in frame 3 as if it had read a file.
func newJumper(own input.Key) *systems.Engine {
	e := newGame(func(e *systems.Engine) {
		in := input.Of(e.World())
		frames := ecs.Resource[jumps](e.World())
		if e.Clock().Frame() == 3 {
			in.Bind("big jump", own)
		}
		if jump := in.Action("big jump"); jump.JustPressed() && jump.Value() == 1 {
			*frames = append(*frames, e.Clock().Frame())
		}
	})
	ecs.SetResource(e.World(), jumps{})
	input.Of(e.World()).Bind("big jump", own)
	input.Of(e.World()).BindVector("move", input.Directions{Up: input.KeyW}, input.Directions{Up: input.PadUp, Right: input.KeyD})
	return e
}

func TestAReplayUsesTheRecordedBindings(t *testing.T) {
	recorded := newJumper(input.KeySpace)
	replayed := newJumper(input.KeyJ)
	in := input.Of(recorded.World())
	recorder, file := start(t, recorded, 1)
	for i, key := range []input.Key{input.KeySpace, input.KeyJ, input.KeySpace, input.KeySpace, input.KeySpace, input.PadB} {
		if i == 4 {
			in.Bind("big jump", input.PadB)
		}
		in.Press(key)
		in.Release(key)
		recorder.Step(frameTime)
	}
	expect.NoError(t, recorder.Close())
	expect.Mentions(t, file.String(), "bind \"move\" W,PadUp - - D\nhash", "bind \"big jump\" PadB\n5 ")
	expect.NoError(t, replay.NewPlayer(replayed, read(t, file.String()), replay.PlayOptions{}).Finish())
	expect.Equal(t, *ecs.Resource[jumps](replayed.World()), jumps{1, 3, 4, 6})
}

func TestBadBindLines(t *testing.T) {
	with := func(lines string) string { return strings.Replace(recordIdle(t, 1, 1), "seed", lines+"\nseed", 1) }
	for line, part := range map[string]string{
		`bind jump Space`:   "double quotes",
		`bind "jump" Spase`: `did you mean "Space"`,
		`bind "jump" A B C`: "1, 2 or 4",
		`bind "jump"`:       "0 lists",
	} {
		_, err := replay.Read(strings.NewReader(with(line)))
		expect.Error(t, err, "line 4", part)
	}
	var tooMany strings.Builder
	for i := range input.MaxActions + 1 {
		fmt.Fprintf(&tooMany, "bind \"%d\" A\n", i)
	}
	expect.Error(t, replay.NewPlayer(newGame(nil), read(t, with(tooMany.String())), replay.PlayOptions{}).Finish(), "limit of 128")
}
