package ui

import (
	"strings"
	"testing"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/systems"
	"github.com/facet/facet/systems/input"
)

const (
	ctrl  = input.KeyLeftControl
	shift = input.KeyRightShift
)

// clickedField returns a field that is being edited, with the caret at its end.
func clickedField(field TextField) (s *stage, e ecs.Entity, text func() string) {
	s = newStage()
	e = s.add(0, sized(300, 40), field)
	s.Click(vec{290, 20})
	return s, e, func() string { return get[TextField](s, e).Text }
}

func TestAFieldKeepsItsKeysFromTheGame(t *testing.T) {
	s, field, _ := clickedField(TextField{})
	s.Input.Bind("walk", input.KeyW)
	s.Input.Type("w")
	s.Down(input.KeyW)
	expect.Equal(t, []any{s.Input.Held(input.KeyW), s.Input.Action("walk").Held(), s.Input.TypedText()}, []any{false, false, ""})
	s.Up(input.KeyW)
	s.Down(input.KeyEnter)
	expect.Equal(t, s.Input.JustPressed(input.KeyEnter), false)
	expect.Equal(t, s.events(), []Event{{Changed, field, 0}, {Submitted, field, 0}})

	for _, leave := range []func(){func() {}, func() { s.Click(vec{500, 500}) }, func() { s.world.Despawn(field) }} {
		leave()
		s.Tap(input.KeyX)
		s.Down(input.KeyW)
		expect.Equal(t, []any{s.Input.Action("walk").Held(), s.Focused()}, []any{true, ecs.Entity(0)})
		s.Up(input.KeyW)
		s.Click(vec{290, 20})
	}
}

func TestSelectingCuttingAndPasting(t *testing.T) {
	s, field, text := clickedField(TextField{Text: "one two cafe\u0301"})
	s.Tap(input.KeyBackspace)
	expect.Equal(t, text(), "one two caf")
	s.Chord(ctrl, input.KeyBackspace)
	s.Tap(input.KeyHome)
	s.Chord(shift, input.KeyRight, input.KeyRight, input.KeyRight)
	s.Chord(ctrl, input.KeyX)
	s.Tap(input.KeyDelete, input.KeyEnd)
	s.Chord(ctrl, input.KeyV)
	expect.Equal(t, text(), "two one")

	s.Drag(vec{1, 20}, vec{12 + s.canvas.MeasureText("two", 20)[0], 300})
	s.Chord(ctrl, input.KeyC)
	s.Type("<b>")
	expect.Equal(t, []string{text(), s.Input.Clipboard()}, []string{"<b> one", "two"})

	ecs.Get[TextField](s.world, field).Text = "é"
	s.Type("!")
	s.Chord(ctrl, input.KeyZ, input.KeyZ)
	expect.Equal(t, text(), "é")
}

func TestUndoGoesByWordsAndIsBounded(t *testing.T) {
	s, _, text := clickedField(TextField{})
	for _, letter := range "ab cd" {
		s.Type(string(letter))
	}
	s.Chord(ctrl, input.KeyZ)
	expect.Equal(t, text(), "ab ")
	s.Chord(ctrl, input.KeyZ, input.KeyY, input.KeyY)
	expect.Equal(t, text(), "ab cd")

	// A German keyboard has these two the other way round.
	s.Input.SetLabel(input.KeyY, "Z")
	s.Input.SetLabel(input.KeyZ, "Y")
	s.Chord(ctrl, input.KeyA, input.KeyBackspace)
	for range maxUndos + 5 {
		s.Type(" ")
	}
	for range maxUndos + 10 {
		s.Chord(ctrl, input.KeyY)
	}
	expect.Equal(t, text(), "     ")
}

func TestAPasteIsCleanedAndCut(t *testing.T) {
	for _, c := range []struct {
		limit        int
		pasted, want string
	}{
		{0, "a\xff\x00\x1bb\r\nc\td\n", "ab c d"},
		{0, "a\u2028b\u2029c", "a b c"},
		{3, "한글한글", "한글한"},
		{0, strings.Repeat("é", 10_000_000), strings.Repeat("é", maxFieldLength)},
	} {
		s, _, text := clickedField(TextField{MaxLength: c.limit})
		s.Input.SetClipboard(c.pasted)
		s.Chord(ctrl, input.KeyV)
		expect.Equal(t, text(), c.want)
		// The caret is the last box but for the ring, and stays in the field.
		quads := s.draw()
		expect.Between(t, quads[len(quads)-2].Area[0], 20, 290)
	}
}

func TestARestoreRewindsAnEdit(t *testing.T) {
	s, _, text := clickedField(TextField{})
	s.Type("kept ")
	s.Tap(input.KeyLeft)
	var saved systems.Snapshot
	expect.NoError(t, s.engine.Snapshot(&saved))
	play := func() uint64 {
		s.Type("!")
		s.Tap(input.KeyEscape)
		return s.engine.Hash()
	}
	first := play()
	expect.NoError(t, s.engine.Restore(&saved))
	expect.Equal(t, []any{text(), s.Input.KeyboardCaptured()}, []any{"kept ", true})
	expect.Equal(t, play(), first)
	expect.Equal(t, text(), "kept! ")
}

func TestTypingReplacesWhatSelectAllHasSelected(t *testing.T) {
	s, _, text := clickedField(TextField{Text: "old"})
	s.SelectAll()
	s.Type("new")
	expect.Equal(t, text(), "new")
}
