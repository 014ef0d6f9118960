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

// moveAllRows empties a table into one that differs by added and removed.
func (w *World) moveAllRows(from, to *table, added, removed []arche.ID) {
	if len(from.pointerColumns)+len(to.pointerColumns) > 0 {
		// Arche's batch moves have no write barriers either. From the end, no row has to fill a gap.
		for row := len(from.entities) - 1; row >= 0; row-- {
			w.moveRow(from.entities[row], from, uint32(row), to, added, removed)
		}
		return
	}
	filter := arche.All(from.archeIDs...).Exclusive()
	w.storage.Batch().Exchange(&filter, added, removed)
	for row, e := range from.entities {
		w.recordArrival(e, to, from.handles[row])
		w.reportMoved(e)
	}
	from.entities, from.handles = from.entities[:0], from.handles[:0]
}

// resetRows gives t one row for each of the entities, and leaves values and slots to the caller.
// Arche's handles only name rows, so any of them can stand for any entity.
func (w *World) resetRows(t *table, entities []Entity) {
	for last := len(t.handles) - 1; last >= len(entities); last-- {
		for _, column := range t.pointerColumns {
			column.component.clear(column.at(uint32(last)))
		}
		w.storage.RemoveEntity(t.handles[last])
		t.handles = t.handles[:last]
	}
	for len(t.handles) < len(entities) {
		t.handles = append(t.handles, w.storage.NewEntity(t.archeIDs...))
	}
	// Tables never shrink and this one has held as many rows, so its columns have not moved.
	t.entities = append(t.entities[:0], entities...)
}

func (w *World) recordArrival(e Entity, t *table, handle arche.Entity) uint32 {
	row := uint32(len(t.entities))
	t.entities = append(t.entities, e)
	t.handles = append(t.handles, handle)
	t.arrivals++
	w.structure = 0
	s := &w.slots[e.Index()]
	s.table, s.row = t.id, row
	if !t.ordered {
		w.appendToOrder(t)
	}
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
	w.structure = 0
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
