//go:build cgo

package window

import (
	"slices"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/facet/facet/systems/input"
)

const (
	// maxKeyBacklog is how many events may wait. Past it they are all fed at once, which loses only their order.
	maxKeyBacklog = 256
	// maxWaitingRepeats keeps a held key from going on for long after its release, where frames are slower than repeats.
	maxWaitingRepeats = 2
)

// keyQueue gives each key that edits text a frame of its own. A frame does not know the order of its text and its keys,
// so without this "a", Backspace, "b" could give "a".
type keyQueue struct {
	waiting []keyEvent
	pressed [input.KeyCount]bool // in this frame
	typed   bool                 // this frame has been fed text
	edited  bool                 // this frame has been fed a key that edits, and takes nothing more
}

// keyEvent is a character if it has one, and otherwise a key's action.
type keyEvent struct {
	character rune
	key       input.Key
	action    glfw.Action
	mods      glfw.ModifierKey
}

// edits reports whether the event's order among text matters. While the game has the keyboard, its arrows and modifiers never wait.
func (e keyEvent) edits(captured bool) bool {
	if e.character != 0 || e.action == glfw.Release {
		return false
	}
	switch e.key {
	case input.KeyBackspace, input.KeyDelete, input.KeyEnter, input.KeyKeypadEnter, input.KeyTab:
		return true
	case input.KeyLeft, input.KeyRight, input.KeyUp, input.KeyDown, input.KeyHome, input.KeyEnd, input.KeyPageUp, input.KeyPageDown,
		input.KeyInsert, input.KeyEscape, input.KeyLeftControl, input.KeyRightControl, input.KeyLeftSuper, input.KeyRightSuper:
		return captured
	}
	return captured && e.mods&(glfw.ModControl|glfw.ModSuper) != 0
}

// add queues an event, and feeds all that need not wait.
func (q *keyQueue) add(to *input.State, e keyEvent) {
	if e.action == glfw.Repeat && q.waitingRepeats() >= maxWaitingRepeats {
		return
	}
	q.waiting = append(q.waiting, e)
	q.feed(to)
	if len(q.waiting) > maxKeyBacklog {
		q.flush(to)
	}
}

func (q *keyQueue) waitingRepeats() (count int) {
	for _, e := range q.waiting {
		if e.action == glfw.Repeat {
			count++
		}
	}
	return count
}

func (q *keyQueue) beginFrame(to *input.State) {
	clear(q.pressed[:])
	q.typed = false
	q.edited = false
	q.feed(to)
}

func (q *keyQueue) flush(to *input.State) {
	for len(q.waiting) > 0 {
		q.beginFrame(to)
	}
}

// feed passes on the events up to the first that must wait.
func (q *keyQueue) feed(to *input.State) {
	for len(q.waiting) > 0 && !q.edited {
		e := q.waiting[0]
		edits := e.edits(to.KeyboardCaptured())
		switch {
		case edits && q.typed:
			return
		case e.action == glfw.Press && q.pressed[e.key] && to.KeyboardCaptured():
			return // The input would show this press a frame late, when Control may be down.
		case e.character != 0:
			to.Type(string(e.character))
			q.typed = true
		case e.action == glfw.Press:
			to.Press(e.key)
			q.pressed[e.key] = true
		case e.action == glfw.Repeat:
			to.Repeat(e.key)
		default:
			to.Release(e.key)
		}
		q.edited = edits
		q.waiting = slices.Delete(q.waiting, 0, 1)
	}
}
