//go:build cgo

package window

import (
	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/systems/input"
)

var cursorModes = [...]int{
	input.CursorNormal: glfw.CursorNormal,
	input.CursorHidden: glfw.CursorHidden,
	input.CursorLocked: glfw.CursorDisabled,
}

type cursor struct {
	asked    input.CursorMode // by the game, as of the last Poll
	applied  input.CursorMode
	settling bool // movement is GLFW's own, and is ignored
	// x and y are where a locked cursor has got to. They grow without bound, so differences are taken before rounding to 32 bits.
	x, y    float64
	picture *glfw.Cursor
}

// applyCursorMode gives the pointer the game's mode, but lets go of a lock while the window lacks the focus.
func (w *Window) applyCursorMode() {
	c := &w.cursor
	asked := w.input.Cursor()
	mode := asked
	if mode == input.CursorLocked && !w.focused {
		mode = input.CursorNormal
	}
	if mode != c.applied {
		c.applied = mode
		w.glfw.SetInputMode(glfw.CursorMode, cursorModes[mode])
		w.settleCursor()
	}
	if c.asked == input.CursorLocked && asked != input.CursorLocked {
		w.placePointer()
	}
	c.asked = asked
}

// settleCursor drops the movement that GLFW causes as it takes the pointer to the middle of the window, or back.
func (w *Window) settleCursor() {
	c := &w.cursor
	w.glfw.GetPos() // On X11 this waits for the server, so the events of that movement have come.
	c.settling = true
	glfw.PollEvents()
	c.settling = false
	c.x, c.y = w.glfw.GetCursorPos()
}

// placePointer tells the game where the pointer is after a lock, without counting that as movement.
func (w *Window) placePointer() {
	w.mouse.flush(w.input)
	if position, ok := w.inPixels(w.glfw.GetCursorPos()); ok {
		fed := w.input.Fed()
		fed.Mouse = position
		fed.MouseSeen = true
		w.input.SetFed(fed)
	}
}

func (w *Window) onCursorMove(x, y float64) {
	c := &w.cursor
	switch {
	case c.settling:
	case c.applied == input.CursorLocked:
		if w.focused {
			w.input.MoveMouseBy(mgl32.Vec2{float32(x - c.x), float32(y - c.y)})
		}
		c.x, c.y = x, y
	case w.input.Cursor() == input.CursorLocked:
		// The pointer is free only for now, and must not turn the camera.
	default:
		if position, ok := w.inPixels(x, y); ok {
			w.mouse.add(w.input, mouseEvent{position: position})
		}
	}
}

// inPixels takes a position in the screen's own units, which on a Retina display are not pixels. It fails for a window with no area.
func (w *Window) inPixels(x, y float64) (mgl32.Vec2, bool) {
	if w.logicalSize[0] <= 0 || w.logicalSize[1] <= 0 {
		return mgl32.Vec2{}, false
	}
	x = x * float64(w.pixelSize[0]) / float64(w.logicalSize[0])
	y = y * float64(w.pixelSize[1]) / float64(w.logicalSize[1])
	return mgl32.Vec2{float32(x), float32(y)}, true
}
