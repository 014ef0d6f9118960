package ecs

import (
	"reflect"
	"unsafe"
)

type resource struct {
	typ   reflect.Type
	value unsafe.Pointer
}

// SetResource stores the world's one value of type T and returns its address,
// which stays the same for the life of the world. Resources do not count as component types.
func SetResource[T any](w *World, value T) *T {
	p := Resource[T](w)
	if p == nil {
		p = new(T)
		w.resources = append(w.resources, resource{reflect.TypeFor[T](), unsafe.Pointer(p)})
	}
	*p = value
	return p
}

// Resource returns the world's value of type T, or nil if none was set.
func Resource[T any](w *World) *T {
	key := typeKey(reflect.TypeFor[T]())
	for _, r := range w.resources {
		if typeKey(r.typ) == key {
			return (*T)(r.value)
		}
	}
	return nil
}
