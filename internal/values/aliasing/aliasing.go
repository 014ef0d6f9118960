// Package aliasing finds pointers that lead into other data, which a copy of that data would leave behind.
package aliasing

import (
	"cmp"
	"reflect"
	"slices"
	"sort"
	"unsafe"
)

// Span is a stretch of memory.
type Span struct {
	Start unsafe.Pointer
	Size  uintptr
}

// SpanOf returns what a pointer or a slice leads to.
func SpanOf(v reflect.Value) Span {
	size := v.Type().Elem().Size()
	if v.Kind() == reflect.Slice {
		size *= uintptr(v.Len())
	}
	return Span{v.UnsafePointer(), size}
}

func (s Span) start() uintptr { return uintptr(s.Start) }

// Inside returns the start of the first of the pointers that lies in something held, or nil.
func Inside(pointers, held []Span) unsafe.Pointer { return find(pointers, held, 0) }

// Inner is Inside, where what the other pointers lead to counts as held too.
func Inner(pointers, held []Span) unsafe.Pointer {
	if len(pointers) == 0 {
		return nil
	}
	return cmp.Or(Inside(pointers, held), find(pointers, pointers, 1))
}

// find looks at the spans that begin at least some bytes before each pointer.
func find(pointers, held []Span, before uintptr) unsafe.Pointer {
	if len(pointers) == 0 {
		return nil
	}
	held = slices.SortedFunc(slices.Values(held), func(a, b Span) int { return cmp.Compare(a.start(), b.start()) })
	reach := make([]uintptr, len(held)+1) // Element n is the furthest end among the first n spans.
	for i, s := range held {
		reach[i+1] = max(reach[i], s.start()+s.Size)
	}
	for _, p := range pointers {
		if n := sort.Search(len(held), func(i int) bool { return held[i].start()+before > p.start() }); p.Size > 0 && reach[n] > p.start() {
			return p.Start
		}
	}
	return nil
}
