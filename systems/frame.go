package systems

import (
	"fmt"
	"time"
)

// Phase is a part of the frame that systems can be added to.
type Phase int

// The phases, in the order they run.
const (
	// FrameStart runs once a frame, after input is sampled. New scripts get Start here.
	FrameStart Phase = iota
	// FixedUpdate runs once for each fixed step that has come due, which may be none. Physics is stepped after it.
	FixedUpdate
	// Contacts runs after each fixed step's physics, whose contacts it is the place to read.
	Contacts
	// Update runs once a frame. Velocities are applied after it, then navigation, and then animation.
	Update
	// LateUpdate runs once a frame, when things have moved.
	LateUpdate
	// FrameEnd runs last, before world matrices. Destroyed GameObjects are torn down here.
	FrameEnd

	phaseCount
)

var phaseNames = [phaseCount]string{"FrameStart", "FixedUpdate", "Contacts", "Update", "LateUpdate", "FrameEnd"}

func (p Phase) String() string {
	if p < 0 || p >= phaseCount {
		return fmt.Sprintf("Phase(%d)", int(p))
	}
	return phaseNames[p]
}

// frame runs the phases in their order. The built-in systems of each are in builtins.go.
func (e *Engine) frame(dt time.Duration) {
	delta := e.clock.beginFrame(dt)
	e.rerunning = e.clock.frame <= e.newest.frame
	if !e.rerunning {
		e.newest = *e.clock
	}
	// Local input belongs to the present, so it waits for the first frame that is new.
	inputWaits := e.rerunning && e.localInput
	if inputWaits {
		e.input.RerunFrame()
	} else {
		e.input.BeginFrame(e.clock.timeScale > 0)
	}
	e.run(FrameStart, delta)
	for e.clock.takeFixedStep() {
		if inputWaits {
			e.input.RerunFixedStep()
		} else {
			e.input.BeginFixedStep()
		}
		e.run(FixedUpdate, seconds(e.clock.fixedStep))
		e.run(Contacts, seconds(e.clock.fixedStep))
	}
	e.input.EndFixedSteps()
	e.run(Update, delta)
	e.run(LateUpdate, delta)
	e.run(FrameEnd, delta)
	e.ageOneShots()
}

func (e *Engine) run(phase Phase, delta float32) {
	e.clock.delta = delta
	e.phases[phase].Run(delta)
}
