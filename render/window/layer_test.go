//go:build cgo && linux

package window

import (
	"image"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/render"
	"github.com/facet/facet/render/ui"
	"github.com/facet/facet/systems/transform"
)

func unlitCube(color mgl32.Vec3) render.MeshRenderer {
	return render.MeshRenderer{Mesh: asset.Cube(), Material: &asset.Material{Color: color, Unlit: true}}
}

func TestALayerFillsItsAreaAndShowsThroughTheNext(t *testing.T) {
	game := litStage().World()
	game.Spawn(ahead(2.5), cubeOf(red))
	game.Spawn(widgetAt(ui.Panel, 0, 0, 8, 8, white.Vec4(1))) // The area is half as high as the picture, so it takes 4 pixels.

	tool := flatStage().World()
	render.EnvironmentOf(tool).Exposure = 3
	tool.Spawn(render.Camera{Overlay: true, OrthographicHeight: side})
	tool.Spawn(transform.Position{16, -16, -90}, transform.Scale{8, 8, 1}, unlitCube(green))
	tool.Spawn(transform.Position{-8, 0, -90}, transform.Scale{4, 4, 1}, unlitCube(white), render.Alpha(0.5))
	tool.Spawn(widgetAt(ui.Panel, 0, 56, 8, 8, blue.Vec4(1)))

	o := newPicture(t)
	for _, quality := range []render.Quality{{}, {Samples: 1}, {}} {
		expect.NoError(t, o.SetQuality(quality))
		o.DrawLayers(Layer{World: game, Area: image.Rect(28, 20, 60, 52)}, Layer{World: tool})
		picture := o.Image()
		for at, want := range map[image.Point]mgl32.Vec3{
			{27, 20}: {}, {28, 19}: {}, {60, 30}: {}, {30, 52}: {},
			{28, 20}: white, {31, 23}: white, {32, 24}: background, {59, 51}: background,
			{44, 36}: red, {48, 48}: green, {24, 32}: grey(0.5), {4, 60}: blue,
		} {
			expectPixel(t, picture, at.X, at.Y, want)
		}
	}
}

func TestLayersKeepTheirOwnGlyphsAndShadowMaps(t *testing.T) {
	var layers []Layer
	for i, text := range []string{"One", "Two"} {
		w := litStage().World()
		w.Spawn(render.Light{Type: render.Point, Color: white, Intensity: 1, Shadows: true})
		w.Spawn(ahead(float32(2+i)), cubeOf(red))
		label := ui.NewWidget(ui.Text)
		label.Text = text
		w.Spawn(label)
		layers = append(layers, Layer{World: w, Area: image.Rect(0, 0, side-8*i, side)})
	}
	o := newPicture(t)
	alone := o.DrawLayers(layers[0]).Uploaded
	for range 3 {
		o.DrawLayers(layers...)
	}
	stats := o.DrawLayers(layers...)
	expect.Equal(t, stats.ShadowMaps, 0)
	expect.Between(t, stats.Uploaded, 1, min(alone, 2000)) // Only the quads are sent again.
	expect.NoAllocations(t, 3, func() { o.DrawLayers(layers...) })
}

func TestWrongLayersAreRefused(t *testing.T) {
	o := newPicture(t)
	w := litStage().World()
	expect.Panic(t, func() { o.DrawLayers() }, "no layers")
	expect.Panic(t, func() { o.DrawLayers(Layer{World: w}, Layer{}) }, "layer 1 has no World")
	expect.Panic(t, func() { o.DrawLayers(Layer{World: w}, Layer{World: w}) }, "two cameras")
}

func TestAToolViewReplacesCamerasAndWidgetsAndLeavesTheHash(t *testing.T) {
	w := darkStage()
	render.EnvironmentOf(w).Fog = render.Fog{Color: blue, End: 1}
	cube := w.Spawn(transform.Position{10, 0, -2.5}, cubeOf(white))
	w.Spawn(widgetAt(ui.Panel, 0, 0, 8, 8, blue.Vec4(1)))
	o := newPicture(t)
	expect.NoError(t, o.SetQuality(render.Quality{Samples: 1}))
	o.Draw(w)
	own := o.Image()
	hash := w.Hash()

	view := &render.ToolView{
		Camera:        render.Camera{OrthographicHeight: 4},
		Pose:          transform.Pose{Position: mgl32.Vec3{10, 0, 0}},
		ClearDistance: 5,
		Outlined:      []ecs.Entity{cube},
		Outline:       render.Outline{Color: green, Width: 2},
	}
	for _, x := range []float32{8, 12} {
		view.Lines = append(view.Lines, render.LineEnd{Position: mgl32.Vec3{x, 1 + 1.0/32, -1}, Color: red})
	}
	render.SetToolView(w, view)
	o.Draw(w)
	picture := o.Image()
	expectPixel(t, picture, 4, 4, background)
	expectPixel(t, picture, 32, 32, grey(0.8/float64(mgl32.Vec3{0.1, -0.5, -1}.Len())))
	expectPixel(t, picture, 23, 32, green)
	expectPixel(t, picture, 32, 15, red)
	expect.Equal(t, w.Hash(), hash)

	// A faint line over the cube does not cut its outline's mask, which would colour the line.
	for _, y := range []float32{1.0 / 32, 3.0 / 32} {
		for _, x := range []float32{8, 12} {
			view.Lines = append(view.Lines, render.LineEnd{Position: mgl32.Vec3{x, y, -1}, Transparency: 1})
		}
	}
	o.Draw(w)
	expect.Equal(t, o.Image().RGBAAt(32, 31), picture.RGBAAt(32, 31))

	view.Outlined = nil
	view.Lines[0].Transparency = 1
	view.Lines[1].Transparency = 1
	o.Draw(w)
	expectPixel(t, o.Image(), 23, 32, background)
	expectPixel(t, o.Image(), 32, 15, background)

	render.SetToolView(w, nil)
	o.Draw(w)
	expect.Equal(t, string(o.Image().Pix) == string(own.Pix), true)
}
