package input

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
)

// State is the input as the running phase sees it.
type State struct {
	// These hold what has been fed since the last frame began.
	down      [keyCount]bool
	flips     [keyCount]uint32
	flipped   slotSet // the keys that have flips
	pads      [MaxPads]FedPad
	mouse     mgl32.Vec2
	mouseSeen bool
	motion    motion
	typing    typing

	// These hold what the running frame sees.
	frame, fixed view
	uncaptured   view
	inFixedStep  bool
	sampledMouse mgl32.Vec2
	sampledPads  [MaxPads]FedPad
	screen       mgl32.Vec2

	actions, sampledActions *actionTable
	actionsDown             slotSet // as of the last frame's start
	actionsStale            bool    // they must be sampled even if no key moves

	captured bool
	hidden   slotSet // the keys that are down, but were kept from the game by a capture
	cursor   CursorMode
	machine  *machine
}

var offScreen = mgl32.Vec2{-1, -1}

// Of returns the world's input, making it on first use.
func Of(w *ecs.World) *State {
	if s := ecs.Resource[State](w); s != nil {
		return s
	}
	takePartInTransfer(w)
	return ecs.SetResource(w, State{screen: mgl32.Vec2{1280, 720}, machine: newMachine()})
}

// Held reports whether the key is down. A tap that began and ended between two steps counts as held for one.
func (s *State) Held(key Key) bool { return s.view().held(slotOf(key)) }

// JustPressed reports whether the key went down since the last step.
func (s *State) JustPressed(key Key) bool { return s.view().pressed.has(slotOf(key)) }

// JustReleased reports whether the key came up since the last step.
func (s *State) JustReleased(key Key) bool { return s.view().released.has(slotOf(key)) }

// Axis returns -1 while only the first key is held, 1 while only the second is, and otherwise 0.
func (s *State) Axis(negative, positive Key) (axis float32) {
	if s.Held(negative) {
		axis--
	}
	if s.Held(positive) {
		axis++
	}
	return axis
}

// MousePosition returns where the pointer is, in framebuffer pixels from the top left corner.
// A locked cursor is in the middle of the screen.
func (s *State) MousePosition() mgl32.Vec2 { return s.sampledMouse }

// MouseDelta returns how far the pointer moved since the last step, in framebuffer pixels.
func (s *State) MouseDelta() mgl32.Vec2 { return s.view().motion.mouse }

// ScrollDelta returns how many notches the wheel turned since the last step. Y is positive away from the user.
func (s *State) ScrollDelta() mgl32.Vec2 { return s.view().motion.scroll }

// ScreenSize returns the size of the picture that the pointer is over, in pixels. With no window it is 1280 by 720.
func (s *State) ScreenSize() mgl32.Vec2 { return s.screen }

// ResizeScreen feeds in the picture's size. One with no area, as a minimised window has, is ignored.
func (s *State) ResizeScreen(width, height int) {
	if width > 0 && height > 0 {
		s.screen = mgl32.Vec2{float32(width), float32(height)}
	}
}

// Press feeds in a key going down. A key that is down already is ignored. A key of any pad goes down on Pad1.
func (s *State) Press(key Key) { s.feed(key, true) }

// Release feeds in a key coming up. A key that is up already is ignored.
func (s *State) Release(key Key) { s.feed(key, false) }

// ReleaseAll releases every key and button that is down, and lets go of sticks and triggers.
// If a mouse button was down, the pointer is off the screen until it next moves, so that the release clicks nothing.
func (s *State) ReleaseAll() {
	if s.down[MouseLeft] || s.down[MouseRight] || s.down[MouseMiddle] {
		s.mouse = offScreen
		s.mouseSeen = true
	}
	for pad := Pad1; pad <= MaxPads; pad++ {
		s.ReleasePad(pad)
	}
	for key := range PadA {
		s.Release(key)
	}
}

// MoveMouse feeds in the pointer's position. The first one counts as no movement.
func (s *State) MoveMouse(position mgl32.Vec2) {
	if s.mouseSeen && s.mouse != offScreen {
		s.motion.mouse = s.motion.mouse.Add(position.Sub(s.mouse))
	}
	s.mouse = position
	s.mouseSeen = true
}

// Scroll feeds in a turn of the wheel.
func (s *State) Scroll(notches mgl32.Vec2) { s.motion.scroll = s.motion.scroll.Add(notches) }

func (s *State) feed(key Key, down bool) {
	checkKey(key)
	if key >= PadA {
		s.feedPadKey(key, down)
	} else if key != KeyNone {
		s.flip(key, down)
	}
}

func (s *State) flip(key Key, down bool) {
	if s.down[key] != down {
		s.flipped.set(slot(key), true)
		s.down[key] = down
		s.flips[key]++
	}
}

func (s *State) view() *view {
	if s.inFixedStep {
		return &s.fixed
	}
	return &s.frame
}

func slotOf(key Key) slot {
	checkKey(key)
	return slot(key)
}

func checkKey(key Key) {
	if key >= keyCount {
		panic(fmt.Sprintf("input: %d is not a key; use a constant such as input.KeyW or input.MouseLeft", key))
	}
}
