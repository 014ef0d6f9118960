package ui

// This file is what the rest of the package knows of text.
//
//   - fontStack.layOut(text, textOptions) gives a *textLayout from a cache. Use it at once, and ask again in the next frame.
//   - Its size is in points. Its places are in points from its top left corner, and its offsets are bytes of the text.
//   - A one-line field sets textOptions.oneLine, and uses caretX, offsetAt, previousStop, nextStop, previousWord, nextWord
//     and appendSelection. None of them allocates in a steady frame.
//   - Canvas.drawLayout(layout, at, color) draws it, through addQuad. Any fontStack's layout will do, so use the Screen's.
//   - Screen.measureText and Screen.drawText do all this for a widget, with its TextStyle if it has one.

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/render/ui/internal/typeset"
)

// textOptions say how a text is laid out.
type textOptions struct {
	size    float32     // of an em, in points
	width   float32     // at which lines wrap, or 0 for no wrapping
	align   TextAlign   // of the lines within the layout's size; zero is left
	oneLine bool        // line breaks show as spaces, and the caret's methods work
	font    *asset.Font // comes before the built-in one, unless it is nil
}

// textLayout is a text as glyphs in lines.
type textLayout struct {
	size    mgl32.Vec2 // the width is that of the longest line
	options textOptions
	set     typeset.Layout // in ems

	// These belong to the cache.
	key          uint64
	lastFrame    uint64
	newer, older *textLayout
}

// xRange is a stretch of a line.
type xRange struct{ left, right float32 }

// caretX returns where the caret is when it stands at an offset.
func (l *textLayout) caretX(offset int) float32 { return l.set.CaretX(offset) * l.options.size }

// offsetAt returns the caret stop that is nearest to x.
func (l *textLayout) offsetAt(x float32) int { return l.set.OffsetAt(x / l.options.size) }

// previousStop returns the start of the grapheme cluster before an offset, or 0.
func (l *textLayout) previousStop(offset int) int { return l.set.PreviousStop(offset) }

// nextStop returns the end of the grapheme cluster after an offset, or the text's length.
func (l *textLayout) nextStop(offset int) int { return l.set.NextStop(offset) }

// previousWord returns the last start of a word before an offset, or 0.
func (l *textLayout) previousWord(offset int) int { return l.set.PreviousWord(offset) }

// nextWord returns the first end of a word after an offset, or the text's length.
func (l *textLayout) nextWord(offset int) int { return l.set.NextWord(offset) }

// appendSelection appends what the text between two offsets covers, from left to right. The offsets may come in either order.
func (l *textLayout) appendSelection(ranges []xRange, from, to int) []xRange {
	from, to = min(from, to), max(from, to)
	first := len(ranges)
	for left, right := range l.set.Selection(from, to) {
		next := xRange{left * l.options.size, right * l.options.size}
		if last := len(ranges) - 1; last >= first && ranges[last].right == next.left {
			ranges[last].right = next.right
		} else if next.right > next.left {
			ranges = append(ranges, next)
		}
	}
	return ranges
}
