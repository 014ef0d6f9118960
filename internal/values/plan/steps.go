package plan

import (
	"errors"
	"reflect"
	"unsafe"
)

// StepKind says how one part of a value is copied and hashed.
type StepKind uint8

// The kinds of step.
const (
	Bytes StepKind = iota
	String
	// Kept is a word that is copied and not followed.
	Kept
	Pointer
	Slice
	Array
	Map
	Interface
	// OwnCopy is a part whose type has a CopyFrom method.
	OwnCopy
)

// Step is one part of a value. Neighbouring fields of plain bytes make one step.
type Step struct {
	Kind         StepKind
	Offset, Size uintptr
	Type         reflect.Type
	// Elem and Key are the plans of what the part holds. For OwnCopy, Elem has the part's own fields, to hash.
	Elem, Key *Plan
	// Constant marks a pointer that is hashed through, but need not be copied.
	Constant bool
	// Script marks such a pointer that leads to a script.
	Script   bool
	CopyFrom CopyFunc
}

// CopyFunc is a method CopyFrom(*T).
type CopyFunc func(to, from unsafe.Pointer)

// CopiesItself reports whether the type has a CopyFrom method.
func (p *Plan) CopiesItself() bool { return p.copyFrom != nil }

// addSteps adds the steps for a part of whole that lies at an offset.
func (b *builder) addSteps(whole, part *Plan, offset uintptr) {
	if !part.CopiesItself() {
		b.addStepsByKind(whole, part, offset)
		return
	}
	contents := &Plan{Type: part.Type, Kind: part.Kind, Size: part.Size}
	b.addStepsByKind(contents, part, 0)
	whole.Steps = append(whole.Steps, Step{Kind: OwnCopy, Offset: offset, Type: part.Type, Elem: contents, CopyFrom: part.copyFrom})
}

func (b *builder) addStepsByKind(whole, part *Plan, offset uintptr) {
	if part.Kind == reflect.Struct && !part.IsInterned() {
		for _, field := range part.Fields {
			if !field.IsLeftOut() {
				b.addSteps(whole, field.Plan, offset+field.Offset)
			}
		}
		return
	}
	if part.Size == 0 {
		return
	}
	step := b.stepFor(part)
	step.Offset = offset
	step.Size = part.Size
	step.Type = part.Type
	if last := len(whole.Steps) - 1; last >= 0 && whole.Steps[last].mergesWith(&step) {
		whole.Steps[last].Size += step.Size
		return
	}
	whole.Steps = append(whole.Steps, step)
}

func (s *Step) mergesWith(next *Step) bool {
	return s.Kind == Bytes && next.Kind == Bytes && s.Offset+s.Size == next.Offset
}

// stepFor takes a part that is not to be split into fields.
func (b *builder) stepFor(part *Plan) Step {
	t := part.Type
	switch part.Kind {
	case reflect.Struct:
		return Step{Kind: Pointer, Elem: b.outline(part.Fields[0].Type.Elem()), Constant: true}
	case reflect.Array:
		if !part.element.Dense {
			return Step{Kind: Array, Elem: part.element}
		}
	case reflect.String:
		return Step{Kind: String}
	case reflect.Func, reflect.Chan, reflect.UnsafePointer:
		return Step{Kind: Kept}
	case reflect.Pointer:
		if IsKept(t) {
			return Step{Kind: Kept}
		}
		script := IsScript(t.Elem())
		return Step{Kind: Pointer, Elem: b.outline(t.Elem()), Constant: script || t == plainError, Script: script}
	case reflect.Slice:
		return Step{Kind: Slice, Elem: b.outline(t.Elem())}
	case reflect.Map:
		return Step{Kind: Map, Key: b.outline(t.Key()), Elem: b.outline(t.Elem())}
	case reflect.Interface:
		return Step{Kind: Interface}
	}
	return Step{Kind: Bytes}
}

// copyFromMethod returns t's CopyFrom method, or nil.
func copyFromMethod(t reflect.Type) CopyFunc {
	pointer := reflect.PointerTo(t)
	method, ok := pointer.MethodByName("CopyFrom")
	if !ok || method.Type.NumIn() != 2 || method.Type.In(1) != pointer || method.Type.NumOut() != 0 {
		return nil
	}
	// A func of two *T is called just as one of two unsafe.Pointers is. Calling through reflect would allocate.
	function := method.Func.Interface()
	return *(*CopyFunc)(unsafe.Add(unsafe.Pointer(&function), wordSize))
}

// plainError is the type that errors.New returns. Such an error never changes, and is compared by address.
var plainError = reflect.TypeOf(errors.New(""))

// IsInterned reports whether the type is a unique.Handle, as in a netip.Addr: one pointer to a constant, compared by address.
func (p *Plan) IsInterned() bool {
	return p.Type.PkgPath() == "unique" && len(p.Fields) == 1 && p.Fields[0].Plan.Kind == reflect.Pointer
}
