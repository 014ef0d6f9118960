//go:build cgo && linux

package window

import (
	"image"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/render"
	"github.com/facet/facet/systems"
	"github.com/facet/facet/systems/transform"
)

// glowing returns a material that gives off some linear light, which may be far past white.
func glowing(light mgl32.Vec3) asset.Material {
	return asset.Material{Unlit: true, Params: [4]mgl32.Vec4{light.Vec4(0)}, Shader: emitParams}
}

var emitParams = &asset.Shader{Surface: "void changeSurface(inout Surface s) { s.emissive = params[0].rgb; }"}

// lightAt returns the linear light of a pixel.
func lightAt(picture *image.RGBA, x, y int) mgl32.Vec3 {
	c := picture.RGBAAt(x, y)
	return linear(released(float32(c.R), float32(c.G), float32(c.B)))
}

// neutralToneOf is the formula in the specification of Khronos PBR Neutral.
func neutralToneOf(light mgl32.Vec3) mgl32.Vec3 {
	const f90, start, desaturation = 0.04, 0.76, 0.15
	var offset float32 = f90
	if x := min(light[0], light[1], light[2]); x <= 2*f90 {
		offset = x - x*x/(4*f90)
	}
	light = light.Sub(white.Mul(offset))
	peak := max(light[0], light[1], light[2])
	if peak <= start {
		return light
	}
	newPeak := 1 - (1-start)*(1-start)/(peak+1-2*start)
	kept := 1 / (desaturation*(peak-newPeak) + 1)
	return light.Mul(newPeak / peak * kept).Add(white.Mul(newPeak * (1 - kept)))
}

// filmicToneOf is Stephen Hill's fit of the ACES curves.
func filmicToneOf(light mgl32.Vec3) mgl32.Vec3 {
	into := mgl32.Mat3FromRows(mgl32.Vec3{0.59719, 0.35458, 0.04823}, mgl32.Vec3{0.07600, 0.90834, 0.01566}, mgl32.Vec3{0.02840, 0.13383, 0.83777})
	back := mgl32.Mat3FromRows(mgl32.Vec3{1.60475, -0.53108, -0.07367}, mgl32.Vec3{-0.10208, 1.10813, -0.00605}, mgl32.Vec3{-0.00327, -0.07276, 1.07602})
	light = into.Mul3x1(light.Mul(1 / 0.6))
	for i, x := range light {
		light[i] = (x*x + 0.0245786*x - 0.000090537) / (0.983729*x*x + 0.4329510*x + 0.238081)
	}
	light = back.Mul3x1(light)
	return mgl32.Vec3{max(light[0], 0), max(light[1], 0), max(light[2], 0)}
}

func TestToneMappingMatchesItsFormula(t *testing.T) {
	lights := []mgl32.Vec3{
		{0.01, 0.02, 0.03}, {0.05, 0.3, 0.1}, {0.18, 0.18, 0.18}, {0.7, 0.2, 0.5},
		{1, 1, 1}, {2, 0.6, 0.1}, {0, 0.5, 9}, {300, 40, 5},
	}
	w := darkStage()
	for i, light := range lights {
		addCard(t, w, image.Rect(8*i, 0, 8*i+8, side), 2, glowing(light))
	}
	o := newPicture(t)
	formulas := map[render.ToneMapping]func(mgl32.Vec3) mgl32.Vec3{
		render.Clipped: func(light mgl32.Vec3) mgl32.Vec3 { return light },
		render.Neutral: neutralToneOf,
		render.Filmic:  filmicToneOf,
	}
	for mapping, formula := range formulas {
		for _, c := range []struct {
			stops, factor float32
			quality       render.Quality
		}{{0, 1, render.Quality{}}, {-3, 0.125, render.Quality{Samples: 1}}, {1, 2, render.Quality{Scale: 0.5}}} {
			render.EnvironmentOf(w).ToneMapping = mapping
			render.EnvironmentOf(w).Exposure = c.stops
			expect.NoError(t, o.SetQuality(c.quality))
			o.Draw(w)
			picture := o.Image()
			for i, light := range lights {
				expectPixel(t, picture, 8*i+4, side/2, shown(formula(light.Mul(c.factor))))
			}
		}
	}
}

func TestTheEdgeOfABrightThingIsSmooth(t *testing.T) {
	w := darkStage()
	*render.EnvironmentOf(w) = render.Environment{ToneMapping: render.Neutral}
	card := addCard(t, w, image.Rect(0, 0, side/2, side), 1, glowing(white.Mul(500)))
	ecs.Set(w, card, transform.Position{-0.5 + 1.0/side, 0, -1}) // It now covers half of one more column.
	picture, _ := draw(t, w)
	expectPixel(t, picture, side/2, side/2, grey(0.5))
}

