//go:build cgo && linux

package window

import (
	"image"
	"math"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/render"
	"github.com/facet/facet/render/ui"
	"github.com/facet/facet/systems"
	"github.com/facet/facet/systems/particles"
	"github.com/facet/facet/systems/transform"
)

// These tests pin the released look of scenes that leave every option at its default. A new rendering feature must
// keep them passing as they are: it may change a picture only when a scene asks for it.
//
// An expected colour is derived from the scene where that is short. The rest, marked by released, were read from
// the release's pictures under Mesa's llvmpipe.

// lookTolerance is how far each channel may be from its expected value, either way, in 255ths.
const lookTolerance = 2

// The default environment is written out, so that a change to it fails these tests.
var (
	defaultAmbient    = linear(mgl32.Vec3{0.36, 0.38, 0.44})
	defaultBackground = linear(mgl32.Vec3{0.08, 0.09, 0.13})
)

// probe is one pixel, and the sRGB colour that it should have.
type probe struct {
	what string
	x, y int
	want mgl32.Vec3
}

// expectLook draws the world at the default quality, and reports every probe that is off.
func expectLook(t *testing.T, w *ecs.World, probes []probe) {
	t.Helper()
	picture, _ := draw(t, w)
	for _, p := range probes {
		if !hasColor(picture, p) {
			t.Errorf("%s, at (%d, %d), is %v; want %.0f within %d",
				p.what, p.x, p.y, picture.RGBAAt(p.x, p.y), p.want.Mul(255), lookTolerance)
		}
	}
}

func hasColor(picture *image.RGBA, p probe) bool {
	got := picture.RGBAAt(p.x, p.y)
	for i, channel := range []uint8{got.R, got.G, got.B} {
		if !(mgl32.Abs(float32(channel)-255*p.want[i]) <= lookTolerance) {
			return false
		}
	}
	return got.A == 255
}

// released is a colour that the release drew.
func released(r, g, b float32) mgl32.Vec3 { return mgl32.Vec3{r, g, b}.Mul(1.0 / 255) }

// linear converts an sRGB colour to linear light.
func linear(color mgl32.Vec3) mgl32.Vec3 {
	for i, c := range color {
		if c <= 0.04045 {
			color[i] = c / 12.92
		} else {
			color[i] = float32(math.Pow((float64(c)+0.055)/1.055, 2.4))
		}
	}
	return color
}

// shown returns the sRGB colour for linear light. Each channel is clipped at 1 by itself, with no tone mapping.
func shown(light mgl32.Vec3) mgl32.Vec3 {
	for i, c := range light {
		if c <= 0.0031308 {
			light[i] = 12.92 * c
		} else {
			light[i] = float32(1.055*math.Pow(float64(min(c, 1)), 1/2.4) - 0.055)
		}
	}
	return light
}

func times(a, b mgl32.Vec3) mgl32.Vec3 { return mgl32.Vec3{a[0] * b[0], a[1] * b[1], a[2] * b[2]} }

func mix(a, b mgl32.Vec3, share float32) mgl32.Vec3 { return a.Mul(1 - share).Add(b.Mul(share)) }

// defaultStage has the default environment, no light, and the camera of litStage.
func defaultStage() *systems.Engine {
	engine := systems.NewEngine()
	engine.World().Spawn(render.Camera{FieldOfView: math.Pi / 2})
	return engine
}

// seenAt returns the point that the middle of a pixel shows, some metres ahead.
func seenAt(x, y int, depth float32) mgl32.Vec3 {
	right := (float32(x)+0.5)/(side/2) - 1
	up := 1 - (float32(y)+0.5)/(side/2)
	return mgl32.Vec3{right, up, -1}.Mul(depth)
}

