package ui

import (
	"slices"

	"github.com/facet/facet/ecs"
)

// EventKind is what the player has done to a control.
type EventKind uint8

// The kinds of event.
const (
	// Clicked is for a Button.
	Clicked EventKind = iota
	// Changed is for a Slider, a Toggle, a Dropdown or a TextField, which has the new value.
	Changed
	// Submitted is for Enter in a TextField.
	Submitted
	// Dropped is for the target of a drag.
	Dropped
)

// Event is something that the player has done. What the game itself changes gives none.
type Event struct {
	Kind   EventKind
	Entity ecs.Entity
	// Dragged is what was dropped on the entity.
	Dragged ecs.Entity
}

// events holds a frame's events in an array, which snapshots copy without allocating.
// A frame has at most a hold, two releases and a press of the mouse, an edit and one command, of up to two events each.
type events struct {
	list  [12]Event
	count int
}

// Events returns what the player has done in this frame, in order. It is for reading only, and valid until the next Step.
func (p *Pointer) Events() []Event { return slices.Clip(p.state.events.list[:p.state.events.count]) }

func (p *Pointer) emit(event Event) {
	if slices.Contains(p.Events(), event) {
		return
	}
	events := &p.state.events
	events.list[events.count] = event
	events.count++
}
