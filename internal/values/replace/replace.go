// Package replace finds the pointers of some types within any value, and puts others in their place.
package replace

import (
	"reflect"
	"slices"
	"unsafe"

	"github.com/facet/facet/internal/values/plan"
)

// Walker collects changes, and makes none until Apply. So values that share a slice are all seen to change.
// It enters only types that can lead to one of its Targets, and no interface, func or type that is outside snapshots.
type Walker struct {
	// Targets are pointer types. With is given each such pointer that is not nil, and returns the one that it should be.
	Targets []reflect.Type
	With    func(pointer any) any
	// Deep has it enter pointers and maps too. Without that it allocates only for a change.
	Deep bool

	shapes  map[reflect.Type]*Shape
	visited map[place]bool
	edits   []edit
}

type place struct {
	address unsafe.Pointer
	shape   *Shape
}

type edit struct{ apply, undo func() }

// Set adds a change.
func Set[T any](w *Walker, at *T, value T) {
	old := *at
	w.edits = append(w.edits, edit{apply: func() { *at = value }, undo: func() { *at = old }})
}

// Changes returns how many have been collected.
func (w *Walker) Changes() int { return len(w.edits) }

// Apply makes the changes.
func (w *Walker) Apply() {
	for _, e := range w.edits {
		e.apply()
	}
}

// Undo takes back what Apply has done.
func (w *Walker) Undo() {
	for _, e := range slices.Backward(w.edits) {
		e.undo()
	}
}

// Reset forgets the changes, and what has been visited.
func (w *Walker) Reset() {
	w.edits = nil
	w.visited = nil
}

// Walk collects the changes to the value at an address.
func (w *Walker) Walk(shape *Shape, value unsafe.Pointer) {
	for i := range shape.parts {
		p := &shape.parts[i]
		at := unsafe.Add(value, p.offset)
		switch {
		case p.inner == nil:
			w.Pointer(p.plan.Type, (*unsafe.Pointer)(at))
		case p.plan.Kind == reflect.Array:
			w.walkList(p.inner, at, p.plan.Type.Len())
		case p.plan.Kind == reflect.Slice:
			list := *(*[]struct{})(at)
			w.walkList(p.inner, unsafe.Pointer(unsafe.SliceData(list)), len(list))
		case !w.Deep || !w.isNew(*(*unsafe.Pointer)(at), p.inner):
		case p.plan.Kind == reflect.Pointer:
			w.Walk(p.inner, *(*unsafe.Pointer)(at))
		default:
			w.walkMap(reflect.NewAt(p.plan.Type, at).Elem())
		}
	}
}

// Pointer collects the change to one pointer of a target type.
func (w *Walker) Pointer(target reflect.Type, at *unsafe.Pointer) {
	if *at == nil {
		return
	}
	if with := reflect.ValueOf(w.With(plan.Box(target, *at))).UnsafePointer(); with != *at {
		Set(w, at, with)
	}
}

func (w *Walker) walkList(element *Shape, first unsafe.Pointer, count int) {
	for i := range uintptr(count) {
		w.Walk(element, unsafe.Add(first, i*element.Size))
	}
}

// isNew reports whether a pointer or a map is not nil, and is met for the first time.
func (w *Walker) isNew(address unsafe.Pointer, shape *Shape) bool {
	if address == nil || w.visited[place{address, shape}] {
		return false
	}
	if w.visited == nil {
		w.visited = map[place]bool{}
	}
	w.visited[place{address, shape}] = true
	return true
}

// walkMap changes copies of the keys and values, and then stores those.
func (w *Walker) walkMap(m reflect.Value) {
	for oldKey, oldValue := range m.Seq2() {
		before := w.Changes()
		key := w.walkCopy(oldKey)
		value := w.walkCopy(oldValue)
		if w.Changes() == before {
			continue
		}
		var displaced reflect.Value
		apply := func() {
			m.SetMapIndex(oldKey, reflect.Value{})
			displaced = m.MapIndex(key)
			m.SetMapIndex(key, value)
		}
		undo := func() {
			m.SetMapIndex(key, displaced)
			m.SetMapIndex(oldKey, oldValue)
		}
		w.edits = append(w.edits, edit{apply, undo})
	}
}

func (w *Walker) walkCopy(value reflect.Value) reflect.Value {
	copied := reflect.New(value.Type())
	copied.Elem().Set(value)
	w.Walk(w.ShapeOf(value.Type()), copied.UnsafePointer())
	return copied.Elem()
}
