package particles_test

import (
	"math"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/systems"
	"github.com/facet/facet/systems/particles"
	"github.com/facet/facet/systems/transform"
)

func emit(settings particles.Settings, more ...any) (*systems.Engine, func() []particles.Particle) {
	engine := systems.NewEngine()
	e := engine.World().Spawn(append(more, particles.Emitter{Settings: settings}, transform.Position{1, 0, 0})...)
	return engine, func() []particles.Particle {
		return slices.Collect(ecs.Get[particles.Emitter](engine.World(), e).All())
	}
}

func TestParticleFollowsTheFormulas(t *testing.T) {
	for drag, height := range map[float32]float64{0: 3 - 5, 2: (3+5)/2.0*(1-math.Exp(-2)) - 5} {
		engine, alive := emit(particles.Settings{
			Burst: 1, Lifetime: 4, Speed: 3, Gravity: mgl32.Vec3{0, -10, 0}, Drag: drag, Size: 4, EndColor: mgl32.Vec4{0, 0, 0, 1},
		})
		engine.Advance(time.Second)
		p := alive()[0]
		expect.Near(t, append(p.Position[:], p.Size, p.Color[3]), []float32{1, float32(height), 0, 3, 0.25}, 1e-3)
		engine.Advance(3100 * time.Millisecond)
		expect.Equal(t, len(alive()), 0)
	}
}

func TestTrailIsEvenAtAnyFrameRateAndEndsWithItsDuration(t *testing.T) {
	for _, frame := range []time.Duration{4 * time.Millisecond, 250 * time.Millisecond} {
		engine, alive := emit(particles.Settings{Rate: 21, Duration: 0.9, Lifetime: 9}, transform.Velocity{21, 0, 0})
		for range 2 * time.Second / frame {
			engine.Step(frame)
		}
		trail := alive()
		expect.Equal(t, len(trail), 18)
		// The first frame has no earlier position to spread its particles from, so they are skipped.
		for i := 6; i < len(trail); i++ {
			expect.Within(t, trail[i].Position[0], float32(i+2), 1e-2)
		}
	}
}

func TestBurstStaysWithinItsConeAndRollsBack(t *testing.T) {
	engine, alive := emit(particles.Settings{Burst: 200, Rate: 50, Lifetime: 2, Speed: 1, Spread: math.Pi / 3})
	var start systems.Snapshot
	expect.NoError(t, engine.Snapshot(&start))
	engine.Advance(time.Second)
	first := alive()
	lowest := float32(1)
	for _, p := range first[:200] {
		lowest = min(lowest, p.Position[1])
	}
	expect.Within(t, lowest, 0.51, 0.011)
	expect.NoError(t, engine.Restore(&start))
	engine.Advance(time.Second)
	expect.Equal(t, alive(), first)
	engine.Advance(9 * time.Second)
	expect.NoAllocations(t, 50, func() { engine.Step(20 * time.Millisecond) })
}

func TestAnEmitterThatIsReusedOrCopiedLeavesNoStreak(t *testing.T) {
	engine := systems.NewEngine()
	w := engine.World()
	far := transform.Position{100, 0, 0}
	pooled := w.Spawn(particles.Emitter{Settings: particles.Settings{Rate: 500, Lifetime: 9}}, transform.Position{})
	engine.Advance(time.Second)
	copied := w.Spawn(*ecs.Get[particles.Emitter](w, pooled), far)
	ecs.Set(w, pooled, ecs.Inactive{})
	engine.Advance(time.Second)
	ecs.Set(w, pooled, far)
	ecs.Remove[ecs.Inactive](w, pooled)
	engine.Advance(time.Second)
	for _, e := range []ecs.Entity{pooled, copied} {
		places := map[mgl32.Vec3]bool{}
		for p := range ecs.Get[particles.Emitter](w, e).All() {
			places[p.Position] = true
		}
		expect.Equal(t, places, map[mgl32.Vec3]bool{mgl32.Vec3(far): true})
	}
}
