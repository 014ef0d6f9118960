package ecs

import (
	"iter"
	"slices"
	"unsafe"

	"github.com/facet/facet/internal/values/rows"
)

// sortRows is rows.World.SortRows.
func (w *World) sortRows(entities iter.Seq[uint64]) {
	// An order lists, for each new row, the old row that goes there.
	orders := make([][]uint32, len(w.tables))
	for _, t := range w.order {
		orders[t.id] = make([]uint32, 0, len(t.entities))
	}
	for e := range entities {
		if s := w.slotOf(Entity(e)); s != nil {
			orders[s.table] = append(orders[s.table], s.row)
		}
	}
	for _, t := range w.order {
		if order := orders[t.id]; !slices.IsSorted(order) {
			w.reorder(t, withRemainingRows(order, len(t.entities)))
		}
	}
}

func withRemainingRows(order []uint32, n int) []uint32 {
	if len(order) == n {
		return order
	}
	listed := make([]bool, n)
	for _, row := range order {
		listed[row] = true
	}
	for row := range uint32(n) {
		if !listed[row] {
			order = append(order, row)
		}
	}
	return order
}

// reorder moves a table's rows, with their marks. No entity has changed by that, but the table has.
func (w *World) reorder(t *table, order []uint32) {
	t.beforeRowsChange()
	t.arrivals++
	t.stamps.TouchAll()
	w.touchSlots(t.entities)
	w.noteRowsChanged()
	for _, column := range t.columns {
		column.reorder(order)
	}
	for _, set := range t.sets {
		if set.Used() {
			reorderSet(set, order, t.capacity)
		}
	}
	old := slices.Clone(t.entities)
	for row, oldRow := range order {
		e := old[oldRow]
		t.entities[row] = e
		w.slots[e.Index()].row = uint32(row)
	}
	w.reportAllMoved(t)
}

func (c *column) reorder(order []uint32) {
	var old buffer
	old.reserve(c.component.typ, len(order))
	c.component.copyMany(old.data, c.Base, len(order))
	for row, oldRow := range order {
		c.component.copy(c.at(uint32(row)), unsafe.Add(old.data, uintptr(oldRow)*c.size))
	}
}

func reorderSet(set *rows.Set, order []uint32, capacity int) {
	var moved rows.Set
	moved.Reserve(capacity)
	for row, oldRow := range order {
		if set.Has(oldRow) {
			moved.Add(uint32(row))
		}
	}
	*set = moved
}
