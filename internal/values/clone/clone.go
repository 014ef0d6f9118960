// Package clone copies a value as a prefab does. The copy gets slices and maps of its own, and shares what pointers
// lead to, unless its maker redirects them.
package clone

import (
	"reflect"
	"sync"
	"unsafe"

	"github.com/facet/facet/internal/values/plan"
)

// Role is how a copy treats one type.
type Role uint8

// The roles.
const (
	// Ordinary goes by the type's kind.
	Ordinary Role = iota
	// Skipped is copied as it is, and not looked into.
	Skipped
	// Cleared is a pointer that is nil in the copy.
	Cleared
	// Entity is a number that goes through Remapper.Entity.
	Entity
	// Handle is a struct that goes through Remapper.Handle.
	Handle
)

// Rules says which types have a role.
type Rules struct {
	RoleOf func(reflect.Type) Role

	steps sync.Map
}

// Remapper says what a reference becomes in a copy. It returns what it is given for one that stays.
type Remapper interface {
	Pointer(unsafe.Pointer) unsafe.Pointer
	Entity(uint64) uint64
	// Handle may change the handle, which can be addressed.
	Handle(reflect.Value)
	// Slice is told of each slice before it is copied.
	Slice(reflect.Value)
}

// Step is a part of a value that an assignment does not finish copying.
type Step struct {
	Offset uintptr
	Plan   *plan.Plan
	role   Role
}

// maxDepth is far more than any data has, but for a slice or a map that holds itself.
const maxDepth = 1000

// Steps lists what an assignment of a type leaves to do: slices and maps to copy, and references to remap.
func (r *Rules) Steps(p *plan.Plan) []Step {
	if known, ok := r.steps.Load(p); ok {
		return known.([]Step)
	}
	var steps []Step
	p.Walk(0, func(part *plan.Plan, offset uintptr) bool {
		role := r.RoleOf(part.Type)
		if role != Skipped && (role != Ordinary || r.needsStep(part)) {
			steps = append(steps, Step{offset, part, role})
		}
		return role == Ordinary
	})
	r.steps.Store(p, steps)
	return steps
}

func (r *Rules) needsStep(part *plan.Plan) bool {
	switch part.Kind {
	case reflect.Pointer, reflect.Slice, reflect.Map, reflect.Interface:
		return true
	case reflect.Array:
		return len(r.Steps(part.Elem())) > 0
	}
	return false
}

// Copy returns a finished copy of a value, which can be addressed.
func (r *Rules) Copy(value reflect.Value, remapper Remapper) reflect.Value {
	return copier{r, remapper}.copy(value, 0)
}

// Finish carries out the steps on a value that has been assigned from its original.
func (r *Rules) Finish(steps []Step, value unsafe.Pointer, remapper Remapper) {
	copier{r, remapper}.finish(steps, value, 0)
}

type copier struct {
	rules    *Rules
	remapper Remapper
}

func (c copier) copy(value reflect.Value, depth int) reflect.Value {
	own := reflect.New(value.Type())
	own.Elem().Set(value)
	c.finish(c.rules.Steps(plan.Of(value.Type())), own.UnsafePointer(), depth)
	return own.Elem()
}

func (c copier) finish(steps []Step, value unsafe.Pointer, depth int) {
	if depth > maxDepth {
		panic("facade: a prefab has a slice or a map that holds itself; make that in Init")
	}
	for _, step := range steps {
		part := unsafe.Add(value, step.Offset)
		firstWord := (*unsafe.Pointer)(part)
		switch {
		case step.role == Entity:
			*(*uint64)(part) = c.remapper.Entity(*(*uint64)(part))
		case step.Plan.Kind == reflect.Array:
			c.finishElements(step.Plan.Elem(), part, step.Plan.Type.Len(), depth)
		case *firstWord == nil:
			// A nil pointer, slice, map, interface or handle stays nil.
		case step.role == Cleared:
			*firstWord = nil
		case step.Plan.Kind == reflect.Pointer:
			*firstWord = c.remapper.Pointer(*firstWord)
		default:
			c.finishContainer(step.Plan, reflect.NewAt(step.Plan.Type, part).Elem(), depth+1)
		}
	}
}

func (c copier) finishElements(element *plan.Plan, first unsafe.Pointer, n, depth int) {
	steps := c.rules.Steps(element)
	if len(steps) == 0 {
		return
	}
	for i := range uintptr(n) {
		c.finish(steps, unsafe.Add(first, i*element.Size), depth)
	}
}

// finishContainer replaces a slice, a map or an interface with a copy, or remaps a handle.
func (c copier) finishContainer(p *plan.Plan, v reflect.Value, depth int) {
	switch p.Kind {
	case reflect.Slice:
		c.remapper.Slice(v)
		own := reflect.MakeSlice(p.Type, v.Len(), v.Len())
		reflect.Copy(own, v)
		c.finishElements(p.Elem(), own.UnsafePointer(), own.Len(), depth)
		v.Set(own)
	case reflect.Map:
		own := reflect.MakeMapWithSize(p.Type, v.Len())
		for key, value := range v.Seq2() {
			own.SetMapIndex(c.copy(key, depth), c.copy(value, depth))
		}
		v.Set(own)
	case reflect.Interface:
		v.Set(c.copy(v.Elem(), depth))
	case reflect.Struct:
		c.remapper.Handle(v)
	}
}
