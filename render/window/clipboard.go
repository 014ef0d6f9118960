//go:build cgo

package window

import (
	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/facet/facet/systems/input"
)

// clipboard lends the system's clipboard to the world that a window polls. It is read only when the game asks,
// since on X11 reading waits for the program that owns it.
type clipboard struct {
	state    *input.State
	replaced input.SystemClipboard
}

// lendTo gives the last world its own clipboard back, and the system's to the next, if that is not nil.
func (c *clipboard) lendTo(state *input.State) {
	if c.state != nil {
		c.state.SwapClipboard(c.replaced)
	}
	c.state = state
	if state != nil {
		c.replaced = state.SwapClipboard(c)
	}
}

func (c *clipboard) Read() string {
	if c.state == nil {
		return c.replaced.Read() // The window was closed inside a recorded frame, which has put this back.
	}
	mustBeOnMainThread("Clipboard")
	return glfw.GetClipboardString()
}

func (c *clipboard) Write(text string) {
	if c.state == nil {
		c.replaced.Write(text)
		return
	}
	mustBeOnMainThread("SetClipboard")
	glfw.SetClipboardString(text)
}

// mustBeOnMainThread goes by the window's context, which is current on no other thread.
func mustBeOnMainThread(call string) {
	if glfw.GetCurrentContext() == nil {
		panic("input: " + call + ": the system's clipboard is only for the main goroutine; call it from a script or a system that does not run in parallel")
	}
}
