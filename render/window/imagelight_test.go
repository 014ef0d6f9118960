//go:build cgo && linux

package window

import (
	"image"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/render"
	"github.com/facet/facet/systems/transform"
)

// panoramaOf makes a panorama from the light in each direction.
func panoramaOf(t *testing.T, light func(direction mgl32.Vec3) mgl32.Vec3) *asset.Panorama {
	const width, height = 128, 64
	var pixels []mgl32.Vec3
	for i := range width * height {
		longitude := 2 * math.Pi * ((float64(i%width)+0.5)/width - 0.5)
		sin, cos := math.Sincos(math.Pi * (float64(i/width) + 0.5) / height)
		pixels = append(pixels, light(mgl32.Vec3{float32(sin * math.Cos(longitude)), float32(cos), float32(sin * math.Sin(longitude))}))
	}
	panorama, err := asset.NewPanorama(width, height, pixels)
	expect.NoError(t, err)
	return panorama
}

func TestAWhiteFurnaceKeepsItsEnergy(t *testing.T) {
	const light = 0.5
	even := panoramaOf(t, func(mgl32.Vec3) mgl32.Vec3 { return white.Mul(light) })
	o := newPicture(t)
	for name, environment := range map[string]render.Environment{
		"panorama": {Sky: render.PanoramaSky(even)},
		"sky":      {Sky: render.Sky{Zenith: grey(light), Horizon: grey(light), Ground: grey(light), Light: 1}, ImageLight: true},
		"ambient":  {Background: grey(light), Ambient: grey(light), ImageLight: true},
	} {
		w := darkStage()
		*render.EnvironmentOf(w) = environment
		material := &asset.Material{Color: white}
		w.Spawn(ahead(0.8), render.MeshRenderer{Mesh: asset.Sphere(), Material: material})
		for i := range 3 * 11 {
			material.Metallic = float32(i%3) / 2
			material.Gloss = float32(i/3) / 10
			expect.Equal(t, o.Draw(w).Objects, 1)
			picture := o.Image()
			for pixel := range side * side {
				if got := lightAt(picture, pixel%side, pixel/side)[1]; mgl32.Abs(got/light-1) > 0.02 {
					t.Fatalf("%s, metallic %v, gloss %v: pixel %d has %v of the light", name, material.Metallic, material.Gloss, pixel, got/light)
				}
			}
		}

		// The ball is really lit: a grey metal gives back less than its share, since it absorbs at each bounce.
		*material = asset.Material{Color: grey(0.5), Metallic: 1}
		o.Draw(w)
		expect.Between(t, lightAt(o.Image(), side/2, side/2)[1], 0.2*light, 0.45*light)
	}
}

// axisColors is red towards +X, green towards +Y and blue towards +Z, and falls evenly to none of that on the other side.
func axisColors(direction mgl32.Vec3) mgl32.Vec3 { return direction.Add(white).Mul(0.5) }

func TestAPanoramaIsShownAndReflectedInTheRightDirections(t *testing.T) {
	w := darkStage()
	sky := &render.EnvironmentOf(w).Sky
	*sky = render.PanoramaSky(panoramaOf(t, axisColors))
	mirror := asset.Material{Color: white, Metallic: 1, Gloss: 1}
	addCard(t, w, image.Rect(40, 4, 60, 24), 2, mirror)
	addCard(t, w, image.Rect(24, 24, 40, 40), 2, asset.Material{Color: white})
	o := newPicture(t)
	for _, angle := range []float32{0, 1} {
		sky.Rotation = angle
		unturn := mgl32.Rotate3DY(-angle)
		o.Draw(w)
		picture := o.Image()
		expectPixel(t, picture, 8, 50, shown(axisColors(unturn.Mul3x1(seenAt(8, 50, 1).Normalize()))))

		reflected := seenAt(50, 14, 1).Normalize()
		reflected[2] *= -1
		expectPixel(t, picture, 50, 14, shown(axisColors(unturn.Mul3x1(reflected))))
		// Over a hemisphere, weighted by the cosine, the mean direction is two thirds of the normal.
		expectPixel(t, picture, 32, 32, shown(axisColors(unturn.Mul3x1(mgl32.Vec3{0, 0, 2.0 / 3}))))
	}
}

func TestASunTooBrightForHalfFloatsGivesAllItsLight(t *testing.T) {
	w := darkStage()
	const sunLight, pixelAngle = 1e6, math.Pi / 64
	*render.EnvironmentOf(w) = render.Environment{Exposure: -13, Sky: render.PanoramaSky(panoramaOf(t, func(d mgl32.Vec3) mgl32.Vec3 {
		if d[2] > float32(math.Cos(pixelAngle)) {
			return white.Mul(sunLight)
		}
		return mgl32.Vec3{}
	}))}
	addCard(t, w, image.Rect(0, 0, side, side), 2, asset.Material{Color: white})
	picture, _ := draw(t, w)
	const want = 4 * pixelAngle * pixelAngle * sunLight / math.Pi / (1 << 13) // The sun is four pixels.
	expect.Within(t, lightAt(picture, 32, 32)[0], want, 0.08*want)
}

func TestTheBuiltInSkyChangesColourWithoutBeingFilteredAgain(t *testing.T) {
	w := darkStage()
	environment := render.EnvironmentOf(w)
	*environment = render.Environment{ImageLight: true, Sky: render.Sky{Ground: red, Light: 1}}
	w.Spawn(transform.Position{0, 1, -2}, transform.Scale{9, 1, 9}, render.MeshRenderer{
		Mesh:     asset.Plane(),
		Material: &asset.Material{Color: white, Metallic: 1, Gloss: 1, DoubleSided: true},
	})
	o := newPicture(t)
	o.Draw(w)
	expectPixel(t, o.Image(), 32, 8, red)
	environment.Sky.Ground = blue
	expect.Equal(t, o.Draw(w).DrawCalls, 2)
	expectPixel(t, o.Image(), 32, 8, blue)
}
