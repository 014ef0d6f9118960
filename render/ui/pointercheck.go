package ui

import (
	"errors"
	"slices"

	"github.com/facet/facet/systems/input"
)

// Check is for a state that is written or read. Any entity and any place will do, as each step looks them up anew.
func (s *pointerState) Check() error {
	switch {
	case s.events.count < 0 || s.events.count > len(s.events.list):
		return errors.New("the number of events is out of range")
	case !s.hit.bar.hasAxis() || !s.heldBar.hasAxis():
		return errors.New("a scrollbar's axis is unknown")
	case int(s.repeat.key) >= input.KeyCount || s.repeat.command > movePrevious:
		return errors.New("the key or the command that repeats is unknown")
	case s.list.highlighted < 0:
		return errors.New("the highlighted option is negative")
	}
	return s.editor.check()
}

func (id scrollbarID) hasAxis() bool { return id.axis == across || id.axis == down }

func (e *editorState) check() error {
	switch {
	case len(e.undos)+len(e.redos) > maxUndos:
		return errors.New("a text field has too many edits to undo and redo")
	case e.overruns() || slices.ContainsFunc(e.undos, draft.overruns) || slices.ContainsFunc(e.redos, draft.overruns):
		return errors.New("a text field's selection is outside its text")
	}
	return nil
}

func (d draft) overruns() bool {
	from, to := d.selected()
	return from < 0 || to > len(d.text)
}
