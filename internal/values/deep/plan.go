// Package deep copies and hashes values of any type through all that they refer to, unexported fields included.
//
// A type T changes that in two ways. With a method CopyFrom(*T) it copies itself. With a method
// OutsideSnapshots(), a pointer to it is kept as it is and what it points to is not hashed.
package deep

import (
	"errors"
	"reflect"
	"sync"
	"unsafe"
)

// Plan is how to go through one type, worked out once.
type Plan struct {
	typ   reflect.Type
	size  uintptr
	steps []step
	flat  bool // plain bytes, perhaps with padding

	examined sync.Once
	problem  error
	dynamic  bool
}

type stepKind uint8

const (
	stepBytes stepKind = iota
	stepString
	stepKept // a word that is copied and not followed
	stepPointer
	stepSlice
	stepArray
	stepMap
	stepInterface
	stepOwnCopy
)

// step is one part of a value.
type step struct {
	kind         stepKind
	offset, size uintptr
	typ          reflect.Type
	elem, key    *Plan
	constant     bool // a pointer that is hashed through, but need not be copied
	copyFrom     func(to, from unsafe.Pointer)
}

// plans is shared by all worlds. A plan never changes once PlanOf has returned it.
var plans = struct {
	sync.Mutex
	byType map[reflect.Type]*Plan
}{byType: map[reflect.Type]*Plan{}}

// PlanOf returns the plan for a type.
func PlanOf(t reflect.Type) *Plan {
	plans.Lock()
	defer plans.Unlock()
	return planOf(t)
}

func planOf(t reflect.Type) *Plan {
	p := plans.byType[t]
	if p == nil {
		p = &Plan{typ: t, size: t.Size(), flat: isFlat(t)}
		plans.byType[t] = p // before its steps, which may lead back to it
		p.add(t, 0)
	}
	return p
}

func (p *Plan) add(t reflect.Type, offset uintptr) {
	copyFrom := ownCopy(t)
	if copyFrom == nil {
		p.addParts(t, offset)
		return
	}
	parts := &Plan{typ: t, size: t.Size()} // for hashing
	parts.addParts(t, 0)
	p.steps = append(p.steps, step{kind: stepOwnCopy, offset: offset, elem: parts, copyFrom: copyFrom})
}

func (p *Plan) addParts(t reflect.Type, offset uintptr) {
	s := step{offset: offset, size: t.Size(), typ: t}
	switch t.Kind() {
	case reflect.Struct:
		if isInterned(t) {
			s.kind, s.elem, s.constant = stepPointer, planOf(t.Field(0).Type.Elem()), true
			break
		}
		for field := range t.Fields() {
			if field.Name != "_" {
				p.add(field.Type, offset+field.Offset)
			}
		}
		return
	case reflect.Array:
		if !isDense(t.Elem()) {
			s.kind, s.elem = stepArray, planOf(t.Elem())
		}
	case reflect.String:
		s.kind = stepString
	case reflect.Func, reflect.Chan, reflect.UnsafePointer:
		s.kind = stepKept
	case reflect.Pointer:
		s.kind = stepKept
		if !isKept(t) {
			s.kind, s.elem, s.constant = stepPointer, planOf(t.Elem()), t == plainError
		}
	case reflect.Slice:
		s.kind, s.elem = stepSlice, planOf(t.Elem())
	case reflect.Map:
		s.kind, s.key, s.elem = stepMap, planOf(t.Key()), planOf(t.Elem())
	case reflect.Interface:
		s.kind = stepInterface
	}
	if last := len(p.steps) - 1; s.kind == stepBytes && last >= 0 && p.steps[last].kind == stepBytes && p.steps[last].offset+p.steps[last].size == offset {
		p.steps[last].size += s.size
	} else if s.size > 0 {
		p.steps = append(p.steps, s)
	}
}

// dense reports whether every byte of a value is data, so that a run of values hashes as one piece.
func (p *Plan) dense() bool {
	return len(p.steps) == 0 && p.size == 0 || len(p.steps) == 1 && p.steps[0].kind == stepBytes && p.steps[0].size == p.size
}

// isDense asks only about flat types, whose plans cannot be under way.
func isDense(t reflect.Type) bool { return isFlat(t) && planOf(t).dense() }

func isFlat(t reflect.Type) bool {
	if ownCopy(t) != nil {
		return false
	}
	switch t.Kind() {
	case reflect.Struct:
		for field := range t.Fields() {
			if !isFlat(field.Type) {
				return false
			}
		}
		return true
	case reflect.Array:
		return isFlat(t.Elem())
	}
	return t.Kind() <= reflect.Complex128
}

// ownCopy returns t's CopyFrom method, or nil.
func ownCopy(t reflect.Type) func(to, from unsafe.Pointer) {
	pointer := reflect.PointerTo(t)
	method, ok := pointer.MethodByName("CopyFrom")
	if !ok || method.Type.NumIn() != 2 || method.Type.In(1) != pointer || method.Type.NumOut() != 0 {
		return nil
	}
	// A func of two *T is called just as one of two unsafe.Pointers is. Calling through reflect would allocate.
	function := method.Func.Interface()
	return *(*func(to, from unsafe.Pointer))(unsafe.Add(unsafe.Pointer(&function), unsafe.Sizeof(uintptr(0))))
}

// plainError is what errors.New returns. It never changes, and is compared by address.
var plainError = reflect.TypeOf(errors.New(""))

// isInterned reports whether t is a unique.Handle, as in a netip.Addr: one pointer to a constant, compared by address.
func isInterned(t reflect.Type) bool {
	return t.PkgPath() == "unique" && t.NumField() == 1 && t.Field(0).Type.Kind() == reflect.Pointer
}

// CopiesItself reports whether the type has a CopyFrom method.
func (p *Plan) CopiesItself() bool {
	return len(p.steps) == 1 && p.steps[0].kind == stepOwnCopy && p.steps[0].elem.typ == p.typ
}
