package ecs

import "slices"

// Rows past a table's length hold no pointers. Otherwise they are as they were left, so a new row must be written whole.

// noteRowsChanged is called for any change to the set or the order of rows.
func (w *World) noteRowsChanged() {
	w.structureEpoch++
	w.rowChanges++
}

// insertRow gives e a row in t, whose values are yet to be written.
func (w *World) insertRow(e Entity, t *table) uint32 {
	row := len(t.entities)
	if row == t.capacity {
		w.growTable(t, row+1)
	}
	if len(t.subscriptions) > 0 {
		t.beforeRowsChange()
		t.recordArrivals(row, row+1)
	}
	t.entities = append(t.entities, e)
	t.arrivals++
	t.stamps.Touch(row)
	w.slotStamps.Touch(e.Index())
	w.noteRowsChanged()
	s := &w.slots[e.Index()]
	s.table = t.id
	s.row = uint32(row)
	if !t.ordered {
		w.appendToOrder(t)
	}
	return uint32(row)
}

// reserveRows makes room for n more rows.
func (w *World) reserveRows(t *table, n int) {
	if need := len(t.entities) + n; need > t.capacity {
		w.growTable(t, need)
	}
	t.entities = slices.Grow(t.entities, n)
}

// growTable makes room for at least n rows, and tells the trackers if that has moved the present ones.
func (w *World) growTable(t *table, n int) {
	w.rowChanges++
	moved := w.storage.grow(t, n)
	t.reserveRecord()
	if moved {
		w.reportAllMoved(t)
	}
}

func (w *World) reportAllMoved(t *table) {
	for i := range w.trackers {
		if moved := w.trackers[i].Moved; moved != nil {
			for _, e := range t.entities {
				moved(e)
			}
		}
	}
}

// moveRow moves e to another table, with the components that both have.
func (w *World) moveRow(e Entity, from *table, row uint32, to *table) uint32 {
	newRow := w.insertRow(e, to)
	for _, column := range from.columns {
		if destination := column.component.columnIn(to.id); destination != nil {
			column.component.copy(destination.at(newRow), column.at(row))
		}
	}
	w.deleteRow(from, row, to, newRow)
	w.reportMoved(e)
	return newRow
}

// deleteRow fills the gap with the table's last row. It is told where the entity has gone, or nil if that has died.
func (w *World) deleteRow(t *table, row uint32, to *table, newRow uint32) {
	w.noteRowsChanged()
	last := uint32(len(t.entities) - 1)
	if len(t.sets) > 0 {
		t.beforeRowsChange()
		t.recordDeparture(row, to, newRow)
		t.recordRemoval(row, last)
	}
	filler := t.entities[last]
	if row != last {
		for _, column := range t.columns {
			column.component.copy(column.at(row), column.at(last))
		}
	}
	for _, column := range t.pointerColumns {
		column.component.clear(column.at(last))
	}
	t.entities[row] = filler
	t.entities = t.entities[:last]
	if row == last {
		return
	}
	t.stamps.Touch(int(row))
	w.slotStamps.Touch(filler.Index())
	if s := &w.slots[filler.Index()]; s.table == pendingTable {
		w.pending[s.row].row = row
	} else {
		s.row = row
	}
	w.reportMoved(filler)
}

// moveAllRows empties a table into another, with the components that both have.
func (w *World) moveAllRows(from, to *table) {
	start := uint32(len(to.entities))
	n := len(from.entities)
	if n == 0 {
		return
	}
	w.reserveRows(to, n)
	for _, e := range from.entities {
		w.insertRow(e, to)
	}
	from.recordEmptying(to, start)
	for _, column := range from.columns {
		if destination := column.component.columnIn(to.id); destination != nil {
			column.component.copyMany(destination.at(start), column.Base, n)
		}
		column.component.clearPointers(column.Base, n)
	}
	from.entities = from.entities[:0]
	for _, e := range to.entities[start:] {
		w.reportMoved(e)
	}
}
