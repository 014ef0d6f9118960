package typeset

import (
	"slices"
	"unicode"
	"unicode/utf8"
)

const (
	// contextRunes is how far past each end of a run HarfBuzz looks, to join letters.
	contextRunes = 5
	// Only words and phrases are kept, and only so many.
	maxCachedRunRunes = 64
	maxCachedRuns     = 1024
)

// runCache keeps the glyphs of short runs. HarfBuzz allocates in each call, which the words around a counter would
// otherwise pay for whenever its digits change.
type runCache struct {
	shaper shaper
	known  map[runKey][]shapedGlyph
	text   []byte
}

// runKey is a run with its context, which it is counted from.
type runKey struct {
	run  run
	text string
}

// shape returns a run's glyphs from left to right, which are valid until the next call. It returns none if the font is damaged.
func (c *runCache) shape(paragraph []rune, r run) []shapedGlyph {
	runes := paragraph[r.start:r.end]
	if len(runes) > maxCachedRunRunes || slices.ContainsFunc(runes, unicode.IsDigit) {
		return c.shaper.shape(paragraph, r)
	}

	first := max(r.start-contextRunes, 0)
	context := paragraph[first:min(int(r.end)+contextRunes, len(paragraph))]
	r.start -= first
	r.end -= first
	c.text = appendWithZeros(c.text[:0], context)
	glyphs, ok := c.known[runKey{r, string(c.text)}]
	if !ok {
		if c.known == nil || len(c.known) == maxCachedRuns {
			c.known = map[runKey][]shapedGlyph{}
		}
		glyphs = slices.Clone(c.shaper.shape(context, r))
		c.known[runKey{r, string(c.text)}] = glyphs
	}
	return glyphs
}

// appendWithZeros appends runes as UTF-8, with each European, Arabic or Persian digit as its zero.
func appendWithZeros(text []byte, runes []rune) []byte {
	for _, r := range runes {
		for _, zero := range [...]rune{'0', '\u0660', '\u06f0'} {
			if r > zero && r <= zero+9 {
				r = zero
			}
		}
		text = utf8.AppendRune(text, r)
	}
	return text
}
