//go:build cgo && linux

package window

import (
	"image"
	"image/color"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/render"
	"github.com/facet/facet/render/ui"
	"github.com/facet/facet/systems"
	"github.com/facet/facet/systems/input"
	"github.com/facet/facet/systems/transform"
)

const points = float32(ui.ScreenHeight) / side // to a pixel

// flatStage is black, and has no camera.
func flatStage() *systems.Engine {
	engine := systems.NewEngine()
	*render.EnvironmentOf(engine.World()) = render.Environment{}
	return engine
}

func widgetAt(kind ui.Kind, x, y, width, height float32, color mgl32.Vec4) ui.Widget {
	w := ui.NewWidget(kind)
	w.Anchor = ui.TopLeft
	w.Offset = mgl32.Vec2{x, y}.Mul(points)
	w.Size = mgl32.Vec2{width, height}.Mul(points)
	w.Color = color
	return w
}

func TestUIIsSharpOverACoarsePicture(t *testing.T) {
	w := litStage().World()
	o := newPicture(t)
	expect.NoError(t, o.SetQuality(render.Quality{Scale: 0.25}))
	bar := widgetAt(ui.Bar, 5, 5, 40, 6, red.Vec4(1))
	bar.Value = 0.25
	bar.TrackColor = mgl32.Vec4{0, 0, 0, 0.5}
	w.Spawn(bar)
	for range 2 { // the UI must leave the next frame as it should be
		expect.Equal(t, o.Draw(w).DrawCalls, 1)
		picture := o.Image()
		for x, want := range map[int]mgl32.Vec3{4: background, 5: red, 14: red, 15: background.Mul(0.5), 44: background.Mul(0.5), 45: background} {
			expectPixel(t, picture, x, 5, want)
			expectPixel(t, picture, x, 4, background)
		}
	}
}

func TestUIRingHasTheAreaOfARing(t *testing.T) {
	w := flatStage().World()
	ring := widgetAt(ui.Panel, 12, 12, 40, 40, mgl32.Vec4{})
	ring.CornerRadius = 1000
	ring.BorderWidth = 4 * points
	ring.BorderColor = green.Vec4(1)
	w.Spawn(ring)
	picture, _ := draw(t, w)
	expectPixel(t, picture, 32, 13, green)
	expectPixel(t, picture, 32, 32, mgl32.Vec3{})
	expect.Near(t, []float32{inkOf(picture)}, []float32{3.1416 * (20*20 - 16*16)}, 2)
}

// inkOf sums the green, in whole pixels.
func inkOf(picture *image.RGBA) float32 {
	sum := 0
	for i := 1; i < len(picture.Pix); i += 4 {
		sum += int(picture.Pix[i])
	}
	return float32(sum) / 255
}

func TestUIImageIsUprightAndKeepsItsEdges(t *testing.T) {
	pixels := image.NewNRGBA(image.Rect(0, 0, 2, 2))
	pixels.Set(0, 0, color.NRGBA{255, 0, 0, 255})
	pixels.Set(1, 1, color.NRGBA{0, 0, 102, 255})
	texture, err := asset.NewTexture(pixels, asset.Sampler{})
	expect.NoError(t, err)
	w := flatStage().World()
	icon := widgetAt(ui.Image, 0, 0, 32, 32, white.Vec4(1))
	icon.Texture = texture
	w.Spawn(icon)
	picture, _ := draw(t, w)
	expectPixel(t, picture, 0, 0, red)
	expectPixel(t, picture, 31, 31, blue.Mul(0.4))
}

