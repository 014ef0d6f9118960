//go:build cgo

package window

import (
	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/systems/input"
)

// installCallbacks has GLFW report changes to the window and its input. Asking it in each frame instead would allocate.
func (w *Window) installCallbacks() {
	w.input = &input.State{} // for events that come before the first Poll

	w.pixelSize[0], w.pixelSize[1] = w.glfw.GetFramebufferSize()
	w.logicalSize[0], w.logicalSize[1] = w.glfw.GetSize()
	w.glfw.SetFramebufferSizeCallback(func(_ *glfw.Window, width, height int) { w.pixelSize = [2]int{width, height} })
	w.glfw.SetSizeCallback(func(_ *glfw.Window, width, height int) { w.logicalSize = [2]int{width, height} })
	w.glfw.SetIconifyCallback(func(_ *glfw.Window, minimised bool) { w.minimised = minimised })

	w.glfw.SetKeyCallback(func(_ *glfw.Window, key glfw.Key, _ int, action glfw.Action, _ glfw.ModifierKey) {
		w.onKey(keyOf(key), action)
	})
	w.glfw.SetMouseButtonCallback(func(_ *glfw.Window, button glfw.MouseButton, action glfw.Action, _ glfw.ModifierKey) {
		w.mouse.add(w.input, mouseEvent{button: mouseButtons[button], down: action == glfw.Press, isButton: true})
	})

	joysticks := &glfwJoysticks{hasFocus: w.glfw.GetAttrib(glfw.Focused) == glfw.True}
	w.gamepads.source = joysticks
	w.glfw.SetFocusCallback(func(_ *glfw.Window, focused bool) {
		joysticks.hasFocus = focused
		if focused {
			w.onCursorMove(w.glfw.GetCursorPos())
		} else {
			w.releaseInput() // before GLFW's own releases, which would count as a click
		}
	})
	w.glfw.SetCursorPosCallback(func(_ *glfw.Window, x, y float64) { w.onCursorMove(x, y) })
	w.glfw.SetScrollCallback(func(_ *glfw.Window, x, y float64) { w.input.Scroll(mgl32.Vec2{float32(x), float32(y)}) })
}

func (w *Window) onKey(key input.Key, action glfw.Action) {
	switch action {
	case glfw.Press:
		w.input.Press(key)
	case glfw.Release:
		w.input.Release(key)
	}
}

// onCursorMove takes a position in the screen's own units, which on a Retina display are not pixels.
func (w *Window) onCursorMove(x, y float64) {
	if w.logicalSize[0] <= 0 || w.logicalSize[1] <= 0 {
		return
	}
	x = x * float64(w.pixelSize[0]) / float64(w.logicalSize[0])
	y = y * float64(w.pixelSize[1]) / float64(w.logicalSize[1])
	w.mouse.add(w.input, mouseEvent{position: mgl32.Vec2{float32(x), float32(y)}})
}

// releaseInput lets go of every key and button. It is for when the world will get no more events, and so would miss their releases.
func (w *Window) releaseInput() {
	w.mouse.flush(w.input)
	w.input.ReleaseAll()
	for i := range w.gamepads.pads {
		w.gamepads.pads[i].last = padAtRest
	}
}
