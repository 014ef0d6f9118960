//go:build cgo && linux

package window

import (
	"image"
	"math"
	"testing"
	"time"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/render"
	"github.com/facet/facet/systems"
	"github.com/facet/facet/systems/animation"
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
	got := []float32{float32(c.R), float32(c.G), float32(c.B), float32(c.A)}
	expect.Near(t, got, []float32{255 * want[0], 255 * want[1], 255 * want[2], 255}, 2)
}

// grey returns how an amount of linear light is stored.
func grey(light float64) mgl32.Vec3 { return white.Mul(float32(1.055*math.Pow(light, 1/2.4) - 0.055)) }

func TestInstancesLandWhereTheyShouldInTheirOwnColours(t *testing.T) {
	w := litStage().World()
	w.Spawn(transform.Position{-2, 2, -4.5}, cubeOf(red))
	w.Spawn(transform.Position{2, -2, -4.5}, cubeOf(mgl32.Vec3{0.5, 0.25, 0.75}))
	glowing := &asset.Material{Emissive: green}
	w.Spawn(transform.Position{2, 2, -4.5}, render.MeshRenderer{Mesh: asset.Cube(), Material: glowing})
	picture, stats := draw(t, w)
	expect.Equal(t, [2]int{stats.DrawCalls, stats.Objects}, [2]int{2, 3})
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
	// Head on, GGX gives the 4% that a non-metal reflects, over four times the fourth power of the roughness.
	expectPixel(t, picture, side/2, side/2, grey(0.04/(4*0.0625)*0.985))
	expect.Between(t, picture.RGBAAt(1, 1).R, 10, 39) // far from the highlight, a little of it is left
}

func TestMirroredObjectsAreNotInsideOut(t *testing.T) {
	w := litStage().World()
	w.Spawn(ahead(2), cubeOf(red), transform.Scale{-1, 1, 1})
	picture, _ := draw(t, w)
	expectPixel(t, picture, side/2, side/2, red)
}

func TestAlphaBlendsInLinearLightFromFarToNear(t *testing.T) {
	w := litStage().World()
	w.Spawn(ahead(2), cubeOf(red), render.Alpha(0.5))
	w.Spawn(ahead(4), cubeOf(green), render.Alpha(0.5))
	w.Spawn(ahead(6), cubeOf(blue))
	picture, _ := draw(t, w)
	expectPixel(t, picture, side/2, side/2, mgl32.Vec3{grey(0.5)[0], grey(0.25)[0], grey(0.25)[0]})
}

func TestGraphicsMemoryIsReleasedAndTakenAgain(t *testing.T) {
	o := newPicture(t)
	full := litStage().World()
	empty := litStage().World()
	expect.NoError(t, o.SetQuality(render.Quality{Samples: 1, ShadowSize: 16}))
	full.Spawn(ahead(2), render.MeshRenderer{Mesh: asset.Cube(), Material: &asset.Material{ColorMap: mapOf(t, 1, red.Vec4(1)), Unlit: true}})
	full.Spawn(ahead(9), animation.NewAnimator(armModel()), render.Light{Color: white, Intensity: 2, Shadows: true})
	bare := o.Draw(empty)
	var stats []Stats
	for _, w := range []*ecs.World{full, empty, full, empty} {
		for range 615 {
			o.Draw(w)
		}
		stats = append(stats, o.Draw(w))
		expectPixel(t, o.Image(), side/2, side/2, map[*ecs.World]mgl32.Vec3{full: red, empty: background}[w])
	}
	expect.Equal(t, stats[1].Memory, bare.Memory)
	expect.Equal(t, stats[2].Memory, stats[0].Memory)
	expect.Equal(t, stats[3].Resources, stats[1].Resources)
	var buffers, textures int
	o.do(func() {
		for name := range uint32(1000) {
			if gl.IsBuffer(name) {
				buffers++
			}
			if gl.IsTexture(name) {
				textures++
			}
		}
	})
	expect.Equal(t, buffers, 2)  // the view's and the debug lines'
	expect.Equal(t, textures, 3) // the picture, and the scene's colours and depths
}

func TestWhatStandsStillIsNotUploadedAgain(t *testing.T) {
	o := newPicture(t)
	engine := litStage()
	w := engine.World()
	ecs.Set(w, w.Spawn(), render.Light{Color: white, Intensity: 1, Shadows: true})
	expect.NoError(t, o.SetQuality(render.Quality{ShadowSize: 16, Cascades: 1}))
	w.SpawnN(1000, ahead(9), transform.WorldMatrix{}, cubeOf(red))
	w.SpawnN(10, ahead(9), render.Alpha(0.5), render.ModelRenderer{Model: armModel()})
	frame := func() int {
		engine.Step(20 * time.Millisecond)
		return o.Draw(w).Uploaded
	}
	expect.Greater(t, frame(), 1000*64)
	expect.Equal(t, frame(), 0)
	w.Spawn(ahead(5), transform.Velocity{0.1, 0, 0}, transform.WorldMatrix{}, cubeOf(green))
	const instance = int(unsafe.Sizeof(render.Instance{}))
	expect.Between(t, frame(), 2*instance, 8*instance) // Making room for it moves a few others.
	for range 3 {
		expect.Equal(t, frame(), 2*instance) // for the camera and for the shadow
	}
}

func TestSteadyFrameAllocatesNothing(t *testing.T) {
	o := newPicture(t)
	engine := litStage()
	engine.World().SpawnN(1000, ahead(9), transform.Velocity{0.1, 0, 0}, transform.WorldMatrix{}, cubeOf(red))
	expect.NoError(t, o.SetQuality(render.Quality{ShadowSize: 64}))
	engine.World().Spawn(render.Light{Color: white, Intensity: 1, Shadows: true}, ahead(9), animation.NewAnimator(armModel()))
	frame := func() {
		engine.Step(20 * time.Millisecond)
		o.Draw(engine.World())
	}
	for range 30 { // until the buffers have their sizes
		frame()
	}
	expect.NoAllocations(t, 10, frame)
}

func TestSizesOutOfRangeAreRefused(t *testing.T) {
	_, err := NewOffscreen(0, 10)
	expect.Error(t, err, "0x10", "16384")
	expect.Error(t, newPicture(t).SetQuality(render.Quality{Samples: 99}), "99 samples")
	_, err = Open(Config{Width: 1 << 20})
	expect.Error(t, err, "1048576x720", "16384")
}