func TestBloomSpreadsItsShareOfTheLightPastWhite(t *testing.T) {
	w := darkStage()
	*render.EnvironmentOf(w) = render.Environment{Bloom: 0.5}
	// The lamp is four fifths past white. Its green is not clipped, so all of that can be added up.
	const lampGreen = 0.5
	card := addCard(t, w, image.Rect(30, 30, 34, 34), 2, glowing(mgl32.Vec3{5, lampGreen, 0}))
	o := newPicture(t)
	glow := func() (sum float32) {
		o.Draw(w)
		picture := o.Image()
		for i := range side * side {
			sum += lightAt(picture, i%side, i/side)[1]
		}
		return sum - 16*lampGreen
	}

	expect.Within(t, glow(), 0.5*0.8*16*lampGreen, 0.15)
	picture := o.Image()
	expect.Greater(t, lightAt(picture, 36, 32)[0], 2*lightAt(picture, 44, 32)[0])
	expect.Within(t, lightAt(picture, 36, 32)[0], lightAt(picture, 27, 31)[0], 0.005)

	expect.NoError(t, o.SetQuality(render.Quality{NoEffects: true}))
	expect.Within(t, glow(), 0, 0.06)
	expect.NoError(t, o.SetQuality(render.Quality{}))
	ecs.Read[render.MeshRenderer](w).Of(card).Material.Params[0][0] = 1
	expect.Within(t, glow(), 0, 0.06)
}

func TestANaNPixelDoesNotSpread(t *testing.T) {
	for _, samples := range []int{1, 4} {
		w := darkStage()
		render.EnvironmentOf(w).Bloom = 1
		w.Spawn(ahead(9), cubeOf(red))
		o := newPicture(t)
		expect.NoError(t, o.SetQuality(render.Quality{Samples: samples}))
		o.Draw(w)
		want := o.Image()

		// The driver's clamp would hide a NaN that a shader makes, but not one that the clear colour has.
		addCard(t, w, image.Rect(0, 0, side, side), 20, asset.Material{Unlit: true, Color: background, Shader: &asset.Shader{
			Surface: "void changeSurface(inout Surface s) { if (ivec2(gl_FragCoord.xy) == ivec2(10)) discard; }",
		}})
		render.EnvironmentOf(w).Background = white.Mul(float32(math.NaN()))
		o.Draw(w)
		expect.Equal(t, differing(o.Image(), want), 1)
		expectPixel(t, o.Image(), 10, side-11, mgl32.Vec3{})
	}
}

func TestAmbientOcclusionDarkensOnlyLitSurfacesNearOthers(t *testing.T) {
	w := darkStage()
	*render.EnvironmentOf(w) = render.Environment{Ambient: grey(0.5), AmbientOcclusion: 1}
	wall := addCard(t, w, image.Rect(0, 0, side, 48), 4, asset.Material{Color: white})
	// The box stands out from the wall, and its right side is seen edge on, at the middle column.
	w.Spawn(transform.Position{-1, 0, -3.8}, transform.Scale{2, 2, 0.4}, cubeOf(white))
	o := newPicture(t)
	for _, quality := range []render.Quality{{}, {Samples: 1}} {
		expect.NoError(t, o.SetQuality(quality))
		o.Draw(w)
		picture := o.Image()
		expect.Between(t, lightAt(picture, 33, 32)[0], 0.1, 0.35)
		expectPixel(t, picture, 50, 32, grey(0.5))
		expectPixel(t, picture, 24, 32, grey(0.5))
		expectPixel(t, picture, 24, 50, mgl32.Vec3{})
	}

	ecs.Read[render.MeshRenderer](w).Of(wall).Material.Unlit = true
	o.Draw(w)
	expectPixel(t, o.Image(), 33, 32, white)
}

func TestATiltedPlaneDoesNotOccludeItself(t *testing.T) {
	for _, camera := range []render.Camera{{}, {OrthographicHeight: 5}, {Viewport: render.Viewport{Left: 0.3, Top: 0.2, Width: 0.7, Height: 0.8}}} {
		w := systems.NewEngine().World()
		*render.EnvironmentOf(w) = render.Environment{Background: grey(0.5), Ambient: grey(0.5), AmbientOcclusion: 1}
		w.Spawn(camera, transform.Position{0, 3, 0}, shining(mgl32.Vec3{0.3, -0.5, -1}))
		w.Spawn(transform.Scale{100, 1, 100}, render.MeshRenderer{Mesh: asset.Plane()})
		picture, _ := draw(t, w)
		for i := range side * side {
			expectPixel(t, picture, i%side, i/side, grey(0.5))
		}
	}
}

// A driver may give more samples than were asked for.
func TestToneMappingReadsEverySample(t *testing.T) {
	w := darkStage()
	w.Spawn(ahead(3), shining(mgl32.Vec3{1, 2, 3}), render.MeshRenderer{Mesh: asset.Cube(), Material: &asset.Material{Color: white, Unlit: true}})
	o := newPicture(t)
	for _, samples := range []int{2, 3} {
		expect.NoError(t, o.SetQuality(render.Quality{Samples: samples}))
		render.EnvironmentOf(w).Exposure = 0
		o.Draw(w)
		resolvedByTheDriver := o.Image()
		render.EnvironmentOf(w).Exposure = 1e-6
		o.Draw(w)
		expect.Equal(t, differing(o.Image(), resolvedByTheDriver), 0)
	}
}
