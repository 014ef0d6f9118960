//go:build cgo && linux

package window

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/render"
	"github.com/facet/facet/systems/transform"
)

func TestBillboardFacesTheCameraAndAnUprightOneLeansAway(t *testing.T) {
	material := &asset.Material{Unlit: true, ColorMap: mapOf(t, 2, red.Vec4(1), green.Vec4(1), blue.Vec4(1), white.Vec4(1))}
	for upright, above := range map[bool]mgl32.Vec3{false: red, true: background} {
		w := darkStage()
		// From behind, and 60 degrees above, where what is upright looks half as high.
		way := mgl32.Vec3{0, -float32(math.Sqrt(3)), 1}
		w.Spawn(render.Camera{Priority: 1, OrthographicHeight: 4}, transform.Position(way.Mul(-3)), shining(way))
		e := w.Spawn(render.Billboard{Material: material, Size: mgl32.Vec2{1, 2}, Upright: upright}, transform.Scale{-2, 1, 1}, shining(white))
		picture, _ := draw(t, w)
		expectPixel(t, picture, 18, 26, red)
		expectPixel(t, picture, 45, 37, white)
		expectPixel(t, picture, 18, 18, above)
		expectPixel(t, picture, 14, 26, background)

		builder := render.NewBuilder(w)
		builder.Build(side, side, render.Quality{})
		expect.Equal(t, builder.Pick(mgl32.Vec2{30, 30}), e)
		expect.Equal(t, builder.Pick(mgl32.Vec2{-1, 30}), 0)
	}
}
