package deep

import (
	"unsafe"

	"github.com/facet/facet/internal/values/plan"
)

// SelfContained reports whether a copy of n values would go by nothing but their own bytes:
// each slice, map, pointer and interface that it would follow is nil, and no part has a CopyFrom method.
func SelfContained(p *plan.Plan, at unsafe.Pointer, n int) bool {
	if p.Flat {
		return true
	}
	for j := range p.Steps {
		s := &p.Steps[j]
		if s.Kind == plan.Bytes || s.Kind == plan.String || s.Kind == plan.Kept {
			continue
		}
		for i := range uintptr(n) {
			if !partIsContained(s, unsafe.Add(at, i*p.Size+s.Offset)) {
				return false
			}
		}
	}
	return true
}

func partIsContained(s *plan.Step, at unsafe.Pointer) bool {
	switch s.Kind {
	case plan.OwnCopy:
		return false
	case plan.Array:
		return SelfContained(s.Elem, at, s.Type.Len())
	}
	// The first word of any reference is nil if the reference is.
	return *(*unsafe.Pointer)(at) == nil
}
