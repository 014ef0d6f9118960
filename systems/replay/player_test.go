package replay_test

import (
	"errors"
	"fmt"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/internal/testutil/seeded"
	"github.com/facet/facet/systems"
	"github.com/facet/facet/systems/input"
	"github.com/facet/facet/systems/replay"
	"pgregory.net/rapid"
)

func feedRandomly(t *rapid.T, in *input.State) {
	keys := rapid.OneOf(rapid.IntRange(1, 2), rapid.IntRange(0, input.KeyCount-1)) // often the same, for taps
	pads := rapid.SampledFrom([]input.Pad{input.Pad1, input.Pad2, input.Pad3, input.Pad4})
	tilts := rapid.Float32Range(-1, 1)
	numbers := rapid.Float32Range(-1e6, 1e6)
	for _, event := range rapid.SliceOfN(rapid.IntRange(0, 12), 0, 8).Draw(t, "events") {
		switch event {
		case 0, 1:
			in.Press(input.Key(keys.Draw(t, "key")))
		case 2, 3:
			in.Release(input.Key(keys.Draw(t, "key")))
		case 4:
			in.MoveMouse(mgl32.Vec2{numbers.Draw(t, "x"), numbers.Draw(t, "y")})
		case 5:
			in.Scroll(mgl32.Vec2{numbers.Draw(t, "x"), numbers.Draw(t, "y")})
		case 6:
			in.ResizeScreen(rapid.IntRange(0, 4000).Draw(t, "width"), 600)
		case 7:
			stick := rapid.SampledFrom([]input.Stick{input.LeftStick, input.RightStick}).Draw(t, "stick")
			in.MoveStick(stick.On(pads.Draw(t, "pad")), mgl32.Vec2{tilts.Draw(t, "x"), tilts.Draw(t, "y")})
		case 8:
			in.PullTrigger(input.PadLeftTrigger.On(pads.Draw(t, "pad")), tilts.Draw(t, "pull"))
		case 9:
			in.SetConnected(pads.Draw(t, "pad"), rapid.Bool().Draw(t, "connected"))
		case 10:
			in.Type(rapid.String().Draw(t, "text"))
		case 11:
			in.Repeat(input.Key(keys.Draw(t, "key")))
		case 12:
			in.SetLabel(input.KeyW, rapid.String().Draw(t, "label"))
		}
	}
}

func TestRandomInputReplaysWhateverElseIsFed(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		// The bot feeds other input in the replay than it did in the recording.
		bot := func(e *systems.Engine) { feedRandomly(t, input.Of(e.World())) }
		recorded := newGame(bot)
		replayed := newGame(bot)
		bot(recorded)
		recorder, file := start(t, recorded, rapid.IntRange(0, 4).Draw(t, "interval"))
		lengths := rapid.OneOf(rapid.Just(int64(frameTime)), rapid.Int64Range(0, 4e8), rapid.Int64Min(0))
		steps := rapid.SliceOfN(lengths, 0, 20).Draw(t, "steps")
		for _, dt := range steps {
			recorder.Step(time.Duration(dt))
			bot(recorded)
		}
		expect.NoError(t, recorder.Close())

		player := replay.NewPlayer(replayed, read(t, file.String()), replay.PlayOptions{})
		for player.Next() {
			bot(replayed)
		}
		expect.NoError(t, player.Err())
		expect.Equal(t, player.Frame(), len(steps))
		expect.Equal(t, seenBy(replayed), seenBy(recorded))
	})
}

func divergingAt(frame uint64) *systems.Engine {
	return newGame(func(e *systems.Engine) {
		if e.Clock().Frame() == frame {
			e.World().Spawn()
		}
	})
}

func TestDivergenceIsReportedAtTheFirstHashThatDiffers(t *testing.T) {
	for _, c := range []struct {
		game                 replay.Game
		every, frame, agreed int
		text                 string
	}{
		{divergingAt(7), 1, 7, 6, "at frame 7 (hash"},
		{divergingAt(7), 5, 10, 5, "at frame 10, and last agreed at frame 5"},
		{divergingAt(12), 5, 12, 10, "at frame 12,"},
		{systems.NewEngine(), 5, 0, -1, "before the first frame"},
	} {
		player := replay.NewPlayer(c.game, read(t, recordIdle(t, 12, c.every)), replay.PlayOptions{})
		var d *replay.Divergence
		expect.Equal(t, errors.As(player.Finish(), &d), true)
		expect.Equal(t, []int{d.Frame, d.LastAgreed, player.Frame()}, []int{c.frame, c.agreed, c.frame})
		expect.Error(t, d, c.text, "the build")
	}
}

func TestARecordingFromAnotherArchitecture(t *testing.T) {
	recording := read(t, strings.Replace(recordIdle(t, 3, 1), runtime.GOARCH, "vax", 1))
	err := replay.NewPlayer(divergingAt(2), recording, replay.PlayOptions{}).Finish()
	expect.Error(t, err, "recorded on vax and this is "+runtime.GOARCH)
	expect.NoError(t, replay.NewPlayer(divergingAt(2), recording, replay.PlayOptions{Unchecked: true}).Finish())
}

func TestHashesAreComparedOnlyWithinOneRevision(t *testing.T) {
	text := recordIdle(t, 5, 1)
	ownLine := fmt.Sprintf("revision %d\n", replay.Revision())
	expect.Equal(t, read(t, text).Revision(), replay.Revision())

	player := replay.NewPlayer(divergingAt(2), read(t, text), replay.PlayOptions{})
	expect.Error(t, player.Finish(), "at frame 2")
	expect.Equal(t, player.Checked(), true)
	player = replay.NewPlayer(divergingAt(2), read(t, text), replay.PlayOptions{Unchecked: true})
	expect.Equal(t, player.Checked(), false)

	for _, other := range []string{
		strings.Replace(text, ownLine, fmt.Sprintf("revision %d\n", replay.Revision()+1), 1),
		strings.Replace(text, "facet-replay 2\n"+ownLine, "facet-replay 1\n", 1),
	} {
		player := replay.NewPlayer(divergingAt(2), read(t, other), replay.PlayOptions{})
		expect.Equal(t, player.Checked(), false)
		expect.NoError(t, player.Finish())
		expect.Equal(t, player.Frame(), 5)

		cut := read(t, strings.TrimSuffix(other, "end 5\n"))
		expect.Error(t, replay.NewPlayer(divergingAt(2), cut, replay.PlayOptions{}).Finish(), "cut short after frame 5")
	}
}

// Programs may write these types without field names, so a new field would break them.
var (
	_ = replay.Header(struct {
		Seed     uint64
		Settings map[string]string
	}{})
	_ = replay.PlayOptions(struct {
		Unchecked bool
		OnEnd     func()
	}{})
	_ = replay.RecordOptions(struct{ HashEvery int }{})
	_ = replay.Divergence(struct {
		Frame, LastAgreed int
		Got, Want         uint64
		RecordedArch      string
	}{})
)

func TestStepPlaysInRealTime(t *testing.T) {
	ends := 0
	player := replay.NewPlayer(newGame(nil), read(t, recordIdle(t, 25, 1)), replay.PlayOptions{OnEnd: func() { ends++ }})
	var got [][2]int
	for _, dt := range []time.Duration{frameTime / 2, frameTime / 2, 3 * frameTime, time.Hour, time.Hour, time.Hour} {
		player.Step(dt)
		got = append(got, [2]int{player.Frame(), ends})
	}
	expect.Equal(t, got, [][2]int{{0, 0}, {1, 0}, {4, 0}, {20, 0}, {25, 1}, {25, 1}})
}
