package facade

import (
	"reflect"
	"sync"
	"unsafe"

	"github.com/facet/facet/ecs"
)

// copyPlan lists what a plain copy of a type leaves to do: slices and maps to copy, and references to look at.
type copyPlan []copyStep

type copyStep struct {
	offset uintptr
	typ    reflect.Type
}

var (
	copyPlans     sync.Map
	entityType    = reflect.TypeFor[ecs.Entity]()
	timerType     = reflect.TypeFor[*Timer]()
	coroutineType = reflect.TypeFor[*Coroutine]()
)

func planCopy(t reflect.Type) copyPlan {
	if known, ok := copyPlans.Load(t); ok {
		return known.(copyPlan)
	}
	plan := appendCopySteps(nil, t, 0)
	copyPlans.Store(t, plan)
	return plan
}

func appendCopySteps(plan copyPlan, t reflect.Type, at uintptr) copyPlan {
	switch kind := t.Kind(); {
	case t == reflect.TypeFor[behaviour]():
	case t == entityType, isDataHandle(t), kind == reflect.Pointer, kind == reflect.Slice, kind == reflect.Map, kind == reflect.Interface:
		return append(plan, copyStep{at, t})
	case kind == reflect.Array && len(planCopy(t.Elem())) > 0:
		return append(plan, copyStep{at, t})
	case kind == reflect.Struct:
		for field := range t.Fields() {
			plan = appendCopySteps(plan, field.Type, at+field.Offset)
		}
	}
	return plan
}

// isDataHandle is false for a struct that only embeds one.
func isDataHandle(t reflect.Type) bool {
	return t.Kind() == reflect.Struct && t.PkgPath() == reflect.TypeFor[Scene]().PkgPath() && reflect.PointerTo(t).Implements(reflect.TypeFor[dataHandle]())
}

// remapper says what a reference becomes in a copy. It returns what it is given for one that stays.
type remapper interface {
	pointer(unsafe.Pointer) unsafe.Pointer
	entity(ecs.Entity) ecs.Entity
	// copying is told of each slice before it is copied.
	copying(slice reflect.Value)
}

// maxCopyDepth is far more than any data has, but for a slice or a map that holds itself.
const maxCopyDepth = 1000

// finishCopy takes a plain copy, gives it slices and maps of its own, and remaps its references. It follows no pointer.
func finishCopy(plan copyPlan, at unsafe.Pointer, r remapper, depth int) {
	if depth > maxCopyDepth {
		panic("facade: a prefab has a slice or a map that holds itself; make that in Init")
	}
	for _, step := range plan {
		field := unsafe.Add(at, step.offset)
		switch kind := step.typ.Kind(); {
		case kind == reflect.Uint64:
			*(*ecs.Entity)(field) = r.entity(*(*ecs.Entity)(field))
		case kind == reflect.Array:
			finishElements(step.typ.Elem(), field, step.typ.Len(), r, depth)
		case *(*unsafe.Pointer)(field) == nil:
		case step.typ == timerType, step.typ == coroutineType: // or the copy could stop the original's
			*(*unsafe.Pointer)(field) = nil
		case kind == reflect.Pointer:
			*(*unsafe.Pointer)(field) = r.pointer(*(*unsafe.Pointer)(field))
		default:
			finishValue(reflect.NewAt(step.typ, field).Elem(), r, depth+1)
		}
	}
}

func finishElements(t reflect.Type, first unsafe.Pointer, n int, r remapper, depth int) {
	for i, plan := 0, planCopy(t); i < n && len(plan) > 0; i++ {
		finishCopy(plan, unsafe.Add(first, uintptr(i)*t.Size()), r, depth)
	}
}

func finishValue(v reflect.Value, r remapper, depth int) {
	switch v.Kind() {
	case reflect.Slice:
		r.copying(v)
		own := reflect.MakeSlice(v.Type(), v.Len(), v.Len())
		reflect.Copy(own, v)
		finishElements(v.Type().Elem(), own.UnsafePointer(), own.Len(), r, depth)
		v.Set(own)
	case reflect.Map:
		own := reflect.MakeMapWithSize(v.Type(), v.Len())
		for key, value := range v.Seq2() {
			own.SetMapIndex(copyOf(key, r, depth), copyOf(value, r, depth))
		}
		v.Set(own)
	case reflect.Interface:
		v.Set(copyOf(v.Elem(), r, depth))
	case reflect.Struct:
		handle := v.Addr().Interface().(dataHandle)
		if o := (*GameObject)(r.pointer(unsafe.Pointer(handle.target()))); o != handle.target() {
			handle.aim(o)
		}
	}
}

// copyOf returns a finished copy that can be addressed.
func copyOf(v reflect.Value, r remapper, depth int) reflect.Value {
	own := reflect.New(v.Type())
	own.Elem().Set(v)
	finishCopy(planCopy(v.Type()), own.UnsafePointer(), r, depth)
	return own.Elem()
}
