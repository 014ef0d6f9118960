package document

import (
	"bytes"
	"errors"
	"regexp"

	"github.com/facet/facet/editor/internal/document/jsonedit"
)

// edit is the state of the Group that is under way.
type edit struct {
	depth int
	// waiting has what has been set in the tree, but not yet in the text and the objects.
	waiting map[setting]bool
	// mergeKey is for the next undo step.
	mergeKey string
	// refusal is what Lock has set.
	refusal error
}

// setting names a value of an object.
type setting struct {
	id    string
	part  Part
	field string
}

// Group makes edits one undo step. If it returns an error, none of them is made.
//
// So that a thousand objects move as quickly as one, what SetPose, SetActive, SetField and SetAt set may reach the objects
// only when the Group ends or another kind of edit begins. The error for a value that is refused then comes from there.
func (d *Document) Group(edits func() error) error {
	if err := d.flush(); err != nil {
		return err
	}
	if d.edit.depth == 0 {
		defer d.Merge("")
	}
	text := d.text
	selected := d.Selection()
	if err := d.run(edits); err != nil {
		return errors.Join(err, d.rollBack(text, selected))
	}
	if d.edit.depth == 0 {
		d.history.record(text, d.text, selected, d.edit.mergeKey)
	}
	return nil
}

func (d *Document) run(edits func() error) error {
	d.edit.depth++
	defer func() { d.edit.depth-- }()
	if err := edits(); err != nil {
		return err
	}
	return d.flush()
}

func (d *Document) rollBack(text []byte, selected []string) (err error) {
	d.tree = nil
	d.edit.waiting = nil
	if !bytes.Equal(text, d.text) {
		err = d.setText(text)
	}
	d.Select(selected...)
	return err
}

// Merge has the next edit, or the Group that is under way, join the last undo step if that had the same key.
// It is for sliders and typing.
func (d *Document) Merge(key string) { d.edit.mergeKey = key }

// Lock has edits fail with an error, until it is called with nil. What the disk has is still taken.
func (d *Document) Lock(refusal error) { d.edit.refusal = refusal }

// set is for an edit that leaves every object's ID and parts as they are. The change must return any error before it touches the tree.
func (d *Document) set(change func() error, settings ...setting) error {
	if d.edit.refusal != nil {
		return d.edit.refusal
	}
	if d.edit.depth == 0 {
		return d.Group(func() error { return d.set(change, settings...) })
	}
	// A change is worked out from the live value, which must therefore be the latest.
	for _, s := range settings {
		if !d.edit.waiting[s] {
			continue
		}
		if err := d.flush(); err != nil {
			return err
		}
	}
	if err := change(); err != nil {
		return err
	}
	d.markChanged(settings...)
	return nil
}

// change is for any other edit of the tree.
func (d *Document) change(change func() error) error {
	if d.edit.refusal != nil {
		return d.edit.refusal
	}
	return d.Group(func() error {
		if d.isClosed {
			return errors.New("the scene could not be built again; mend what it lacks, and stop playing once more")
		}
		if err := change(); err != nil {
			return err
		}
		return d.apply()
	})
}

func (d *Document) markChanged(settings ...setting) {
	if d.edit.waiting == nil {
		d.edit.waiting = map[setting]bool{}
	}
	for _, s := range settings {
		d.edit.waiting[s] = true
	}
}

// flush applies the settings that wait. If it fails they go on waiting, so that the Group fails too.
func (d *Document) flush() error {
	if d.edit.waiting == nil {
		return nil
	}
	return d.apply()
}

// placeInText is how the engine's errors begin. For an edit that is refused, it is a line of a text that nobody will see.
var placeInText = regexp.MustCompile(`^facade: updating .*?: line \d+: `)

// apply takes the text and the objects to what the tree has.
func (d *Document) apply() error {
	if d.tree != nil {
		if text := d.tree.Bytes(); !bytes.Equal(text, d.text) {
			if err := d.setText(text); err != nil {
				return errors.New(placeInText.ReplaceAllString(err.Error(), ""))
			}
		}
	}
	d.tree = nil
	d.edit.waiting = nil
	return nil
}

func (d *Document) root() *jsonedit.Node {
	if d.tree == nil {
		d.tree = jsonedit.Parse(string(d.text))
	}
	return d.tree
}
