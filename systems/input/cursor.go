package input

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"
)

// CursorMode says whether the pointer shows, and whether it is free to move.
type CursorMode uint8

// The cursor modes.
const (
	CursorNormal CursorMode = iota
	// CursorHidden does not show the pointer over the window.
	CursorHidden
	// CursorLocked is for mouse look: the pointer is hidden, MousePosition is the middle of the screen, and MouseDelta meets no edge.
	CursorLocked
)

// Cursor returns what SetCursor has set, even while a window has let the pointer go because it lacks the focus.
func (s *State) Cursor() CursorMode { return s.cursor }

// SetCursor shows, hides or locks the pointer from the next frame.
func (s *State) SetCursor(mode CursorMode) {
	if mode > CursorLocked {
		panic(fmt.Sprintf("input: SetCursor: %d is not a mode; give input.CursorNormal, CursorHidden or CursorLocked", mode))
	}
	s.cursor = mode
}

// MoveMouseBy feeds in movement of the mouse that leaves the pointer where it is, as a locked cursor has.
func (s *State) MoveMouseBy(delta mgl32.Vec2) { s.motion.mouse = s.motion.mouse.Add(delta) }
