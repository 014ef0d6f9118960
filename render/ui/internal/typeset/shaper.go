package typeset

import (
	"github.com/go-text/typesetting/harfbuzz"
	"github.com/go-text/typesetting/language"
	"github.com/facet/facet/internal/format/typeface"
)

// maxShaperFonts bounds the fonts whose plans and caches are kept.
const maxShaperFonts = 64

// run is a stretch of a paragraph's runes with one font, direction and script.
type run struct {
	font        *typeface.Font
	start, end  int32
	script      language.Script
	rightToLeft bool
}

// shapedGlyph is a glyph of a run. Its place is from the pen, with Y down.
type shapedGlyph struct {
	ID            typeface.GlyphID
	x, y, advance float32
	firstRune     int32 // of those that it stands for, from the run's start
}

// shaper calls HarfBuzz. It goes beneath the library's package shaping, which allocates for every run and rounds to pixels.
type shaper struct {
	buffer *harfbuzz.Buffer
	fonts  map[*typeface.Font]*harfbuzz.Font
	glyphs []shapedGlyph
}

// shape returns a run's glyphs from left to right, which are valid until the next call. It returns none if the font is damaged.
func (s *shaper) shape(paragraph []rune, r run) []shapedGlyph {
	defer func() {
		if recover() != nil {
			*s = shaper{}
		}
	}()

	if s.buffer == nil || len(s.fonts) > maxShaperFonts {
		s.buffer = harfbuzz.NewBuffer()
		s.fonts = map[*typeface.Font]*harfbuzz.Font{}
	}
	font := s.fonts[r.font]
	if font == nil {
		font = harfbuzz.NewFont(r.font.NewFace())
		s.fonts[r.font] = font
	}

	// The language is left unset, so that the machine's locale changes nothing.
	buffer := s.buffer
	buffer.Clear()
	buffer.AddRunes(paragraph, int(r.start), int(r.end-r.start))
	buffer.Props = harfbuzz.SegmentProperties{Script: r.script, Direction: harfbuzz.LeftToRight}
	if r.rightToLeft {
		buffer.Props.Direction = harfbuzz.RightToLeft
	}
	buffer.Shape(font, nil)

	s.glyphs = s.glyphs[:0]
	unitsPerEm := float32(font.XScale)
	for i := range buffer.Info {
		place := &buffer.Pos[i]
		s.glyphs = append(s.glyphs, shapedGlyph{
			ID:        typeface.GlyphID(buffer.Info[i].Glyph),
			x:         float32(place.XOffset) / unitsPerEm,
			y:         -float32(place.YOffset) / unitsPerEm,
			advance:   float32(place.XAdvance) / unitsPerEm,
			firstRune: int32(buffer.Info[i].Cluster) - r.start,
		})
	}
	return s.glyphs
}
