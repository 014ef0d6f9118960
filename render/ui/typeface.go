package ui

import (
	"slices"
	"strings"
	"unicode"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
)

// The measures of text, in ems. They are the same for every font, so that a fallback does not move a line.
const (
	lineHeight = 1.25
	baseline   = 0.97 // from a line's top; it centres capitals
	boxAdvance = 0.7
	tabAdvance = 2
)

// typeface finds each character in the built-in font or a fallback. Text is not hinted, so its measures suit any screen.
type typeface struct {
	fallbacks []*asset.Font
	letters   map[rune]letter
}

type letter struct {
	font    *asset.Font // nil if nothing has it, or there is nothing to see
	advance float32
	missing bool
}

// use reports whether the fallbacks are others than before.
func (t *typeface) use(fallbacks []*asset.Font) bool {
	if slices.Equal(t.fallbacks, fallbacks) {
		return false
	}
	*t = typeface{fallbacks: slices.Clone(fallbacks)}
	return true
}

func (t *typeface) letter(character rune) letter {
	l, known := t.letters[character]
	if !known {
		if t.letters == nil {
			t.letters = map[rune]letter{}
		}
		l = t.find(character)
		t.letters[character] = l
	}
	return l
}

func (t *typeface) find(character rune) letter {
	if character == '\t' {
		return letter{advance: tabAdvance}
	} else if unicode.In(character, unicode.Cc, unicode.Cf, unicode.Variation_Selector) {
		return letter{}
	}
	for _, font := range append([]*asset.Font{asset.DefaultFont()}, t.fallbacks...) {
		if advance, ok := font.Advance(character); ok {
			return letter{font: font, advance: advance}
		}
	}
	return letter{advance: boxAdvance, missing: true}
}

// width is in ems.
func (t *typeface) width(line string) (ems float32) {
	for _, character := range line {
		ems += t.letter(character).advance
	}
	return ems
}

func (t *typeface) measure(text string, size float32) (extent mgl32.Vec2) {
	for line := range strings.SplitSeq(text, "\n") {
		extent[0], extent[1] = max(extent[0], t.width(line)*size), extent[1]+lineHeight*size
	}
	return extent
}
