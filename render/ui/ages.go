package ui

import (
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/grow"
)

// ages numbers widgets as they are added. Entities cannot say which is newer, as their indices are used again.
type ages struct {
	last    uint64
	byIndex []uint64
}

func trackAges(w *ecs.World) {
	a := ecs.SetResource(w, ages{})
	ecs.OnAdd(w, func(e ecs.Entity, _ Widget) {
		a.byIndex = grow.ToLen(a.byIndex, e.Index()+1)
		a.last++
		a.byIndex[e.Index()] = a.last
	})
}

// CopyFrom lets a snapshot reuse its memory.
func (a *ages) CopyFrom(from *ages) {
	a.last, a.byIndex = from.last, append(a.byIndex[:0], from.byIndex...)
}

// of is 0 for a widget that was there before its world had a Pointer.
func (a *ages) of(e ecs.Entity) uint64 {
	if a == nil || e.Index() >= len(a.byIndex) {
		return 0
	}
	return a.byIndex[e.Index()]
}
