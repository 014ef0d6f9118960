package ui

import (
	"math"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/render"
)

const (
	shadowOffset  = 1.0 / 20 // ems
	shadowOpacity = 0.65
	// subpixelBelow is the em, in pixels, below which a glyph is placed to a fraction of a pixel. That takes more copies in the atlas.
	subpixelBelow = 32
)

// MeasureText returns the width and height of a text whose em is size points. A line is 1.25 ems high.
func (c *Canvas) MeasureText(text string, size float32) mgl32.Vec2 {
	return c.fonts.measure(text, size)
}

// Text draws lines of text from their top left corner, with a shadow.
func (c *Canvas) Text(text string, at mgl32.Vec2, size float32, color mgl32.Vec4) {
	c.drawText(text, at, TopLeft, size, color)
}

// drawText puts the text's anchor at a point, and aligns its lines to match.
func (c *Canvas) drawText(text string, at mgl32.Vec2, anchor Anchor, size float32, color mgl32.Vec4) {
	em := size * c.scale
	if text == "" || !(em >= 1 && color[3] > 0) {
		return
	}

	// The shadow fades out for dark text, which it would only blur.
	lightness := mgl32.Clamp(2*max(color[0], color[1], color[2])-0.5, 0, 1)
	shadow := mgl32.Vec4{3: shadowOpacity * min(color[3], 1) * lightness}
	drop := max(round(em*shadowOffset), 1)

	align := anchor.pointIn(mgl32.Vec2{1, 1})
	lines := 1 + strings.Count(text, "\n")
	y := at[1]*c.scale + em*(baseline-align[1]*lineHeight*float32(lines))
	for line := range strings.SplitSeq(text, "\n") {
		onScreen := y > -em && y < c.pixels[1]+2*em
		if onScreen {
			x := round(at[0]*c.scale - align[0]*em*c.fonts.width(line))
			if shadow[3] > 0 {
				c.drawLine(line, x+drop, round(y)+drop, em, shadow)
			}
			c.drawLine(line, x, round(y), em, premultiplied(color))
		}
		y += em * lineHeight
	}
}

// drawLine draws one line of text from a pen on its baseline. The pen and the em are in pixels.
func (c *Canvas) drawLine(line string, x, y, em float32, color mgl32.Vec4) {
	for _, character := range line {
		metrics := c.fonts.metrics(character)
		onScreen := x > -3*em && x < c.pixels[0]+em
		if onScreen {
			if metrics.missing {
				c.drawMissingGlyph(x, y, em, color)
			} else if metrics.font != nil {
				c.drawGlyph(metrics.font, character, x, y, em, color)
			}
		}
		x += metrics.advance * em
	}
}

// drawMissingGlyph draws the hollow box that stands for a character that no font has.
func (c *Canvas) drawMissingGlyph(x, y, em float32, color mgl32.Vec4) {
	area := mgl32.Vec4{round(x + 0.1*em), round(y - 0.75*em), round(x + (missingAdvance-0.1)*em), y}
	q := render.Quad{Area: area, Shape: area, BorderColor: color, Border: max(round(em/16), 1)}
	c.addQuad(&q, nil, false)
}

func (c *Canvas) drawGlyph(font *asset.Font, character rune, x, y, em float32, color mgl32.Vec4) {
	key := glyphKey{character: character}
	var penX float32
	if em < subpixelBelow {
		penX = float32(math.Floor(float64(x)))
		key.size = uint16(round(em * subpixelSteps))
		key.shift = uint16((x - penX) * subpixelSteps)
	} else {
		penX = round(x)
		key.size = uint16(round(min(em, asset.MaxGlyphSize)) * subpixelSteps)
	}
	g := c.atlas.glyph(font, key)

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
