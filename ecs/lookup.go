package ecs

import "unsafe"

// find returns the address of e's value, or nil.
func (c *component) find(e Entity, write bool) unsafe.Pointer { return c.findFor(e, write, write) }

// findFor is find for a caller that says whether it may keep the address, to write through it later.
func (c *component) findFor(e Entity, write, keep bool) unsafe.Pointer {
	w := c.world
	if w.guard != nil {
		w.guard.lookUp(c, e, write)
	}
	s := w.slotOf(e)
	if s == nil {
		return nil
	}
	if column := c.columnIn(s.table); column != nil {
		if write {
			w.markRow(column, s.row)
		}
		if keep {
			column.noteSharedPointer(s.row)
		}
		return column.at(s.row)
	}
	if s.table != pendingTable {
		return nil
	}
	value, column, row := c.locate(e)
	if write && column != nil {
		w.markRow(column, row)
	} else if write && value != nil {
		w.notePending(e)
	}
	// The loop may end with no row moved, so a pending entity's address can stay valid too.
	if keep && column != nil {
		column.noteSharedPointer(row)
	}
	return value
}

// locate returns the address of e's value, or nil. Unless that is staged, it also returns the column and the row.
func (c *component) locate(e Entity) (unsafe.Pointer, *column, uint32) {
	w := c.world
	if t := w.tableOf(e); t == nil || !t.mask.has(c.id) {
		return nil, nil, 0
	}
	s := w.slots[e.Index()]
	if s.table == pendingTable {
		p := &w.pending[s.row]
		if cell := w.stagedCell(p, c); cell != nil {
			return cell, nil, 0
		}
		s.table = p.from.id
		s.row = p.row
	}
	column := c.columns[s.table]
	return column.at(s.row), column, s.row
}

// The fewer instructions a lookup has, the more of them the processor has under way at once, and so the usual case of Column.Of
// is inlined whole. That is too much for the compiler as one function. But it counts a call of a parameter as cheap, and inlines
// that too, so the work is cut into small functions that are handed on as arguments. Lookups at random take a third less time.

type (
	finder     func(c *component, e Entity, write bool) unsafe.Pointer
	cellFinder func(c *component, s *slot, write bool, cell cellMarker) unsafe.Pointer
	cellMarker func(c *column, row uint32, write bool, mark, keep func(*column, uint32)) unsafe.Pointer
)

func findEither(c *component, e Entity, write bool, first, second finder) (value unsafe.Pointer) {
	value = first(c, e, write)
	if value == nil {
		value = second(c, e, write)
	}
	return
}

// findUsual handles a live entity whose row is in place, with no access checks and no write beside other workers.
// In any other case it returns nil, and find takes over.
func findUsual(c *component, e Entity, write bool) unsafe.Pointer {
	return findBy(c, e, write, usualSlot, usualCell)
}

func findBy(c *component, e Entity, write bool, slot func(*World, Entity) *slot, cell cellFinder) unsafe.Pointer {
	return cell(c, slot(c.world, e), write, markedCell)
}

func usualSlot(w *World, e Entity) *slot {
	if i := uint(uint32(e)); i < uint(len(w.slots)) && w.slots[i].generation == uint32(e>>32) && w.guard == nil {
		return &w.slots[i]
	}
	return nil
}

func usualCell(c *component, s *slot, write bool, cell cellMarker) unsafe.Pointer {
	if s != nil && uint(s.table) < uint(len(c.columns)) && !(write && c.world.concurrent) {
		return cell(c.columns[s.table], s.row, write, (*column).markAlone, (*column).notePointer)
	}
	return nil
}

func markedCell(c *column, row uint32, write bool, mark, keep func(*column, uint32)) unsafe.Pointer {
	if c == nil {
		return nil
	}
	if write {
		mark(c, row)
		keep(c, row)
	}
	return c.at(row)
}
