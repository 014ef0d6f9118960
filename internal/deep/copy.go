package deep

import (
	"reflect"
	"slices"
	"unsafe"
)

// Copier makes deep copies. Until it is Reset, a pointer, slice or map that it meets twice is copied once,
// so the copies share what the originals shared. The zero value is ready to use.
type Copier struct {
	copies map[identity]unsafe.Pointer
	kept   []identity
	err    error
}

// identity tells one referenced thing from another. Slices that only overlap count as different.
type identity struct {
	address          unsafe.Pointer
	plan             *Plan
	length, capacity int
}

type sliceHeader struct {
	data             unsafe.Pointer
	length, capacity int
}

// Reset forgets all that was copied and kept, and returns the first error since the last Reset.
func (c *Copier) Reset() error {
	err := c.err
	clear(c.copies)
	c.kept, c.err = c.kept[:0], nil
	return err
}

// Keep makes pointers to the value stay as they are.
func (c *Copier) Keep(p *Plan, value unsafe.Pointer) {
	c.kept = append(c.kept, identity{address: value, plan: p})
}

// Copy copies n values that lie side by side. The type must have no Problem.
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
		*(*unsafe.Pointer)(to) = c.copyPointer(s.elem, *(*unsafe.Pointer)(from))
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

func (c *Copier) copyPointer(elem *Plan, from unsafe.Pointer) unsafe.Pointer {
	id := identity{address: from, plan: elem}
	if from == nil || slices.Contains(c.kept, id) {
		return from
	}
	to, fresh := c.once(id, func() unsafe.Pointer { return reflect.New(elem.typ).UnsafePointer() })
	if fresh {
		c.Copy(elem, to, from, 1)
	}
	return to
}

func (c *Copier) copySlice(s *step, from sliceHeader) sliceHeader {
	if from.capacity == 0 {
		return from
	}
	data, fresh := c.once(identity{from.data, s.elem, from.length, from.capacity}, func() unsafe.Pointer {
		return reflect.MakeSlice(s.typ, from.length, from.capacity).UnsafePointer()
	})
	if fresh {
		c.Copy(s.elem, data, from.data, from.length)
	}
	return sliceHeader{data, from.length, from.capacity}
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
	p := PlanOf(from.Elem().Type())
	if err := p.Problem(); err == nil {
		to.Set(c.copyValue(p, from.Elem()))
	} else if c.err == nil {
		c.err = err
	}
}

func (c *Copier) copyValue(p *Plan, from reflect.Value) reflect.Value {
	if p.flat {
		return from
	}
	to := reflect.New(p.typ)
	c.Copy(p, to.UnsafePointer(), addressOf(from), 1)
	return to.Elem()
}

// addressOf returns the address of a shallow copy, for a value that has none of its own.
func addressOf(value reflect.Value) unsafe.Pointer {
	p := reflect.New(value.Type())
	p.Elem().Set(value)
	return p.UnsafePointer()
}

func bytesAt(p unsafe.Pointer, size uintptr) []byte { return unsafe.Slice((*byte)(p), size) }
