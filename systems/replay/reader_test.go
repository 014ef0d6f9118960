package replay_test

import (
	"bytes"
	_ "embed"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/systems"
	"github.com/facet/facet/systems/input"
	"github.com/facet/facet/systems/replay"
	"golang.org/x/text/encoding/unicode"
)

// These files must read in every later release. Never change them.
var (
	//go:embed testdata/version1.replay
	version1 string
	//go:embed testdata/version2.replay
	version2 string
)

func TestVersion1ReadsHoweverItWasSaved(t *testing.T) {
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(version1)
	expect.NoError(t, err)
	for _, text := range []string{
		version1, utf16, "\ufeff" + version1, strings.ReplaceAll(version1, "\n", "\r\n"), strings.TrimSpace(version1),
		"\n" + strings.ReplaceAll(version1, "\n", " \n\n\t"),
		strings.NewReplacer("facet", "Facet", "set n", "SET N", "hash", "Hash", "ff", "FF",
			"+W", "+w", "dt=20ms", "DT=20MS", "end", "END").Replace(version1),
	} {
		recording := read(t, text)
		game := newGame(nil)
		settings := map[string]string{"level": "The \"Keep\"\nPart 2, 서울", "n": "300"}
		expect.Equal(t, recording.Header, replay.Header{Seed: 1<<64 - 1, Settings: settings})
		expect.Equal(t, recording.Revision(), 0)
		player := replay.NewPlayer(game, recording, replay.PlayOptions{})
		expect.NoError(t, player.Finish())
		expect.Equal(t, player.Checked(), false)
		expect.Equal(t, seenBy(game).frames, []string{
			"16.666666ms [0 0] [0 0] [0 0] [1280 720]",
			"33.333332ms [100 50.5] [0 0] [0 0] [1280 720] W LeftShift",
			"49.999998ms [100 50.5] [0 0] [0 0] [1280 720] W LeftShift",
			"50.499998ms [90 60] [-10 9.5] [0 -1] [1280 720] W Space LeftShift MouseLeft",
			"70.499998ms [90 60] [0 0] [0 0] [800 600] LeftShift",
			"90.499998ms [90 60] [0 0] [0 0] [800 600] LeftShift",
		})
	}
}

func TestVersion2Reads(t *testing.T) {
	for _, text := range []string{version2, strings.Replace(version2, "revision 1\n", " Revision\t01 \r\n", 1)} {
		recording := read(t, text)
		expect.Equal(t, recording.Revision(), 1)
		expect.Equal(t, recording.Header, replay.Header{Seed: 7, Settings: map[string]string{"level": "keep"}})

		// The hashes in the file are made up, so they must not be compared even while the revision is 1.
		game := newGame(nil)
		expect.NoError(t, replay.NewPlayer(game, recording, replay.PlayOptions{Unchecked: true}).Finish())
		expect.Equal(t, input.Of(game.World()).Bindings("jump"), []input.Key{input.KeySpace, input.PadA})
		expect.Equal(t, seenBy(game).frames, []string{
			"20ms [0 0] [0 0] [0 0] [1280 720]",
			"40ms [90 60] [0 0] [0 0] [1280 720] W Space",
			"60ms [90 60] [0 0] [0 0] [1280 720] Pad1 true [0 0] [0 0] 0 W",
		})
	}
}

func TestBadRevisionLines(t *testing.T) {
	for line, want := range map[string]string{
		"revision":               `line 2: the revision "" is not a whole number from 1 to 2147483647`,
		"revision 0":             `line 2: the revision "0" is not`,
		"revision -1":            `line 2: the revision "-1" is not`,
		"revision 1.0":           `line 2: the revision "1.0" is not`,
		"revision a3394ef":       `line 2: the revision "a3394ef" is not`,
		"revision 2147483648":    `line 2: the revision "2147483648" is not`,
		"revision 1\nrevision 1": "line 3: the revision is given twice",
		"":                       "line 7: the header needs a revision line",
	} {
		_, err := replay.Read(strings.NewReader(strings.Replace(version2, "revision 1", line, 1)))
		expect.Error(t, err, want)
	}
}

