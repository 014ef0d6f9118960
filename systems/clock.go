package systems

import (
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/facet/facet/ecs"
)

const (
	// DefaultFixedStep is the length of a fixed step unless WithFixedStep sets another.
	DefaultFixedStep = 20 * time.Millisecond
	// maxStep is the most that one Step counts for, so that a stall does not bring on a longer one.
	maxStep = time.Second / 3
	// maxTimeScale bounds the fixed steps that one frame can owe.
	maxTimeScale = 100

	minFixedStep = 100 * time.Microsecond
)

// Clock is the game's time. It is a resource of the engine's world.
type Clock struct {
	delta     float32
	timeScale float32
	frame     uint64
	// Times are whole nanoseconds, so that fixed steps do not drift. The accumulator is the time that they have yet to cover.
	elapsed, fixedStep, accumulator time.Duration
	unscaledFrame, unscaled         time.Duration
}

// DeltaTime returns the seconds that the running phase stands for: the fixed step in FixedUpdate,
// and otherwise the frame's scaled length.
func (c *Clock) DeltaTime() float32 { return c.delta }

// Elapsed returns the scaled time of all frames so far, the running one included.
func (c *Clock) Elapsed() time.Duration { return c.elapsed }

// UnscaledDeltaTime returns the seconds of the frame whatever the time scale, for menus that go on during a pause.
func (c *Clock) UnscaledDeltaTime() float32 { return seconds(c.unscaledFrame) }

// UnscaledElapsed is Elapsed whatever the time scale.
func (c *Clock) UnscaledElapsed() time.Duration { return c.unscaled }

// Frame returns the number of frames so far, the running one included.
func (c *Clock) Frame() uint64 { return c.frame }

// FixedStep returns the length of a fixed step.
func (c *Clock) FixedStep() time.Duration { return c.fixedStep }

// StepFraction returns how much of the next fixed step has passed, from 0 to 1. Bodies are drawn by it.
func (c *Clock) StepFraction() float32 {
	return float32(min(float64(c.accumulator)/float64(c.fixedStep), 1))
}

// TimeScale returns how fast game time runs against real time.
func (c *Clock) TimeScale() float32 { return c.timeScale }

// SetTimeScale sets how fast game time runs, from the next frame on.
// At 0 there are no fixed steps, and Update goes on with a zero delta.
func (c *Clock) SetTimeScale(scale float32) {
	if !(scale >= 0 && scale <= maxTimeScale) {
		panic(fmt.Sprintf("systems: SetTimeScale(%v): give a scale from 0 to %d", scale, maxTimeScale))
	}
	c.timeScale = scale
}

func (c *Clock) beginFrame(dt time.Duration) (delta float32) {
	c.unscaledFrame = min(dt, maxStep)
	c.unscaled += c.unscaledFrame
	scaled := time.Duration(math.Round(float64(c.unscaledFrame) * float64(c.timeScale)))
	c.frame++
	c.elapsed += scaled
	c.accumulator += scaled
	return seconds(scaled)
}

func (c *Clock) takeFixedStep() bool {
	if c.accumulator < c.fixedStep {
		return false
	}
	c.accumulator -= c.fixedStep
	return true
}

func seconds(d time.Duration) float32 { return float32(d.Seconds()) }

// checkClock refuses a clock that would make a frame long, or that would soon overflow.
func (e *Engine) checkClock(world any) error {
	const farFromOverflow = 1 << 62
	c := ecs.Resource[Clock](world.(*ecs.World))
	switch {
	case c == nil:
		return errors.New("it has no clock")
	case c.fixedStep != e.clock.fixedStep:
		return fmt.Errorf("its fixed step is %v, and this engine's %v; give both the same WithFixedStep", c.fixedStep, e.clock.fixedStep)
	case !(c.timeScale >= 0 && c.timeScale <= maxTimeScale) || !(c.delta >= 0 && c.delta <= seconds(max(maxStep*maxTimeScale, c.fixedStep))):
		return fmt.Errorf("its clock has the time scale %v and the step %v", c.timeScale, c.delta)
	case c.accumulator < 0 || c.accumulator >= c.fixedStep || c.unscaledFrame < 0 || c.unscaledFrame > maxStep:
		return errors.New("its clock is in the middle of a frame")
	case uint64(c.elapsed)|uint64(c.unscaled)|c.frame >= farFromOverflow:
		return errors.New("its clock is out of range")
	}
	return nil
}
