package inspector

import (
	"cmp"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/facet/facet/component"
)

// place is a field of a record, or something within one. It has a value for each of the record's targets.
type place struct {
	record *record
	typ    reflect.Type
	hint   component.Hint
	label  string
	// path names it among all places, and hintPath as a hint does, which leaves out the indices of lists.
	path, hintPath string
	// indent is how many folds it lies in.
	indent    int
	isElement bool

	parent *place
	// within finds its value in its parent's. The result is invalid if there is none.
	within func(reflect.Value) reflect.Value
	// top is the field of the record that it is or lies in, and steps lead from there in JSON: names and indices.
	top   *place
	name  string
	steps []any
}

// root returns the place of a whole record.
func (r *record) root() *place {
	p := &place{record: r, typ: r.typ, label: "Value", path: r.path, hint: r.hintFor("")}
	if !hasFields(r.typ) {
		p.top = p
		p.path += ".Value"
	}
	return p
}

func (p *place) child(t reflect.Type, within func(reflect.Value) reflect.Value) *place {
	child := *p
	child.typ = t
	child.parent = p
	child.within = within
	child.isElement = false
	child.hint.Fallback = nil
	child.hint.Initial = nil
	return &child
}

// fields returns the places of the fields that a file holds of a struct, but for transient ones.
func (p *place) fields() (places []*place) {
	for _, field := range storedFields(p.typ) {
		child := p.child(field.Type, func(v reflect.Value) reflect.Value { return v.FieldByIndex(field.Index) })
		child.name = field.Name
		child.label = readable(field.Name)
		child.path += "." + field.Name
		child.hintPath = strings.TrimPrefix(p.hintPath+"."+field.Name, ".")
		child.hint = p.record.hintFor(child.hintPath)
		child.hint.Unit = cmp.Or(child.hint.Unit, p.hint.Unit)
		if p.top == nil {
			child.top = child
		} else {
			child.steps = append(slices.Clip(p.steps), field.Name)
		}
		if !child.hint.Transient {
			places = append(places, child)
		}
	}
	return places
}

// element returns the place of one of a list's elements.
func (p *place) element(index int) *place {
	child := p.child(p.typ.Elem(), func(v reflect.Value) reflect.Value {
		if index >= v.Len() {
			return reflect.Value{}
		}
		return v.Index(index)
	})
	child.label = "Element " + strconv.Itoa(index)
	child.path += "." + strconv.Itoa(index)
	child.isElement = true
	child.steps = append(slices.Clip(p.steps), index)
	return child
}

// pointee returns the place of the plain data that a pointer leads to.
func (p *place) pointee() *place {
	child := p.child(p.typ.Elem(), reflect.Value.Elem)
	child.label = "Value"
	child.path += ".Value"
	return child
}

// indented returns the same place, one fold deeper.
func (p *place) indented() *place {
	deeper := *p
	deeper.indent++
	if p.top == p {
		deeper.top = &deeper
	}
	return &deeper
}

// value returns what a target has here, which is addressable and for reading only. It is invalid if the target has nothing.
func (p *place) value(target int) reflect.Value {
	v := p.record.values[target]
	if p.parent != nil {
		v = p.parent.value(target)
		if v.IsValid() {
			v = p.within(v)
		}
	}
	if v.IsValid() && p.hint.Fallback != nil && v.IsZero() {
		return reflect.ValueOf(pointerTo(p.typ, p.hint.Fallback)).Elem()
	}
	return v
}

// same returns what a func gives for the first target, and whether it gives that for all.
func same[T comparable](p *place, of func(target int) T) (first T, all bool) {
	first = of(0)
	for target := 1; target < len(p.record.values); target++ {
		if of(target) != first {
			return first, false
		}
	}
	return first, true
}

// pointerTo returns a pointer to a value, converted to a type.
func pointerTo(t reflect.Type, value any) any {
	pointer := reflect.New(t)
	pointer.Elem().Set(reflect.ValueOf(value).Convert(t))
	return pointer.Interface()
}

// storedFields lists the fields that a file holds of a struct, with those of the structs that it embeds.
func storedFields(t reflect.Type) (fields []reflect.StructField) {
	for _, field := range reflect.VisibleFields(t) {
		if field.IsExported() && !isFlattened(field) && isReached(t, field.Index) {
			fields = append(fields, field)
		}
	}
	return fields
}

func isFlattened(field reflect.StructField) bool { return field.Anonymous && hasFields(field.Type) }

// isReached reports whether a file follows the way to a field, on which each is left out or not by its own tag.
func isReached(t reflect.Type, index []int) bool {
	for depth := range index {
		field := t.FieldByIndex(index[:depth+1])
		leftOut := field.Tag.Get("save") == "-" || field.Tag.Get("json") == "-" || field.Type.Size() == 0
		if leftOut || depth < len(index)-1 && !isFlattened(field) {
			return false
		}
	}
	return true
}
