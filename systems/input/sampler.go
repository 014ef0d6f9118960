package input

import "github.com/go-gl/mathgl/mgl32"

// Sampler moves a State from step to step. It is for a systems.Engine; games have no use for it.
type Sampler struct{ State *State }

// BeginFrame takes in what was fed since the last frame.
func (p Sampler) BeginFrame(timeRuns bool) {
	s := p.State
	for key, flips := range &s.flips {
		s.frame.keys[key].unseen += flips
		if fixed := &s.fixed.keys[key]; timeRuns {
			fixed.unseen += flips
		} else if flips%2 == 1 {
			// Presses during a pause must not all fire when it ends, but the key must end up right.
			fixed.flipUnnoticed()
		}
	}
	s.frame.unseen.add(s.motion)
	if timeRuns {
		s.fixed.unseen.add(s.motion)
	}
	s.flips, s.motion, s.sampledMouse = [keyCount]uint32{}, motion{}, s.mouse
	s.frame.advance()
}

// BeginFixedStep switches the State to what this fixed step should see.
func (p Sampler) BeginFixedStep() {
	p.State.fixed.advance()
	p.State.inFixedStep = true
}

// EndFixedSteps switches the State back to what the frame sees.
func (p Sampler) EndFixedSteps() { p.State.inFixedStep = false }

// view is the input as one of the two rates sees it: frames, or fixed steps.
type view struct {
	keys           [keyCount]keyView
	motion, unseen motion
}

type motion struct{ mouse, scroll mgl32.Vec2 }

func (m *motion) add(other motion) {
	m.mouse, m.scroll = m.mouse.Add(other.mouse), m.scroll.Add(other.scroll)
}

type keyView struct {
	unseen                  uint32 // flips between up and down that no step has shown yet
	down, pressed, released bool
}

func (v *view) advance() {
	v.motion, v.unseen = v.unseen, motion{}
	for i := range v.keys {
		v.keys[i].advance()
	}
}

// advance shows at most one press and one release.
func (k *keyView) advance() {
	flips := min(k.unseen, 2)
	k.unseen -= flips
	k.down = k.down != (flips == 1)
	k.pressed = flips == 2 || flips == 1 && k.down
	k.released = flips == 2 || flips == 1 && !k.down
}

// flipUnnoticed changes where the key will end up, without adding a press to those waiting to be seen.
func (k *keyView) flipUnnoticed() {
	if endsDown := k.down != (k.unseen%2 == 1); endsDown {
		k.unseen++
	} else if k.unseen > 0 {
		k.unseen--
	} else {
		k.down = true
	}
}
