package deep

import (
	"reflect"
	"unsafe"

	"github.com/facet/facet/internal/values/plan"
)

// Copier makes deep copies. Until it is Reset, a pointer, slice or map that it meets twice is copied once,
// so the copies share what the originals shared. The zero value is ready to use.
type Copier struct {
	Anchors *Anchors
	// Shallow has every reference kept as it is, for values that nobody else holds. CopyFrom methods are still called.
	Shallow bool

	copies map[identity]unsafe.Pointer
	arrays map[uintptr]sliceHeader // It has the first slice met of each array, by the array's end.
}

// Reset forgets all that was copied.
func (c *Copier) Reset() {
	clear(c.copies)
	clear(c.arrays)
}

// Copy copies n values that lie side by side. They must have passed a Checker.
// What to held before is seen only by CopyFrom methods, which may reuse it.
func (c *Copier) Copy(p *plan.Plan, to, from unsafe.Pointer, n int) {
	if p.Flat {
		copy(bytesAt(to, uintptr(n)*p.Size), bytesAt(from, uintptr(n)*p.Size))
		return
	}
	for i := range uintptr(n) {
		for j := range p.Steps {
			s := &p.Steps[j]
			c.copyPart(s, unsafe.Add(to, i*p.Size+s.Offset), unsafe.Add(from, i*p.Size+s.Offset))
		}
	}
}

func (c *Copier) copyPart(s *plan.Step, to, from unsafe.Pointer) {
	switch s.Kind {
	case plan.Bytes:
		copy(bytesAt(to, s.Size), bytesAt(from, s.Size))
	case plan.String:
		*(*string)(to) = *(*string)(from)
	case plan.Kept:
		*(*unsafe.Pointer)(to) = *(*unsafe.Pointer)(from)
	case plan.Pointer:
		*(*unsafe.Pointer)(to) = c.copyPointer(s, *(*unsafe.Pointer)(from))
	case plan.Slice:
		*(*sliceHeader)(to) = c.copySlice(s, *(*sliceHeader)(from))
	case plan.Array:
		c.Copy(s.Elem, to, from, s.Type.Len())
	case plan.Map:
		*(*unsafe.Pointer)(to) = c.copyMap(s, reflect.NewAt(s.Type, from).Elem())
	case plan.Interface:
		c.copyInterface(reflect.NewAt(s.Type, to).Elem(), reflect.NewAt(s.Type, from).Elem())
	case plan.OwnCopy:
		s.CopyFrom(to, from)
	}
}

// once returns the copy of a thing, and whether it has just been made and must be filled.
func (c *Copier) once(id identity, allocate func() unsafe.Pointer) (copied unsafe.Pointer, fresh bool) {
	if copied, known := c.copies[id]; known {
		return copied, false
	}
	if c.copies == nil {
		c.copies = map[identity]unsafe.Pointer{}
	}
	copied = allocate()
	c.copies[id] = copied
	return copied, true
}

// keeps reports whether a reference is to stay as it is.
func (c *Copier) keeps(id identity) bool { return c.Shallow || c.Anchors.log().has(id) }

func (c *Copier) copyPointer(s *plan.Step, from unsafe.Pointer) unsafe.Pointer {
	id := identity{address: from, plan: s.Elem}
	if anchor, _ := c.Anchors.find(from); from == nil || anchor != nil || s.Constant || c.keeps(id) {
		return from
	}
	to, fresh := c.once(id, func() unsafe.Pointer { return reflect.New(s.Elem.Type).UnsafePointer() })
	if fresh {
		c.Copy(s.Elem, to, from, 1)
	}
	return to
}

// copySlice keeps the capacity, except that of many slices cut from one array only the first keeps it:
// each would otherwise be given room for all the rest.
func (c *Copier) copySlice(s *plan.Step, from sliceHeader) sliceHeader {
	if from.capacity == 0 || c.keeps(identity{from.data, s.Elem, from.length, from.capacity}) {
		return from
	}
	if c.arrays == nil {
		c.arrays = map[uintptr]sliceHeader{}
	}
	end := uintptr(from.data) + uintptr(from.capacity)*s.Elem.Size
	capacity := from.capacity
	if first, known := c.arrays[end]; !known {
		c.arrays[end] = from
	} else if first != from {
		capacity = from.length
	}
	data, fresh := c.once(identity{from.data, s.Elem, from.length, capacity}, func() unsafe.Pointer {
		return reflect.MakeSlice(s.Type, from.length, capacity).UnsafePointer()
	})
	if fresh {
		c.Copy(s.Elem, data, from.data, from.length)
	}
	return sliceHeader{data, from.length, capacity}
}

func (c *Copier) copyMap(s *plan.Step, from reflect.Value) unsafe.Pointer {
	if from.IsNil() || c.keeps(identity{address: from.UnsafePointer()}) {
		return from.UnsafePointer()
	}
	var to reflect.Value
	address, fresh := c.once(identity{address: from.UnsafePointer()}, func() unsafe.Pointer {
		to = reflect.MakeMapWithSize(s.Type, from.Len())
		return to.UnsafePointer()
	})
	if fresh {
		for key, value := range from.Seq2() {
			to.SetMapIndex(c.copyValue(s.Key, key), c.copyValue(s.Elem, value))
		}
	}
	return address
}

func (c *Copier) copyInterface(to, from reflect.Value) {
	if from.IsNil() {
		to.SetZero()
		return
	}
	to.Set(c.copyValue(plan.Of(from.Elem().Type()), from.Elem()))
}

func (c *Copier) copyValue(p *plan.Plan, from reflect.Value) reflect.Value {
	if p.Flat || c.Shallow {
		return from
	}
	to := reflect.New(p.Type)
	c.Copy(p, to.UnsafePointer(), addressOf(from), 1)
	return to.Elem()
}
