package ui

import (
	"slices"
	"strings"
	"unicode"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
)

// These metrics are in ems. They are the same for every font, so that a fallback does not move a line.
const (
	lineHeight     = 1.25
	baseline       = 0.97 // from a line's top; it centres capitals
	missingAdvance = 0.7
	tabAdvance     = 2
)

// fontStack finds each character in the built-in font or a fallback. Text is not hinted, so its metrics hold at any size.
type fontStack struct {
	fallbacks []*asset.Font
	cache     map[rune]glyphMetrics
	layout    textLayout
}

type glyphMetrics struct {
	font    *asset.Font // nil if no font has the character, or it is invisible
	advance float32     // in ems
	missing bool        // no font has it
}

// setFallbacks reports whether the fallbacks have changed.
func (s *fontStack) setFallbacks(fallbacks []*asset.Font) bool {
	if slices.Equal(s.fallbacks, fallbacks) {
		return false
	}
	*s = fontStack{fallbacks: slices.Clone(fallbacks)}
	return true
}

func (s *fontStack) metrics(character rune) glyphMetrics {
	metrics, known := s.cache[character]
	if !known {
		if s.cache == nil {
			s.cache = map[rune]glyphMetrics{}
		}
		metrics = s.findMetrics(character)
		s.cache[character] = metrics
	}
	return metrics
}

func (s *fontStack) findMetrics(character rune) glyphMetrics {
	if character == '\t' {
		return glyphMetrics{advance: tabAdvance}
	}
	if unicode.In(character, unicode.Cc, unicode.Cf, unicode.Variation_Selector) {
		return glyphMetrics{} // control and format characters take no room
	}
	fonts := append([]*asset.Font{asset.DefaultFont()}, s.fallbacks...)
	for _, font := range fonts {
		if advance, ok := font.Advance(character); ok {
			return glyphMetrics{font: font, advance: advance}
		}
	}
	return glyphMetrics{advance: missingAdvance, missing: true}
}

// width returns the length of a line, in ems.
func (s *fontStack) width(line string) (ems float32) {
	for _, character := range line {
		ems += s.metrics(character).advance
	}
	return ems
}

// measure returns the width and the height of a text whose em has a size.
func (s *fontStack) measure(text string, size float32) (extent mgl32.Vec2) {
	for line := range strings.SplitSeq(text, "\n") {
		extent[0] = max(extent[0], s.width(line)*size)
		extent[1] += lineHeight * size
	}
	return extent
}

// beginFrame ends the life of the layouts that have been given out.
func (s *fontStack) beginFrame() { s.layout = textLayout{} }
