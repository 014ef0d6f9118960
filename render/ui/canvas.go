package ui

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/render"
)

// maxQuads is the most boxes and glyphs in a frame. A character takes two, with its shadow. The rest are left out.
const maxQuads = 1 << 16

// minPlainArea is the number of pixels from which the inside of a box is worth a draw call of its own, with a cheaper shader.
const minPlainArea = 128 * 128

// Canvas collects one frame's rectangles and text, each over the one before. Places are in points from the top left.
// The zero value is ready for Begin. It keeps its glyphs and its memory, so a steady frame allocates nothing.
type Canvas struct {
	pixels mgl32.Vec2
	height float32 // in points
	scale  float32 // pixels to a point
	clip   bounds  // in pixels, and within the picture
	list   render.UIList
	fonts  fontStack
	atlas  atlas
}

// box is a rectangle to draw, in points, with its style.
type box struct {
	at, size           mgl32.Vec2
	color, borderColor mgl32.Vec4
	radius, border     float32
	texture            *asset.Texture
	cut                float32 // the share of its width, from the right, that is left out
}

// Begin empties the canvas, for a picture of a size in pixels. The fonts are for what the built-in one lacks.
func (c *Canvas) Begin(width, height int, fallbacks ...*asset.Font) {
	c.begin(width, height, ScreenHeight, fallbacks)
}

// begin is Begin for a picture that is a number of points high.
func (c *Canvas) begin(width, height int, points float32, fallbacks []*asset.Font) {
	c.pixels = mgl32.Vec2{float32(width), float32(height)}
	c.height = points
	c.scale = float32(max(height, 1)) / points
	c.clip = bounds{most: c.pixels}
	clear(c.list.Batches)
	c.list.Batches = c.list.Batches[:0]
	c.list.Quads = c.list.Quads[:0]

	fontsChanged := c.fonts.setFallbacks(fallbacks)
	c.fonts.beginFrame()
	c.atlas.begin(fontsChanged)
}

// Size returns the picture's size in points.
func (c *Canvas) Size() mgl32.Vec2 { return inPoints(c.pixels, cmp.Or(c.height, ScreenHeight)) }

// List returns what has been drawn so far. It is valid until the next call that draws.
func (c *Canvas) List() *render.UIList {
	c.list.Glyphs = c.atlas.sheet
	return &c.list
}

// Rect fills a rectangle, given by its top left corner and its size. Its edges go to the nearest pixels.
func (c *Canvas) Rect(at, size mgl32.Vec2, color mgl32.Vec4) {
	c.drawBox(&box{at: at, size: size, color: color})
}

// setClip leaves out what is drawn outside a rectangle from now on.
func (c *Canvas) setClip(clip bounds) { c.clip = c.inPixels(clip).intersect(bounds{most: c.pixels}) }

// inPixels converts a rectangle from points to the nearest whole pixels.
func (c *Canvas) inPixels(b bounds) bounds {
	for axis := range 2 {
		b.least[axis] = round(b.least[axis] * c.scale)
		b.most[axis] = round(b.most[axis] * c.scale)
	}
	return b
}

// drawBox snaps a box to whole pixels, of which it covers at least one, and adds it.
func (c *Canvas) drawBox(b *box) {
	if !(b.size[0] > 0 && b.size[1] > 0) {
		return
	}
	left := round(b.at[0] * c.scale)
	top := round(b.at[1] * c.scale)
	right := round((b.at[0] + b.size[0]) * c.scale)
	bottom := round((b.at[1] + b.size[1]) * c.scale)
	if b.radius > 0 {
		// The size is rounded apart from the position, so that a dot stays a circle wherever it is.
		right = left + round(b.size[0]*c.scale)
		bottom = top + round(b.size[1]*c.scale)
	}
	right = max(right, left+1)
	bottom = max(bottom, top+1)

	q := render.Quad{
		Area:   mgl32.Vec4{left, top, round(right - b.cut*(right-left)), bottom},
		Shape:  mgl32.Vec4{left, top, right, bottom},
		Color:  premultiplied(b.color),
		Radius: min(b.radius*c.scale, (right-left)/2, (bottom-top)/2),
	}
	if b.border > 0 {
		q.Border = max(round(b.border*c.scale), 1)
		q.BorderColor = premultiplied(b.borderColor)
	}
	if b.texture != nil {
		q.Fill = render.FillTexture
	}
	if q.Color[3] > 0 || q.BorderColor[3] > 0 {
		c.addBoxQuads(&q, b.texture)
	}
}

