package plan

import (
	"reflect"
	"unsafe"
)

const wordSize = unsafe.Sizeof(uintptr(0))

// PointerOffsets lists the words of a value that the garbage collector follows.
func (p *Plan) PointerOffsets() (offsets []uintptr) {
	p.Walk(0, func(part *Plan, at uintptr) bool {
		switch part.Kind {
		case reflect.Pointer, reflect.UnsafePointer, reflect.String, reflect.Slice, reflect.Map, reflect.Chan, reflect.Func:
			offsets = append(offsets, at)
		case reflect.Interface:
			offsets = append(offsets, at, at+wordSize)
		case reflect.Array:
			offsets = part.appendArrayPointers(offsets, at)
		}
		return !part.Flat
	})
	return offsets
}

func (p *Plan) appendArrayPointers(offsets []uintptr, at uintptr) []uintptr {
	inElement := p.element.PointerOffsets()
	if len(inElement) == 0 {
		return offsets
	}
	for i := range uintptr(p.Type.Len()) {
		for _, offset := range inElement {
			offsets = append(offsets, at+i*p.element.Size+offset)
		}
	}
	return offsets
}

// Box returns a pointer of a type as an interface value. It does what reflect.NewAt does, in a tenth of the time.
func Box(pointer reflect.Type, p unsafe.Pointer) (boxed any) {
	words := (*[2]unsafe.Pointer)(unsafe.Pointer(&boxed))
	words[0] = (*[2]unsafe.Pointer)(unsafe.Pointer(&pointer))[1]
	words[1] = p
	return boxed
}
