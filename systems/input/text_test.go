package input_test

import (
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/systems"
	"github.com/facet/facet/systems/input"
)

func TestTypedTextIsSeenOnceAtEachRate(t *testing.T) {
	e := systems.NewEngine()
	in := input.Of(e.World())
	var seen [2]string
	for rate, phase := range []systems.Phase{systems.Update, systems.FixedUpdate} {
		e.Add(phase, ecs.System{Name: "read", Run: func(*ecs.Context) { seen[rate] += in.TypedText() }})
	}
	for i, text := range []string{"dé", "jà", " ", "vu"} {
		in.Type(text)
		in.Type(".")
		e.Step(time.Duration(i*i*9) * time.Millisecond)
	}
	e.Advance(time.Second)
	expect.Equal(t, seen, [2]string{"dé.jà. .vu.", "dé.jà. .vu."})
}

func TestBadTextIsCleanedAndCutBetweenCharacters(t *testing.T) {
	const dirty = "a\x00\xff\x1b\u0085b\r\nc\rd\te\ufffd<b>"
	in, step := newInput()
	in.Type(dirty)
	in.SetClipboard(dirty)
	step()
	expect.Equal(t, in.TypedText(), "abcde\ufffd<b>")
	expect.Equal(t, in.Clipboard(), "ab\nc\nd\te\ufffd<b>")

	huge := strings.Repeat("한", 1<<20)
	in.Type(huge)
	in.Type("한")
	in.SetClipboard(huge)
	step()
	expect.Equal(t, in.TypedText(), huge[:input.MaxTypedText/3*3])
	expect.Equal(t, in.Clipboard(), huge[:input.MaxClipboard/3*3])
}

func TestOnlyAHeldKeyRepeats(t *testing.T) {
	for _, key := range []input.Key{input.KeyLeft, input.PadDown} {
		in, step := newInput()
		var seen []bool
		for _, feed := range []func(input.Key){in.Repeat, in.Press, in.Press, in.Repeat, in.Release, in.Repeat} {
			feed(key)
			step()
			seen = append(seen, in.Repeated(key))
		}
		expect.Equal(t, seen, []bool{false, true, false, true, false, false})
	}
}

func TestLabelsAndTheClipboardAreOutsideSnapshotsAndHashes(t *testing.T) {
	e := systems.NewEngine()
	in := input.Of(e.World())
	expect.Equal(t, []string{in.Label(input.KeyW), in.Label(input.KeyComma), in.Label(input.PadA)}, []string{"W", ",", "PadA"})
	var saved systems.Snapshot
	expect.NoError(t, e.Snapshot(&saved))
	hash := e.Hash()
	in.SetLabel(input.KeyW, "Z\n")
	in.SetClipboard("mine")
	expect.Equal(t, e.Hash(), hash)
	in.CaptureKeyboard(true)
	in.SetCursor(input.CursorLocked)
	expect.NoError(t, e.Restore(&saved))
	expect.Equal(t, []any{in.Label(input.KeyW), in.Clipboard(), in.KeyboardCaptured(), in.Cursor()}, []any{"Z", "mine", false, input.CursorNormal})
	expect.Panic(t, func() { in.SetLabel(input.PadA, "Cross") }, "not on the keyboard")
}

func TestALockedCursorStaysInTheMiddleAndDoesNotJump(t *testing.T) {
	in, step := newInput()
	in.MoveMouse(mgl32.Vec2{10, 20})
	in.SetCursor(input.CursorLocked)
	in.MoveMouseBy(mgl32.Vec2{5000, 0})
	step()
	expect.Equal(t, []mgl32.Vec2{in.MousePosition(), in.MouseDelta()}, []mgl32.Vec2{{640, 360}, {5000, 0}})
	in.SetCursor(input.CursorNormal)
	step()
	expect.Equal(t, []mgl32.Vec2{in.MousePosition(), in.MouseDelta()}, []mgl32.Vec2{{10, 20}, {}})
	expect.Panic(t, func() { in.SetCursor(3) }, "CursorLocked")
}
