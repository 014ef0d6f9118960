package ecs

import "unsafe"

// find returns the address of e's value, or nil.
func (c *component) find(e Entity, write bool) unsafe.Pointer {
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
			w.mark(&column.writes)
		}
		return column.at(s.row)
	}
	if s.table != pendingTable {
		return nil
	}
	value, writes := c.locate(e)
	if write && value != nil {
		w.mark(writes)
	}
	return value
}

// locate returns the address of e's value and of its change mark, or two nils.
func (c *component) locate(e Entity) (unsafe.Pointer, *uint64) {
	w := c.world
	if t := w.tableOf(e); t == nil || !t.mask.has(c.id) {
		return nil, nil
	}
	s := w.slots[e.Index()]
	if s.table == pendingTable {
		p := &w.pending[s.row]
		if cell := w.stagedCell(p, c); cell != nil {
			return cell, &w.stagedMark
		}
		s.table = p.from.id
		s.row = p.row
	}
	column := c.columns[s.table]
	return column.at(s.row), &column.writes
}

// The fewer instructions a lookup has, the more of them the processor has under way at once, and so the usual case of Column.Of
// is inlined whole. That is too much for the compiler as one function. But it counts a call of a parameter as cheap, and inlines
// that too, so the work is cut into small functions that are handed on as arguments. Lookups at random take a third less time.

type finder func(c *component, e Entity, write bool) unsafe.Pointer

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

func findBy(c *component, e Entity, write bool, slot func(*World, Entity) *slot, cell func(*component, *slot, bool) unsafe.Pointer) unsafe.Pointer {
	return cell(c, slot(c.world, e), write)
}

func usualSlot(w *World, e Entity) *slot {
	if i := uint(uint32(e)); i < uint(len(w.slots)) && w.slots[i].generation == uint32(e>>32) && w.guard == nil {
		return &w.slots[i]
	}
	return nil
}

func usualCell(c *component, s *slot, write bool) unsafe.Pointer {
	if s != nil && uint(s.table) < uint(len(c.columns)) {
		if column := c.columns[s.table]; column != nil && !(write && c.world.concurrent) {
			if write {
				column.writes++
			}
			return column.at(s.row)
		}
	}
	return nil
}
