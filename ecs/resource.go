package ecs

import (
	"fmt"
	"reflect"
	"slices"
	"unsafe"

	"github.com/facet/facet/internal/values/plan"
)

type resource struct {
	subject
	plan    *plan.Plan
	value   unsafe.Pointer
	present bool // It is false before SetResource, and after a Restore to before that.
	outside bool // The type is OutsideSnapshots, or local.
	// setUp says that it was first set between steps. ReadState then keeps it if a state lacks it.
	setUp bool
}

// SetResource stores the world's one value of type T and returns its address,
// which stays the same for the life of the world. Resources do not count as component types.
func SetResource[T any](w *World, value T) *T {
	r := resourceOf[T](w)
	if !r.present {
		w.mustBeAlone("adding a resource", setUpFirst)
		r.present = true
		r.setUp = !w.scheduled
	}
	w.touchShared(&r.subject, true)
	*(*T)(r.value) = value
	return (*T)(r.value)
}

// Resource returns the world's value of type T, or nil if none was set.
func Resource[T any](w *World) *T {
	r := w.findResource(reflect.TypeFor[T]())
	if r == nil || !r.present {
		return nil
	}
	if !r.outside {
		w.touch(&r.subject, false)
	}
	return (*T)(r.value)
}

// ResourceHandle reaches the resource of type T. As a Term it declares that in a system's Access.
type ResourceHandle[T any] struct {
	resource *resource
	write    bool
}

// ReadResource returns a handle for reading. The resource need not be set yet.
func ReadResource[T any](w *World) ResourceHandle[T] {
	return ResourceHandle[T]{resourceOf[T](w), false}
}

// WriteResource returns a handle for reading and writing. The resource need not be set yet.
func WriteResource[T any](w *World) ResourceHandle[T] {
	return ResourceHandle[T]{resourceOf[T](w), true}
}

// Get returns the resource, which must have been set.
func (h ResourceHandle[T]) Get() *T {
	r := h.resource
	if !r.present {
		panic(fmt.Sprintf("ecs: the %v has not been set; call ecs.SetResource first", &r.subject))
	}
	r.world.touchShared(&r.subject, h.write)
	return (*T)(r.value)
}

func (h ResourceHandle[T]) term() term {
	if h.resource == nil {
		panic("ecs: a zero ResourceHandle was used as a term; make it with ecs.ReadResource or ecs.WriteResource")
	}
	return term{subject: &h.resource.subject, read: true, write: h.write}
}

func (w *World) findResource(t reflect.Type) *resource {
	for _, r := range w.resources {
		if typeKey(r.of) == typeKey(t) {
			return r
		}
	}
	return nil
}

func resourceOf[T any](w *World) *resource { return w.resourceFor(reflect.TypeFor[T]()) }

func (w *World) resourceFor(t reflect.Type) *resource {
	r := w.findResource(t)
	if r == nil {
		w.mustBeAlone("adding a resource", setUpFirst)
		r = &resource{subject: subject{w, "resource", t}, plan: plan.Of(t), value: reflect.New(t).UnsafePointer()}
		r.outside = plan.IsOutside(t) || w.isLocal(t)
		w.resources = append(w.resources, r)
		w.anchors.Add(r.plan, r.value)
		slices.SortStableFunc(w.resources, func(a, b *resource) int { return compareTypes(a.of, b.of) })
	}
	return r
}
