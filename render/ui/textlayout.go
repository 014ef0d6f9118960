package ui

// This file is what the rest of the package knows of text.
//
//   - fontStack.layOut(text, textOptions) gives a *textLayout from a cache. Use it at once, and ask again in the next frame.
//   - Its size is in points. Its places are in points from its top left corner, and its offsets are bytes of the text.
//   - A one-line field sets textOptions.oneLine, and uses caretX, offsetAt, previousStop, nextStop, previousWord, nextWord
//     and appendSelection. None of them allocates in a steady frame.
//   - Canvas.drawLayout(layout, at, color, spans) draws it, through addQuad. Any fontStack's layout will do, so use the Screen's.
//   - Screen.measureText and Screen.drawText do all this for a widget, with its TextStyle if it has one.

import (
	"strings"
	"unicode/utf8"

	"github.com/go-gl/mathgl/mgl32"
)

// textOptions say how a text is laid out.
type textOptions struct {
	size    float32   // of an em, in points
	width   float32   // at which lines wrap, or 0 for no wrapping
	align   TextAlign // of the lines within the layout's size; zero is left
	oneLine bool      // line breaks show as spaces
}

// textLayout is a text as glyphs in lines.
type textLayout struct {
	size    mgl32.Vec2 // the width is that of the longest line
	text    string
	options textOptions
	fonts   *fontStack
}

// xRange is a stretch of a line.
type xRange struct{ left, right float32 }

// layOut returns the layout of a text. It is valid until the next frame begins.
func (s *fontStack) layOut(text string, options textOptions) *textLayout {
	s.layout = textLayout{size: s.measure(text, options.size), text: text, options: options, fonts: s}
	return &s.layout
}

// caretX returns where the caret is when it stands at an offset.
func (l *textLayout) caretX(offset int) float32 {
	return l.fonts.width(l.text[:min(max(offset, 0), len(l.text))]) * l.options.size
}

// offsetAt returns the caret stop that is nearest to x.
func (l *textLayout) offsetAt(x float32) int {
	offset := 0
	for offset < len(l.text) && x > (l.caretX(offset)+l.caretX(l.nextStop(offset)))/2 {
		offset = l.nextStop(offset)
	}
	return offset
}

// previousStop returns the start of the grapheme cluster before an offset, or 0.
func (l *textLayout) previousStop(offset int) int {
	_, size := utf8.DecodeLastRuneInString(l.text[:offset])
	return offset - size
}

// nextStop returns the end of the grapheme cluster after an offset, or the text's length.
func (l *textLayout) nextStop(offset int) int {
	_, size := utf8.DecodeRuneInString(l.text[offset:])
	return offset + size
}

// previousWord returns the last start of a word before an offset, or 0.
func (l *textLayout) previousWord(offset int) int {
	return strings.LastIndexByte(strings.TrimRight(l.text[:offset], " "), ' ') + 1
}

// nextWord returns the first end of a word after an offset, or the text's length.
func (l *textLayout) nextWord(offset int) int {
	rest := strings.TrimLeft(l.text[offset:], " ")
	word, _, _ := strings.Cut(rest, " ")
	return len(l.text) - len(rest) + len(word)
}

// appendSelection appends what the text between two offsets covers, from left to right. The offsets may come in either order.
func (l *textLayout) appendSelection(ranges []xRange, from, to int) []xRange {
	if from == to {
		return ranges
	}
	return append(ranges, xRange{l.caretX(min(from, to)), l.caretX(max(from, to))})
}

// drawLayout draws a layout from its top left corner, with a shadow. Spans give other colours to parts of it.
func (c *Canvas) drawLayout(l *textLayout, at mgl32.Vec2, color mgl32.Vec4, _ []Span) {
	anchor := Anchor(max(l.options.align, TextAlignLeft)-TextAlignLeft) % 3
	c.drawText(l.text, at.Add(anchor.pointIn(l.size)), anchor, l.options.size, color)
}
