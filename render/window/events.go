//go:build cgo

package window

import (
	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/systems/input"
)

// listen keeps the window's state by callback, since asking GLFW each frame allocates.
func (w *Window) listen() {
	w.input = &input.State{} // for events that come before the first Poll
	w.framebuffer[0], w.framebuffer[1] = w.glfw.GetFramebufferSize()
	w.size[0], w.size[1] = w.glfw.GetSize()
	w.glfw.SetFramebufferSizeCallback(func(_ *glfw.Window, width, height int) { w.framebuffer = [2]int{width, height} })
	w.glfw.SetSizeCallback(func(_ *glfw.Window, width, height int) { w.size = [2]int{width, height} })
	w.glfw.SetIconifyCallback(func(_ *glfw.Window, minimised bool) { w.minimised = minimised })
	w.glfw.SetKeyCallback(func(_ *glfw.Window, key glfw.Key, _ int, action glfw.Action, _ glfw.ModifierKey) {
		w.keyMoved(keyOf(key), action)
	})
	w.glfw.SetMouseButtonCallback(func(_ *glfw.Window, button glfw.MouseButton, action glfw.Action, _ glfw.ModifierKey) {
		w.mouse.add(w.input, mouseEvent{button: mouseButtons[button], down: action == glfw.Press, isButton: true})
	})
	joysticks := &glfwJoysticks{hasFocus: w.glfw.GetAttrib(glfw.Focused) == glfw.True}
	w.gamepads.source = joysticks
	w.glfw.SetFocusCallback(func(_ *glfw.Window, focused bool) {
		joysticks.hasFocus = focused
		if focused {
			w.pointerMoved(w.glfw.GetCursorPos())
		} else {
			w.releaseInput() // before GLFW's own releases, which would count as a click
		}
	})
	w.glfw.SetCursorPosCallback(func(_ *glfw.Window, x, y float64) { w.pointerMoved(x, y) })
	w.glfw.SetScrollCallback(func(_ *glfw.Window, x, y float64) { w.input.Scroll(mgl32.Vec2{float32(x), float32(y)}) })
}

func (w *Window) keyMoved(key input.Key, action glfw.Action) {
	switch action {
	case glfw.Press:
		w.input.Press(key)
	case glfw.Release:
		w.input.Release(key)
	}
}

// pointerMoved converts from the screen's units, which on a Retina display are not pixels.
func (w *Window) pointerMoved(x, y float64) {
	if w.size[0] > 0 && w.size[1] > 0 {
		x, y = x*float64(w.framebuffer[0])/float64(w.size[0]), y*float64(w.framebuffer[1])/float64(w.size[1])
		w.mouse.add(w.input, mouseEvent{position: mgl32.Vec2{float32(x), float32(y)}})
	}
}

// releaseInput is for when the world will not hear of the keys coming up.
func (w *Window) releaseInput() {
	w.mouse.flush(w.input)
	w.input.ReleaseAll()
	for i := range w.gamepads.pads {
		w.gamepads.pads[i].fed = padAtRest
	}
}
