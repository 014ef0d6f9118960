package ui

import (
	"math"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/render"
)

const (
	shadowDrop    = 1.0 / 20 // ems
	shadowOpacity = 0.65
	// finePixels is the size below which a glyph is placed to a fraction of a pixel, at the cost of more copies in the atlas.
	finePixels = 32
)

// MeasureText returns the width and height of a text whose em is size points. A line is 1.25 ems high.
func (c *Canvas) MeasureText(text string, size float32) mgl32.Vec2 {
	return c.typeface.measure(text, size)
}

// Text draws lines of text from their top left corner, with a shadow.
func (c *Canvas) Text(text string, at mgl32.Vec2, size float32, color mgl32.Vec4) {
	c.text(text, at, TopLeft, size, color)
}

// text puts the text's anchor at a point, and aligns its lines to match.
func (c *Canvas) text(text string, at mgl32.Vec2, anchor Anchor, size float32, color mgl32.Vec4) {
	em := size * c.scale
	if text == "" || !(em >= 1 && color[3] > 0) {
		return
	}
	// Dark text would only be blurred by a shadow.
	shadow := mgl32.Vec4{3: shadowOpacity * min(color[3], 1) * mgl32.Clamp(2*max(color[0], color[1], color[2])-0.5, 0, 1)}
	share := anchor.in(mgl32.Vec2{1, 1})
	drop := max(round(em*shadowDrop), 1)
	y := at[1]*c.scale + em*(baseline-share[1]*lineHeight*float32(1+strings.Count(text, "\n")))
	for line := range strings.SplitSeq(text, "\n") {
		if y > -em && y < c.pixels[1]+2*em {
			x := round(at[0]*c.scale - share[0]*em*c.typeface.width(line))
			if shadow[3] > 0 {
				c.line(line, x+drop, round(y)+drop, em, shadow)
			}
			c.line(line, x, round(y), em, premultiplied(color))
		}
		y += em * lineHeight
	}
}

// line takes the pen and the em in pixels.
func (c *Canvas) line(line string, x, y, em float32, color mgl32.Vec4) {
	for _, character := range line {
		l := c.typeface.letter(character)
		if seen := x > -3*em && x < c.pixels[0]+em; seen && l.missing {
			area := mgl32.Vec4{round(x + 0.1*em), round(y - 0.75*em), round(x + (boxAdvance-0.1)*em), y}
			c.add(&render.Quad{Area: area, Shape: area, BorderColor: color, Border: max(round(em/16), 1)}, nil, false)
		} else if seen && l.font != nil {
			c.glyph(l.font, character, x, y, em, color)
		}
		x += l.advance * em
	}
}

func (c *Canvas) glyph(font *asset.Font, character rune, x, y, em float32, color mgl32.Vec4) {
	key := glyphKey{character: character, size: uint16(round(min(em, asset.MaxGlyphSize)) * stepsToAPixel)}
	left := round(x)
	if em < finePixels {
		left = float32(math.Floor(float64(x)))
		key.size, key.shift = uint16(round(em*stepsToAPixel)), uint16((x-left)*stepsToAPixel)
	}
	g := c.atlas.glyph(font, key)
	zoom := max(em/asset.MaxGlyphSize, 1)
	left = left + zoom*float32(g.corner.X)
	top := y + zoom*float32(g.corner.Y)
	c.add(&render.Quad{
		Area:  mgl32.Vec4{left, top, left + zoom*float32(g.place.Dx()), top + zoom*float32(g.place.Dy())},
		Shape: mgl32.Vec4{float32(g.place.Min.X), float32(g.place.Min.Y), float32(g.place.Max.X), float32(g.place.Max.Y)},
		Color: color, Fill: render.FillGlyph,
	}, nil, false)
}
