package ui

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/render"
)

// maxQuads is the most boxes and glyphs in a frame. A character takes two, with its shadow. The rest are left out.
const maxQuads = 1 << 16

// plainPixels is the area from which the inside of a box is worth a draw call of its own.
const plainPixels = 128 * 128

// Canvas collects one frame's rectangles and text, each over the one before. Places are in points from the top left.
// The zero value is ready for Begin. It keeps its glyphs and its memory, so a steady frame allocates nothing.
type Canvas struct {
	pixels   mgl32.Vec2
	scale    float32 // pixels to a point
	list     render.UIList
	typeface typeface
	atlas    atlas
}

// box is a rectangle with all that can be done to one.
type box struct {
	at, size           mgl32.Vec2
	color, borderColor mgl32.Vec4
	radius, border     float32
	texture            *asset.Texture
	cut                float32 // the share of its width, from the right, that is left out
}

// Begin empties the canvas, for a picture of a size in pixels. The fonts are for what the built-in one lacks.
func (c *Canvas) Begin(width, height int, fallbacks ...*asset.Font) {
	c.pixels = mgl32.Vec2{float32(width), float32(height)}
	c.scale = float32(max(height, 1)) / ScreenHeight
	clear(c.list.Batches)
	c.list.Quads, c.list.Batches = c.list.Quads[:0], c.list.Batches[:0]
	c.atlas.begin(c.typeface.use(fallbacks))
}

// Size returns the picture's size in points.
func (c *Canvas) Size() mgl32.Vec2 { return inPoints(c.pixels) }

// List returns what has been drawn so far. It is valid until the next call that draws.
func (c *Canvas) List() *render.UIList {
	c.list.Glyphs = c.atlas.sheet
	return &c.list
}

// Rect fills a rectangle, given by its top left corner and its size. Its edges go to the nearest pixels.
func (c *Canvas) Rect(at, size mgl32.Vec2, color mgl32.Vec4) {
	c.box(&box{at: at, size: size, color: color})
}

func (c *Canvas) box(b *box) {
	if !(b.size[0] > 0 && b.size[1] > 0) {
		return
	}
	// The size is rounded by itself where corners are round, so that a dot stays a circle wherever it is.
	left, top := round(b.at[0]*c.scale), round(b.at[1]*c.scale)
	right, bottom := round((b.at[0]+b.size[0])*c.scale), round((b.at[1]+b.size[1])*c.scale)
	if b.radius > 0 {
		right = left + round(b.size[0]*c.scale)
		bottom = top + round(b.size[1]*c.scale)
	}
	right = max(right, left+1)
	bottom = max(bottom, top+1)
	q := render.Quad{
		Area: mgl32.Vec4{left, top, round(right - b.cut*(right-left)), bottom}, Shape: mgl32.Vec4{left, top, right, bottom},
		Color: premultiplied(b.color), Radius: min(b.radius*c.scale, (right-left)/2, (bottom-top)/2),
	}
	if b.border > 0 {
		q.Border, q.BorderColor = max(round(b.border*c.scale), 1), premultiplied(b.borderColor)
	}
	if b.texture != nil {
		q.Fill = render.FillTexture
	}
	if q.Color[3] > 0 || q.BorderColor[3] > 0 {
		c.addBox(&q, b.texture)
	}
}

// addBox cuts a large box into a plain inside and four strips that have the corners and the border.
func (c *Canvas) addBox(q *render.Quad, texture *asset.Texture) {
	// A corner's arc cuts 1 - 1/sqrt(2) of its radius into the diagonal.
	rim := float32(math.Ceil(float64(q.Border + 0.3*q.Radius)))
	if q.Radius > 0 {
		rim++
	}
	out := q.Area
	in := mgl32.Vec4{out[0] + rim, out[1] + rim, out[2] - rim, out[3] - rim}
	if texture != nil || in[2] <= in[0] || (in[2]-in[0])*(in[3]-in[1]) < plainPixels {
		c.add(q, texture, false)
		return
	}
	q.Area = in
	if q.Color[3] > 0 {
		c.add(q, nil, true)
	}
	for _, strip := range [...]mgl32.Vec4{{out[0], out[1], out[2], in[1]}, {out[0], in[3], out[2], out[3]}, {out[0], in[1], in[0], in[3]}, {in[2], in[1], out[2], in[3]}} {
		q.Area = strip
		c.add(q, nil, false)
	}
}

func (c *Canvas) add(q *render.Quad, texture *asset.Texture, plain bool) {
	list := &c.list
	a := &q.Area
	if seen := max(a[0], 0) < min(a[2], c.pixels[0]) && max(a[1], 0) < min(a[3], c.pixels[1]); !seen || len(list.Quads) == maxQuads {
		return
	}
	if n := len(list.Batches); n == 0 || !fits(&list.Batches[n-1], texture, plain) {
		list.Batches = append(list.Batches, render.QuadBatch{First: len(list.Quads), Plain: plain})
	}
	batch := &list.Batches[len(list.Batches)-1]
	batch.Count++
	if texture != nil {
		batch.Texture = texture
	}
	list.Quads = append(list.Quads, *q)
}

func fits(batch *render.QuadBatch, texture *asset.Texture, plain bool) bool {
	return batch.Plain == plain && (texture == nil || batch.Texture == nil || batch.Texture == texture)
}

func premultiplied(color mgl32.Vec4) mgl32.Vec4 {
	for i := range color {
		color[i] = min(max(color[i], 0), 1)
	}
	return mgl32.Vec4{color[0] * color[3], color[1] * color[3], color[2] * color[3], color[3]}
}

func round(n float32) float32 { return float32(math.Floor(float64(n) + 0.5)) }

// inPoints returns the size of a screen.
func inPoints(pixels mgl32.Vec2) mgl32.Vec2 {
	return mgl32.Vec2{pixels[0] * ScreenHeight / max(pixels[1], 1), ScreenHeight}
}
