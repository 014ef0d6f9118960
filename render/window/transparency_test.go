//go:build cgo && linux

package window

import (
	"image"
	"image/color"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/render"
	"github.com/facet/facet/render/ui"
	"github.com/facet/facet/systems/transform"
)

// twoCards is one mesh: a red card, and then a blue one behind it.
func twoCards(t *testing.T) *asset.Mesh {
	data := asset.MeshData{}
	for i, color := range []mgl32.Vec3{red, blue} {
		for _, corner := range screenData().Indices {
			data.Positions = append(data.Positions, screenData().Positions[corner].Sub(mgl32.Vec3{0, 0, float32(i)}))
			data.Colors = append(data.Colors, color.Vec4(1))
		}
	}
	mesh, err := asset.NewMesh(data)
	expect.NoError(t, err)
	return mesh
}

func TestSolidPartsOfATranslucentMeshHideItsFarParts(t *testing.T) {
	redOver := func(behind mgl32.Vec3) mgl32.Vec3 { return mix(behind, red, 0.5) }
	cards := twoCards(t)
	reversed := *cards.Data()
	reversed.Indices = []uint32{6, 7, 8, 9, 10, 11, 0, 1, 2, 3, 4, 5}
	farFirst, err := asset.NewMesh(reversed)
	expect.NoError(t, err)

	for _, mesh := range []*asset.Mesh{cards, farFirst} {
		for _, mode := range []asset.AlphaMode{asset.Opaque, asset.Mask, asset.Blend} {
			w := darkStage()
			renderer := render.MeshRenderer{Mesh: mesh, Material: &asset.Material{Color: white, Unlit: true, AlphaMode: mode}}
			near := w.Spawn(ahead(2), renderer)
			o := newPicture(t)
			o.Draw(w)
			expectPixel(t, o.Image(), 32, 30, red)

			ecs.Set(w, near, render.Alpha(0.5))
			o.Draw(w)
			expectPixel(t, o.Image(), 32, 30, shown(redOver(linear(background))))

			// One fading object does not hide another.
			w.Spawn(ahead(4), renderer, render.Alpha(0.5))
			o.Draw(w)
			expectPixel(t, o.Image(), 32, 30, shown(redOver(redOver(linear(background)))))
		}
	}
}

func TestFadingConvexThingsShareOneDrawCall(t *testing.T) {
	w := litStage().World()
	for _, mesh := range []*asset.Mesh{asset.Cube(), asset.Sphere(), asset.Plane()} {
		w.SpawnN(50, ahead(5), render.MeshRenderer{Mesh: mesh}, render.Alpha(0.5))
	}
	_, stats := draw(t, w)
	expect.Equal(t, stats.DrawCalls, 3)
}

func textureOf(t *testing.T, width int, texel func(x, y int) color.NRGBA) *asset.Texture {
	picture := image.NewNRGBA(image.Rect(0, 0, width, width))
	for i := range width * width {
		picture.SetNRGBA(i%width, i/width, texel(i%width, i/width))
	}
	texture, err := asset.NewTexture(picture, asset.Sampler{})
	expect.NoError(t, err)
	return texture
}

func TestCutOutsKeepTheirCoverageInTheDistance(t *testing.T) {
	for _, c := range []struct {
		name           string
		alpha          func(x, y int) int
		cutoff, covers float32
	}{
		{"thin wire", func(x, y int) int { return 255 * max(1-x%8, 0) }, 0, 0.125},
		{"small holes", func(x, y int) int { return 255 * min(x%2+y%2, 1) }, 0, 0.75},
		{"just too faint", func(x, y int) int { return 120 }, 0, 0},
		{"just strong enough", func(x, y int) int { return 135 }, 0, 1},
		{"dissolving", func(x, y int) int { return x%16*16 + y%16 }, 0.8, 0.2},
	} {
		texture := textureOf(t, 128, func(x, y int) color.NRGBA { return color.NRGBA{255, 255, 255, uint8(c.alpha(x, y))} })
		for _, samples := range []int{1, 4} {
			w := darkStage()
			render.EnvironmentOf(w).Background = mgl32.Vec3{}
			material := asset.Material{Unlit: true, AlphaMode: asset.Mask, AlphaCutoff: c.cutoff}
			material.ColorMap = asset.Map{Texture: texture, Scale: mgl32.Vec2{7, 7}}
			addCard(t, w, image.Rect(0, 0, side, side), 2, material)
			o := newPicture(t)
			expect.NoError(t, o.SetQuality(render.Quality{Samples: samples}))
			o.Draw(w)
			picture := o.Image()
			var sum float32
			for i := range side * side {
				sum += lightAt(picture, i%side, i/side)[0]
			}
			if share := sum / (side * side); mgl32.Abs(share-c.covers) > 0.02 {
				t.Errorf("%s with %d samples covers %v; want %v", c.name, samples, share, c.covers)
			}
		}
	}
}

