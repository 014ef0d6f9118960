package ui

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/systems/input"
)

// maxUndos is how many edits of a text field can be taken back.
const maxUndos = 100

// draft is a text and its selection, which runs between two offsets in bytes.
type draft struct {
	text          string
	anchor, caret int
}

func (d *draft) selected() (from, to int) { return min(d.anchor, d.caret), max(d.anchor, d.caret) }

// editorState is the text field that is being edited.
type editorState struct {
	field ecs.Entity // zero while there is none
	draft
	undos, redos []draft
	inWord       bool    // the last edit typed a part of a word, so the next letter joins its undo
	scrolled     float32 // points of the text that are hidden on the left
	idle         float32 // seconds since the caret moved
}

// beginEditing selects all of a field's text.
func (p *Pointer) beginEditing(e ecs.Entity) {
	text := p.screen.textFields.Of(e).Text
	p.state.editor = editorState{field: e, draft: draft{text: text, caret: len(text)}}
}

// SelectAll selects the whole text of the field that is being edited, if there is one.
func (p *Pointer) SelectAll() {
	editor := &p.state.editor
	editor.anchor = 0
	editor.moveCaret(len(editor.text), true)
}

// mendEditor follows what the game has done to the field. A text that it has set has no history.
func (p *Pointer) mendEditor() {
	editor := &p.state.editor
	if p.screen.usable(editor.field) != textFieldControl {
		*editor = editorState{}
	} else if p.screen.textFields.Of(editor.field).Text != editor.text {
		p.beginEditing(editor.field)
		editor.anchor = editor.caret
	}
}

// moveCaret keeps the other end of the selection where it is if extend is set.
func (e *editorState) moveCaret(to int, extend bool) {
	e.caret = to
	if !extend {
		e.anchor = to
	}
	e.inWord = false
	e.idle = 0
}

// replace puts a text in place of the selection, or as many of its characters as a limit leaves room for.
func (e *editorState) replace(text string, limit int, typed bool) {
	from, to := e.selected()
	room := limit - utf8.RuneCountInString(e.text[:from]) - utf8.RuneCountInString(e.text[to:])
	text = oneLine(text, room)
	if text == "" && from == to {
		return
	}

	if !typed || !e.inWord {
		e.undos = append(e.undos, e.draft)
		e.undos = slices.Delete(e.undos, 0, max(len(e.undos)-maxUndos, 0))
	}
	e.redos = nil
	e.text = e.text[:from] + text + e.text[to:]
	e.moveCaret(from+len(text), false)
	e.inWord = typed && !strings.HasSuffix(text, " ")
}

// erase deletes the selection, or without one what lies between the caret and an offset.
func (e *editorState) erase(upTo int) {
	if e.anchor == e.caret {
		e.anchor = upTo
	}
	e.replace("", 0, false)
}

// revert goes back to the last draft of one history, and adds the present one to the other.
func (e *editorState) revert(from, to *[]draft) {
	if last := len(*from) - 1; last >= 0 {
		*to = append(*to, e.draft)
		e.draft = (*from)[last]
		*from = (*from)[:last]
		e.moveCaret(e.caret, true)
	}
}

// edit takes in this frame's typing, and then its keys.
func (p *Pointer) edit() {
	s := p.screen
	editor := &p.state.editor
	at, ok := s.locate(editor.field)
	if !ok {
		return
	}
	face := s.controlLettering(&at)
	field := s.textFields.Of(editor.field)
	editor.idle += p.deltaTime()
	if typed := p.keys.TypedText(); typed != "" {
		editor.replace(typed, field.limit(), true)
	}
	// Windows reports AltGr, which types letters, as Control with the right Alt.
	control := p.eitherHeld(input.KeyLeftControl, input.KeyRightControl) && !p.keys.Held(input.KeyRightAlt)
	if control || p.eitherHeld(input.KeyLeftSuper, input.KeyRightSuper) {
		p.readShortcuts(field.limit())
	}
	p.readCaretKeys(face, control || p.keys.Held(input.KeyLeftAlt))

	if editor.text != field.Text {
		ecs.Get[TextField](s.world, editor.field).Text = editor.text
		p.emit(Event{Kind: Changed, Entity: editor.field})
	}
	layout := s.fonts.layOutLine(editor.text, face)
	width := fieldArea(at.padded(), face.em).size[across]
	caret := layout.caretX(editor.caret)
	editor.scrolled = clamp(clamp(editor.scrolled, caret-width, caret), 0, layout.size[across]-width)
}

