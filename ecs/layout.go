package ecs

import (
	"cmp"
	"reflect"
	"slices"
	"unsafe"

	"github.com/facet/facet/internal/values/plan"
)

// layout lets values of a type be copied without knowing the type at compile time,
// and without hiding a pointer from the garbage collector.
type layout struct {
	typ      reflect.Type
	size     uintptr
	pointers []uintptr // These are the offsets of the words that the collector follows.
	plan     *plan.Plan
}

func layoutOf(t reflect.Type) layout {
	p := plan.Of(t)
	return layout{typ: t, plan: p, size: p.Size, pointers: p.PointerOffsets()}
}

func pointerAt(value unsafe.Pointer, offset uintptr) *unsafe.Pointer {
	return (*unsafe.Pointer)(unsafe.Add(value, offset))
}

func bytesAt(p unsafe.Pointer, size uintptr) []byte { return unsafe.Slice((*byte)(p), size) }

// copy stores the pointers first, through write barriers; the raw copy then leaves them as they are.
func (l *layout) copy(to, from unsafe.Pointer) {
	for _, offset := range l.pointers {
		// Rows mostly share their assets, so comparing first spares the barrier.
		if p := *pointerAt(from, offset); *pointerAt(to, offset) != p {
			*pointerAt(to, offset) = p
		}
	}
	// The usual sizes need no call.
	switch l.size {
	case 0:
	case 4:
		*(*[4]byte)(to) = *(*[4]byte)(from)
	case 8:
		*(*[8]byte)(to) = *(*[8]byte)(from)
	case 12:
		a := (*[12]byte)(to)
		b := (*[12]byte)(from)
		*(*[8]byte)(a[:8]) = [8]byte(b[:8])
		*(*[4]byte)(a[8:]) = [4]byte(b[8:])
	case 16:
		*(*[16]byte)(to) = *(*[16]byte)(from)
	case 32:
		a := (*[2][16]byte)(to)
		b := (*[2][16]byte)(from)
		a[0], a[1] = b[0], b[1]
	case 48:
		a := (*[3][16]byte)(to)
		b := (*[3][16]byte)(from)
		a[0], a[1], a[2] = b[0], b[1], b[2]
	default:
		copy(bytesAt(to, l.size), bytesAt(from, l.size))
	}
}

// copyMany copies n values that lie side by side.
func (l *layout) copyMany(to, from unsafe.Pointer, n int) {
	if len(l.pointers) == 0 {
		copy(bytesAt(to, l.size*uintptr(n)), bytesAt(from, l.size*uintptr(n)))
		return
	}
	for i := range uintptr(n) {
		l.copy(unsafe.Add(to, i*l.size), unsafe.Add(from, i*l.size))
	}
}

// repeat writes n copies of a value side by side.
func (l *layout) repeat(to, value unsafe.Pointer, n int) {
	all := bytesAt(to, l.size*uintptr(n))
	if len(l.pointers) > 0 {
		for i := range uintptr(n) {
			l.copy(unsafe.Add(to, i*l.size), value)
		}
		return
	}
	if !slices.ContainsFunc(bytesAt(value, l.size), func(b byte) bool { return b != 0 }) {
		clear(all)
		return
	}
	// The part that is done doubles until it is large enough to copy quickly, and small enough to stay in the cache.
	const maxPattern = 8 << 10
	pattern := copy(all, bytesAt(value, l.size))
	for done := pattern; done < len(all); {
		done += copy(all[done:], all[:pattern])
		if done <= maxPattern {
			pattern = done
		}
	}
}

func (l *layout) clear(value unsafe.Pointer) {
	for _, offset := range l.pointers {
		*pointerAt(value, offset) = nil
	}
	clear(bytesAt(value, l.size))
}

// store writes a boxed value of the layout's type.
func (l *layout) store(to unsafe.Pointer, value any) {
	reflect.NewAt(l.typ, to).Elem().Set(reflect.ValueOf(value))
}

// clearPointers zeroes n values that lie side by side, if they hold pointers.
func (l *layout) clearPointers(values unsafe.Pointer, n int) {
	if len(l.pointers) == 0 {
		return
	}
	for i := range uintptr(n) {
		l.clear(unsafe.Add(values, i*l.size))
	}
}

// buffer is an array of a type that is known only at run time.
type buffer struct {
	data     unsafe.Pointer
	capacity int
}

// reserve makes room for n values. If the buffer has to grow, what it held is left behind.
func (b *buffer) reserve(t reflect.Type, n int) {
	if n > b.capacity {
		b.data = reflect.MakeSlice(reflect.SliceOf(t), n, n).UnsafePointer()
		b.capacity = n
	}
}

// compareTypes gives an order that does not depend on which type was used first.
func compareTypes(a, b reflect.Type) int {
	return cmp.Or(cmp.Compare(plan.Name(a), plan.Name(b)), cmp.Compare(a.PkgPath(), b.PkgPath()))
}
