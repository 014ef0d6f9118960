package ecs

import (
	"unsafe"

	"github.com/facet/facet/internal/values/grow"
	"github.com/facet/facet/internal/values/paged"
)

// Shrink gives back the memory that the world and its plugins hold for entities that are gone, but for 12 bytes for each
// entity that there ever was at one time. It takes time by the size of the world, so call it between levels.
// It is a structural change. Inside a Tables loop it waits for the loop to end.
func (w *World) Shrink() {
	w.mustBeAlone("Shrink", useCommands)
	if w.openLoops > 0 {
		w.AfterLoop(w.Shrink)
		return
	}
	w.storage = newStorage()
	for _, c := range w.components {
		w.storage.addType(c.typ)
		c.spareCells = nil
	}
	for _, t := range w.tables[firstTable:] {
		w.shrinkTable(t)
	}
	w.noteRowsChanged()

	w.pending = nil
	w.staged = nil
	w.pendingLog = nil
	w.deferredDespawns = grow.Tight(w.deferredDespawns)
	w.dying = grow.Tight(w.dying)
	w.dependents = nil
	w.notifications = grow.Tight(w.notifications)
	w.pruneReaders()
	for _, r := range w.readers {
		r.oversized = true
	}
	for _, tracker := range w.trackers {
		if tracker.Shrink != nil {
			tracker.Shrink()
		}
	}
}

// shrinkTable moves a table to the world's new storage.
func (w *World) shrinkTable(t *table) {
	t.beforeRowsChange()
	n := len(t.entities)
	old := make([]unsafe.Pointer, len(t.columns))
	for i, column := range t.columns {
		old[i] = column.Base
		column.Base = nil
	}
	t.capacity = 0
	if n > 0 {
		w.storage.grow(t, n)
	}
	t.entities = grow.Tight(t.entities)
	t.stamps = paged.Stamps{}

	for i, column := range t.columns {
		column.component.copyMany(column.Base, old[i], n)
		column.columnPages = columnPages{}
		column.reservePages()
		if column.comparison != nil {
			column.comparison = &comparison{}
			column.comparison.reserve(column)
		}
	}
	for _, set := range t.sets {
		set.Shrink(t.capacity)
	}
	for _, s := range t.subscriptions {
		s.taken.Clear()
		s.taken.Shrink(0)
	}
	w.reportAllMoved(t)
}
