package typeface

import (
	"image"
	"math"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"golang.org/x/image/vector"
)

// maxReach is how many ems from the pen an outline may go. It bounds the memory that a damaged font can ask for.
const maxReach = 3

// GlyphID is a glyph's number in its font. Glyph 0 stands for a character that the font lacks.
type GlyphID uint32

// Glyph returns a character's glyph, or 0.
func (f *Font) Glyph(character rune) GlyphID {
	if f.face == nil {
		return 0
	}
	defer ignorePanic()
	id, _ := f.face.Cmap.Lookup(character)
	if f.face.damaged[GlyphID(id)] {
		return 0
	}
	return GlyphID(id)
}

// Advance returns how far a glyph moves the pen, in ems.
func (f *Font) Advance(id GlyphID) float32 {
	defer ignorePanic()
	return f.face.HorizontalAdvance(font.GID(id)) / float32(f.face.Upem())
}

// Outline is the shape of a glyph. Its numbers are in the font's units, and Y runs up.
type Outline struct {
	segments    []font.Segment
	least, most font.SegmentPoint
	unitsPerEm  float32
}

// Outline returns a glyph's outline, and whether that is usable. A space has a usable one that is empty.
func (f *Font) Outline(id GlyphID) (Outline, bool) {
	if id == 0 {
		return Outline{}, false
	}
	defer ignorePanic()
	data, ok := f.face.GlyphDataOutline(font.GID(id))
	if len(data.Segments) == 0 {
		return Outline{}, ok
	}

	first := data.Segments[0].Args[0]
	o := Outline{segments: data.Segments, least: first, most: first, unitsPerEm: float32(f.face.Upem())}
	for i := range o.segments {
		for _, point := range o.segments[i].ArgsSlice() {
			o.least = font.SegmentPoint{X: min(o.least.X, point.X), Y: min(o.least.Y, point.Y)}
			o.most = font.SegmentPoint{X: max(o.most.X, point.X), Y: max(o.most.Y, point.Y)}
		}
	}
	if !(max(-o.least.X, -o.least.Y, o.most.X, o.most.Y) <= maxReach*o.unitsPerEm) {
		return Outline{}, false
	}
	return o, true
}

// Rasterize draws the outline with size pixels to the em, and the pen on the baseline at (shift, 0). Y runs down.
func (o Outline) Rasterize(size, shift float32) *image.Alpha {
	if len(o.segments) == 0 {
		return &image.Alpha{}
	}
	scale := size / o.unitsPerEm
	// An edge that reaches less than 1/64 into a pixel does not earn it.
	floor := func(n float32) int { return int(math.Floor(math.Trunc(float64(n*scale*64)) / 64)) }
	// The extra column is for the shift.
	area := image.Rect(floor(o.least.X), floor(-o.most.Y), -floor(-o.most.X)+1, -floor(o.least.Y))

	pen := vector.NewRasterizer(area.Dx(), area.Dy())
	for _, segment := range o.segments {
		var x, y [3]float32
		for i, point := range segment.Args {
			x[i] = point.X*scale + shift - float32(area.Min.X)
			y[i] = -point.Y*scale - float32(area.Min.Y)
		}
		switch segment.Op {
		case opentype.SegmentOpMoveTo:
			pen.ClosePath()
			pen.MoveTo(x[0], y[0])
		case opentype.SegmentOpLineTo:
			pen.LineTo(x[0], y[0])
		case opentype.SegmentOpQuadTo:
			pen.QuadTo(x[0], y[0], x[1], y[1])
		case opentype.SegmentOpCubeTo:
			pen.CubeTo(x[0], y[0], x[1], y[1], x[2], y[2])
		}
	}
	pen.ClosePath()

	picture := image.NewAlpha(area)
	if !area.Empty() {
		pen.Draw(picture, area, image.Opaque, image.Point{})
	}
	return picture
}

// ignorePanic, when deferred, has a function return zeros if the library panics on a damaged font.
func ignorePanic() { _ = recover() }
