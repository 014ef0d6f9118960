package ecs

import (
	"reflect"
	"unsafe"
)

// typeIndexBits gives over twice maxComponentTypes entries, so probes are short and always end.
const typeIndexBits = 9

// typeIndex finds a component by its Go type. Every Get, Set and Has starts here, and a Go map
// keyed by reflect.Type costs several times the rest of such a call.
type typeIndex [1 << typeIndexBits]struct {
	key       unsafe.Pointer
	component *component
}

// typeKey returns the address of the runtime's one descriptor for t.
func typeKey(t reflect.Type) unsafe.Pointer {
	return (*[2]unsafe.Pointer)(unsafe.Pointer(&t))[1]
}

// position returns where key is, or where it would go.
func (x *typeIndex) position(key unsafe.Pointer) uint64 {
	i := uint64(uintptr(key)) * 0x9E3779B97F4A7C15 >> (64 - typeIndexBits)
	for x[i].key != key && x[i].key != nil {
		i = (i + 1) % uint64(len(x))
	}
	return i
}

func (x *typeIndex) find(t reflect.Type) *component {
	return x[x.position(typeKey(t))].component
}

func (x *typeIndex) insert(c *component) {
	key := typeKey(c.typ)
	entry := &x[x.position(key)]
	entry.key = key
	entry.component = c
}
