// Package typeset turns a text into lines of glyphs. All lengths are in ems, so a layout holds at any size and on any screen.
//
// A paragraph is cut into grapheme clusters (clusters.go), each of which gets a direction (bidi.go) and a font (fallback.go).
// Runs of them are shaped (runs.go), and then broken into lines and placed (lines.go). caret.go serves a text field.
package typeset

import (
	"unsafe"

	"github.com/go-text/typesetting/segmenter"
	"github.com/facet/facet/internal/format/typeface"
)

// MissingAdvance is the room for the box that stands for a character that no font has.
const MissingAdvance = 0.7

// Options say how a text is laid out.
type Options struct {
	// Fonts are tried in order for each cluster.
	Fonts []*typeface.Font
	// Width is where lines wrap, or 0 for nowhere.
	Width float32
	// OneLine shows line breaks as spaces, does not wrap, and records the places of the caret.
	OneLine bool
}

// Layout is a text as glyphs in lines.
type Layout struct {
	Text   []byte
	Glyphs []Glyph // line by line, from left to right
	Lines  []Line
	Width  float32 // of the longest line
	cells  []cell  // in the order of the text, with OneLine only
}

// Line is one line of a layout.
type Line struct {
	First, End  int32 // in Glyphs
	Width       float32
	RightToLeft bool // that is its paragraph's direction
}

// Glyph is a glyph with its place.
type Glyph struct {
	Font *typeface.Font
	// ID is 0 for a character that no font has.
	ID typeface.GlyphID
	// X is from the line's left end, and Y is down from its baseline.
	X, Y float32
	// Offset is where its cluster begins in the text.
	Offset int32
}

// Bytes returns how much memory the layout's arrays take.
func (l *Layout) Bytes() int {
	return cap(l.Text) +
		cap(l.Glyphs)*int(unsafe.Sizeof(Glyph{})) +
		cap(l.Lines)*int(unsafe.Sizeof(Line{})) +
		cap(l.cells)*int(unsafe.Sizeof(cell{}))
}

// Typesetter keeps its memory from one text to the next. The zero value is ready, for one goroutine.
type Typesetter struct {
	options   Options
	segmenter segmenter.Segmenter
	bidi      bidiResolver
	runs      runCache

	// These belong to the paragraph that is being set.
	runes       []rune
	offsets     []int32 // of each rune in the text, and then of the paragraph's end
	clusters    []cluster
	glyphs      []Glyph // X is from the left of the glyph's cluster
	rightToLeft bool
	order       []int32 // a line's clusters from left to right
}

// Set lays out a text, in place of what the layout had and in its memory.
func (t *Typesetter) Set(l *Layout, text string, options Options) {
	t.options = options
	if options.OneLine || !(options.Width > 0) {
		t.options.Width = 0
	}
	*l = Layout{Text: append(l.Text[:0], text...), Glyphs: l.Glyphs[:0], Lines: l.Lines[:0], cells: l.cells[:0]}

	for start := 0; start <= len(text); {
		start = t.readParagraph(text, start)
		t.findClusters()
		t.findDirections()
		t.chooseFonts()
		t.shapeRuns()
		t.addLines(l)
	}
}
