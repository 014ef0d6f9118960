//go:build cgo

package window

import (
	"image"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/systems/input"
)

// installCallbacks has GLFW report changes to the window and its input. Asking it in each frame instead would allocate.
func (w *Window) installCallbacks() {
	w.input = &input.State{} // for events that come before the first Poll

	w.glfw.SetFramebufferSizeCallback(func(_ *glfw.Window, width, height int) { w.pixelSize = [2]int{width, height} })
	w.glfw.SetSizeCallback(func(_ *glfw.Window, width, height int) { w.onResize(width, height) })
	w.glfw.SetPosCallback(func(*glfw.Window, int, int) { w.screen.stale = true })
	glfw.SetMonitorCallback(func(*glfw.Monitor, glfw.PeripheralEvent) { w.screen.stale = true })
	w.glfw.SetIconifyCallback(func(_ *glfw.Window, minimised bool) { w.minimised = minimised })

	w.glfw.SetKeyCallback(func(_ *glfw.Window, key glfw.Key, _ int, action glfw.Action, mods glfw.ModifierKey) {
		e := keyEvent{key: keyOf(key), action: action, mods: mods}
		w.clipboard.noteKey(e)
		w.keys.add(w.input, e)
	})
	w.glfw.SetCharCallback(func(_ *glfw.Window, character rune) { w.keys.add(w.input, keyEvent{character: character}) })
	w.glfw.SetMouseButtonCallback(func(_ *glfw.Window, button glfw.MouseButton, action glfw.Action, _ glfw.ModifierKey) {
		w.mouse.add(w.input, mouseEvent{button: mouseButtons[button], down: action == glfw.Press, isButton: true})
	})

	w.gamepads.source = &glfwJoysticks{hasFocus: &w.focused}
	w.glfw.SetFocusCallback(func(_ *glfw.Window, focused bool) { w.onFocus(focused) })
	if glfw.RawMouseMotionSupported() {
		w.glfw.SetInputMode(glfw.RawMouseMotion, glfw.True) // It applies only while the cursor is locked.
	}
	w.glfw.SetCursorPosCallback(func(_ *glfw.Window, x, y float64) { w.onCursorMove(x, y) })
	w.glfw.SetScrollCallback(func(_ *glfw.Window, x, y float64) { w.input.Scroll(mgl32.Vec2{float32(x), float32(y)}) })
}

// readState asks for what the callbacks report only the changes of.
func (w *Window) readState() {
	w.pixelSize[0], w.pixelSize[1] = w.glfw.GetFramebufferSize()
	w.logicalSize[0], w.logicalSize[1] = w.glfw.GetSize()
	w.focused = w.glfw.GetAttrib(glfw.Focused) == glfw.True
}

func (w *Window) onResize(width, height int) {
	w.logicalSize = [2]int{width, height}
	if !w.settings.Fullscreen && width > 0 && height > 0 {
		w.noteSize(image.Pt(width, height))
	}
}

func (w *Window) onFocus(focused bool) {
	w.focused = focused
	if focused {
		w.screen.stale = true // The player may have been in the system's settings.
		w.onCursorMove(w.glfw.GetCursorPos())
	} else {
		w.releaseInput() // before GLFW's own releases, which would count as a click
	}
}

// releaseInput lets go of every key and button. It is for when the world will get no more events, and so would miss their releases.
func (w *Window) releaseInput() {
	w.mouse.flush(w.input)
	w.keys.flush(w.input)
	w.input.ReleaseAll()
	for i := range w.gamepads.pads {
		w.gamepads.pads[i].last = padAtRest
	}
}
