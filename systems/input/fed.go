package input

import "github.com/go-gl/mathgl/mgl32"

// Fed is all that a State has been fed and the next frame will take in. It is for recording and replay.
type Fed struct {
	Down  [KeyCount]bool   // where each key has ended up
	Flips [KeyCount]uint32 // how often it went down or came up since the last frame began

	Mouse, Screen           mgl32.Vec2
	MouseSeen               bool
	MouseDelta, ScrollDelta mgl32.Vec2 // since the last frame began
}

// Fed returns what the next frame will take in.
func (s *State) Fed() Fed {
	return Fed{
		Down: s.down, Flips: s.flips, Mouse: s.mouse, Screen: s.screen, MouseSeen: s.mouseSeen,
		MouseDelta: s.motion.mouse, ScrollDelta: s.motion.scroll,
	}
}

// SetFed replaces what the next frame will take in.
func (s *State) SetFed(f Fed) {
	s.down, s.flips, s.mouse, s.screen, s.mouseSeen = f.Down, f.Flips, f.Mouse, f.Screen, f.MouseSeen
	s.motion = motion{mouse: f.MouseDelta, scroll: f.ScrollDelta}
}
