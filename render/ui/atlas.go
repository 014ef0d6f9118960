package ui

import (
	"image"
	"image/draw"

	"github.com/facet/facet/internal/format/typeface"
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

// atlas rasterises glyphs as they are asked for, and packs them into rows of one picture.
type atlas struct {
	sheet     render.GlyphSheet
	glyphs    map[glyphKey]glyph
	cursor    image.Point // where the next glyph goes
	rowBottom int         // of the row that is being filled
	full      bool        // a glyph did not fit
	dirty     bool        // the pixels have changed in this frame
}

// subpixelSteps is how many parts of a pixel a glyph's size and position are rounded to.
const subpixelSteps = 4

// glyphKey names one picture of a glyph. Its size, and its shift from a whole pixel, are in subpixel steps.
type glyphKey struct {
	font        *typeface.Font
	id          typeface.GlyphID
	size, shift uint16
}

type glyph struct {
	rect    image.Rectangle // in the atlas
	bearing image.Point     // from the pen to the top left corner
}

// begin starts a frame, and empties the atlas if it is full or its fonts have changed.
// That cannot be done later, since the frame's earlier quads would point into it.
func (a *atlas) begin(fontsChanged bool) {
	a.dirty = false
	if fontsChanged || a.full {
		*a = atlas{}
	}
}

// glyph returns a glyph, and adds it if it is new. While the atlas is full, a new glyph is empty.
func (a *atlas) glyph(key glyphKey) glyph {
	g, known := a.glyphs[key]
	if known || a.full {
		return g
	}
	if a.glyphs == nil {
		a.glyphs = map[glyphKey]glyph{}
	}

	outline, _ := key.font.Outline(key.id)
	picture := outline.Rasterize(float32(key.size)/subpixelSteps, float32(key.shift)/subpixelSteps)
	if !picture.Rect.Empty() {
		g = glyph{rect: a.insert(picture), bearing: picture.Rect.Min}
	}
	a.glyphs[key] = g
	if len(a.glyphs) >= maxAtlasGlyphs {
		a.full = true
	}
	return g
}

// insert copies a picture into the atlas, and returns where.
// It leaves a clear pixel around it, so that a glyph that is drawn enlarged takes in nothing of its neighbours.
func (a *atlas) insert(picture *image.Alpha) image.Rectangle {
	size := picture.Rect.Size()
	if a.cursor.X+size.X+2 > atlasWidth {
		a.cursor = image.Pt(0, a.rowBottom)
	}
	rect := image.Rectangle{Max: size}.Add(a.cursor).Add(image.Pt(1, 1))
	if rect.Max.Y >= maxAtlasHeight {
		a.full = true
		return image.Rectangle{}
	}
	a.cursor.X = rect.Max.X
	a.rowBottom = max(a.rowBottom, rect.Max.Y)
	a.grow()
	draw.Draw(a.sheet.Pixels, rect, picture, picture.Rect.Min, draw.Src)

	if !a.dirty {
		a.dirty = true
		a.sheet.Version++
		a.sheet.Changed = rect
	}
	a.sheet.Changed = a.sheet.Changed.Union(rect)
	return rect
}

// grow makes the picture high enough for the row that is being filled.
func (a *atlas) grow() {
	old := a.sheet.Pixels
	if old != nil && old.Rect.Dy() > a.rowBottom {
		return
	}
	height := minAtlasHeight
	for height <= a.rowBottom {
		height *= 2
	}
	a.sheet.Pixels = image.NewAlpha(image.Rect(0, 0, atlasWidth, height))
	if old != nil {
		copy(a.sheet.Pixels.Pix, old.Pix)
	}
}
