package ecs

import (
	"reflect"
	"slices"
	"unsafe"

	"github.com/facet/facet/internal/values/deep"
	"github.com/facet/facet/internal/values/plan"
)

var entityPlan = plan.Of(reflect.TypeFor[Entity]())

// Hash sums up what a Snapshot would hold, change marks aside. Equal states give equal hashes in every run
// of one build. Of a func, a channel or a pointer to a type that is OutsideSnapshots, it sees only whether it is nil.
func (w *World) Hash() uint64 {
	w.mustBeAlone("Hash", "give the system no Access")
	if w.openLoops > 0 {
		panic("ecs: Hash was called inside a Tables loop, while rows may be waiting to move; call it after the loop")
	}
	h := w.newHasher()
	w.hashEntities(&h)
	w.hashResources(&h)
	for _, c := range w.channels {
		c.hash(&h)
	}
	if w.extension != nil {
		w.extension.Hash(&h)
	}
	return h.Sum()
}

func (w *World) newHasher() deep.Hasher {
	h := deep.Hasher{Anchors: &w.anchors}
	if w.extension != nil {
		h.Identify = w.extension.Identifier()
	}
	h.Reset()
	return h
}

func (w *World) hashResources(h *deep.Hasher) {
	for _, r := range w.resources {
		if r.saved() {
			h.Text(plan.Name(r.of))
			h.Values(r.plan, r.value, 1)
		}
	}
}

func (w *World) hashEntities(h *deep.Hasher) {
	h.Number(uint64(len(w.slots)))
	for i := w.firstFree; i != endOfFreeList; i = w.slots[i].row {
		h.Number(uint64(w.slots[i].generation)<<32 | uint64(i))
	}
	h.Number(uint64(len(w.order)))
	for _, t := range w.order {
		rows := len(t.entities)
		h.Number(uint64(len(t.columns))<<32 | uint64(rows))
		h.Values(entityPlan, unsafe.Pointer(unsafe.SliceData(t.entities)), rows)
		for _, column := range t.columns {
			h.Text(plan.Name(column.component.typ))
			if !column.component.isLocal() {
				h.Values(column.component.plan, column.Base, rows)
			}
		}
	}
}

// hash leaves out receivers that are up to date, so that adding one to watch a game does not change it.
func (c *channel) hash(h *deep.Hasher) {
	events, n := c.unreadState()
	if n == 0 {
		return
	}
	h.Text(plan.Name(c.typ))
	h.Values(c.plan, events, n)
	var backlogs []uint64
	for _, cursor := range c.cursors {
		if cursor.next != c.end {
			backlogs = append(backlogs, c.end-cursor.next)
		}
	}
	slices.Sort(backlogs) // A Restore may change the order of receivers.
	for _, backlog := range backlogs {
		h.Number(backlog)
	}
}
