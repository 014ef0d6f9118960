package ui

import (
	"math"
	"sort"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/render"
	"github.com/facet/facet/render/ui/internal/typeset"
)

const (
	shadowOffset  = 1.0 / 20 // ems
	shadowOpacity = 0.65
	// subpixelBelow is the em, in pixels, below which a glyph is placed to a fraction of a pixel. That takes more copies in the atlas.
	subpixelBelow = 32
)

// textColors are the colours of a text and its parts, and the filter that all go through.
type textColors struct {
	color  mgl32.Vec4
	spans  []Span
	filter *colorFilter
}

// spanAt returns the index of the span that has an offset, or -1.
func (t *textColors) spanAt(offset int) int {
	i := sort.Search(len(t.spans), func(i int) bool { return t.spans[i].End > offset })
	if i == len(t.spans) || t.spans[i].Start > offset {
		return -1
	}
	return i
}

// ink returns the premultiplied colour of a span or of its shadow. Span -1 is the rest of the text.
func (t *textColors) ink(span int, shadow bool) mgl32.Vec4 {
	color := t.color
	if span >= 0 {
		color = t.spans[span].Color
		color[3] *= min(t.color[3], 1)
	}
	if t.filter != nil {
		color = t.filter.apply(color)
	}
	if shadow {
		// The shadow fades out for dark text, which it would only blur.
		lightness := mgl32.Clamp(2*max(color[0], color[1], color[2])-0.5, 0, 1)
		return mgl32.Vec4{3: shadowOpacity * min(color[3], 1) * lightness}
	}
	return premultiplied(color)
}

// MeasureText returns the width and height of a text whose em is size points. A line is 1.25 ems high.
func (c *Canvas) MeasureText(text string, size float32) mgl32.Vec2 {
	return c.fonts.layOut(text, textOptions{size: size}).size
}

// Text draws lines of text from their top left corner, with a shadow.
func (c *Canvas) Text(text string, at mgl32.Vec2, size float32, color mgl32.Vec4) {
	c.drawLayout(c.fonts.layOut(text, textOptions{size: size}), at, color)
}

// drawLayout draws a layout from its top left corner, with a shadow.
func (c *Canvas) drawLayout(l *textLayout, at mgl32.Vec2, color mgl32.Vec4) {
	c.drawLines(l, at, l.size[0], &textColors{color: color})
}

// drawLines draws a layout's lines, aligned in a rectangle that has a top left corner and a width.
func (c *Canvas) drawLines(l *textLayout, at mgl32.Vec2, width float32, colors *textColors) {
	em := l.options.size * c.scale
	if !(em >= 1 && colors.color[3] > 0) {
		return
	}
	drop := max(round(em*shadowOffset), 1)
	y := at[1]*c.scale + em*baseline
	for _, line := range l.set.Lines {
		onScreen := y > -em && y < c.pixels[1]+2*em
		if onScreen {
			share := l.options.align.shareOnTheLeft(line.RightToLeft)
			x := round((at[0]+share*width)*c.scale - share*em*line.Width)
			glyphs := l.set.Glyphs[line.First:line.End]
			c.drawLine(glyphs, mgl32.Vec2{x + drop, round(y) + drop}, em, colors, true)
			c.drawLine(glyphs, mgl32.Vec2{x, round(y)}, em, colors, false)
		}
		y += em * lineHeight
	}
}

// drawLine draws one line of text, or its shadow, from a pen on its baseline. The pen and the em are in pixels.
func (c *Canvas) drawLine(glyphs []typeset.Glyph, pen mgl32.Vec2, em float32, colors *textColors, shadow bool) {
	span := -1
	color := colors.ink(span, shadow)
	for i := range glyphs {
		glyph := &glyphs[i]
		x := pen[0] + glyph.X*em
		onScreen := x > -3*em && x < c.pixels[0]+em
		if !onScreen {
			continue
		}
		if next := colors.spanAt(int(glyph.Offset)); next != span {
			span = next
			color = colors.ink(span, shadow)
		}
		switch {
		case !(color[3] > 0):
		case glyph.ID == 0:
			c.drawMissingGlyph(x, pen[1], em, color)
		default:
			c.drawGlyph(glyph, x, pen[1]+round(glyph.Y*em), em, color)
		}
	}
}

// drawMissingGlyph draws the hollow box that stands for a character that no font has.
func (c *Canvas) drawMissingGlyph(x, y, em float32, color mgl32.Vec4) {
	area := mgl32.Vec4{round(x + 0.1*em), round(y - 0.75*em), round(x + (typeset.MissingAdvance-0.1)*em), y}
	q := render.Quad{Area: area, Shape: area, BorderColor: color, Border: max(round(em/16), 1)}
	c.addQuad(&q, nil, false)
}

func (c *Canvas) drawGlyph(glyph *typeset.Glyph, x, y, em float32, color mgl32.Vec4) {
	key := glyphKey{font: glyph.Font, id: glyph.ID}
	var penX float32
	if em < subpixelBelow {
		penX = float32(math.Floor(float64(x)))
		key.size = uint16(round(em * subpixelSteps))
		key.shift = uint16((x - penX) * subpixelSteps)
	} else {
		penX = round(x)
		key.size = uint16(round(min(em, asset.MaxGlyphSize)) * subpixelSteps)
	}
	g := c.atlas.glyph(key)

	// Text that is larger than the largest glyph is stretched from that.
	zoom := max(em/asset.MaxGlyphSize, 1)
	left := penX + zoom*float32(g.bearing.X)
	top := y + zoom*float32(g.bearing.Y)
	q := render.Quad{
		Area:  mgl32.Vec4{left, top, left + zoom*float32(g.rect.Dx()), top + zoom*float32(g.rect.Dy())},
		Shape: mgl32.Vec4{float32(g.rect.Min.X), float32(g.rect.Min.Y), float32(g.rect.Max.X), float32(g.rect.Max.Y)},
		Color: color,
		Fill:  render.FillGlyph,
	}
	c.addQuad(&q, nil, false)
}