// addBoxQuads adds a small box as it is. It cuts a large one into a plain inside, and four strips with the corners and the border.
func (c *Canvas) addBoxQuads(q *render.Quad, texture *asset.Texture) {
	// A corner's arc cuts 1 - 1/sqrt(2) of its radius into the diagonal.
	rim := float32(math.Ceil(float64(q.Border + 0.3*q.Radius)))
	if q.Radius > 0 {
		rim++
	}
	outer := q.Area
	inner := mgl32.Vec4{outer[0] + rim, outer[1] + rim, outer[2] - rim, outer[3] - rim}
	innerArea := (inner[2] - inner[0]) * (inner[3] - inner[1])
	if texture != nil || inner[2] <= inner[0] || innerArea < minPlainArea {
		c.addQuad(q, texture, false)
		return
	}

	if q.Color[3] > 0 {
		q.Area = inner
		c.addQuad(q, nil, true)
	}
	strips := [...]mgl32.Vec4{
		{outer[0], outer[1], outer[2], inner[1]}, // top
		{outer[0], inner[3], outer[2], outer[3]}, // bottom
		{outer[0], inner[1], inner[0], inner[3]}, // left
		{inner[2], inner[1], outer[2], inner[3]}, // right
	}
	for _, strip := range strips {
		q.Area = strip
		c.addQuad(q, nil, false)
	}
}

// addQuad clips a quad, and appends it to the last batch, or to a new one if it needs another shader or texture.
func (c *Canvas) addQuad(q *render.Quad, texture *asset.Texture, plain bool) {
	list := &c.list
	shown := c.clip.intersect(bounds{q.Area.Vec2(), mgl32.Vec2{q.Area[2], q.Area[3]}})
	if shown.empty() || len(list.Quads) == maxQuads {
		return
	}

	if len(list.Batches) == 0 || !canJoin(&list.Batches[len(list.Batches)-1], texture, plain) {
		list.Batches = append(list.Batches, render.QuadBatch{First: len(list.Quads), Plain: plain})
	}
	batch := &list.Batches[len(list.Batches)-1]
	batch.Count++
	if texture != nil {
		batch.Texture = texture
	}
	list.Quads = append(list.Quads, *q)
	trim(&list.Quads[len(list.Quads)-1], mgl32.Vec4{shown.least[0], shown.least[1], shown.most[0], shown.most[1]})
}

// trim cuts a quad down to a part of its area. Doing that here needs no scissor, and so no further draw call.
func trim(q *render.Quad, area mgl32.Vec4) {
	if q.Fill == render.FillGlyph && area != q.Area {
		whole := q.Shape
		for edge := range area {
			axis := edge % 2
			texelsPerPixel := (whole[axis+2] - whole[axis]) / (q.Area[axis+2] - q.Area[axis])
			q.Shape[edge] += (area[edge] - q.Area[edge]) * texelsPerPixel
		}
	}
	q.Area = area
}

func canJoin(batch *render.QuadBatch, texture *asset.Texture, plain bool) bool {
	return batch.Plain == plain && (texture == nil || batch.Texture == nil || batch.Texture == texture)
}

// premultiplied clamps a colour, and multiplies it by its opacity.
func premultiplied(color mgl32.Vec4) mgl32.Vec4 {
	for i := range color {
		color[i] = min(max(color[i], 0), 1)
	}
	return mgl32.Vec4{color[0] * color[3], color[1] * color[3], color[2] * color[3], color[3]}
}

func round(n float32) float32 { return float32(math.Floor(float64(n) + 0.5)) }

// inPoints converts a screen's size from pixels to points, given its height in those.
func inPoints(pixels mgl32.Vec2, height float32) mgl32.Vec2 {
	return mgl32.Vec2{pixels[0] * height / max(pixels[1], 1), height}
}
