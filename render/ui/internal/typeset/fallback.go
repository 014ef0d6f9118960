package typeset

import (
	"unicode"

	"github.com/go-text/typesetting/harfbuzz"
	"github.com/go-text/typesetting/language"
	"github.com/facet/facet/internal/format/typeface"
)

// chooseFonts gives each cluster the first font that has all of it.
func (t *Typesetter) chooseFonts() {
	for i := range t.clusters {
		c := &t.clusters[i]
		base := t.runes[c.start]
		alone := c.end-c.start == 1
		switch {
		case alone && (base == '\t' || harfbuzz.IsDefaultIgnorable(base)):
			// Some fonts have a visible glyph for these.
		case alone:
			c.font = t.fontWith(base)
		default:
			c.font = t.fontForSequence(c)
		}
	}
}

// fontWith returns the first font that has a character, or nil.
func (t *Typesetter) fontWith(r rune) *typeface.Font {
	for _, font := range t.options.Fonts {
		if font.Glyph(r) != 0 {
			return font
		}
	}
	return nil
}

// fontForSequence returns the first font in which a cluster of several runes shapes with nothing missing.
// So a font will do that has é and no accent, or a Korean syllable and not its parts. Failing that, it is one with the first rune.
func (t *Typesetter) fontForSequence(c *cluster) *typeface.Font {
	runes := t.runes[c.start:c.end]
	for _, font := range t.options.Fonts {
		if hasAll(font, runes) || t.shapesWhole(font, c) {
			return font
		}
	}
	return t.fontWith(runes[0])
}

func hasAll(font *typeface.Font, runes []rune) bool {
	for _, r := range runes {
		if font.Glyph(r) == 0 {
			return false
		}
	}
	return true
}

func (t *Typesetter) shapesWhole(font *typeface.Font, c *cluster) bool {
	shaped := t.runs.shape(t.runes, run{font: font, start: c.start, end: c.end, script: language.LookupScript(t.runes[c.start])})
	for _, glyph := range shaped {
		if glyph.ID == 0 {
			return false
		}
	}
	return len(shaped) > 0
}

// blankAdvance returns the room for a character that has no ink, for when no font has it. It reports false for one that has ink.
func (t *Typesetter) blankAdvance(r rune) (float32, bool) {
	switch r {
	case '\t':
		return 2, true
	case '\u2001', '\u2003', '\u3000', '\u3164', '\u115f': // the em spaces, and Korean fillers
		return 1, true
	case '\u2000', '\u2002', '\uffa0', '\u2800': // the en spaces, a narrow filler, and blank Braille
		return 1.0 / 2, true
	case '\u2004':
		return 1.0 / 3, true
	case '\u2006':
		return 1.0 / 6, true
	case '\u2007':
		return t.advanceOf('0'), true
	case '\u2008':
		return t.advanceOf('.'), true
	case '\u2009', '\u202f':
		return 1.0 / 5, true
	case '\u200a':
		return 1.0 / 10, true
	case '\u205f':
		return 4.0 / 18, true
	}
	if unicode.Is(unicode.Zs, r) {
		return 1.0 / 4, true
	}
	return 0, unicode.In(r, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point)
}

// advanceOf returns the room for a character on its own, or 0 if no font has it.
func (t *Typesetter) advanceOf(r rune) float32 {
	font := t.fontWith(r)
	if font == nil {
		return 0
	}
	return font.Advance(font.Glyph(r))
}
