//go:build cgo

package window

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/systems/input"
)

// maxBacklog keeps a slow game from falling ever further behind the mouse.
const maxBacklog = 8

// mouseQueue has a frame see the pointer where its button went down or came up. Later movement waits for the next frame.
type mouseQueue struct {
	waiting []mouseEvent
	pinned  bool // by a button, for this frame
}

type mouseEvent struct {
	position       mgl32.Vec2
	button         input.Key
	isButton, down bool
}

func (q *mouseQueue) add(to *input.State, e mouseEvent) {
	if last := len(q.waiting) - 1; last >= 0 && !e.isButton && !q.waiting[last].isButton {
		q.waiting[last] = e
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

// feed goes up to the first movement that must wait.
func (q *mouseQueue) feed(to *input.State) {
	for len(q.waiting) > 0 && (q.waiting[0].isButton || !q.pinned) {
		switch e := q.waiting[0]; {
		case !e.isButton:
			to.MoveMouse(e.position)
		case e.down:
			to.Press(e.button)
		default:
			to.Release(e.button)
		}
		q.pinned = q.waiting[0].isButton
		q.waiting = slices.Delete(q.waiting, 0, 1)
	}
}
