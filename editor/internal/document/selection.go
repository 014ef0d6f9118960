package document

import "slices"

type selection struct {
	ids     []string // It is replaced, and never written to.
	version int
	// checkedAt is the document's version at which all the IDs were known to be there.
	checkedAt int
}

// Selection returns the IDs of the selected objects, in the order in which they were given. Do not write to the slice.
// Undo and Redo bring it back with the text, and edits keep it on the same objects when their IDs change.
func (d *Document) Selection() []string {
	if d.selection.checkedAt != d.Version() && !d.isClosed {
		d.Select(d.selection.ids...)
	}
	return d.selection.ids
}

// Select replaces the selection. It leaves out IDs that no object has, and repeats.
func (d *Document) Select(ids ...string) {
	var kept []string
	seen := map[string]bool{}
	for _, id := range ids {
		if _, found := d.Find(id); found && !seen[id] {
			seen[id] = true
			kept = append(kept, id)
		}
	}
	d.selection.checkedAt = d.Version()
	if !slices.Equal(kept, d.selection.ids) {
		d.selection.ids = slices.Clip(kept)
		d.selection.version++
	}
}

// SelectionVersion returns a number that grows whenever the selection changes.
func (d *Document) SelectionVersion() int {
	d.Selection() // A prefab that is reloaded may have lost a selected member.
	return d.selection.version
}
