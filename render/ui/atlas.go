package ui

import (
	"image"
	"image/draw"

	"github.com/facet/facet/asset"
	"github.com/facet/facet/render"
)

// The atlas's size in pixels. It doubles in height as it fills, and is emptied when it can grow no more.
const (
	atlasWidth     = 2048
	minAtlasHeight = 128
	maxAtlasHeight = 4096
	// maxAtlasGlyphs bounds the index, as a space takes no pixels.
	maxAtlasGlyphs = 1 << 16
)

// atlas packs glyphs in rows as they are asked for.
type atlas struct {
	sheet  render.GlyphSheet
	glyphs map[glyphKey]glyph
	next   image.Point
	bottom int  // of the row being filled
	full   bool // a glyph did not fit
	dirty  bool // in this frame
}

// glyphKey has its size and its shift from a whole pixel in steps.
type glyphKey struct {
	character   rune
	size, shift uint16
}

const stepsToAPixel = 4

type glyph struct {
	place  image.Rectangle
	corner image.Point // from the pen
}

// begin is the only place that empties the atlas, as a frame's earlier quads point into it.
func (a *atlas) begin(empty bool) {
	a.dirty = false
	if empty || a.full {
		*a = atlas{}
	}
}

func (a *atlas) glyph(font *asset.Font, key glyphKey) glyph {
	g, known := a.glyphs[key]
	if known || a.full {
		return g
	}
	if a.glyphs == nil {
		a.glyphs = map[glyphKey]glyph{}
	}
	if picture := font.Rasterize(key.character, float32(key.size)/stepsToAPixel, float32(key.shift)/stepsToAPixel); !picture.Rect.Empty() {
		g = glyph{a.insert(picture), picture.Rect.Min}
	}
	a.glyphs[key] = g
	a.full = a.full || len(a.glyphs) >= maxAtlasGlyphs
	return g
}

// insert leaves a clear pixel around the picture, for a glyph that is drawn enlarged.
func (a *atlas) insert(picture *image.Alpha) image.Rectangle {
	size := picture.Rect.Size()
	if a.next.X+size.X+2 > atlasWidth {
		a.next = image.Pt(0, a.bottom)
	}
	place := image.Rectangle{Max: size}.Add(a.next).Add(image.Pt(1, 1))
	a.full = place.Max.Y >= maxAtlasHeight
	if a.full {
		return image.Rectangle{}
	}
	a.next.X = place.Max.X
	a.bottom = max(a.bottom, place.Max.Y)
	a.grow()
	draw.Draw(a.sheet.Pixels, place, picture, picture.Rect.Min, draw.Src)
	if !a.dirty {
		a.dirty, a.sheet.Version, a.sheet.Changed = true, a.sheet.Version+1, place
	}
	a.sheet.Changed = a.sheet.Changed.Union(place)
	return place
}

func (a *atlas) grow() {
	old := a.sheet.Pixels
	height := minAtlasHeight
	if old != nil && old.Rect.Dy() > a.bottom {
		return
	}
	for height <= a.bottom {
		height *= 2
	}
	a.sheet.Pixels = image.NewAlpha(image.Rect(0, 0, atlasWidth, height))
	if old != nil {
		copy(a.sheet.Pixels.Pix, old.Pix)
	}
}
