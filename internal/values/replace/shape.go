package replace

import (
	"reflect"
	"slices"

	"github.com/facet/facet/internal/values/plan"
)

// Shape is where in a type the targets may be.
type Shape struct {
	Size  uintptr
	parts []part
}

// part is a target, or an array, a slice, a pointer or a map that may lead to one.
type part struct {
	offset uintptr
	plan   *plan.Plan
	inner  *Shape // It is nil for a target.
}

// IsEmpty reports whether no value of the type can hold a target.
func (s *Shape) IsEmpty() bool { return len(s.parts) == 0 }

// ShapeOf returns a type's shape.
func (w *Walker) ShapeOf(t reflect.Type) *Shape {
	if known := w.shapes[t]; known != nil {
		return known
	}
	if w.shapes == nil {
		w.shapes = map[reflect.Type]*Shape{}
	}
	shape := &Shape{Size: t.Size()}
	w.shapes[t] = shape // It is stored first, because a type may refer to itself.
	if plan.IsOutside(t) {
		return shape
	}
	plan.Of(t).Walk(0, func(p *plan.Plan, offset uintptr) bool {
		switch {
		case !w.leadsToTarget(p, map[*plan.Plan]bool{}):
		case p.Kind == reflect.Struct:
			return true
		case slices.Contains(w.Targets, p.Type):
			shape.parts = append(shape.parts, part{offset: offset, plan: p})
		default:
			shape.parts = append(shape.parts, part{offset: offset, plan: p, inner: w.ShapeOf(p.Type.Elem())})
		}
		return false
	})
	return shape
}

func (w *Walker) leadsToTarget(p *plan.Plan, seen map[*plan.Plan]bool) bool {
	if slices.Contains(w.Targets, p.Type) {
		return true
	}
	if p.Flat || seen[p] || plan.IsOutside(p.Type) {
		return false
	}
	seen[p] = true
	switch p.Kind {
	case reflect.Struct:
		return slices.ContainsFunc(p.Fields, func(f plan.Field) bool { return w.leadsToTarget(f.Plan, seen) })
	case reflect.Map:
		return w.leadsToTarget(plan.Of(p.Type.Key()), seen) || w.leadsToTarget(p.Elem(), seen)
	case reflect.Array, reflect.Slice, reflect.Pointer:
		return w.leadsToTarget(p.Elem(), seen)
	}
	return false
}