func TestUITextHasItsGlyphsInkAsTheyAreAdded(t *testing.T) {
	w := flatStage().World()
	o := newPicture(t)
	text := widgetAt(ui.Text, 4, 4, 0, 0, white.Vec4(1))
	text.TextSize = 40 * points
	e := w.Spawn(text)
	for _, character := range "Rg&R" {
		var want float32
		for _, covered := range asset.DefaultFont().Rasterize(character, 40, 0).Pix {
			want += float32(covered) / 255
		}
		ecs.Get[ui.Widget](w, e).Text = string(character)
		o.Draw(w)
		expect.Near(t, []float32{inkOf(o.Image())}, []float32{want}, 1)
	}
}

func TestUIButtonLooksDifferentInEachState(t *testing.T) {
	engine := flatStage()
	o := newPicture(t)
	w := engine.World()
	pointer := ui.PointerOf(w)
	mouse := input.Of(w)
	e := w.Spawn(widgetAt(ui.Panel, 16, 16, 32, 32, mgl32.Vec4{0.2, 0.6, 0.4, 1}), ui.Button{})
	look := func() float32 {
		engine.Step(0)
		pointer.Step()
		o.Draw(w)
		return inkOf(o.Image())
	}
	resting := look()
	mouse.MoveMouse(mgl32.Vec2{360, 360})
	hovered := look()
	mouse.Press(input.MouseLeft)
	pressed := look()
	ecs.Set(w, e, ui.Button{Disabled: true})
	disabled := look()
	expect.Greater(t, disabled, 0)
	expect.Less(t, disabled, pressed)
	expect.Less(t, pressed, resting)
	expect.Less(t, resting, hovered)
}

func TestUIPanelBlendsOnceAcrossItsPieces(t *testing.T) {
	o, err := NewOffscreen(256, 256)
	expect.NoError(t, err)
	defer o.Close()
	w := flatStage().World()
	panel := ui.NewWidget(ui.Panel)
	panel.FillScreen = true
	panel.CornerRadius = 90 // 32 pixels
	panel.Color = green.Vec4(0.4)
	w.Spawn(panel)
	expect.Equal(t, o.Draw(w).DrawCalls, 2)
	expect.Near(t, []float32{inkOf(o.Image())}, []float32{0.4 * (256*256 - (4-3.1416)*32*32)}, 4)
}

func TestUINineSliceKeepsItsCornersAndIsClipped(t *testing.T) {
	// The picture has a red rim of two texels around a green middle.
	source := image.NewNRGBA(image.Rect(0, 0, 6, 6))
	for i := range 36 {
		texel := color.NRGBA{R: 255, A: 255}
		if image.Pt(i%6, i/6).In(image.Rect(2, 2, 4, 4)) {
			texel = color.NRGBA{G: 255, A: 255}
		}
		source.SetNRGBA(i%6, i/6, texel)
	}
	texture, err := asset.NewTexture(source, asset.Sampler{Magnify: asset.Nearest, Minify: asset.Nearest})
	expect.NoError(t, err)

	w := flatStage().World()
	skin := ui.Skin{Pictures: ui.Pictures{Normal: texture, Slices: ui.InsetsOf(2), PixelSize: 2 * points}}
	framed := w.Spawn(widgetAt(ui.Panel, 10, 10, 40, 20, mgl32.Vec4{}), skin)
	picture, _ := draw(t, w)
	for x, want := range map[int]mgl32.Vec3{9: {}, 10: red, 13: red, 14: green, 45: green, 46: red, 49: red, 50: {}} {
		expectPixel(t, picture, x, 20, want)
	}
	expect.Near(t, []float32{inkOf(picture)}, []float32{32 * 12}, 0.1)

	clip := w.Spawn(widgetAt(ui.Panel, 0, 0, 48, 20, mgl32.Vec4{}), ui.Layout{Clip: true})
	expect.NoError(t, transform.TreeOf(w).SetParentLocal(framed, clip))
	picture, _ = draw(t, w)
	expectPixel(t, picture, 47, 19, red)
	expectPixel(t, picture, 48, 19, mgl32.Vec3{})
	expect.Near(t, []float32{inkOf(picture)}, []float32{32 * 6}, 0.1)
}
