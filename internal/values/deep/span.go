package deep

import (
	"reflect"
	"unsafe"

	"github.com/facet/facet/internal/values/plan"
)

// span is a piece of memory.
type span struct {
	start unsafe.Pointer
	size  uintptr
	of    reflect.Type
}

func (s span) offsetOf(p unsafe.Pointer) (offset uintptr, inside bool) {
	offset = uintptr(p) - uintptr(s.start)
	return offset, offset < s.size
}

// Anchors are values that never change their address. A pointer to one, or into one, is not followed.
type Anchors struct {
	spans []span
	// Log, if set, has further things that keep their addresses. A copy leaves a reference to one of those as it is too.
	Log *Log
}

func (a *Anchors) log() *Log {
	if a == nil {
		return nil
	}
	return a.Log
}

// Add makes a value an anchor.
func (a *Anchors) Add(p *plan.Plan, value unsafe.Pointer) {
	a.spans = append(a.spans, span{value, p.Size, p.Type})
}

// find returns the anchor that p points into, or nil. A nil Anchors has none.
func (a *Anchors) find(p unsafe.Pointer) (anchor *span, offset uintptr) {
	for i := 0; a != nil && i < len(a.spans); i++ {
		if offset, inside := a.spans[i].offsetOf(p); inside {
			return &a.spans[i], offset
		}
	}
	return nil, 0
}

// identity tells one referenced thing from another. Slices that only overlap count as different.
type identity struct {
	address          unsafe.Pointer
	plan             *plan.Plan
	length, capacity int
}

type sliceHeader struct {
	data             unsafe.Pointer
	length, capacity int
}

// addressOf returns the address of a shallow copy, for a value that has none of its own.
func addressOf(value reflect.Value) unsafe.Pointer {
	p := reflect.New(value.Type())
	p.Elem().Set(value)
	return p.UnsafePointer()
}

func bytesAt(p unsafe.Pointer, size uintptr) []byte { return unsafe.Slice((*byte)(p), size) }
