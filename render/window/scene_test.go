//go:build cgo && linux

package window

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/math/spatial"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/render"
	"github.com/facet/facet/systems/transform"
)

// darkStage is litStage with no light.
func darkStage() *ecs.World {
	w := litStage().World()
	ecs.RemoveAll[render.Light](w.Query(ecs.With[render.Light](w)))
	return w
}

func shining(direction mgl32.Vec3) transform.Rotation {
	return transform.Rotation(spatial.Facing(direction))
}

func TestShadowFallsWhereItShouldWithASoftEdge(t *testing.T) {
	for _, quality := range []render.Quality{{}, {ShadowSize: 256, Cascades: 1, Samples: 1}} {
		w := darkStage()
		o := newPicture(t)
		render.EnvironmentOf(w).Ambient = grey(0.1)
		w.Spawn(render.Light{Color: white, Intensity: 0.5 * math.Sqrt2, Shadows: true, ShadowDistance: 8}, shining(mgl32.Vec3{1, 0, -1}))
		w.Spawn(ahead(4.5), transform.Scale{20, 20, 1}, cubeOf(white))
		w.Spawn(transform.Position{-5, 0, 1}, transform.Scale{2, 2, 0.01}, cubeOf(red)) // behind the camera; it shades x from -1 to 1
		expect.NoError(t, o.SetQuality(quality))
		o.Draw(w)
		picture := o.Image()
		expectPixel(t, picture, side/2, side/2, grey(0.1))
		for i := range side {
			expectPixel(t, picture, i, 20, grey(0.6))
			expectPixel(t, picture, 44, i, grey(0.6))
		}
		if quality.ShadowSize != 0 { // only a coarse map has an edge that is a pixel wide
			expect.Between(t, picture.RGBAAt(39, side/2).R, 95, 195)
		}
	}
}

func TestPointAndSpotLightsFallOffWithDistance(t *testing.T) {
	// At the middle of a quarter the surface is √1.5 from the light, and at 35 degrees to it.
	for light, want := range map[render.Light]mgl32.Vec3{
		{Type: render.Point, Range: 1000}:            grey(1 / math.Pow(1.5, 1.5)),
		{Type: render.Spot, Range: 1000, Angle: 2.5}: grey(1 / math.Pow(1.5, 1.5)),
		{Type: render.Spot, Range: 1000, Angle: 1}:   {},
		{Type: render.Point, Range: 1.2}:             {},
	} {
		w := darkStage()
		light.Color = white
		light.Intensity = 1
		w.Spawn(light, transform.Position{0.5 / 32, -0.5 / 32, 0}) // level with the middles of pixels
		addScreen(t, w, screenData(), asset.Material{Color: white})
		expectQuarters(t, w, want, want, want, want)
	}
}

func TestSkyIsBehindEverythingAndFogTakesOver(t *testing.T) {
	w := darkStage()
	*render.EnvironmentOf(w) = render.Environment{
		Sky: render.Sky{Zenith: blue, Horizon: blue, Ground: green},
		Fog: render.Fog{Color: white, Start: 1, End: 5},
	}
	w.Spawn(ahead(3.5), cubeOf(red))
	picture, _ := draw(t, w)
	expectPixel(t, picture, 5, 5, blue)
	expectPixel(t, picture, 5, side-5, green)
	expectPixel(t, picture, side/2, side/2, grey(0.5))
}

func TestSeveralCamerasShowTheirOwnLayersInTheirOwnViewports(t *testing.T) {
	w := litStage().World()
	w.Spawn(ahead(1), cubeOf(red))
	w.Spawn(ahead(50), cubeOf(green), transform.Layer(1))
	w.Spawn(transform.Position{-2, -2, -9}, cubeOf(blue), transform.Layer(2))
	w.Spawn(render.Camera{Priority: 1, OrthographicHeight: 2, Viewport: render.Viewport{Left: 0.5, Width: 0.5, Height: 0.5}, IgnoredLayers: 1})
	w.Spawn(render.Camera{Priority: 2, OrthographicHeight: 8, Overlay: true, IgnoredLayers: 3})
	expectQuarters(t, w, red, green, blue, red)
	picture, _ := draw(t, w)
	expectPixel(t, picture, side-2, 2, background)
}

func TestMultisamplingSmoothsAnEdgeAndScaleKeepsThePicture(t *testing.T) {
	w := darkStage()
	o := newPicture(t)
	render.EnvironmentOf(w).Background = mgl32.Vec3{}
	plate := render.MeshRenderer{Mesh: asset.Cube(), Material: &asset.Material{Color: white, Unlit: true}}
	w.Spawn(transform.Position{-1 + 0.5/32, 1, -1.001}, transform.Scale{2, 2, 0.002}, plate)
	o.Draw(w)
	expectPixel(t, o.Image(), side/2, 9, grey(0.5))
	expect.NoError(t, o.SetQuality(render.Quality{Samples: 1, Scale: 0.5}))
	o.Draw(w)
	expectPixel(t, o.Image(), 29, 29, white)
	expectPixel(t, o.Image(), 35, 29, mgl32.Vec3{})
	expectPixel(t, o.Image(), 29, 35, mgl32.Vec3{})
}

func TestLinesAndPointsAreDrawn(t *testing.T) {
	w := litStage().World()
	o := newPicture(t)
	const middle = 0.5 / 32 // of a pixel
	render.DebugOf(w).Line(mgl32.Vec3{-1, middle, -1}, mgl32.Vec3{1, middle, -1}, render.Pen{Color: green})
	addScreen(t, w, asset.MeshData{Topology: asset.Lines, Positions: []mgl32.Vec3{{middle, 1, 0}, {middle, -1, 0}}}, asset.Material{Color: red})
	addScreen(t, w, asset.MeshData{Topology: asset.Points, Positions: []mgl32.Vec3{{0.5 + middle, 0.5 + middle, 0}}}, asset.Material{Color: blue})
	expect.NoError(t, o.SetQuality(render.Quality{Samples: 1}))
	o.Draw(w)
	expectPixel(t, o.Image(), 9, 31, green)
	expectPixel(t, o.Image(), 32, 9, red)
	expectPixel(t, o.Image(), 48, 15, blue)
}

func TestLongShadowOfALowSunAheadHasNoGap(t *testing.T) {
	w := darkStage()
	o := newPicture(t)
	w.Spawn(render.Light{Color: white, Intensity: 9, Shadows: true}, shining(mgl32.Vec3{0, -0.3, 1}))
	w.Spawn(transform.Position{0, -3, 0}, transform.Scale{200, 1, 200}, cubeOf(white))
	w.Spawn(ahead(40), transform.Scale{200, 60, 1}, cubeOf(white))
	o.Draw(w)
	for y := side/2 + 3; y < side; y++ {
		expectPixel(t, o.Image(), side/2, y, mgl32.Vec3{})
	}
}

func TestFadingObjectStillHidesItsOwnFarSide(t *testing.T) {
	w := litStage().World()
	data := screenData()
	// The same square again behind it, which is drawn after it.
	for _, p := range data.Positions {
		data.Positions = append(data.Positions, p.Mul(2).Sub(blue))
	}
	data.Indices = append(data.Indices, 4, 5, 6, 4, 6, 7)
	data.Normals = nil
	data.UVs = [2][]mgl32.Vec2{}
	data.Colors = append(slices.Repeat([]mgl32.Vec4{red.Vec4(1)}, 4), slices.Repeat([]mgl32.Vec4{green.Vec4(1)}, 4)...)
	addScreen(t, w, data, asset.Material{Color: white}, render.Alpha(0.999))
	expectQuarters(t, w, red)
}
