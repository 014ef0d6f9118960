package document

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/facet/facet/component"
	"github.com/facet/facet/editor/internal/document/jsonedit"
	"github.com/facet/facet/facade"
)

// Part is a component or a script of an object. For IsOverridden and Revert, the zero Part is the pose, with the fields of transform.Pose.
type Part struct {
	Name     string
	IsScript bool
	Index    int // It counts the object's scripts of that type.
}

// livePart is a part that an object has.
type livePart struct {
	Part
	owner facade.FileObject
	// stored is the addressable value that files hold.
	stored reflect.Value
	script facade.Component
}

func (d *Document) typeOf(part Part) (facade.FileComponent, bool) {
	i := slices.IndexFunc(d.types, func(t facade.FileComponent) bool {
		return t.IsScript == part.IsScript && strings.EqualFold(t.Name, part.Name)
	})
	if i < 0 {
		return facade.FileComponent{}, false
	}
	return d.types[i], true
}

func (d *Document) findPart(id string, part Part) (livePart, error) {
	o, err := d.object(id)
	if err != nil {
		return livePart{}, err
	}
	t, _ := d.typeOf(part)
	p := livePart{Part: part, owner: o}
	if scripts := scriptsOfType(o.Object, t.Type); part.Index >= 0 && part.Index < len(scripts) && part.IsScript {
		p.script = scripts[part.Index]
		p.stored = reflect.ValueOf(p.script).Elem()
	} else if pointer := d.componentOf(o.Object, t.Type); pointer != nil {
		if described := component.TypeOf(t.Type); described != nil {
			pointer = described.Store(d.scene.Engine().ComponentContext(o.Object.Entity()), pointer)
		}
		p.stored = reflect.ValueOf(pointer).Elem()
	} else {
		return p, fmt.Errorf("%s has no such %s", id, part.Name)
	}
	if !inherits(o) && partNode(d.ownValues(o), part) == nil {
		return p, fmt.Errorf("%s does not have its %s by that name in the file; if it has a former name, change that in the text", id, part.Name)
	}
	return p, nil
}

// componentOf returns a pointer to a component, or nil.
func (d *Document) componentOf(o *facade.GameObject, t reflect.Type) any {
	for pointer := range d.scene.World().Components(o.Entity()) {
		if reflect.TypeOf(pointer).Elem() == t {
			return pointer
		}
	}
	return nil
}

// scriptsOf returns those of an object's scripts that files hold.
func (d *Document) scriptsOf(o *facade.GameObject) []facade.Component {
	return slices.DeleteFunc(facade.GetComponents[facade.Component](o), func(c facade.Component) bool {
		return !slices.ContainsFunc(d.types, func(t facade.FileComponent) bool { return t.Type == reflect.TypeOf(c) })
	})
}

func scriptsOfType(o *facade.GameObject, t reflect.Type) []facade.Component {
	return slices.DeleteFunc(facade.GetComponents[facade.Component](o), func(c facade.Component) bool { return reflect.TypeOf(c) != t })
}

// partNode returns what an object's own values say of a part: a component's value or a script's item, or nil.
func partNode(values *jsonedit.Node, part Part) *jsonedit.Node {
	if !part.IsScript {
		return values.Get(keyComponents).Get(part.Name)
	}
	left := part.Index
	for _, item := range values.Get(keyScripts).Items() {
		if !isScript(item, part.Name) {
			continue
		}
		if left == 0 {
			return item
		}
		left--
	}
	return nil
}

// isScript reports whether an item of "scripts" is one of a type that the object has.
func isScript(item *jsonedit.Node, name string) bool {
	return strings.EqualFold(item.Get(keyType).Text(), name) && !item.Get(keyRemoved).IsTrue()
}

// ensurePartNode is partNode for writing. The nth script of a type goes over the prefab's nth, so those before it get bare items.
func ensurePartNode(values *jsonedit.Node, part Part, style jsonedit.Style) *jsonedit.Node {
	if !part.IsScript {
		if found := partNode(values, part); found != nil {
			return found
		}
		return ensure(values, keyComponents, emptyObject).Add(part.Name, jsonedit.Parse(emptyObject), style)
	}
	for partNode(values, part) == nil {
		item := jsonedit.Parse(emptyObject)
		putText(item, keyType, part.Name)
		scripts := ensure(values, keyScripts, emptyList)
		scripts.Insert(placeOfScript(scripts.Items(), part.Name, style), style, item)
	}
	return partNode(values, part)
}

// placeOfScript returns where a new item goes. A script that is added goes last. For one that is inherited only the order within
// its type counts, and before the last it needs no comma on another line.
func placeOfScript(items []*jsonedit.Node, name string, style jsonedit.Style) int {
	last := len(items) - 1
	if style == jsonedit.Compact && last >= 0 && !strings.EqualFold(items[last].Get(keyType).Text(), name) {
		return last
	}
	return len(items)
}

// fieldsNode returns the value that an object's own values have for a part, or nil.
func fieldsNode(values *jsonedit.Node, part Part) *jsonedit.Node {
	if part.IsScript {
		return partNode(values, part).Get(keyFields)
	}
	return partNode(values, part)
}

func ensureFieldsNode(values *jsonedit.Node, part Part) *jsonedit.Node {
	node := ensurePartNode(values, part, jsonedit.Compact)
	if part.IsScript {
		return ensure(node, keyFields, emptyObject)
	}
	if node.IsNull() {
		node.Replace(jsonedit.Parse(emptyObject))
	}
	return node
}

// storedType returns the type that files hold for a part, or nil.
func (d *Document) storedType(part Part) reflect.Type {
	t, found := d.typeOf(part)
	switch {
	case !found:
		return nil
	case t.IsScript:
		return t.Type.Elem()
	}
	if described := component.TypeOf(t.Type); described != nil {
		return described.StoredType()
	}
	return t.Type
}
