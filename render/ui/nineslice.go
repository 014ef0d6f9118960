package ui

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/render"
)

func pixelsOf(texture *asset.Texture) mgl32.Vec2 {
	size := texture.Image().Rect.Size()
	return mgl32.Vec2{float32(size.X), float32(size.Y)}
}

// slice is a third of a nine-slice picture along one axis, in pixels of the screen.
type slice struct {
	from, to           float32 // what it covers
	wholeFrom, wholeTo float32 // what the whole picture would cover at its scale
}

// sliceAxis cuts a stretch in three, for a picture of a length with borders, which are all in texels.
// The scale is in pixels to a texel. Borders that do not fit shrink.
func sliceAxis(from, to, length, first, last, scale float32) (thirds [3]slice) {
	scale = min(scale, (to-from)/max(first+last, 1))
	edges := [4]float32{from, round(from + first*scale), round(to - last*scale), to}
	texels := [4]float32{0, first, length - last, length}
	for i := range thirds {
		if texels[i+1] > texels[i] {
			stretch := (edges[i+1] - edges[i]) / (texels[i+1] - texels[i])
			start := edges[i] - texels[i]*stretch
			thirds[i] = slice{edges[i], edges[i+1], start, start + length*stretch}
		}
	}
	return thirds
}

// drawNineSlice fills a rectangle with a picture whose corners keep their size.
// Each piece is a window on the whole picture, stretched as that piece needs, so the shader knows nothing of slices.
func (c *Canvas) drawNineSlice(r rect, texture *asset.Texture, pictures *Pictures, tint mgl32.Vec4) {
	area := c.inPixels(r.bounds())
	size := pixelsOf(texture)
	cuts := pictures.Slices
	scale := cmp.Or(pictures.PixelSize, 1) * c.scale
	for _, y := range sliceAxis(area.least[down], area.most[down], size[down], cuts.Top, cuts.Bottom, scale) {
		for _, x := range sliceAxis(area.least[across], area.most[across], size[across], cuts.Left, cuts.Right, scale) {
			c.addQuad(&render.Quad{
				Area:  mgl32.Vec4{x.from, y.from, x.to, y.to},
				Shape: mgl32.Vec4{x.wholeFrom, y.wholeFrom, x.wholeTo, y.wholeTo},
				Color: premultiplied(tint),
				Fill:  render.FillTexture,
			}, texture, false)
		}
	}
}
