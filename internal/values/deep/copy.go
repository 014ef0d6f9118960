package deep

import (
	"reflect"
	"unsafe"
)

// Copier makes deep copies. Until it is Reset, a pointer, slice or map that it meets twice is copied once,
// so the copies share what the originals shared. The zero value is ready to use.
type Copier struct {
	Anchors *Anchors

	copies map[identity]unsafe.Pointer
	arrays map[uintptr]sliceHeader // the first slice met of each array, by the array's end
}

// Reset forgets all that was copied.
func (c *Copier) Reset() {
	clear(c.copies)
	clear(c.arrays)
}

// Copy copies n values that lie side by side. They must have passed a Checker.
// What to held before is seen only by CopyFrom methods, which may reuse it.
func (c *Copier) Copy(p *Plan, to, from unsafe.Pointer, n int) {
	if p.flat {
		copy(bytesAt(to, uintptr(n)*p.size), bytesAt(from, uintptr(n)*p.size))
		return
	}
	for i := range uintptr(n) {
		for j := range p.steps {
			s := &p.steps[j]
			c.copyPart(s, unsafe.Add(to, i*p.size+s.offset), unsafe.Add(from, i*p.size+s.offset))
		}
	}
}

func (c *Copier) copyPart(s *step, to, from unsafe.Pointer) {
	switch s.kind {
	case stepBytes:
		copy(bytesAt(to, s.size), bytesAt(from, s.size))
	case stepString:
		*(*string)(to) = *(*string)(from)
	case stepKept:
		*(*unsafe.Pointer)(to) = *(*unsafe.Pointer)(from)
	case stepPointer:
		*(*unsafe.Pointer)(to) = c.copyPointer(s, *(*unsafe.Pointer)(from))
	case stepSlice:
		*(*sliceHeader)(to) = c.copySlice(s, *(*sliceHeader)(from))
	case stepArray:
		c.Copy(s.elem, to, from, s.typ.Len())
	case stepMap:
		*(*unsafe.Pointer)(to) = c.copyMap(s, reflect.NewAt(s.typ, from).Elem())
	case stepInterface:
		c.copyInterface(reflect.NewAt(s.typ, to).Elem(), reflect.NewAt(s.typ, from).Elem())
	case stepOwnCopy:
		s.copyFrom(to, from)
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

func (c *Copier) copyPointer(s *step, from unsafe.Pointer) unsafe.Pointer {
	if anchor, _ := c.Anchors.find(from); from == nil || anchor != nil || s.constant {
		return from
	}
	to, fresh := c.once(identity{address: from, plan: s.elem}, func() unsafe.Pointer { return reflect.New(s.elem.typ).UnsafePointer() })
	if fresh {
		c.Copy(s.elem, to, from, 1)
	}
	return to
}

// copySlice keeps the capacity, except that of many slices cut from one array only the first keeps it:
// each would otherwise be given room for all the rest.
func (c *Copier) copySlice(s *step, from sliceHeader) sliceHeader {
	if from.capacity == 0 {
		return from
	}
	if c.arrays == nil {
		c.arrays = map[uintptr]sliceHeader{}
	}
	end := uintptr(from.data) + uintptr(from.capacity)*s.elem.size
	capacity := from.capacity
	if first, known := c.arrays[end]; !known {
		c.arrays[end] = from
	} else if first != from {
		capacity = from.length
	}
	data, fresh := c.once(identity{from.data, s.elem, from.length, capacity}, func() unsafe.Pointer {
		return reflect.MakeSlice(s.typ, from.length, capacity).UnsafePointer()
	})
	if fresh {
		c.Copy(s.elem, data, from.data, from.length)
	}
	return sliceHeader{data, from.length, capacity}
}

func (c *Copier) copyMap(s *step, from reflect.Value) unsafe.Pointer {
	if from.IsNil() {
		return nil
	}
	var to reflect.Value
	address, fresh := c.once(identity{address: from.UnsafePointer()}, func() unsafe.Pointer {
		to = reflect.MakeMapWithSize(s.typ, from.Len())
		return to.UnsafePointer()
	})
	if fresh {
		for key, value := range from.Seq2() {
			to.SetMapIndex(c.copyValue(s.key, key), c.copyValue(s.elem, value))
		}
	}
	return address
}

func (c *Copier) copyInterface(to, from reflect.Value) {
	if from.IsNil() {
		to.SetZero()
		return
	}
	to.Set(c.copyValue(PlanOf(from.Elem().Type()), from.Elem()))
}

func (c *Copier) copyValue(p *Plan, from reflect.Value) reflect.Value {
	if p.flat {
		return from
	}
	to := reflect.New(p.typ)
	c.Copy(p, to.UnsafePointer(), addressOf(from), 1)
	return to.Elem()
}