// keyLabelled returns the key that has a letter on the player's keyboard. On one with no Latin letters it goes by place.
func (p *Pointer) keyLabelled(letter input.Key) input.Key {
	for key := input.KeyA; key < input.MouseLeft; key++ {
		if p.input.Label(key) == letter.String() {
			return key
		}
	}
	return letter
}

func (p *Pointer) readShortcuts(limit int) {
	editor := &p.state.editor
	from, to := editor.selected()
	switch {
	case p.keys.JustPressed(p.keyLabelled(input.KeyA)):
		p.SelectAll()
	case p.keys.JustPressed(p.keyLabelled(input.KeyC)) && from < to:
		p.input.SetClipboard(editor.text[from:to])
	case p.keys.JustPressed(p.keyLabelled(input.KeyX)) && from < to:
		p.input.SetClipboard(editor.text[from:to])
		editor.erase(editor.caret)
	case p.keys.Repeated(p.keyLabelled(input.KeyV)):
		if text := oneLine(p.input.Clipboard(), limit); text != "" {
			editor.replace(text, limit, false)
		}
	case p.keys.Repeated(p.keyLabelled(input.KeyY)) || p.keys.Repeated(p.keyLabelled(input.KeyZ)) && p.shiftHeld():
		editor.revert(&editor.redos, &editor.undos)
	case p.keys.Repeated(p.keyLabelled(input.KeyZ)):
		editor.revert(&editor.undos, &editor.redos)
	}
}

// readCaretKeys moves and deletes by grapheme clusters, or by words.
func (p *Pointer) readCaretKeys(face lettering, byWords bool) {
	editor := &p.state.editor
	layout := p.screen.fonts.layOutLine(editor.text, face)
	before := layout.previousStop(editor.caret)
	after := layout.nextStop(editor.caret)
	if byWords {
		before = layout.previousWord(editor.caret)
		after = layout.nextWord(editor.caret)
	}
	extend := p.shiftHeld()
	from, to := editor.selected()
	collapses := from < to && !extend
	switch {
	case p.keys.Repeated(input.KeyBackspace):
		editor.erase(before)
	case p.keys.Repeated(input.KeyDelete):
		editor.erase(after)
	case p.keys.Repeated(input.KeyLeft) && collapses:
		editor.moveCaret(from, false)
	case p.keys.Repeated(input.KeyLeft):
		editor.moveCaret(before, extend)
	case p.keys.Repeated(input.KeyRight) && collapses:
		editor.moveCaret(to, false)
	case p.keys.Repeated(input.KeyRight):
		editor.moveCaret(after, extend)
	case p.keys.JustPressed(input.KeyHome):
		editor.moveCaret(0, extend)
	case p.keys.JustPressed(input.KeyEnd):
		editor.moveCaret(len(editor.text), extend)
	}
}

// caretToPointer puts the caret under the pointer.
func (p *Pointer) caretToPointer(extend bool) {
	editor := &p.state.editor
	if at, ok := p.screen.locate(editor.field); ok {
		face := p.screen.controlLettering(&at)
		x := p.point()[across] - fieldArea(at.padded(), face.em).corner[across] + editor.scrolled
		editor.moveCaret(p.screen.fonts.layOutLine(editor.text, face).offsetAt(x), extend)
	}
}