// addCard adds a rectangle that faces the camera from some metres ahead, and covers just the given pixels.
func addCard(t *testing.T, w *ecs.World, pixels image.Rectangle, depth float32, material asset.Material) ecs.Entity {
	mesh, err := asset.NewMesh(screenData())
	if err != nil {
		t.Fatal(err)
	}
	topLeft := seenAt(pixels.Min.X, pixels.Min.Y, depth)
	bottomRight := seenAt(pixels.Max.X-1, pixels.Max.Y-1, depth)
	return w.Spawn(
		transform.Position(mix(topLeft, bottomRight, 0.5)),
		transform.Scale{float32(pixels.Dx()) / side * depth, float32(pixels.Dy()) / side * depth, 1},
		render.MeshRenderer{Mesh: mesh, Material: &material},
	)
}

func addBall(w *ecs.World, at transform.Position, material asset.Material) {
	w.Spawn(at, transform.Scale{2, 2, 2}, render.MeshRenderer{Mesh: asset.Sphere(), Material: &material})
}

func TestDefaultLookOfSunGlossMetalAndShadow(t *testing.T) {
	w := defaultStage().World()
	sun := render.Light{Color: mgl32.Vec3{1, 0.95, 0.85}, Intensity: 1.1, Shadows: true}
	w.Spawn(sun, shining(mgl32.Vec3{0, -1, -1}))
	plaster := mgl32.Vec3{0.8, 0.75, 0.7}
	addCard(t, w, image.Rect(0, 8, side, side), 6, asset.Material{Color: plaster})
	paint := mgl32.Vec3{0.8, 0.2, 0.2}
	addBall(w, transform.Position{-2.2, 1, -4}, asset.Material{Color: paint})
	addBall(w, transform.Position{0, 1, -4}, asset.Material{Color: paint, Gloss: 0.5})
	addBall(w, transform.Position{2.2, 1, -4}, asset.Material{Color: mgl32.Vec3{1, 0.8, 0.4}, Gloss: 0.4, Metallic: 1})

	sunlight := linear(sun.Color).Mul(sun.Intensity / math.Sqrt2) // it meets the wall at 45 degrees
	litWall := shown(times(linear(plaster), defaultAmbient.Add(sunlight)))
	shadedWall := shown(times(linear(plaster), defaultAmbient))
	expectLook(t, w, []probe{
		{"the background", 32, 3, shown(defaultBackground)},
		{"the wall in the sun", 32, 56, litWall},
		{"the wall's corner, with no vignette", 0, 63, litWall},
		{"the wall just below a shadow", 32, 46, litWall},
		{"a shadow's middle", 32, 38, shadedWall},
		{"the metal ball's shadow", 44, 38, shadedWall},
		{"the matt ball's underside, in ambient light", 16, 29, shown(times(linear(paint), defaultAmbient))},
		{"the matt ball in the sun", 14, 19, released(199, 47, 44)},
		{"the glossy ball's highlight", 32, 19, released(228, 123, 111)},
		{"the glossy ball beside its highlight", 27, 23, released(167, 46, 45)},
		{"the metal ball's highlight, in its own colour", 51, 18, released(255, 255, 135)},
		{"the rim of that highlight", 49, 21, released(240, 185, 86)},
		{"the metal ball beside its highlight", 54, 24, released(144, 113, 55)},
		{"the metal ball's underside", 49, 29, released(92, 76, 41)},
	})
}

