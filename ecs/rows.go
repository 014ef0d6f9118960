package ecs

import arche "github.com/mlange-42/arche/ecs"

// This file holds every call that changes arche's rows. No arche query is ever opened, so
// arche's world is never locked.

// initialCapacity is small because each table pays it for each column. Arche doubles it as needed.
const initialCapacity = 8

// insertRow gives e a zeroed row in t.
func (w *World) insertRow(e Entity, t *table) uint32 {
	return w.recordArrival(e, t, w.storage.NewEntity(t.archeIDs...))
}

// moveRow moves e to a table that differs by added and removed. Added components start as zero.
func (w *World) moveRow(e Entity, from *table, row uint32, to *table, added, removed []arche.ID) uint32 {
	handle := from.handles[row]
	w.liftPointers(from, row)
	w.storage.Exchange(handle, added, removed)
	newRow := w.recordArrival(e, to, handle)
	w.lowerPointers(from, row, to.id, newRow)
	w.recordDeparture(from, row)
	w.reportMoved(e)
	return newRow
}

func (w *World) deleteRow(t *table, row uint32) {
	w.liftPointers(t, row)
	w.storage.RemoveEntity(t.handles[row])
	w.lowerPointers(t, row, freeTable, 0)
	w.recordDeparture(t, row)
}

func (w *World) recordArrival(e Entity, t *table, handle arche.Entity) uint32 {
	row := uint32(len(t.entities))
	t.entities = append(t.entities, e)
	t.handles = append(t.handles, handle)
	t.arrivals++
	s := &w.slots[e.Index()]
	s.table, s.row = t.id, row
	if len(t.entities) > t.capacity {
		w.followGrowth(t)
	}
	return row
}

// followGrowth reads the new column addresses after arche has outgrown its buffers.
func (w *World) followGrowth(t *table) {
	t.capacity = max(initialCapacity, 2*t.capacity)
	for _, column := range t.columns {
		column.base = w.storage.GetUnchecked(t.handles[0], column.component.archeID[0])
	}
	for _, e := range t.entities[:len(t.entities)-1] {
		w.reportMoved(e)
	}
}

// recordDeparture mirrors arche, which fills the gap with the table's last row.
func (w *World) recordDeparture(t *table, row uint32) {
	last := uint32(len(t.entities) - 1)
	filler := t.entities[last]
	t.entities[row], t.handles[row] = filler, t.handles[last]
	t.entities, t.handles = t.entities[:last], t.handles[:last]
	if row == last {
		return
	}
	if s := &w.slots[filler.Index()]; s.table == pendingTable {
		w.pending[s.row].row = row
	} else {
		s.row = row
	}
	w.reportMoved(filler)
}

// liftPointers takes the pointers out of a row that is about to leave, and out of the last row,
// which will fill its place. Arche moves rows as raw bytes, with no write barrier, so a collection
// in progress would miss a pointer that moved and free what it points to.
func (w *World) liftPointers(t *table, row uint32) {
	last := uint32(len(t.entities) - 1)
	for _, column := range t.pointerColumns {
		for _, offset := range column.component.pointers {
			leaving, filling := pointerAt(column.at(row), offset), pointerAt(column.at(last), offset)
			w.lifted = append(w.lifted, *leaving, *filling)
			*leaving, *filling = nil, nil
		}
	}
}

// lowerPointers puts the lifted pointers where their rows now are.
func (w *World) lowerPointers(from *table, row uint32, toTable, newRow uint32) {
	if len(w.lifted) == 0 {
		return
	}
	filled := int(row) < len(from.entities)-1
	lifted := w.lifted
	for _, column := range from.pointerColumns {
		destination := column.component.columnIn(toTable)
		for _, offset := range column.component.pointers {
			if destination != nil {
				*pointerAt(destination.at(newRow), offset) = lifted[0]
			}
			if filled {
				*pointerAt(column.at(row), offset) = lifted[1]
			}
			lifted = lifted[2:]
		}
	}
	clear(w.lifted)
	w.lifted = w.lifted[:0]
}
