package input

import "github.com/go-gl/mathgl/mgl32"

// Fed is all that a State has been fed and the next frame will take in. It is for recording and replay.
type Fed struct {
	Down  [KeyCount]bool   // where each key has ended up
	Flips [KeyCount]uint32 // how often it went down or came up since the last frame began

	Mouse, Screen           mgl32.Vec2
	MouseSeen               bool
	MouseDelta, ScrollDelta mgl32.Vec2 // since the last frame began

	Pads [MaxPads]FedPad

	Text    string         // typed since the last frame began
	Repeats [KeyCount]bool // whether each key was repeated since then
}

// FedPad is what a gamepad has beside its keys, with the dead zones taken out.
type FedPad struct {
	Sticks    [2]mgl32.Vec2 // left, right
	Triggers  [2]float32
	Connected [1]float32 // 1 or 0: a number, so that it is recorded as the others are
}

// Fed returns what the next frame will take in.
func (s *State) Fed() Fed {
	f := Fed{
		Down:        s.down,
		Flips:       s.flips,
		Mouse:       s.mouse,
		Screen:      s.screen,
		MouseSeen:   s.mouseSeen,
		MouseDelta:  s.motion.mouse,
		ScrollDelta: s.motion.scroll,
		Pads:        s.pads,
		Text:        s.typing.text,
	}
	for at := range s.typing.repeats.all() {
		f.Repeats[at] = true
	}
	return f
}

// SetFed replaces what the next frame will take in.
func (s *State) SetFed(f Fed) {
	s.down = f.Down
	s.flips = f.Flips
	s.mouse = f.Mouse
	s.screen = f.Screen
	s.mouseSeen = f.MouseSeen
	s.motion = motion{mouse: f.MouseDelta, scroll: f.ScrollDelta}
	s.pads = f.Pads
	s.typing = typing{}
	s.typing.addText(f.Text)
	s.flipped = slotSet{}
	for key, flips := range &s.flips {
		s.flipped.set(slot(key), flips > 0)
		if f.Repeats[key] {
			s.typing.repeats.set(slot(key), true)
		}
	}
}