func TestDefaultLookOfPointAndSpotLights(t *testing.T) {
	const depth = 4
	w := defaultStage().World()
	addCard(t, w, image.Rect(0, 0, side, side), depth, asset.Material{Color: white})
	lamp := render.Light{Type: render.Point, Color: mgl32.Vec3{1, 0.6, 0.3}, Intensity: 2, Range: 3}
	lampAt := mgl32.Vec3{-2, 0, -3}
	w.Spawn(lamp, transform.Position(lampAt))
	spot := render.Light{Type: render.Spot, Color: mgl32.Vec3{0.9, 0.95, 1}, Intensity: 11} // its range and cone are the defaults
	spotAt := mgl32.Vec3{1.5, 0, -1}
	w.Spawn(spot, transform.Position(spotAt))

	// Light falls with the square of the distance, and a window takes it to nothing at its range.
	falloff := func(toLight mgl32.Vec3, lightRange float32) float32 {
		square := toLight.LenSqr()
		share := square / (lightRange * lightRange)
		window := max(1-share*share, 0)
		return toLight.Normalize().Z() * window * window / square
	}
	wall := func(what string, x, y int) probe {
		point := seenAt(x, y, depth)
		fromLamp := linear(lamp.Color).Mul(lamp.Intensity * falloff(lampAt.Sub(point), lamp.Range))

		// The cone is 60 degrees wide, and at full strength over 70% of that.
		toSpot := spotAt.Sub(point)
		edge := float32(math.Cos(math.Pi / 6))
		core := float32(math.Cos(0.7 * math.Pi / 6))
		cone := mgl32.Clamp((toSpot.Normalize().Z()-edge)/(core-edge), 0, 1)
		fromSpot := linear(spot.Color).Mul(spot.Intensity * cone * cone * falloff(toSpot, 10))
		return probe{what, x, y, shown(defaultAmbient.Add(fromLamp).Add(fromSpot))}
	}
	expectLook(t, w, []probe{
		wall("the lamp's middle, where only red is clipped", 16, 32),
		wall("a metre from the lamp's middle", 16, 24),
		wall("where the lamp's range dims it", 16, 15),
		wall("the spot's core", 44, 40),
		wall("the spot's soft edge", 44, 43),
		wall("where both lights fall", 32, 32),
		{"the spot's middle, clipped to white", 44, 32, white},
		{"past the lamp's range", 16, 6, shown(defaultAmbient)},
		{"just outside the cone, with no bloom", 44, 47, shown(defaultAmbient)},
	})
}

func TestDefaultLookOfSkyAndFog(t *testing.T) {
	w := defaultStage().World()
	environment := render.EnvironmentOf(w)
	environment.Sky = render.DaySky()
	fog := render.Fog{Color: mgl32.Vec3{0.7, 0.75, 0.8}, Start: 5, End: 15}
	environment.Fog = fog
	toSun := seenAt(50, 12, 1).Normalize()
	w.Spawn(render.Light{Color: white, Intensity: 1}, shining(toSun.Mul(-1)))
	grass := mgl32.Vec3{0.3, 0.6, 0.2}
	const height = 2 // of the camera over the lawn, which lies to the right of it
	lawn := render.MeshRenderer{Mesh: asset.Plane(), Material: &asset.Material{Color: grass}}
	w.Spawn(transform.Position{100, -height, 0}, transform.Scale{200, 1, 200}, lawn)
	addBall(w, transform.Position{-1.5, 0, -3}, asset.Material{Color: white, Gloss: 1, Metallic: 1})

	zenith := linear(mgl32.Vec3{0.33, 0.53, 0.85})
	horizon := linear(mgl32.Vec3{0.8, 0.86, 0.92})
	sky := func(what string, x, y int) probe {
		direction := seenAt(x, y, 1).Normalize()
		gradient := mix(zenith, horizon, float32(math.Pow(float64(1-direction.Y()), 4)))
		halo := 0.3 / (1 + 300*(1-direction.Dot(toSun)))
		return probe{what, x, y, shown(gradient.Add(white.Mul(halo)))}
	}
	skyLight := mix(zenith, horizon, 0.5).Mul(0.4)
	litLawn := times(linear(grass), defaultAmbient.Add(skyLight).Add(white.Mul(toSun.Y())))
	foggedLawn := func(what string, x, y int) probe {
		ray := seenAt(x, y, 1)
		distance := ray.Len() * height / -ray.Y()
		share := mgl32.Clamp((distance-fog.Start)/(fog.End-fog.Start), 0, 1)
		return probe{what, x, y, shown(mix(litLawn, linear(fog.Color), share))}
	}
	expectLook(t, w, []probe{
		sky("the sky high up", 20, 1),
		sky("the sky near the horizon", 40, 30),
		sky("the sun's halo", 47, 12),
		{"the sun", 50, 12, white},
		{"the sky's ground, which takes no fog", 16, 58, mgl32.Vec3{0.42, 0.4, 0.37}},
		{"the lawn before the fog", 40, 60, shown(litLawn)},
		foggedLawn("the lawn in thin fog", 40, 42),
		foggedLawn("the lawn in thick fog, which goes by distance and not by depth", 60, 39),
		{"the lawn past the fog's end", 40, 34, fog.Color},
		{"the sky in the mirror", 15, 25, released(107, 130, 177)},
		{"the ground in the mirror", 15, 38, released(113, 115, 126)},
	})
}

