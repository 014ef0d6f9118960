package ecs

// Arche's archetypes hold the columns, and grow them. A table takes rows from its archetype and never gives them back,
// and values are moved between rows here. Arche would move them as raw bytes, with no write barrier, so a collection
// in progress would free what their pointers lead to. It also takes about three times as long.
//
// Rows past a table's length hold no pointers. Otherwise they are as they were left, so a new row must be written whole.

const (
	// blockRows is how many rows one of arche's entities holds, as an array in each column. Its records take 32 bytes for each
	// entity. The number is small because each table pays for one block in each column.
	blockRows = 8
	// reserveBlocks is the most that are taken from arche at a time.
	reserveBlocks = 8
)

// insertRow gives e a row in t, whose values are yet to be written.
func (w *World) insertRow(e Entity, t *table) uint32 {
	row := len(t.entities)
	if row == t.reserved {
		w.reserve(t)
	}
	t.entities = append(t.entities, e)
	t.arrivals++
	w.structure = 0
	s := &w.slots[e.Index()]
	s.table = t.id
	s.row = uint32(row)
	if !t.ordered {
		w.appendToOrder(t)
	}
	return uint32(row)
}

// reserve takes more rows, and reads the columns' addresses again if arche has outgrown its buffers.
func (w *World) reserve(t *table) {
	blocks := min(t.reserved/blockRows, reserveBlocks)
	if blocks == 0 {
		t.firstRow = w.storage.NewEntity(t.archeIDs...)
		blocks = 1
	} else {
		w.storage.Batch().New(blocks, t.archeIDs...)
	}
	t.reserved += blocks * blockRows
	moved := false
	for i, column := range t.columns {
		base := w.storage.GetUnchecked(t.firstRow, t.archeIDs[i])
		column.base, moved = base, moved || base != column.base
	}
	for i := 0; moved && i < len(t.entities); i++ {
		w.reportMoved(t.entities[i])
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
	w.deleteRow(from, row)
	w.reportMoved(e)
	return newRow
}

// deleteRow fills the gap with the table's last row.
func (w *World) deleteRow(t *table, row uint32) {
	w.structure = 0
	last := uint32(len(t.entities) - 1)
	filler := t.entities[last]
	for i := 0; row != last && i < len(t.columns); i++ {
		column := t.columns[i]
		column.component.copy(column.at(row), column.at(last))
	}
	for _, column := range t.pointerColumns {
		column.component.clear(column.at(last))
	}
	t.entities[row], t.entities = filler, t.entities[:last]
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

// moveAllRows empties a table into another, with the components that both have.
func (w *World) moveAllRows(from, to *table) {
	start := uint32(len(to.entities))
	n := len(from.entities)
	if n == 0 {
		return
	}
	for _, e := range from.entities {
		w.insertRow(e, to)
	}
	for _, column := range from.columns {
		if destination := column.component.columnIn(to.id); destination != nil {
			column.component.copyMany(destination.at(start), column.base, n)
		}
		column.component.clearPointers(column.base, n)
	}
	from.entities = from.entities[:0]
	for _, e := range to.entities[start:] {
		w.reportMoved(e)
	}
}

// resetRows gives t one row for each of the entities, and leaves values and slots to the caller.
// Tables never shrink and this one has held as many rows, so its columns do not move.
func (w *World) resetRows(t *table, entities []Entity) {
	for i := 0; len(entities) < len(t.entities) && i < len(t.pointerColumns); i++ {
		column := t.pointerColumns[i]
		column.component.clearPointers(column.at(uint32(len(entities))), len(t.entities)-len(entities))
	}
	t.entities = append(t.entities[:0], entities...)
}
