package ui

import (
	"cmp"
	"errors"
	"math"
	"strings"
	"unicode/utf8"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/component"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/format/plaintext"
)

const (
	// maxFieldLength is the most characters that a text field holds.
	maxFieldLength = 4096
	caretWidth     = 2 // points
	blinkPeriod    = 1 // seconds
)

// TextField is a component that makes its entity's Widget a line of text that the player edits.
// The names of its fields are part of the scene file format.
type TextField struct {
	Text string
	// Placeholder shows, faintly, while the text is empty.
	Placeholder string
	// MaxLength is the most characters (code points) that it holds, up to 4,096. 0 means that.
	MaxLength int
	Disabled  bool
}

// Describe implements component.Described.
func (TextField) Describe() component.Description {
	return component.Description{Name: "TextField", Default: TextField{}}
}

// Check returns an error if a field is out of range.
func (f *TextField) Check() error {
	switch {
	case f.MaxLength < 0 || f.MaxLength > maxFieldLength:
		return errors.New("the greatest length is out of range; give up to 4,096 characters")
	case utf8.RuneCountInString(f.Text) > f.limit():
		return errors.New("the text is too long; give at most MaxLength characters, and at most 4,096")
	case f.Text != oneLine(f.Text, f.limit()):
		return errors.New("the text has a control character or invalid UTF-8; give one line of plain text")
	case len(f.Placeholder) > maxTextBytes:
		return errors.New("the placeholder is too long; give at most 65,536 bytes")
	}
	return nil
}

func (f *TextField) limit() int { return min(cmp.Or(f.MaxLength, maxFieldLength), maxFieldLength) }

// SetText sets the text as a paste would. Line breaks and tabs become spaces, other control characters
// and invalid UTF-8 are dropped, and the rest is cut to the greatest length.
func (f *TextField) SetText(text string) { f.Text = oneLine(text, f.limit()) }

// asSpaces keeps apart the words that a text has on several lines.
var asSpaces = strings.NewReplacer("\n", " ", "\t", " ", "\u2028", " ", "\u2029", " ")

// oneLine cleans a text for a field, and cuts it to a number of characters.
func oneLine(text string, limit int) string {
	text = plaintext.Lines(text, utf8.UTFMax*maxFieldLength)
	text = asSpaces.Replace(strings.Trim(text, "\n"))
	for offset := range text {
		if limit <= 0 {
			return text[:offset]
		}
		limit--
	}
	return text
}

// fieldArea returns where a text field or a dropdown shows its text, given its padded rectangle.
func fieldArea(padded rect, em float32) rect {
	return padded.shrunk(Insets{Left: sidePadding * em, Right: sidePadding * em})
}

func (s *Screen) paintTextField(b *brush, e ecs.Entity, editor *editorState) {
	field := s.textFields.Of(e)
	area := fieldArea(b.area, b.em)
	if field.Text == "" {
		b.line(field.Placeholder, area, faded(b.textColor, 0.4))
	}
	// The game may have set another text since the last step, which the caret does not fit.
	if editor.field != e || editor.text != field.Text {
		b.line(field.Text, area, b.textColor)
		return
	}

	layout := s.fonts.layOutLine(field.Text, b.lettering)
	line := area.anchored(Left, mgl32.Vec2{0, lineHeight * b.em})
	line.corner[across] -= editor.scrolled
	part := func(left, right float32) rect {
		return rect{line.corner.Add(mgl32.Vec2{left, 0}), mgl32.Vec2{right - left, line.size[down]}}
	}
	b.canvas.setClip(b.clip.intersect(area.shrunk(InsetsOf(-caretWidth)).bounds()))
	s.selection = layout.appendSelection(s.selection[:0], editor.anchor, editor.caret)
	for _, selected := range s.selection {
		b.fill(part(selected.left, selected.right), faded(b.theme.AccentColor, 0.45), 0)
	}
	b.canvas.drawLayout(layout, line.corner, b.filter.apply(b.textColor))
	if math.Mod(float64(editor.idle), blinkPeriod) < 0.6*blinkPeriod {
		x := layout.caretX(editor.caret)
		b.fill(part(x-caretWidth/2, x+caretWidth/2), b.textColor, 0)
	}
	b.canvas.setClip(b.clip)
}
