package inspector

import (
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/facet/facet/component"
	"github.com/facet/facet/editor/internal/document"
	"github.com/facet/facet/facade"
)

// partTypes has the components and scripts that the scene's files can hold.
type partTypes struct {
	// sorted goes by name.
	sorted []facade.FileComponent
	byType map[reflect.Type]facade.FileComponent
}

// part is a component or a script of an object.
type part struct {
	document.Part
	typ reflect.Type
}

// script is what every script has, and no built-in component.
type script interface {
	facade.Component
	IsEnabled() bool
	StopCoroutinesAndTimers()
}

func partTypesOf(game *facade.Scene) partTypes {
	types := partTypes{byType: map[reflect.Type]facade.FileComponent{}}
	for _, t := range game.FileComponents() {
		if _, known := types.byType[t.Type]; !known {
			types.byType[t.Type] = t
			types.sorted = append(types.sorted, t)
		}
	}
	slices.SortFunc(types.sorted, func(a, b facade.FileComponent) int {
		return strings.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name))
	})
	return types
}

// partsOf lists an object's components by name, and then its scripts in their order.
func (types *partTypes) partsOf(o *facade.GameObject) (parts []part) {
	for pointer := range o.Scene().World().Components(o.Entity()) {
		if t, known := types.byType[reflect.TypeOf(pointer).Elem()]; known && !t.IsScript {
			parts = append(parts, part{document.Part{Name: t.Name}, t.Type})
		}
	}
	slices.SortFunc(parts, func(a, b part) int { return strings.Compare(a.Name, b.Name) })
	for _, s := range facade.GetComponents[script](o) {
		t, known := types.byType[reflect.TypeOf(s)]
		if !known {
			continue
		}
		p := part{document.Part{Name: t.Name, IsScript: true}, t.Type}
		for slices.Contains(parts, p) {
			p.Index++
		}
		parts = append(parts, p)
	}
	return parts
}

// commonParts lists the parts that all the selected objects have, and tells whether any has others.
func (in *Inspector) commonParts() (common []part, others bool) {
	for target := range in.ids {
		parts := in.types.partsOf(in.selected(target))
		if target == 0 {
			common = parts
		}
		before := len(common)
		common = slices.DeleteFunc(common, func(p part) bool { return !slices.Contains(parts, p) })
		others = others || len(common) < max(before, len(parts))
	}
	return common, others
}

// componentOf returns a pointer to an object's component of a type, or nil.
func componentOf(o *facade.GameObject, t reflect.Type) any {
	for pointer := range o.Scene().World().Components(o.Entity()) {
		if reflect.TypeOf(pointer).Elem() == t {
			return pointer
		}
	}
	return nil
}

// scriptOf returns an object's script, or nil.
func (p part) scriptOf(o *facade.GameObject) script {
	earlier := 0
	for _, s := range facade.GetComponents[script](o) {
		if reflect.TypeOf(s) != p.typ {
			continue
		}
		if earlier == p.Index {
			return s
		}
		earlier++
	}
	return nil
}

// storedIn returns the stored form of an object's part, which is invalid if it has none.
func (p part) storedIn(o *facade.GameObject) reflect.Value {
	var pointer any
	switch {
	case o == nil:
	case p.IsScript:
		pointer = p.scriptOf(o)
	default:
		pointer = componentOf(o, p.typ)
		if described := component.TypeOf(p.typ); described != nil && pointer != nil {
			pointer = described.Store(o.Scene().Engine().ComponentContext(o.Entity()), pointer)
		}
	}
	if pointer == nil {
		return reflect.Value{}
	}
	return reflect.ValueOf(pointer).Elem()
}

// recordOf returns the record of a part that the selected objects have.
func (in *Inspector) recordOf(p part) *record {
	r := &record{
		path: p.Name,
		typ:  p.typ,
		part: &p.Part,
		read: func(target int) reflect.Value { return p.storedIn(in.selected(target)) },
		write: func(target int, fields []document.Field) error {
			return in.doc.SetFields(in.ids[target], p.Part, fields...)
		},
	}
	if p.Index > 0 {
		r.path += "#" + strconv.Itoa(p.Index+1)
	}
	if p.IsScript {
		r.typ = p.typ.Elem()
	} else if described := component.TypeOf(p.typ); described != nil {
		r.typ = described.StoredType()
		r.hints = described.Hints()
	}
	return r
}
