package editor

import (
	"github.com/facet/facet/editor/internal/chrome"
	"github.com/facet/facet/editor/internal/view"
	"github.com/facet/facet/systems/input"
)

type modifiers uint8

const (
	control modifiers = 1 << iota
	shift
	alt
)

type shortcut struct {
	held modifiers
	key  input.Key
	do   func(*editor)
	// inPlay has it work during play too, and repeats while its key is held.
	inPlay, repeats bool
}

// shortcuts are Unity's.
var shortcuts = []shortcut{
	{key: input.KeyW, do: func(e *editor) { e.view.SetTool(view.Move) }},
	{key: input.KeyE, do: func(e *editor) { e.view.SetTool(view.Rotate) }},
	{key: input.KeyR, do: func(e *editor) { e.view.SetTool(view.Scale) }},
	{key: input.KeyF, do: func(e *editor) { e.view.Focus() }},
	{key: input.KeyX, do: (*editor).toggleLocal},
	{key: input.KeyF2, do: func(e *editor) { e.hierarchy.Rename() }},
	{key: input.KeyDelete, do: (*editor).delete},
	{held: control, key: input.KeyBackspace, do: (*editor).delete}, // A Mac's keyboard may have no Delete.
	{held: control, key: input.KeyZ, do: (*editor).undo, repeats: true},
	{held: control, key: input.KeyY, do: (*editor).redo, repeats: true},
	{held: control | shift, key: input.KeyZ, do: (*editor).redo, repeats: true},
	{held: control, key: input.KeyD, do: (*editor).duplicate},
	{held: control, key: input.KeyA, do: func(e *editor) { e.hierarchy.SelectAll() }},
	{held: control | shift, key: input.KeyN, do: func(e *editor) { e.create(&empty, "") }},
	{held: control, key: input.KeyS, do: (*editor).save, inPlay: true},
	{held: control, key: input.KeyP, do: (*editor).togglePlay, inPlay: true},
	{held: control | shift, key: input.KeyP, do: (*editor).togglePause, inPlay: true},
	{held: control | alt, key: input.KeyP, do: (*editor).stepOnce, inPlay: true, repeats: true},
}

func (e *editor) readShortcuts() {
	keys := e.ui.Input()
	held := heldModifiers(keys)
	for _, s := range shortcuts {
		if s.held != held || e.isPlaying() && !s.inPlay {
			continue
		}
		key := s.key
		if held != 0 {
			key = keyLabelled(keys, key)
		}
		if keys.JustPressed(key) || s.repeats && keys.Repeated(key) {
			s.do(e)
			return
		}
	}
}

func heldModifiers(keys *input.State) (held modifiers) {
	if chrome.Control(keys) {
		held |= control
	}
	if chrome.Shift(keys) {
		held |= shift
	}
	if chrome.Alt(keys) {
		held |= alt
	}
	return held
}

// keyLabelled returns the key that has a letter on the user's keyboard, so that Ctrl+Z is where the Z is.
func keyLabelled(keys *input.State, letter input.Key) input.Key {
	for key := input.KeyA; key < input.MouseLeft; key++ {
		if keys.Label(key) == letter.String() {
			return key
		}
	}
	return letter
}
