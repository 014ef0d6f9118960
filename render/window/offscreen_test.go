//go:build cgo && linux

package window

import (
	"image"
	"math"
	"testing"
	"time"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/expect"
	"github.com/facet/facet/render"
	"github.com/facet/facet/systems"
	"github.com/facet/facet/systems/transform"
)

const side = 64

var (
	white, red, green, blue = mgl32.Vec3{1, 1, 1}, mgl32.Vec3{1, 0, 0}, mgl32.Vec3{0, 1, 0}, mgl32.Vec3{0, 0, 1}
	background              = mgl32.Vec3{0.2, 0.4, 0.6}
)

// litStage looks and shines along -Z from the origin, with no ambient light. At 90 degrees,
// something d metres ahead and x to the right is x/d of the way from the centre to the edge.
func litStage() *systems.Engine {
	engine := systems.NewEngine()
	*render.EnvironmentOf(engine.World()) = render.Environment{Background: background}
	engine.World().Spawn(render.Camera{FieldOfView: math.Pi / 2}, render.Light{Color: white, Intensity: 1})
	return engine
}

func ahead(metres float32) transform.Position { return transform.Position{0, 0, -metres} }

func cubeOf(color mgl32.Vec3) render.MeshRenderer {
	return render.MeshRenderer{Mesh: asset.Cube(), Tint: color.Vec4(1)}
}

func newPicture(t *testing.T) *Offscreen {
	o, err := NewOffscreen(side, side)
	expect.NoError(t, err)
	t.Cleanup(func() {
		var code uint32
		o.do(func() { code = gl.GetError() })
		o.Close()
		expect.Equal(t, code, gl.NO_ERROR)
	})
	return o
}

func draw(t *testing.T, w *ecs.World) (*image.RGBA, Stats) {
	o := newPicture(t)
	stats := o.Draw(w)
	return o.Image(), stats
}

func expectPixel(t *testing.T, picture *image.RGBA, x, y int, want mgl32.Vec3) {
	t.Helper()
	c := picture.RGBAAt(x, y)
	expect.Near(t, []float32{float32(c.R), float32(c.G), float32(c.B), float32(c.A)}, []float32{255 * want[0], 255 * want[1], 255 * want[2], 255}, 2)
}

// grey returns how an amount of linear light is stored.
func grey(light float64) mgl32.Vec3 { return white.Mul(float32(1.055*math.Pow(light, 1/2.4) - 0.055)) }

func TestInstancesLandWhereTheyShouldInTheirOwnColours(t *testing.T) {
	w := litStage().World()
	w.Spawn(transform.Position{-2, 2, -4.5}, cubeOf(red))
	w.Spawn(transform.Position{2, -2, -4.5}, cubeOf(mgl32.Vec3{0.5, 0.25, 0.75}))
	w.Spawn(transform.Position{2, 2, -4.5}, render.MeshRenderer{Mesh: asset.Cube(), Material: &asset.Material{Emissive: green}})
	picture, stats := draw(t, w)
	expect.Equal(t, stats, Stats{DrawCalls: 2, Objects: 3})
	expectPixel(t, picture, 16, 16, red)
	expectPixel(t, picture, 48, 48, mgl32.Vec3{0.5, 0.25, 0.75})
	expectPixel(t, picture, 48, 16, green)
	expectPixel(t, picture, 16, 48, background)
	// The red face is 4 m ahead and starts 2.5 m to the left, at pixel 12.
	expectPixel(t, picture, 12, 16, red)
	expectPixel(t, picture, 11, 16, background)
}

func TestNearerSurfacesHideFartherOnes(t *testing.T) {
	w := litStage().World()
	w.Spawn(ahead(4), cubeOf(green))
	w.Spawn(ahead(2), cubeOf(red))
	w.Spawn(ahead(6), cubeOf(blue))
	picture, _ := draw(t, w)
	expectPixel(t, picture, side/2, side/2, red)
}

func TestLightFollowsTheCosineAlsoUnderUnevenScale(t *testing.T) {
	w := litStage().World()
	render.EnvironmentOf(w).Ambient = grey(0.1)
	// A face turned by 45 degrees and then stretched twofold in depth has the normal (2, 0, 1) / √5.
	parent := w.Spawn(ahead(4), transform.Scale{1, 1, 2})
	child := w.Spawn(cubeOf(white), transform.Rotation(mgl32.QuatRotate(math.Pi/4, mgl32.Vec3{0, 1, 0})))
	expect.NoError(t, transform.TreeOf(w).SetParentLocal(child, parent))
	picture, _ := draw(t, w)
	expectPixel(t, picture, side/2+2, side/2, grey(0.1+1/math.Sqrt(5)))
}

func TestGlossAddsAHighlight(t *testing.T) {
	w := litStage().World()
	w.Spawn(ahead(1), render.MeshRenderer{Mesh: asset.Cube(), Material: &asset.Material{Gloss: 0.5}})
	picture, _ := draw(t, w)
	expectPixel(t, picture, side/2, side/2, grey(0.25))
	expect.Equal(t, picture.RGBAAt(1, 1).R < 70, true)
}

func TestMirroredObjectsAreNotInsideOut(t *testing.T) {
	w := litStage().World()
	w.Spawn(ahead(2), cubeOf(red), transform.Scale{-1, 1, 1})
	picture, _ := draw(t, w)
	expectPixel(t, picture, side/2, side/2, red)
}

func TestAlphaBlendsFromFarToNear(t *testing.T) {
	w := litStage().World()
	w.Spawn(ahead(2), cubeOf(red), render.Alpha(0.5))
	w.Spawn(ahead(4), cubeOf(green), render.Alpha(0.5))
	w.Spawn(ahead(6), cubeOf(blue))
	picture, _ := draw(t, w)
	expectPixel(t, picture, side/2, side/2, mgl32.Vec3{0.5, 0.25, 0.25})
}

func TestOnePictureShowsSeveralWorlds(t *testing.T) {
	o, full, empty := newPicture(t), litStage().World(), litStage().World()
	full.Spawn(ahead(2), cubeOf(red))
	// Long enough for the mesh to be released, and then uploaded again.
	for _, w := range []*ecs.World{full, empty, full} {
		for range 610 {
			o.Draw(w)
		}
		expectPixel(t, o.Image(), side/2, side/2, map[*ecs.World]mgl32.Vec3{full: red, empty: background}[w])
	}
}

func TestSteadyFrameAllocatesNothing(t *testing.T) {
	o, engine := newPicture(t), litStage()
	engine.World().SpawnN(1000, ahead(9), transform.Velocity{0.1, 0, 0}, transform.WorldMatrix{}, cubeOf(red))
	expect.Equal(t, testing.AllocsPerRun(10, func() {
		engine.Step(20 * time.Millisecond)
		o.Draw(engine.World())
	}), 0)
}

func TestSizesOutOfRangeAreRefused(t *testing.T) {
	_, err := NewOffscreen(0, 10)
	expect.Error(t, err, "0x10", "16384")
	_, err = Open(Config{Width: 1 << 20})
	expect.Error(t, err, "1048576x720", "16384")
}
