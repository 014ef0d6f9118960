package ui

import (
	"github.com/facet/facet/systems/input"
)

// A held direction repeats after a delay, and then at an interval, in seconds.
// The UI times that itself, as a pad has no repeat of its own.
const (
	repeatDelay    = 0.4
	repeatInterval = 0.07
)

// command is what a key or a button of a pad asks of the focus.
type command uint8

const (
	noCommand command = iota
	accept
	pickUp // accepts too, unless the focus can be dragged
	cancel
	moveLeft
	moveUp
	moveRight
	moveDown
	moveNext
	movePrevious
)

// commandKeys has each command's keys. Tab with Shift is movePrevious.
var commandKeys = [...][]input.Key{
	accept:    {input.KeyEnter, input.KeyKeypadEnter, input.PadA},
	pickUp:    {input.KeySpace, input.PadX},
	cancel:    {input.KeyEscape, input.PadB},
	moveLeft:  {input.KeyLeft, input.PadLeft, input.PadLeftStickLeft},
	moveUp:    {input.KeyUp, input.PadUp, input.PadLeftStickUp},
	moveRight: {input.KeyRight, input.PadRight, input.PadLeftStickRight},
	moveDown:  {input.KeyDown, input.PadDown, input.PadLeftStickDown},
	moveNext:  {input.KeyTab},
}

// heading returns the axis of a move, and 1 if it goes right, down or to the next, and otherwise -1.
func (c command) heading() (axis int, sign float32) {
	sign = -1
	if c == moveRight || c == moveDown || c == moveNext {
		sign = 1
	}
	if c == moveLeft || c == moveRight {
		return across, sign
	}
	return down, sign
}

func (c command) isTab() bool { return c == moveNext || c == movePrevious }

// repeatState is the move whose key is held.
type repeatState struct {
	key     input.Key
	command command
	wait    float32
}

// readCommand returns this frame's command. A text field that is being edited keeps Space, Left and Right.
func (p *Pointer) readCommand() command {
	repeat := &p.state.repeat
	editing := p.state.editor.field != 0
	for i, keys := range commandKeys {
		for _, key := range keys {
			if !p.keys.JustPressed(key) || editing && (key == input.KeySpace || key == input.KeyLeft || key == input.KeyRight) {
				continue
			}
			c := command(i)
			if c == moveNext && p.shiftHeld() {
				c = movePrevious
			}
			*repeat = repeatState{}
			if c >= moveLeft {
				*repeat = repeatState{key, c, repeatDelay}
			}
			return c
		}
	}

	if repeat.command == noCommand || !p.keys.Held(repeat.key) {
		*repeat = repeatState{}
		return noCommand
	}
	repeat.wait -= p.deltaTime()
	if repeat.wait > 0 {
		return noCommand
	}
	repeat.wait = repeatInterval
	return repeat.command
}

func (p *Pointer) shiftHeld() bool { return p.eitherHeld(input.KeyLeftShift, input.KeyRightShift) }

func (p *Pointer) eitherHeld(a, b input.Key) bool { return p.keys.Held(a) || p.keys.Held(b) }
