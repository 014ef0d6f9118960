package document

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/facet/facet/editor/internal/document/jsonedit"
)

// RemovePart takes a component or a script off an object. It is refused while a field refers to the part and to nothing else that would do.
func (d *Document) RemovePart(id string, part Part) error {
	return d.change(func() error {
		p, err := d.findPart(id, part)
		if err != nil {
			return err
		}
		if part.IsScript {
			d.forgetScript(p)
			err = d.removeScript(p)
		} else {
			err = d.removeComponent(p)
		}
		if err != nil {
			return fmt.Errorf("the %s of %s cannot be removed: %w", part.Name, id, err)
		}
		return nil
	})
}

// removeComponent learns whether a prefab has the component from what is left once the file's own is gone.
func (d *Document) removeComponent(p livePart) error {
	apply := d.keepOrders()
	own := d.ownValues(p.owner)
	remove(own.Get(keyComponents), p.Name)
	d.pruneOwnValues(p.owner)
	if err := apply(); err != nil {
		return err
	}
	left, err := d.findPart(p.owner.ID, p.Part)
	if err != nil {
		return nil
	}
	without := ensure(d.ensureOwnValues(left.owner), keyWithout, emptyList)
	without.Insert(len(without.Items()), jsonedit.Compact, jsonedit.String(p.Name))
	return d.apply()
}

func (d *Document) removeScript(p livePart) error {
	t := reflect.TypeOf(p.script)
	count := len(scriptsOfType(p.owner.Object, t))
	own := d.ownValues(p.owner)
	item := partNode(own, p.Part)
	// An item that others of its type follow must keep its place, or they would go over the wrong ones of the prefab.
	if !inherits(p.owner) || isLastOfType(own, item) {
		apply := d.keepOrders()
		own.Get(keyScripts).Remove(item)
		d.pruneOwnValues(p.owner)
		if err := apply(); err != nil || len(scriptsOfType(p.owner.Object, t)) < count {
			return err
		}
	}
	item = ensurePartNode(d.ensureOwnValues(p.owner), p.Part, jsonedit.Compact)
	putFlag(item, keyRemoved, true)
	remove(item, keyFields, keyEnabled, keyAddedIndex)
	return d.apply()
}

func isLastOfType(values, item *jsonedit.Node) bool {
	for _, other := range slices.Backward(values.Get(keyScripts).Items()) {
		if item != nil && strings.EqualFold(other.Get(keyType).Text(), item.Get(keyType).Text()) {
			return other == item
		}
	}
	return false
}

// forgetScript mends the references that go by the index of a script, for one that is about to be removed.
func (d *Document) forgetScript(p livePart) {
	removed := slices.Index(d.scriptsOf(p.owner.Object), p.script)
	for _, r := range d.references() {
		written := r.whole().Get(keyScript)
		switch index, has := written.Number(); {
		case !has || r.target != p.owner.ID:
		case int(index) == removed:
			r.whole().Replace(null())
		case int(index) > removed:
			written.Replace(integer(int(index) - 1))
		}
	}
}
