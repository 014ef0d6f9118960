//go:build cgo

package window

import (
	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/facet/facet/internal/format/plaintext"
	"github.com/facet/facet/systems/input"
)

// clipboard lends the system's clipboard to the world that a window polls.
// It is read only to paste, since on X11 reading waits for the program that owns it.
//
// GLFW serves only the main thread, which a coroutine is not on. So one gets the text as it was last seen, and what it copies waits for the next Poll.
type clipboard struct {
	state    *input.State
	replaced input.SystemClipboard
	text     string // as last read or written
	unsent   bool   // the system has yet to get that
	pasting  bool   // the player has pressed the keys for pasting since the last poll
}

// lendTo gives the last world its own clipboard back, and the system's to the next, if that is not nil.
func (c *clipboard) lendTo(state *input.State) {
	if c.state != nil {
		c.send()
		c.state.SwapClipboard(c.replaced)
	}
	c.state = state
	if state != nil {
		c.replaced = state.SwapClipboard(c)
	}
}

func (c *clipboard) Read() string {
	if c.reachesSystem() {
		c.send()
		c.text = plaintext.Lines(glfw.GetClipboardString(), input.MaxClipboard)
	}
	return c.text
}

func (c *clipboard) Write(text string) {
	c.text = text
	c.unsent = true
	if c.reachesSystem() {
		c.send()
	}
}

// reachesSystem tells the main thread by the window's context, which is current on no other.
func (c *clipboard) reachesSystem() bool { return c.state != nil && glfw.GetCurrentContext() != nil }

func (c *clipboard) send() {
	if c.unsent {
		c.unsent = false
		glfw.SetClipboardString(c.text)
	}
}

// noteKey watches for Ctrl+V, Cmd+V and Shift+Insert.
func (c *clipboard) noteKey(e keyEvent) {
	if c.state == nil || e.action != glfw.Press {
		return
	}
	isV := e.key == input.KeyV || c.state.Label(e.key) == "V"
	if (isV && e.mods&(glfw.ModControl|glfw.ModSuper) != 0) || (e.key == input.KeyInsert && e.mods&glfw.ModShift != 0) {
		c.pasting = true
	}
}

// poll does on the main thread what coroutines cannot.
func (c *clipboard) poll() {
	c.send()
	if c.pasting {
		c.pasting = false
		c.Read()
	}
}