func TestErrorsGiveTheLineAndTheCause(t *testing.T) {
	for _, c := range [][3]string{
		{version1, " \n", "the file is empty"},
		{version1, strings.Repeat("\x00", 1e5), "line 1: this is not a recording"},
		{"facet-replay 1", "{}", "line 1: this is not a recording"},
		{"replay 1", "replay 3", "line 1: this is facet-replay version 3"},
		{"\n", "\r", "line 1: the lines end with CR alone"},
		{"seed 1", "seed -1", "line 3: the seed"},
		{"arch amd64", "", "line 6: the header needs"},
		{"set n", "set level", `line 5: the setting "level" is given twice`},
		{`"300"`, "300", "line 5: the setting \"n\" needs a value in straight double quotes"},
		{"hash 83", "hash ", "line 8: the hash"},
		{"\n3\n", "\n", `line 11: found "4" where frame 3`},
		{"\n3\n", "\n3" + strings.Repeat(" ", 8192), "line 10: the line passes the limit"},
		{"+LeftShift", "+LeftShif", `line 9: the key "leftshif" is misspelt or from a later release; did you mean "LeftShift"?`},
		{"+LeftShift", "-W", `line 9: "-w" sets what the frame has set already`},
		{"+LeftShift", "W", `line 9: "w" is neither`},
		{"*2", "*4294967296", "line 12: in \"-space*4294967296\""},
		{"500us", "-1ms", "line 12: dt="},
		{"scroll=", "scrol=", `did you mean "scroll"?`},
		{"50.5", "50,5", "line 9: pointer=\"100,50,5\" should have 2 numbers"},
		{"50.5", "1e99", "line 9: in pointer"},
		{"hash cf0740c6fe3310e7", "", "line 17: the last frame has no hash"},
		{"end 6", "end 999999999", "line 17: the end line counts"},
		{"end 6", "end 6\n7", "line 18: there is more after the end"},
	} {
		_, err := replay.Read(strings.NewReader(strings.Replace(version1, c[0], c[1], 1)))
		expect.Error(t, err, c[2])
	}
}

func TestAFileCutAnywherePlaysWhatItHas(t *testing.T) {
	text := recordIdle(t, 12, 2)
	for length := len("facet-replay 1"); length < len(text)-1; length++ {
		recording, err := replay.Read(strings.NewReader(text[:length]))
		if err == nil {
			err = replay.NewPlayer(newGame(nil), recording, replay.PlayOptions{}).Finish()
		}
		if !errors.Is(err, replay.ErrCut) {
			t.Fatalf("%q gave %v", text[:length], err)
		}
	}
}

// endless is a file whose lines never stop.
type endless struct {
	bytes.Buffer
	line  func(number int) string
	lines int
}

func (e *endless) Read(into []byte) (int, error) {
	for e.Len() < len(into) {
		e.lines++
		e.WriteString(e.line(e.lines))
	}
	return e.Buffer.Read(into)
}

func TestLimitsEndAnEndlessFile(t *testing.T) {
	const header = "facet-replay 1\narch amd64\nseed 1\n"
	comment := strings.Repeat("#", 4000) + "\n"
	for _, c := range []struct {
		start, limit string
		line         func(int) string
	}{
		{header, "settings than the limit of 256", func(n int) string { return fmt.Sprintf("set s%d \"\"\n", n) }},
		{header, "256 MiB", func(int) string { return comment }},
		{header + "hash 0000000000000000\n", "frames than the limit of 4000000", func(n int) string { return fmt.Sprintln(n) }},
	} {
		_, err := replay.Read(io.MultiReader(strings.NewReader(c.start), &endless{line: c.line}))
		expect.Error(t, err, c.limit)
	}
}

// checkAnyText expects one line of error or a recording that plays, for memory in proportion to the text.
func checkAnyText(t *testing.T, text []byte) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	recording, err := replay.Read(bytes.NewReader(text))
	runtime.ReadMemStats(&after)
	if taken := after.TotalAlloc - before.TotalAlloc; taken > uint64(1<<20+100*len(text)) {
		t.Fatalf("%q took %d bytes", text, taken)
	}
	if err == nil {
		err = replay.NewPlayer(systems.NewEngine(), recording, replay.PlayOptions{Unchecked: true}).Finish()
		expect.Equal(t, err != nil, recording.Cut())
	} else if message := err.Error(); strings.Contains(message, "\n") || len(message) > 1000 {
		t.Fatalf("%q gave %q", text, message)
	}
}

func FuzzRead(f *testing.F) {
	f.Add([]byte(version2))
	f.Add([]byte(version1))
	f.Add([]byte(recordIdle(f, 3, 2)))
	f.Fuzz(checkAnyText)
}

func TestMutatedFiles(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	pieces := append(strings.Fields(version1), "", "\n", " ", "\x00", "\xff\xfe", "*", "=", ",", "-", "NaN", "99999999999")
	for range 3000 {
		text := []byte(version1)
		for range 1 + random.IntN(3) {
			at := random.IntN(len(text))
			text = slices.Replace(text, at, min(at+random.IntN(6), len(text)), []byte(pieces[random.IntN(len(pieces))])...)
		}
		checkAnyText(t, text)
	}
}
