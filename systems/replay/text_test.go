package replay_test

import (
	"strings"
	"testing"

	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/systems"
	"github.com/facet/facet/systems/input"
	"github.com/facet/facet/systems/replay"
)

// newPaster returns a game that pastes on V and copies on C, and what it has pasted.
func newPaster() (*systems.Engine, *[]string) {
	var pasted []string
	return newGame(func(e *systems.Engine) {
		in := input.Of(e.World())
		if in.JustPressed(input.KeyV) {
			pasted = append(pasted, in.Clipboard())
		}
		if in.JustPressed(input.KeyC) {
			in.SetClipboard("copied")
			pasted = append(pasted, in.Clipboard())
		}
	}), &pasted
}

func TestAReplayPastesWhatWasPastedAndTheFileHoldsNothingElse(t *testing.T) {
	long := strings.Repeat("é\u200b\"\n", input.MaxClipboard/7)
	game, pasted := newPaster()
	in := input.Of(game.World())
	recorder, file := start(t, game, 1)
	for _, frame := range []struct {
		clipboard string
		key       input.Key
	}{
		{"secret", input.KeyA}, {"Zoë", input.KeyV}, {"secret", input.KeyC}, {"Zoë", input.KeyV}, {"", input.KeyV}, {long, input.KeyV},
		{"secret", input.KeyC},
	} {
		in.SetClipboard(frame.clipboard)
		in.Press(frame.key)
		in.Release(frame.key)
		recorder.Step(frameTime)
	}
	expect.NoError(t, recorder.Close())
	expect.Equal(t, *pasted, []string{"Zoë", "copied", "Zoë", "", long, "copied"})
	expect.Equal(t, in.Clipboard(), "copied")
	expect.Equal(t, strings.Count(file.String(), "secret"), 0)
	expect.Equal(t, strings.Count(file.String(), `clipboard "Zoë"`), 1)

	again, pastedAgain := newPaster()
	input.Of(again.World()).SetClipboard("the viewer's")
	expect.NoError(t, replay.NewPlayer(again, read(t, file.String()), replay.PlayOptions{}).Finish())
	expect.Equal(t, *pastedAgain, *pasted)
	expect.Equal(t, input.Of(again.World()).Clipboard(), "the viewer's")
}

func TestTextRepeatsAndLabelsHaveLinesOfTheirOwn(t *testing.T) {
	game := newGame(nil)
	in := input.Of(game.World())
	recorder, file := start(t, game, 1)
	in.SetLabel(input.KeyW, "Z")
	in.Type("Ça va")
	in.Press(input.KeyBackspace)
	in.Repeat(input.KeyBackspace)
	recorder.Step(frameTime)
	in.Type(strings.Repeat("\u00ad", input.MaxTypedText))
	recorder.Step(frameTime)
	expect.NoError(t, recorder.Close())
	expect.Mentions(t, file.String(), "\nlabel W \"Z\"\ntyped \"Ça va\"\n1 dt=20ms +Backspace ~Backspace ")
	expect.NoError(t, replay.NewPlayer(newGame(nil), read(t, file.String()), replay.PlayOptions{}).Finish())
}

func TestBadTextLinesAreRefused(t *testing.T) {
	header, _, _ := strings.Cut(recordIdle(t, 0, 1), "end")
	full := `typed "` + strings.Repeat("a", input.MaxTypedText) + "\"\n"
	for lines, want := range map[string]string{
		`typed hello`:                "straight double quotes",
		`typed "a\nb"`:               "control characters",
		`typed "\xff"`:               "invalid UTF-8",
		"typed \"\xe9\"":             "not UTF-8",
		full + `typed "a"`:           "limit of 4096 bytes",
		`clipboard "a"`:              "after the frame",
		"1\n" + `clipboard "\x1b[m"`: "control characters",
		`label Spase "x"`:            `did you mean "Space"`,
		`label PadA "x"`:             "not on the keyboard",
		"1 ~W ~w":                    "set already",
		"1 ~Spase":                   `did you mean "Space"`,
		strings.Repeat("label W \"Z\"\n", 1<<16+1): "limit of 65536",
	} {
		_, err := replay.Read(strings.NewReader(header + lines + "\n"))
		expect.Error(t, err, want)
	}
}
