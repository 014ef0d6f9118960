//go:build cgo

package window

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/systems/input"
)

// maxBacklog keeps a slow game from falling ever further behind the mouse.
const maxBacklog = 8

// mouseQueue holds back the movement that follows a button event until the next frame.
// So a frame sees the pointer where the button went down or came up, and a quick click lands where it was aimed.
type mouseQueue struct {
	waiting []mouseEvent
	pinned  bool // a button event has fixed the pointer's position for this frame
}

type mouseEvent struct {
	position       mgl32.Vec2
	button         input.Key
	isButton, down bool
}

// add queues an event, and feeds all that need not wait.
func (q *mouseQueue) add(to *input.State, e mouseEvent) {
	last := len(q.waiting) - 1
	if last >= 0 && !e.isButton && !q.waiting[last].isButton {
		q.waiting[last] = e // of two movements in a row, only the second matters
	} else {
		q.waiting = append(q.waiting, e)
	}
	q.feed(to)
	if len(q.waiting) > maxBacklog {
		q.flush(to)
	}
}

func (q *mouseQueue) beginFrame(to *input.State) {
	q.pinned = false
	q.feed(to)
}

func (q *mouseQueue) flush(to *input.State) {
	for len(q.waiting) > 0 {
		q.beginFrame(to)
	}
}

// feed passes on the events up to the first movement that must wait.
func (q *mouseQueue) feed(to *input.State) {
	for len(q.waiting) > 0 {
		e := q.waiting[0]
		if q.pinned && !e.isButton {
			return
		}
		switch {
		case !e.isButton:
			to.MoveMouse(e.position)
		case e.down:
			to.Press(e.button)
		default:
			to.Release(e.button)
		}
		q.pinned = e.isButton
		q.waiting = slices.Delete(q.waiting, 0, 1)
	}
}
