package render

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
)

// UIList is what is drawn flat over a finished picture, in order. A ui.Canvas makes it.
type UIList struct {
	Quads   []Quad
	Batches []QuadBatch
	Glyphs  GlyphSheet
}

// Quad is a box or a glyph. Its rectangles are left, top, right and bottom, in pixels from the top left.
type Quad struct {
	// Area is what is drawn of the Shape.
	Area mgl32.Vec4
	// Shape is the whole box, over which a texture is stretched. For a glyph it is the place in the sheet.
	Shape mgl32.Vec4
	// The colours are sRGB, multiplied by their opacity. The border lies over the fill.
	Color, BorderColor mgl32.Vec4
	Radius, Border     float32
	Fill               QuadFill
	_                  float32
}

// QuadFill is what a quad's colour is multiplied by. It is a float so that a quad is a row of vectors to a shader.
type QuadFill float32

// The fills.
const (
	FillColor QuadFill = iota
	FillGlyph
	FillTexture
)

// QuadBatch is one draw call, for Quads[First:First+Count].
type QuadBatch struct {
	First, Count int
	// Texture is nil unless one of the quads has FillTexture.
	Texture *asset.Texture
	// Plain quads are just their Color over their Area, which a software driver draws much faster.
	Plain bool
}

// GlyphSheet is the glyph atlas: the picture that glyphs are cut from.
type GlyphSheet struct {
	// Pixels is nil until there is a glyph.
	Pixels *image.Alpha
	// Version rises by one in each frame that changes the pixels, and Changed is where it did.
	Version uint64
	Changed image.Rectangle
}