func TestDefaultLookOfTexturesEmissionAndTranslucency(t *testing.T) {
	w := defaultStage().World()
	w.Spawn(render.Light{Color: white, Intensity: 0.6})
	lit := func(color mgl32.Vec3) mgl32.Vec3 { return times(color, defaultAmbient.Add(white.Mul(0.6))) }
	plaster := mgl32.Vec3{0.4, 0.5, 0.6}
	addCard(t, w, image.Rect(0, 0, side, side), 4, asset.Material{Color: plaster})
	wall := lit(linear(plaster))

	// The top row has a smoothly filtered texture and two glowing cards.
	orange := mgl32.Vec3{1, 0.6, 0.2}
	teal := mgl32.Vec3{0.2, 0.6, 0.6}
	stripes := mapOf(t, 2, orange.Vec4(1), teal.Vec4(1))
	stripes.Texture = stripes.Texture.WithSampler(asset.Sampler{})
	addCard(t, w, image.Rect(2, 4, 20, 28), 3, asset.Material{ColorMap: stripes})
	addCard(t, w, image.Rect(23, 4, 41, 28), 3, asset.Material{Color: teal, Emissive: orange.Mul(0.5)})
	ember := mgl32.Vec3{2, 0.8, 0.3}
	addCard(t, w, image.Rect(44, 4, 62, 28), 3, asset.Material{Emissive: ember})

	// The bottom row has a cut-out, two panes that overlap, a card that adds its light, and a glowing one that fades.
	leaf := mapOf(t, 1, green.Vec4(0.6), green.Vec4(0.4))
	addCard(t, w, image.Rect(2, 36, 14, 60), 3, asset.Material{ColorMap: leaf, AlphaMode: asset.Mask})
	addCard(t, w, image.Rect(17, 36, 29, 52), 2, asset.Material{Color: red, Transparency: 0.6, AlphaMode: asset.Blend})
	addCard(t, w, image.Rect(17, 44, 29, 60), 3, asset.Material{Color: green, Transparency: 0.5, AlphaMode: asset.Blend})
	addCard(t, w, image.Rect(32, 36, 44, 60), 3, asset.Material{Color: orange, Transparency: 0.5, AlphaMode: asset.Add})
	fading := addCard(t, w, image.Rect(47, 36, 59, 60), 3, asset.Material{Emissive: ember})
	ecs.Set(w, fading, render.Alpha(0.5))

	behindGreen := mix(wall, lit(green), 0.5)
	clippedEmber := linear(mgl32.Vec3{1, 0.8, 0.3})
	expectLook(t, w, []probe{
		{"the texture's left texel", 6, 16, shown(lit(linear(orange)))},
		{"the texture's right texel", 15, 16, shown(lit(linear(teal)))},
		{"between the texels, filtered in linear light", 10, 16, shown(lit(mix(linear(orange), linear(teal), 4.0/9)))},
		{"emission over a lit colour", 32, 16, shown(lit(linear(teal)).Add(linear(orange.Mul(0.5))))},
		{"emission over 1", 53, 16, shown(clippedEmber)},
		{"the wall beside that, with no bloom", 43, 16, shown(wall)},
		{"the cut-out above its cutoff", 8, 42, shown(lit(green))},
		{"the cut-out below its cutoff", 8, 54, shown(wall)},
		{"the near pane", 23, 40, shown(mix(wall, lit(red), 0.4))},
		{"the far pane", 23, 56, shown(behindGreen)},
		{"both panes", 23, 48, shown(mix(behindGreen, lit(red), 0.4))},
		{"added light", 38, 48, shown(wall.Add(lit(linear(orange)).Mul(0.5)))},
		{"emission that is clipped before it is blended", 53, 48, shown(mix(wall, clippedEmber, 0.5))},
	})
}

