package asset

import (
	"image"

	"golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"
)

// MaxGlyphSize is the most pixels to an em that Font.Rasterize takes.
const MaxGlyphSize = 256

const (
	// outlineEm is the size at which outlines are read: fine enough for any picture, and too small to overflow.
	outlineEm = fixed.Int26_6(256 << 6)
	// maxGlyphReach is how far from the pen an outline may go. It bounds the memory that a damaged font can ask for.
	maxGlyphReach = 3 * outlineEm
)

// Advance returns how far a character moves the pen, in ems, and false if the font has no usable outline for it.
func (f *Font) Advance(character rune) (float32, bool) {
	index, _, ok := f.outline(character)
	if !ok {
		return 0, false
	}
	advance, err := f.face.GlyphAdvance(nil, index, outlineEm, font.HintingNone)
	return float32(advance) / float32(outlineEm), err == nil
}

// Rasterize draws a character with size pixels to the em, and the pen on the baseline at (shift, 0). Y runs down.
// The picture is empty for a space, for a character that the font lacks, and for a size not within MaxGlyphSize.
func (f *Font) Rasterize(character rune, size, shift float32) *image.Alpha {
	_, outline, ok := f.outline(character)
	inRange := size > 0 && size <= MaxGlyphSize && shift >= 0 && shift <= 1
	if !ok || len(outline) == 0 || !inRange {
		return &image.Alpha{}
	}

	scale := size / float32(outlineEm)
	scaled := func(n fixed.Int26_6) fixed.Int26_6 { return fixed.Int26_6(float32(n) * scale * 64) }
	bounds := outline.Bounds()
	left := scaled(bounds.Min.X).Floor()
	top := scaled(bounds.Min.Y).Floor()
	right := scaled(bounds.Max.X).Ceil() + 1 // the extra column is for the shift
	bottom := scaled(bounds.Max.Y).Ceil()
	area := image.Rect(left, top, right, bottom)

	pen := vector.NewRasterizer(area.Dx(), area.Dy())
	for _, segment := range outline {
		var x, y [3]float32
		for i, point := range segment.Args {
			x[i] = float32(point.X)*scale + shift - float32(area.Min.X)
			y[i] = float32(point.Y)*scale - float32(area.Min.Y)
		}
		switch segment.Op {
		case sfnt.SegmentOpMoveTo:
			pen.MoveTo(x[0], y[0])
		case sfnt.SegmentOpLineTo:
			pen.LineTo(x[0], y[0])
		case sfnt.SegmentOpQuadTo:
			pen.QuadTo(x[0], y[0], x[1], y[1])
		case sfnt.SegmentOpCubeTo:
			pen.CubeTo(x[0], y[0], x[1], y[1], x[2], y[2])
		}
	}

	picture := image.NewAlpha(area)
	if !area.Empty() {
		pen.Draw(picture, area, image.Opaque, image.Point{})
	}
	return picture
}

// outline returns a character's glyph and its outline, and whether those are usable.
func (f *Font) outline(character rune) (sfnt.GlyphIndex, sfnt.Segments, bool) {
	if f.face == nil {
		return 0, nil, false
	}
	index, err := f.face.GlyphIndex(nil, character)
	if err != nil || index == 0 {
		return 0, nil, false
	}
	outline, err := f.face.LoadGlyph(nil, index, outlineEm, nil)
	b := outline.Bounds()
	inReach := min(b.Min.X, b.Min.Y) >= -maxGlyphReach && max(b.Max.X, b.Max.Y) <= maxGlyphReach
	return index, outline, err == nil && inReach
}
