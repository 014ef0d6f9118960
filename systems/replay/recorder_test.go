package replay_test

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/facet/facet/facade"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/systems"
	"github.com/facet/facet/systems/input"
	"github.com/facet/facet/systems/replay"
)

func TestACrashIsInTheFile(t *testing.T) {
	t.Chdir(t.TempDir())
	crash := func(e *systems.Engine) {
		if input.Of(e.World()).JustPressed(input.KeyX) {
			panic("X is broken")
		}
	}
	recorder, err := replay.Create("run", newGame(crash), replay.Header{}, replay.RecordOptions{})
	expect.NoError(t, err)
	recorder.Step(frameTime)
	input.Of(recorder.World()).Press(input.KeyX)
	expect.Panic(t, func() { recorder.Step(frameTime) }, "X is broken")
	for range 2 { // as the process dies, and after a deferred Close
		recording, err := replay.ReadFile("run")
		expect.NoError(t, err)
		expect.Panic(t, func() { _ = replay.NewPlayer(newGame(crash), recording, replay.PlayOptions{}).Finish() }, "X is broken")
		err = replay.NewPlayer(newGame(nil), recording, replay.PlayOptions{}).Finish()
		expect.Equal(t, errors.Is(err, replay.ErrCut), true)
		expect.Error(t, err, "after frame 2")
		expect.NoError(t, recorder.Close())
	}
	expect.Panic(t, func() { recorder.Step(frameTime) }, "closed")
}

func TestAnIdleFrameIsItsNumber(t *testing.T) {
	expect.Mentions(t, recordIdle(t, 4, 60), "\n1 dt=20ms screen=1280,720\n2\n3\n4\nhash ", "\nend 4\n")
}

func TestHeaderSurvives(t *testing.T) {
	header := replay.Header{Seed: 1 << 63, Settings: map[string]string{"empty": "", "odd.1": " A\r\n#\"\xff 서울 "}}
	var file strings.Builder
	_, err := replay.NewRecorder(&file, newGame(nil), header, replay.RecordOptions{})
	expect.NoError(t, err)
	expect.Equal(t, read(t, file.String()).Header, header)
}

func TestAWrongCallKeepsTheOldFile(t *testing.T) {
	t.Chdir(t.TempDir())
	expect.NoError(t, os.WriteFile("run", []byte("old"), 0o666))
	for cause, settings := range map[string]map[string]string{"a to z": {"Two Words": ""}, "8192": {"a": strings.Repeat("x", 8192)}} {
		_, err := replay.Create("run", newGame(nil), replay.Header{Settings: settings}, replay.RecordOptions{})
		expect.Error(t, err, cause)
	}
	_, err := replay.Create("run", newGame(nil), replay.Header{}, replay.RecordOptions{HashEvery: -1})
	expect.Error(t, err, "HashEvery")
	old, _ := os.ReadFile("run")
	expect.Equal(t, string(old), "old")
}

type smallDisk struct{ writesLeft int }

func (d *smallDisk) Write(text []byte) (int, error) {
	d.writesLeft--
	if d.writesLeft < 0 {
		return 0, errors.New("no space left")
	}
	return len(text), nil
}

func TestTheGameOutlivesAFullDisk(t *testing.T) {
	game := newGame(nil)
	recorder, err := replay.NewRecorder(&smallDisk{5}, game, replay.Header{}, replay.RecordOptions{})
	expect.NoError(t, err)
	for range 10 {
		recorder.Step(frameTime)
	}
	expect.Equal(t, game.Clock().Frame(), 10)
	expect.Error(t, recorder.Close(), "after 2 frames", "no space left")
}

func BenchmarkRecordedFrame(b *testing.B) {
	for _, objects := range []int{0, 1000, 20_000} {
		for _, every := range []int{1, 1_000_000} {
			b.Run(fmt.Sprintf("objects=%d/hashed=%t", objects, every == 1), func(b *testing.B) {
				scene := facade.NewScene()
				defer scene.Close()
				for range objects {
					scene.NewGameObject("Thing")
				}
				recorder, err := replay.NewRecorder(io.Discard, scene, replay.Header{}, replay.RecordOptions{HashEvery: every})
				expect.NoError(b, err)
				for b.Loop() {
					recorder.Step(frameTime)
				}
			})
		}
	}
}
