package systems

import (
	"fmt"
	"math"
	"testing"
	"time"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/systems/transform"
)

const ms = time.Millisecond

func on(e *Engine, phase Phase, run func(*ecs.Context)) {
	e.Add(phase, ecs.System{Run: run})
}

func count(e *Engine, phase Phase) *int {
	runs := new(int)
	on(e, phase, func(*ecs.Context) { *runs++ })
	return runs
}

func TestFrameOrder(t *testing.T) {
	e := NewEngine()
	mover := e.World().Spawn(transform.Position{}, transform.Velocity{20, 0, 0}, transform.WorldMatrix{})
	var log []string
	for phase, name := range map[Phase]string{FrameStart: "start", FixedUpdate: "fixed", Update: "update", LateUpdate: "late", FrameEnd: "end"} {
		on(e, phase, func(ctx *ecs.Context) {
			expect.Equal(t, e.Clock().DeltaTime(), ctx.DeltaTime())
			log = append(log, fmt.Sprint(name, " ", ctx.DeltaTime(), " x=", ecs.Get[transform.Position](ctx.World(), mover)[0]))
		})
	}
	e.Step(50 * ms)
	expect.Equal(t, log, []string{"start 0.05 x=0", "fixed 0.02 x=0", "fixed 0.02 x=0", "update 0.05 x=0", "late 0.05 x=1", "end 0.05 x=1"})
	expect.Equal(t, ecs.Get[transform.WorldMatrix](e.World(), mover).Position()[0], 1)
}

func TestFixedStepsDoNotDrift(t *testing.T) {
	e := NewEngine(WithFixedStep(10 * ms))
	fixed := count(e, FixedUpdate)
	for range 10_000 {
		e.Step(7 * ms)
	}
	expect.Equal(t, *fixed, 7000)
	expect.Equal(t, e.Clock().Frame(), 10_000)
}

func TestStepIsCappedAndAdvanceIsNot(t *testing.T) {
	e := NewEngine()
	fixed := count(e, FixedUpdate)
	e.Step(time.Hour)
	expect.Equal(t, *fixed, 16)
	e.Advance(10*time.Second + 3*ms)
	expect.Equal(t, *fixed, 516)
	expect.Equal(t, e.Clock().Elapsed(), maxStep+10*time.Second+3*ms)
}

func TestTimeScale(t *testing.T) {
	e := NewEngine()
	fixed := count(e, FixedUpdate)
	updates := count(e, Update)
	e.Clock().SetTimeScale(0)
	e.Step(100 * ms)
	expect.Equal(t, []int{*fixed, *updates}, []int{0, 1})
	expect.Equal(t, e.Clock().DeltaTime(), 0)
	e.Clock().SetTimeScale(2)
	e.Step(100 * ms)
	expect.Equal(t, *fixed, 10)
}

func TestMisuse(t *testing.T) {
	e := NewEngine()
	e.World().Spawn()
	expect.Panic(t, func() { e.Step(-ms) }, "Step(-1ms)", "negative")
	expect.Panic(t, func() { e.Advance(-ms) }, "Advance(-1ms)")
	expect.Panic(t, func() { e.Clock().SetTimeScale(float32(math.NaN())) }, "SetTimeScale(NaN)")
	expect.Panic(t, func() { e.Add(Update, ecs.System{Name: "idle"}) }, `"idle"`, "Run")
	expect.Panic(t, func() { e.Add(99, ecs.System{Name: "lost"}) }, `"lost"`, "phase")
	expect.Panic(t, func() { WithFixedStep(20) }, "20ns", "time.Millisecond")
	expect.Panic(t, func() { WithWorkers(0) }, "at least 1")
	for range e.World().Query().Tables() {
		expect.Panic(t, func() { e.Step(ms) }, "Tables loop")
	}
	expect.Equal(t, e.Clock().Frame(), 0)

	on(e, Update, func(*ecs.Context) { expect.Panic(t, func() { e.Step(ms) }, "main loop") })
	e.Step(ms)
}

func TestEngineIsUsableAfterAPanic(t *testing.T) {
	e := NewEngine()
	fixed := count(e, FixedUpdate)
	on(e, FixedUpdate, func(*ecs.Context) {
		if *fixed == 1 {
			panic("boom")
		}
	})
	expect.Panic(t, func() { e.Step(100 * ms) }, "boom")
	e.Step(20 * ms)
	expect.Equal(t, *fixed, 2)
}

func TestUnknownNameIsReportedBeforeTheFrameBegins(t *testing.T) {
	e := NewEngine()
	e.Add(FixedUpdate, ecs.System{Name: "move", Run: func(*ecs.Context) {}})
	e.Add(Update, ecs.System{Name: "draw", After: []string{"move"}, Run: func(*ecs.Context) {}})
	expect.Error(t, e.Check(), "in Update", `"draw"`, `"move"`)
	expect.Panic(t, func() { e.Step(ms) }, `"draw"`, `"move"`)
	expect.Equal(t, e.Clock().Frame(), 0)
}

func TestTimingsCoverEveryPhase(t *testing.T) {
	e := NewEngine()
	e.Add(FixedUpdate, ecs.System{Name: "mine", Run: func(*ecs.Context) {}})
	e.Step(60 * ms)
	var got []string
	for phase, timing := range e.Timings() {
		got = append(got, fmt.Sprint(phase, " ", timing.Name, " ", timing.Runs))
	}
	expect.Equal(t, got, []string{"FixedUpdate mine 3", "FixedUpdate physics.Step 3", "Update transform.Velocities 1", "Update nav.Step 1", "Update animation.Step 1",
		"LateUpdate animation.ApplyEdits 1", "LateUpdate particles.Step 1", "FrameEnd audio.Step 1", "FrameEnd transform.Matrices 1"})
}

func TestFrameOfFiftyEmptySystemsAllocatesNothing(t *testing.T) {
	e := NewEngine(WithWorkers(8))
	access := []ecs.Term{ecs.Read[transform.Position](e.World())}
	for i := range 50 {
		e.Add(Update, ecs.System{Name: fmt.Sprint(i), Access: access, Run: func(*ecs.Context) {}})
	}
	expect.NoAllocations(t, 200, func() { e.Step(20 * ms) })
}
