//go:build cgo && linux

package window

import (
	"image"
	"math"
	"runtime"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/render"
	"github.com/facet/facet/render/ui"
	"github.com/facet/facet/systems/transform"
)

func newRenderTexture(t *testing.T, width, height int) *asset.Texture {
	texture, err := asset.NewRenderTexture(width, height)
	expect.NoError(t, err)
	return texture
}

func TestACameraDrawsIntoATextureForAMaterialAndAWidget(t *testing.T) {
	w := darkStage()
	texture := newRenderTexture(t, 32, 16)
	// The second camera looks the other way, at a ball above and to its left.
	camera := w.Spawn(render.Camera{Target: texture, OrthographicHeight: 2}, shining(blue))
	color := mgl32.Vec3{0.8, 0.5, 0.1}
	addBall(w, transform.Position{1, 1, 5}, asset.Material{Color: color, Unlit: true})

	addCard(t, w, image.Rect(0, 0, side, 32), 2, asset.Material{Unlit: true, ColorMap: asset.Map{Texture: texture}})
	widget := widgetAt(ui.Image, 0, 32, side, 32, white.Vec4(1))
	widget.Texture = texture
	w.Spawn(widget)

	o := newPicture(t)
	check := func() {
		t.Helper()
		o.Draw(w)
		picture := o.Image()
		for _, top := range []int{0, 32} {
			expectPixel(t, picture, 16, top+6, color)
			expectPixel(t, picture, 48, top+6, background)
			expectPixel(t, picture, 16, top+26, background)
		}
	}
	check()

	// The picture outlasts its camera, however long nothing shows it.
	w.Despawn(camera)
	expect.NoError(t, o.SetQuality(render.Quality{Samples: 1}))
	empty := darkStage()
	for range 620 {
		o.Draw(empty)
	}
	check()
}

func TestACameraThatSeesItsOwnTextureSeesTheLastFrame(t *testing.T) {
	w := darkStage()
	texture := newRenderTexture(t, side, side)
	w.Spawn(render.Camera{Target: texture, FieldOfView: math.Pi / 2})
	addCard(t, w, image.Rect(0, 0, side, side), 2, asset.Material{Unlit: true, ColorMap: asset.Map{Texture: texture}, Emissive: grey(0.125)})
	o := newPicture(t)
	for frame := range 4 {
		o.Draw(w)
		expectPixel(t, o.Image(), 20, 40, grey(0.125*float64(frame+2)))
	}
}

func TestARenderTextureIsFreedWithItsLastPointer(t *testing.T) {
	o := newPicture(t)
	empty := darkStage()
	o.Draw(empty)
	w := darkStage()
	w.Spawn(render.Camera{Target: newRenderTexture(t, side, side)})
	held := o.Draw(w).Memory
	o.Draw(empty)
	runtime.GC()
	for range 20 {
		o.Draw(empty)
	}
	expect.Equal(t, held-o.Draw(empty).Memory, 2*4*side*side*4/3)
}
