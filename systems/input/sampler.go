package input

import "github.com/go-gl/mathgl/mgl32"

// Sampler moves a State from step to step. It is for a systems.Engine; games have no use for it.
type Sampler struct{ State *State }

// BeginFrame takes in what was fed since the last frame.
func (p Sampler) BeginFrame(timeRuns bool) {
	s := p.State
	if s.flipped != (slotSet{}) || s.actions != s.sampledActions {
		s.sampleActions(timeRuns)
		for key := range s.flipped.all() {
			s.takeIn(key, s.flips[key], timeRuns)
			s.flips[key] = 0
		}
		s.flipped = slotSet{}
	}
	s.frame.unseenMotion.add(s.motion)
	if timeRuns {
		s.fixed.unseenMotion.add(s.motion)
	}
	s.motion = motion{}
	s.sampledMouse = s.mouse
	s.sampledPads = s.pads
	s.frame.advance()
}

// BeginFixedStep switches the State to what this fixed step should see.
func (p Sampler) BeginFixedStep() {
	p.State.fixed.advance()
	p.State.inFixedStep = true
}

// EndFixedSteps switches the State back to what the frame sees.
func (p Sampler) EndFixedSteps() { p.State.inFixedStep = false }

func (s *State) takeIn(at slot, flips uint32, timeRuns bool) {
	s.frame.setUnseen(at, s.frame.unseen[at]+flips)
	if timeRuns {
		s.fixed.setUnseen(at, s.fixed.unseen[at]+flips)
	} else if flips%2 == 1 {
		// Presses during a pause must not all fire when it ends, but the key must end up right.
		s.fixed.flipUnnoticed(at)
	}
}

// view is the input as one of the two rates sees it: frames, or fixed steps.
type view struct {
	down, pressed, released slotSet
	waiting                 slotSet           // those with unseen flips, which are all that a step visits
	unseen                  [slotCount]uint32 // flips between up and down that no step has shown yet
	motion, unseenMotion    motion
}

type motion struct{ mouse, scroll mgl32.Vec2 }

func (m *motion) add(other motion) {
	for i := range 2 {
		m.mouse[i] += other.mouse[i]
		m.scroll[i] += other.scroll[i]
	}
}

func (v *view) held(at slot) bool { return v.down.has(at) || v.pressed.has(at) }

func (v *view) setUnseen(at slot, flips uint32) {
	v.unseen[at] = flips
	v.waiting.put(at, flips > 0)
}

// advance shows at most one press and one release of each key.
func (v *view) advance() {
	v.motion = v.unseenMotion
	v.unseenMotion = motion{}
	v.pressed = slotSet{}
	v.released = slotSet{}
	for at := range v.waiting.all() {
		flips := min(v.unseen[at], 2)
		v.setUnseen(at, v.unseen[at]-flips)
		down := v.down.has(at) != (flips == 1)
		v.down.put(at, down)
		v.pressed.put(at, flips == 2 || down)
		v.released.put(at, flips == 2 || !down)
	}
}

// flipUnnoticed changes where a key will end up, without adding a press to those waiting to be seen.
func (v *view) flipUnnoticed(at slot) {
	unseen := v.unseen[at]
	if endsDown := v.down.has(at) != (unseen%2 == 1); endsDown {
		v.setUnseen(at, unseen+1)
	} else if unseen > 0 {
		v.setUnseen(at, unseen-1)
	} else {
		v.down.put(at, true)
	}
}
