package input

import "github.com/go-gl/mathgl/mgl32"

// Sampler moves a State from step to step. It is for a systems.Engine; games have no use for it.
type Sampler struct{ State *State }

// BeginFrame takes in what was fed since the last frame.
func (p Sampler) BeginFrame(timeRuns bool) {
	s := p.State
	s.ownMachine().rerunning = false
	if s.flipped != (slotSet{}) || s.actions != s.sampledActions || s.actionsStale {
		for key := range s.flipped.all() {
			s.uncaptured.setPending(key, s.uncaptured.pending[key]+s.flips[key])
			s.hideFlips(Key(key))
		}
		s.sampleActions(timeRuns)
		for key := range s.flipped.all() {
			s.queueFlips(key, s.flips[key], timeRuns)
			s.flips[key] = 0
		}
		s.flipped = slotSet{}
	}
	s.frame.pendingMotion.add(s.motion)
	if timeRuns {
		s.fixed.pendingMotion.add(s.motion)
	}
	s.motion = motion{}
	if s.typing != (typing{}) {
		s.sampleTyping(timeRuns)
	}
	s.sampledMouse = s.mouse
	if s.cursor == CursorLocked {
		s.sampledMouse = s.screen.Mul(0.5)
	}
	s.sampledPads = s.pads
	s.frame.advance()
	s.uncaptured.advance()
}

func (s *State) sampleTyping(timeRuns bool) {
	s.uncaptured.pendingTyping.add(&s.typing)
	s.hideTyping()
	s.frame.pendingTyping.add(&s.typing)
	if timeRuns {
		s.fixed.pendingTyping.add(&s.typing)
	}
	s.typing = typing{}
}

// BeginFixedStep switches the State to what this fixed step should see.
func (p Sampler) BeginFixedStep() {
	p.State.fixed.advance()
	p.State.inFixedStep = true
}

// RerunFrame takes the place of BeginFrame in a frame that is run again after a rollback which has left the State alone.
// Held keys stay held, and no press, release, motion or typing shows. What has been fed waits for the next BeginFrame.
func (p Sampler) RerunFrame() {
	s := p.State
	s.ownMachine().rerunning = true
	s.frame.showNoChanges()
	s.uncaptured.showNoChanges()
}

// RerunFixedStep takes the place of BeginFixedStep in a frame that RerunFrame began.
func (p Sampler) RerunFixedStep() {
	p.State.fixed.showNoChanges()
	p.State.inFixedStep = true
}

// Rerunning reports whether RerunFrame began the latest frame.
func (p Sampler) Rerunning() bool { return p.State.machine != nil && p.State.machine.rerunning }

// EndFixedSteps switches the State back to what the frame sees.
func (p Sampler) EndFixedSteps() { p.State.inFixedStep = false }

// queueFlips hands a slot's flips to the frames and to the fixed steps, which each show them at their own rate.
func (s *State) queueFlips(at slot, flips uint32, timeRuns bool) {
	s.frame.setPending(at, s.frame.pending[at]+flips)
	if timeRuns {
		s.fixed.setPending(at, s.fixed.pending[at]+flips)
	} else if flips%2 == 1 {
		// Presses during a pause must not all fire when it ends, but the key must end up right.
		s.fixed.flipSilently(at)
	}
}

// view is the input as one of the two rates sees it: frames, or fixed steps.
type view struct {
	down, pressed, released slotSet
	waiting                 slotSet           // the slots that have pending flips, which are all that a step visits
	pending                 [slotCount]uint32 // flips between up and down that no step has shown yet
	withdrawn               slotSet           // the slots that a capture has let go of, whose release the next step shows
	motion, pendingMotion   motion
	typing, pendingTyping   typing
}

type motion struct{ mouse, scroll mgl32.Vec2 }

func (m *motion) add(other motion) {
	for i := range 2 {
		m.mouse[i] += other.mouse[i]
		m.scroll[i] += other.scroll[i]
	}
}

func (v *view) held(at slot) bool { return v.down.has(at) || v.pressed.has(at) }

func (v *view) repeated(at slot) bool { return v.pressed.has(at) || v.typing.repeats.has(at) }

// endsDown reports where a slot will be once its pending flips have been shown.
func (v *view) endsDown(at slot) bool { return v.down.has(at) != (v.pending[at]%2 == 1) }

func (v *view) setPending(at slot, flips uint32) {
	v.pending[at] = flips
	v.waiting.set(at, flips > 0)
}

// advance shows at most one press and one release of each key.
func (v *view) advance() {
	v.motion = v.pendingMotion
	v.pendingMotion = motion{}
	v.pressed = slotSet{}
	v.released = v.withdrawn
	v.withdrawn = slotSet{}
	v.typing = v.pendingTyping
	v.pendingTyping = typing{}
	for at := range v.waiting.all() {
		flips := min(v.pending[at], 2)
		v.setPending(at, v.pending[at]-flips)
		down := v.down.has(at) != (flips == 1)
		v.down.set(at, down)
		v.pressed.set(at, flips == 2 || down)
		v.released.set(at, flips == 2 || !down || v.released.has(at))
	}
}

// showNoChanges begins a step that sees only what is down, and leaves all that is pending for a later one.
func (v *view) showNoChanges() {
	v.pressed = slotSet{}
	v.released = slotSet{}
	v.motion = motion{}
	v.typing = typing{}
}

// flipSilently changes where a key will end up, without adding a press to those waiting to be seen.
func (v *view) flipSilently(at slot) {
	pending := v.pending[at]
	if v.endsDown(at) {
		v.setPending(at, pending+1)
	} else if pending > 0 {
		v.setPending(at, pending-1)
	} else {
		v.down.set(at, true)
	}
}