func TestClearTexelsNeverDarkenARim(t *testing.T) {
	disc := textureOf(t, 32, func(x, y int) color.NRGBA {
		if math.Hypot(float64(x-16), float64(y-16)) < 10 {
			return color.NRGBA{255, 255, 255, 255}
		}
		return color.NRGBA{}
	})
	o := newPicture(t)
	darkest := func(w *ecs.World) uint8 {
		render.EnvironmentOf(w).Background = white
		o.Draw(w)
		return slices.Min(o.Image().Pix)
	}
	for _, pixels := range []int{60, 7} {
		area := image.Rect(1, 1, pixels, pixels)
		for _, material := range []asset.Material{
			{AlphaMode: asset.Mask},
			{AlphaMode: asset.Blend},
			{AlphaMode: asset.Blend, Color: white.Mul(0.01), EmissiveMap: asset.Map{Texture: disc}},
		} {
			w := darkStage()
			material.Unlit = true
			material.ColorMap.Texture = disc
			addCard(t, w, area, 2, material)
			expect.Equal(t, darkest(w), 255)
		}

		w := darkStage()
		widget := widgetAt(ui.Image, 1, 1, float32(pixels), float32(pixels), white.Vec4(1))
		widget.Texture = disc
		w.Spawn(widget)
		expect.Equal(t, darkest(w), 255)
	}

	// An opaque material ignores alpha, and shows the texels as they are.
	w := darkStage()
	addCard(t, w, image.Rect(0, 0, side, side), 2, asset.Material{Unlit: true, ColorMap: asset.Map{Texture: disc}})
	expect.Equal(t, darkest(w), 0)
}

func TestAFadingModelHidesItsFarPartsAndNothingElse(t *testing.T) {
	type doll struct{}
	w := darkStage()
	render.AddExtractor(w, func(d *render.Drawing, _ *doll) {
		for i, color := range []mgl32.Vec3{red, blue} {
			pose := transform.Pose{Position: mgl32.Vec3{0, 0, -2 * float32(i)}, Rotation: mgl32.QuatIdent(), Scale: white}
			d.Add(render.MeshRenderer{Mesh: asset.Cube(), Material: &asset.Material{Color: color, Unlit: true}}, pose)
		}
	})
	w.Spawn(ahead(3), doll{}, render.Alpha(0.5))
	w.Spawn(ahead(8), doll{}, render.Alpha(0.5))
	picture, _ := draw(t, w)
	expectPixel(t, picture, 32, 32, shown(mix(linear(background), red, 0.75)))
}

func TestAMaterialsOrderComesBeforeItsDistance(t *testing.T) {
	w := darkStage()
	whole := image.Rect(0, 0, side, side)
	addCard(t, w, whole, 2, asset.Material{Color: red, Unlit: true, AlphaMode: asset.Blend, Transparency: 0.5})
	addCard(t, w, whole, 3, asset.Material{Color: green, Unlit: true, AlphaMode: asset.Blend, Transparency: 0.5, Order: 1})
	picture, _ := draw(t, w)
	expectPixel(t, picture, 32, 32, shown(mix(mix(linear(background), red, 0.5), green, 0.5)))
}
