package document

import (
	"errors"
	"fmt"
	"slices"
)

// IsOverridden reports whether the file gives a value of its own to a field of an instance or a member. An empty field stands for any.
func (d *Document) IsOverridden(id string, part Part, field string) bool {
	o, found := d.Find(id)
	if !found || !inherits(o) {
		return false
	}
	own := d.ownValues(o)
	if part == (Part{}) {
		return slices.ContainsFunc(keysOfPose(field), func(key string) bool { return own.Get(key) != nil })
	}
	node := fieldsNode(own, part)
	if field == "" {
		return node != nil && (!node.IsEmpty() || !part.IsScript)
	}
	return node != nil && findField(node, field, d.storedType(part)) != nil
}

var allPoseKeys = []string{keyPosition, keyRotation, keyDegrees, keyScale}

// keysOfPose also takes "Active", which is an object's own too, and belongs to no part.
func keysOfPose(field string) []string {
	switch field {
	case "":
		return allPoseKeys
	case "Active":
		return []string{keyActive}
	}
	return poseKeys[field]
}

// Revert takes a field out of the file, so that it has the prefab's value, or else its default. An empty field stands for all.
func (d *Document) Revert(id string, part Part, field string) error {
	return d.change(func() error {
		if part == (Part{}) {
			return d.revertPose(id, field)
		}
		p, err := d.findPart(id, part)
		if err != nil {
			return err
		}
		own := d.ownValues(p.owner)
		node := fieldsNode(own, part)
		switch {
		case node == nil:
			return nil
		case field != "":
			node.Remove(findField(node, field, p.stored.Type()))
		case node.IsObject() && isStruct(p.stored.Type()):
			node.Remove(node.Items()...)
		default:
			node.Replace(null())
		}
		if !inherits(p.owner) || !node.IsEmpty() && !node.IsNull() {
			return nil
		}
		if part.IsScript {
			remove(partNode(own, part), keyFields)
		}
		return d.dropIfInherited(id, part)
	})
}

func (d *Document) revertPose(id, field string) error {
	o, err := d.object(id)
	if err != nil {
		return err
	}
	if keysOfPose(field) == nil {
		return fmt.Errorf("a pose has no field %s", field)
	}
	remove(d.ownValues(o), keysOfPose(field)...)
	d.pruneOwnValues(o)
	return nil
}

// dropIfInherited removes the empty override of a part, unless that is what gives the object the part.
func (d *Document) dropIfInherited(id string, part Part) error {
	if err := d.apply(); err != nil {
		return err
	}
	errAdded := errors.New("the prefab lacks it")
	err := d.change(func() error {
		o, _ := d.Find(id)
		own := d.ownValues(o)
		if !part.IsScript {
			remove(own.Get(keyComponents), part.Name)
		}
		// The bare items before a script's were there only to count up to it.
		for p := part; p.IsScript && p.Index >= 0; p.Index-- {
			if item := partNode(own, p); isLastOfType(own, item) && len(item.Items()) == 1 {
				own.Get(keyScripts).Remove(item)
			}
		}
		d.pruneOwnValues(o)
		if d.apply() != nil {
			return errAdded // Something refers to it.
		}
		if _, err := d.findPart(id, part); err != nil {
			return errAdded
		}
		return nil
	})
	if errors.Is(err, errAdded) {
		return nil
	}
	return err
}
