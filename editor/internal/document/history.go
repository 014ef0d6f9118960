package document

import (
	"bytes"
	"errors"
)

// history has the steps that can be undone, and those that can be redone. The next of each is the last.
type history struct {
	done, undone []step
	// mergeKey is that of the last step, while others may still join it.
	mergeKey string
}

// step leads from the present text to another.
type step struct {
	patch     patch
	selection []string
}

func (h *history) record(before, after []byte, selection []string, mergeKey string) {
	if bytes.Equal(before, after) {
		return
	}
	if last := len(h.done) - 1; mergeKey != "" && mergeKey == h.mergeKey {
		before = h.done[last].patch.apply(before)
		selection = h.done[last].selection
		h.done = h.done[:last]
	}
	h.undone = nil
	h.mergeKey = ""
	// A slider may have come back to where it began.
	if !bytes.Equal(before, after) {
		h.done = append(h.done, step{diff(after, before), selection})
		h.mergeKey = mergeKey
	}
}

// CanUndo reports whether there is a step to undo.
func (d *Document) CanUndo() bool { return len(d.history.done) > 0 }

// CanRedo reports whether there is a step to redo.
func (d *Document) CanRedo() bool { return len(d.history.undone) > 0 }

// Undo takes back the last step, if there is one. It fails if the earlier text no longer loads, as when a model has been deleted.
func (d *Document) Undo() error { return d.travel(&d.history.done, &d.history.undone) }

// Redo is the reverse of Undo.
func (d *Document) Redo() error { return d.travel(&d.history.undone, &d.history.done) }

func (d *Document) travel(from, to *[]step) error {
	if d.edit.depth > 0 {
		return errors.New("an edit is under way; undo or redo after its Group")
	}
	last := len(*from) - 1
	if last < 0 {
		return nil
	}
	next := (*from)[last]
	text := d.text
	selected := d.Selection()
	if err := d.setText(next.patch.apply(text)); err != nil {
		return err
	}
	d.Select(next.selection...)
	*from = (*from)[:last]
	*to = append(*to, step{next.patch.inverse(text), selected})
	d.history.mergeKey = ""
	return nil
}
