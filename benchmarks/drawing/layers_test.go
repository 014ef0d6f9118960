package drawing

import (
	"runtime"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/internal/testutil/versus"
	"github.com/facet/facet/systems/animation"
)

// newLayeredCrowd has every fox between a walk and a run, and looking round with the front half of its body.
func newLayeredCrowd(t testing.TB, workers int) *crowd {
	c := newCrowdWith(t, workers)
	gait := animation.Motion{Loop: true, Blend: []animation.BlendClip{{Clip: "Walk"}, {Clip: "Run", X: 1}}}
	survey := animation.Motion{Clip: "Survey", Loop: true, Layer: 1, Mask: []string{"b_Spine02_03"}}
	animators := ecs.Write[animation.Animator](c.engine.World())
	for e := range c.actors.Entities() {
		a := animators.Of(e)
		expect.NoError(t, a.Play(gait))
		expect.NoError(t, a.Play(survey))
		expect.NoError(t, a.SetBlend(0, mgl32.Vec2{0.1 + 0.1*float32(e.Index()%9), 0}))
		expect.NoError(t, a.SetLayerWeight(1, 0.8))
		a.SetTime(0.00731 * float32(e.Index()))
	}
	return c
}

func TestLayeredCrowdIsTheSameOnAllWorkersAndAllocatesNothing(t *testing.T) {
	alone := newLayeredCrowd(t, 1)
	shared := newLayeredCrowd(t, 3)
	for range 60 { // until every gait has looped
		alone.frame()
		shared.frame()
	}
	want := alone.frame().Views[0].Blocks[0]
	got := shared.frame().Views[0].Blocks[0]
	expect.Equal(t, got.Instances, want.Instances)
	expect.Equal(t, got.Batches[0].Poses.Joints, want.Batches[0].Poses.Joints)
	expect.NoAllocations(t, 3, func() { alone.frame() })
	expect.NoAllocations(t, 3, func() { shared.frame() })
}

func BenchmarkLayeredFoxes(b *testing.B) {
	plain := newCrowd(b)
	layered := newLayeredCrowd(b, 1)
	shared := newCrowdWith(b, runtime.GOMAXPROCS(0))
	times := versus.Medians(b, func() { plain.frame() }, func() { layered.frame() }, func() { shared.frame() })
	b.ReportMetric(times[1]/1e6, "ms/layered")
	b.ReportMetric(times[1]/times[0], "layered/unlayered")
	b.ReportMetric(times[0]/times[2], "one-worker/all")
}
