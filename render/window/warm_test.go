//go:build cgo && linux

package window

import (
	"testing"
	"time"

	"github.com/facet/facet/asset"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/render"
	"github.com/facet/facet/render/ui"
	"github.com/facet/facet/systems"
	"github.com/facet/facet/systems/animation"
	"github.com/facet/facet/systems/transform"
)

// busyStage uses every pass. Its camera looks along -Z.
func busyStage(t *testing.T) (engine *systems.Engine, camera ecs.Entity) {
	engine = systems.NewEngine()
	w := engine.World()
	environment := render.EnvironmentOf(w)
	environment.Sky = render.DaySky()
	environment.UseRecommendedLook()
	camera = w.Spawn(render.Camera{}, passOf("p.color *= 0.9;"))
	w.Spawn(render.Camera{Target: newRenderTexture(t, 16, 16)})
	w.Spawn(render.Light{Color: white, Intensity: 1, Shadows: true})
	for i := range 50 {
		w.Spawn(render.Light{Type: render.Point, Color: red, Intensity: 1, Range: 3, Shadows: i%20 == 0}, transform.Position{float32(i - 25), 1, -4})
	}
	w.Spawn(ahead(5), cubeOf(red), render.Outline{Color: green, Width: 2})
	w.Spawn(ahead(3), render.Alpha(0.5), render.MeshRenderer{Mesh: twoCards(t)})
	return engine, camera
}

var busyQuality = render.Quality{ShadowSize: 64, Cascades: 1, ShadowedLights: 2}

func TestAFrameWithEveryPassAllocatesNothing(t *testing.T) {
	engine, camera := busyStage(t)
	w := engine.World()
	o := newPicture(t)
	expect.NoError(t, o.SetQuality(busyQuality))
	var x float32
	frame := func() {
		x += 0.01
		ecs.Set(w, camera, transform.Position{x, 0, 0})
		engine.Step(time.Millisecond)
		o.Draw(w)
	}
	for range 3 {
		frame()
	}
	expect.NoAllocations(t, 12, frame)
}

func TestAWarmedWorldCompilesNothingInPlay(t *testing.T) {
	play := func(warm bool) (compiled int) {
		engine, camera := busyStage(t)
		w := engine.World()
		hidden := w.Spawn(transform.Position{0, 0, 5}, animation.NewAnimator(armModel()))
		later := render.MeshRenderer{Mesh: asset.Cube(), Material: &asset.Material{Shader: emitParams}}
		samples := systems.NewEngine().World()
		samples.Spawn(later)

		o := newPicture(t)
		expect.NoError(t, o.SetQuality(busyQuality))
		before := o.Image()
		if warm {
			expect.NoError(t, o.Warm(w, samples))
			expect.Equal(t, differing(o.Image(), before), 0)
		}
		compiled = o.Draw(w).Compiled

		ecs.Set(w, camera, shining(blue))
		ecs.Set(w, hidden, render.Outline{Color: red, Width: 1})
		compiled += o.Draw(w).Compiled
		ecs.Set(w, hidden, render.Alpha(0.7))
		w.Spawn(transform.Position{0, 0, 4}, later)
		w.Spawn(ui.NewWidget(ui.Panel))
		return compiled + o.Draw(w).Compiled
	}
	expect.Greater(t, play(false), 10)
	expect.Equal(t, play(true), 0)
}

func TestWarmingNeedsACamera(t *testing.T) {
	expect.Error(t, newPicture(t).Warm(flatStage().World()), "no Camera")
}
