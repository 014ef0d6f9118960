package drawing

import (
	"fmt"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/math/spatial"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/internal/testutil/samples"
	"github.com/facet/facet/internal/testutil/versus"
	"github.com/facet/facet/render"
	"github.com/facet/facet/systems"
	"github.com/facet/facet/systems/animation"
	"github.com/facet/facet/systems/transform"
)

const (
	foxes     = 1000
	frameTime = time.Second / 60
	width     = 1280
	height    = 720
)

// newStage has a sun with shadows, and a camera that sees 40 by 25 metres of the ground.
func newStage() *systems.Engine { return newStageWith(1) }

func newStageWith(workers int) *systems.Engine {
	engine := systems.NewEngine(systems.WithWorkers(workers))
	facing := func(x, y, z float32) transform.Rotation {
		return transform.Rotation(spatial.Facing(mgl32.Vec3{x, y, z}))
	}
	engine.World().Spawn(render.Camera{}, transform.Position{0, 24, 22}, facing(0, -24, -20))
	engine.World().Spawn(render.Light{Color: mgl32.Vec3{1, 1, 1}, Intensity: 1, Shadows: true}, facing(1, -2, -1))
	return engine
}

// crowd is the same foxes, each in its own clip at its own time, in Facet and in the baseline.
type crowd struct {
	engine    *systems.Engine
	builder   *render.Builder
	animators ecs.Column[animation.Animator]
	actors    *ecs.Query
	poser     animation.Poser
	joints    []mgl32.Mat3x4
	plain     []*plainActor
}

func newCrowd(t testing.TB) *crowd { return newCrowdWith(t, 1) }

func newCrowdWith(t testing.TB, workers int) *crowd {
	fox, err := asset.LoadModel(samples.Path(t, "Fox/glTF-Binary/Fox.glb"))
	expect.NoError(t, err)
	c := &crowd{engine: newStageWith(workers)}
	binds := plainBinds(fox)
	w := c.engine.World()
	c.builder = render.NewBuilder(w)
	c.animators = ecs.Read[animation.Animator](w)
	c.actors = w.Query(c.animators)
	for i := range foxes {
		a := animation.NewAnimator(fox)
		clip := i % len(fox.Clips)
		expect.NoError(t, a.Play(animation.Motion{Clip: fmt.Sprint("#", clip), Loop: true}))
		a.SetTime(0.00731 * float32(i))
		position := transform.Position{float32(i%40) - 20, 0, float32(i/40) - 16}
		w.Spawn(a, position, transform.Scale{0.01, 0.01, 0.01}, transform.WorldMatrix{})
		c.plain = append(c.plain, newPlainActor(fox, binds, clip, a.Time()))
	}
	return c
}

func (c *crowd) posePlainly() {
	for _, a := range c.plain {
		a.update(float32(frameTime.Seconds()))
	}
}

// pose is a whole frame of the engine, and then every fox's joints as the renderer gets them.
func (c *crowd) pose() {
	c.engine.Step(frameTime)
	c.joints = c.joints[:0]
	for table := range c.actors.Tables() {
		animators := c.animators.In(table)
		for i := range animators {
			c.poser.Pose(&animators[i])
			c.joints = c.poser.AppendJoints(c.joints, 0)
		}
	}
}

func (c *crowd) frame() *render.DrawList {
	c.engine.Step(frameTime)
	return c.builder.Build(width, height, render.Quality{})
}

func TestBaselineHasTheSamePoses(t *testing.T) {
	c := newCrowd(t)
	for range 5 {
		c.pose()
		c.posePlainly()
	}
	for i, joint := range c.joints {
		actor := c.plain[i/len(c.plain[0].joints)]
		got := transform.WorldMatrix(joint).Mat4()
		want := actor.joints[i%len(actor.joints)]
		expect.Near(t, got[:], want[:], 0.02) // The fox is 155 long.
	}
}

func TestCrowdTakesFewDrawCallsAndNoAllocations(t *testing.T) {
	c := newCrowd(t)
	for range 250 { // until every clip has looped
		c.frame()
	}
	expect.NoAllocations(t, 1, func() { c.frame() })
	view := c.frame().Views[0]
	expect.Equal(t, []int{len(view.Blocks), len(view.Blocks[0].Batches), len(view.Blocks[0].Instances)}, []int{1, 1, foxes})
	for _, cascade := range view.Cascades {
		expect.AtMost(t, len(cascade.Blocks), 1)
		for _, block := range cascade.Blocks {
			expect.Equal(t, len(block.Batches), 1)
		}
	}
}

func BenchmarkFoxes(b *testing.B) {
	posed := newCrowd(b)
	drawn := newCrowd(b)
	times := versus.Medians(b, posed.posePlainly, posed.pose, func() { drawn.frame() })
	b.ReportMetric(times[1]/1e6, "ms/poses")
	b.ReportMetric(times[0]/times[1], "plain/poses")
	b.ReportMetric(times[2]/1e6, "ms/draw-list")
	b.ReportMetric(times[0]/times[2], "plain/draw-list")
}
