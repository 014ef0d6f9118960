package ui

import (
	"cmp"
	"errors"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/component"
	"github.com/facet/facet/ecs"
)

// maxSpans bounds the spans of a text.
const maxSpans = 1 << 12

// TextAlign is the side of a widget that the lines of its text keep to.
type TextAlign uint8

// The alignments.
const (
	// TextAlignDefault aligns a Text as its anchor is, and centres a label.
	TextAlignDefault TextAlign = iota
	TextAlignLeft
	TextAlignCenter
	TextAlignRight
	// TextAlignStart is right for a paragraph whose first letter is of a right-to-left script, and otherwise left.
	TextAlignStart
)

// shareOnTheLeft returns how much of the room that a line leaves is to its left.
func (a TextAlign) shareOnTheLeft(rightToLeft bool) float32 {
	switch {
	case a == TextAlignCenter:
		return 0.5
	case a == TextAlignRight || a == TextAlignStart && rightToLeft:
		return 1
	}
	return 0
}

// Span colours the characters of a text that begin from byte Start up to, but not at, byte End.
type Span struct {
	Start, End int
	// Color replaces the text's colour. The two opacities are multiplied.
	Color mgl32.Vec4
}

// TextStyle is a component that says how the text of its entity's Widget is set. The zero value changes nothing.
// The names of its fields are part of the scene file format.
type TextStyle struct {
	// Wrap breaks lines at the widget's width.
	Wrap  bool
	Align TextAlign
	// Font, unless it is nil, comes before the built-in font and the added ones.
	Font *asset.Font
	// Spans are in the order of the text, and do not overlap. They may reach past its end.
	Spans []Span
}

// Describe implements component.Described.
func (TextStyle) Describe() component.Description {
	return component.Description{
		Name:    "TextStyle",
		Default: TextStyle{},
		Hints:   []component.Hint{{Field: "Align", Enum: []string{"Default", "Left", "Center", "Right", "Start"}}},
	}
}

// Check returns an error if a field is out of range.
func (s *TextStyle) Check() error {
	if s.Align > TextAlignStart {
		return errors.New("the alignment is unknown; use a constant such as TextAlignLeft")
	}
	if len(s.Spans) > maxSpans {
		return errors.New("there are too many spans; give at most 4,096")
	}
	end := 0
	for i := range s.Spans {
		span := &s.Spans[i]
		if span.Start < end || span.End < span.Start {
			return errors.New("the spans are out of order; give ranges of bytes from 0 up that do not overlap")
		}
		if !isColor(&span.Color) {
			return errors.New("a span's colour is out of range; give red, green, blue and opacity from 0 to 1")
		}
		end = span.End
	}
	return nil
}

// textAnchor returns the point that a widget shares with its text.
func textAnchor(w *Widget) Anchor {
	if w.Kind == Text {
		return w.Anchor
	}
	return Center
}

// layOutText lays out a widget's text for a width, which is 0 if there is no limit. The style is nil if the entity has none.
func (s *Screen) layOutText(style *TextStyle, w *Widget, width float32) *textLayout {
	options := textOptions{size: w.TextSize, align: TextAlignLeft + TextAlign(textAnchor(w)%3)}
	if style != nil {
		options.font = style.Font
		options.align = cmp.Or(style.Align, options.align)
		if style.Wrap {
			options.width = width
		}
	}
	return s.fonts.layOut(w.Text, options)
}

// measureText returns the size of the text of an entity's widget. If that wraps, it does so at width, unless that is 0.
func (s *Screen) measureText(e ecs.Entity, w *Widget, width float32) mgl32.Vec2 {
	return s.layOutText(s.textStyles.Of(e), w, width).size
}

// drawText draws a widget's text in a rectangle. The filter is applied to the colour, and to those of the spans.
func (s *Screen) drawText(c *Canvas, style *TextStyle, w *Widget, corner, size mgl32.Vec2, color mgl32.Vec4, filter *colorFilter) {
	if w.Text == "" {
		return
	}
	layout := s.layOutText(style, w, size[0])
	colors := textColors{color: color, spans: style.Spans, filter: filter}
	corner[1] += textAnchor(w).pointIn(size.Sub(layout.size))[1]
	c.drawLines(layout, corner, size[0], &colors)
}
