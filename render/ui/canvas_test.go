package ui

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/render"
)

var black = mgl32.Vec4{3: 1} // has no shadow, so a character is one quad

func quadsOf(c *Canvas, text string, height int, fonts ...*asset.Font) []render.Quad {
	c.Begin(2*height, height, fonts...)
	c.Text(text, mgl32.Vec2{10, 10}, 40, black)
	return c.List().Quads
}

func TestKoreanIsBoxesUntilThereIsAFallback(t *testing.T) {
	nanum, err := asset.LoadFont("/usr/share/fonts/truetype/nanum/NanumGothic.ttf")
	if err != nil {
		t.Skipf("%v; scripts/setup test installs fonts-nanum", err)
	}
	var c Canvas
	fills := func(quads []render.Quad) (fills []render.QuadFill) {
		for _, q := range quads {
			fills = append(fills, q.Fill)
		}
		return fills
	}
	expect.Equal(t, fills(quadsOf(&c, "A 한글", 720)), []render.QuadFill{render.FillGlyph, render.FillColor, render.FillColor})
	expect.Equal(t, fills(quadsOf(&c, "A 한글", 720, nanum)), []render.QuadFill{render.FillGlyph, render.FillGlyph, render.FillGlyph})
	advance, _ := nanum.Advance('한')
	expect.Equal(t, c.MeasureText("한한\n한", 40), mgl32.Vec2{80 * advance, 100})
}

func TestGlyphsAreRasterisedAtThePixelSize(t *testing.T) {
	var c Canvas
	for height, em := range map[int]float32{720: 40, 2160: 120} {
		q := quadsOf(&c, "H", height)[0]
		want := float32(asset.DefaultFont().Rasterize('H', em, 0).Rect.Dy())
		expect.Equal(t, [2]float32{q.Area[3] - q.Area[1], q.Shape[3] - q.Shape[1]}, [2]float32{want, want})
	}
}

func TestAFullAtlasStartsAgain(t *testing.T) {
	var c Canvas
	short := 0
	for size := range 150 {
		c.Begin(4000, 720)
		c.Text("ABCDEFGH", mgl32.Vec2{}, float32(100+size), black)
		if len(c.List().Quads) < 8 {
			short++
		}
		expect.AtMost(t, c.List().Glyphs.Pixels.Rect.Dy(), maxAtlasHeight)
	}
	expect.Between(t, short, 1, 3)
}

func TestALargeBoxIsCutIntoPiecesThatCoverItOnce(t *testing.T) {
	var c Canvas
	c.Begin(1280, 720)
	c.drawBox(&box{size: mgl32.Vec2{400, 300}, color: white, radius: 20})
	var area float32
	for _, q := range c.List().Quads {
		area += (q.Area[2] - q.Area[0]) * (q.Area[3] - q.Area[1])
	}
	expect.Equal(t, area, 400*300)
	expect.Equal(t, c.List().Batches, []render.QuadBatch{{Count: 1, Plain: true}, {First: 1, Count: 4}})
}
