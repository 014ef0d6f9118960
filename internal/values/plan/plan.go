// Package plan works out the structure of a Go type once, for all the code that goes through values by reflection:
// the tables, snapshots and hashes, prefabs, scene files and the F3 overlay.
package plan

import (
	"reflect"
	"sync"
)

// Plan is the structure of one type. It never changes once Of has returned it.
type Plan struct {
	Type reflect.Type
	Kind reflect.Kind
	Size uintptr
	// Fields are those of a struct, blank ones included.
	Fields []Field
	// Flat says that a value is plain bytes, perhaps with padding. Dense says that it has no padding either.
	Flat, Dense bool
	// Steps cover a value in order of address, for deep copies and hashes.
	Steps []Step

	element  *Plan // It is set for an array or a slice.
	copyFrom CopyFunc

	examined sync.Once
	problem  error
	dynamic  bool
}

// Field is a field of a struct, with the plan of its type.
type Field struct {
	reflect.StructField
	Plan *Plan
}

// All worlds share the plans. Finished ones are read without the lock.
var (
	finished sync.Map
	building sync.Mutex
)

// Of returns the plan for a type.
func Of(t reflect.Type) *Plan {
	if p, known := finished.Load(t); known {
		return p.(*Plan)
	}
	building.Lock()
	defer building.Unlock()

	b := builder{started: map[reflect.Type]*Plan{}}
	root := b.outline(t)
	// Steps lead to further types, and so the list grows during the loop.
	for i := 0; i < len(b.list); i++ {
		p := b.list[i]
		if p.Kind == reflect.Slice {
			p.element = b.outline(p.Type.Elem())
		}
		b.addSteps(p, p, 0)
	}
	for _, p := range b.list {
		finished.Store(p.Type, p)
	}
	return root
}

// builder makes the plans of a type and of all that it refers to. It outlines each before it works out
// any steps, because a type may refer to itself.
type builder struct {
	started map[reflect.Type]*Plan
	list    []*Plan
}

// outline returns a type's plan, which may have no Steps yet.
func (b *builder) outline(t reflect.Type) *Plan {
	if p, known := finished.Load(t); known {
		return p.(*Plan)
	}
	if p := b.started[t]; p != nil {
		return p
	}
	p := &Plan{Type: t, Kind: t.Kind(), Size: t.Size(), copyFrom: copyFromMethod(t)}
	b.started[t] = p
	b.list = append(b.list, p)

	switch p.Kind {
	case reflect.Struct:
		b.outlineFields(p)
	case reflect.Array:
		p.element = b.outline(t.Elem())
		p.Flat = p.element.Flat
		p.Dense = p.element.Dense
	default:
		p.Flat = p.Kind <= reflect.Complex128
		p.Dense = p.Flat
	}
	if p.CopiesItself() {
		p.Flat = false
		p.Dense = false
	}
	return p
}

func (b *builder) outlineFields(p *Plan) {
	var denseBytes uintptr
	p.Flat = true
	for field := range p.Type.Fields() {
		inner := b.outline(field.Type)
		p.Fields = append(p.Fields, Field{field, inner})
		p.Flat = p.Flat && inner.Flat && !p.Fields[len(p.Fields)-1].IsLocal()
		if inner.Dense && field.Name != "_" {
			denseBytes += inner.Size
		}
	}
	p.Dense = p.Flat && denseBytes == p.Size
}

// Elem returns the plan of what an array, a slice or a map holds, or of what a pointer leads to.
func (p *Plan) Elem() *Plan {
	if p.element != nil {
		return p.element
	}
	return Of(p.Type.Elem())
}

// Walk visits a value and then, where visit returns true, each of its fields in the same way.
// Offsets count from the start of the outermost value, which is at the given offset.
func (p *Plan) Walk(offset uintptr, visit func(part *Plan, offset uintptr) (enter bool)) {
	if !visit(p, offset) {
		return
	}
	for i := range p.Fields {
		field := &p.Fields[i]
		field.Plan.Walk(offset+field.Offset, visit)
	}
}