func TestDefaultLookOfParticlesBillboardsAndWidgets(t *testing.T) {
	engine := defaultStage()
	w := engine.World()

	// Two particles rest in one place. They cover the top left quarter, with a pixel for each texel of the soft dot.
	spark := mgl32.Vec4{1, 0.6, 0.2, 0.8}
	settings := particles.Settings{Burst: 2, Lifetime: 10, Size: 4, EndSize: 4, Color: spark, EndColor: spark}
	w.Spawn(transform.Position{-2, 2, -4}, particles.Emitter{Settings: settings})
	sparks := func(what string, x, y int) probe {
		offset := mgl32.Vec2{float32(x) - 15.5, float32(y) - 15.5}.Mul(1.0 / 16)
		falloff := max(1-offset.LenSqr(), 0)
		added := linear(spark.Vec3()).Mul(2 * spark[3] * falloff * falloff)
		return probe{what, x, y, shown(defaultBackground.Add(added))}
	}

	// The billboard covers the pixels from (40, 8) to (56, 24), however its entity is turned.
	tint := mgl32.Vec3{0.3, 0.7, 0.5}
	w.Spawn(transform.Position{2, 2, -4}, shining(white), render.Billboard{Size: mgl32.Vec2{2, 2}, Tint: tint.Vec4(1)})

	// The widgets lie over a card, in the bottom half.
	backdrop := mgl32.Vec3{0.6, 0.5, 0.4}
	addCard(t, w, image.Rect(0, 32, side, side), 4, asset.Material{Color: backdrop, Unlit: true})
	panel := widgetAt(ui.Panel, 2, 35, 26, 18, blue.Vec4(0.5))
	panel.CornerRadius = 6 * points
	panel.BorderWidth = 2 * points
	panel.BorderColor = white.Vec4(1)
	w.Spawn(panel)
	bar := widgetAt(ui.Bar, 2, 56, 26, 5, red.Vec4(1))
	bar.Value = 0.5
	w.Spawn(bar)
	gold := mgl32.Vec3{1, 0.8, 0.2}
	text := widgetAt(ui.Text, 36, 24, 0, 0, gold.Vec4(1))
	text.Text = "L"
	text.TextSize = 36 * points
	w.Spawn(text)

	engine.Step(20 * time.Millisecond)
	expectLook(t, w, []probe{
		sparks("the particles' middle, where red is clipped", 16, 16),
		sparks("half way out of the particles", 25, 16),
		sparks("the particles' rim", 16, 29),
		{"the particles' clear corner", 1, 1, shown(defaultBackground)},
		{"the billboard's top left, which is unlit", 40, 8, tint},
		{"the billboard's bottom right", 55, 23, tint},
		{"beside the billboard", 56, 23, shown(defaultBackground)},
		{"the panel, blended in sRGB", 15, 44, mix(backdrop, blue, 0.5)},
		{"the panel's border", 15, 35, white},
		{"past the panel's round corner", 2, 35, backdrop},
		{"the bar's fill", 14, 58, red},
		{"the bar's track", 15, 58, backdrop.Mul(0.4)},
		{"the letter's stem", 41, 44, gold},
		{"the letter's shadow", 44, 44, backdrop.Mul(0.35)},
	})
}
