package ecs

import (
	"bytes"
	"slices"
	"unsafe"

	"github.com/facet/facet/internal/values/paged"
)

// savedTable is what a snapshot holds of one table. It is filled and restored by the pages that differ.
type savedTable struct {
	entities []Entity
	stamps   paged.Stamps
	columns  []savedColumn
}

type savedColumn struct {
	values buffer
	stamps paged.Stamps
}

func (saved *savedTable) fill(t *table) {
	paged.Copy(&saved.entities, &saved.stamps, t.entities, &t.stamps)
	saved.columns = resized(saved.columns, len(t.columns))
	for i, column := range t.columns {
		if column.size > 0 {
			saved.columns[i].fill(column)
		}
	}
}

func (saved *savedColumn) fill(c *column) {
	if n := len(c.table.entities); n > saved.values.capacity {
		saved.values.reserve(c.component.typ, withSpare(n))
		saved.stamps.TouchAll()
	}
	for from, to := range saved.stamps.Differing(&c.stamps) {
		c.component.copyState(saved.at(c, from), c.at(uint32(from)), to-from)
	}
	saved.stamps.Adopt(&c.stamps)
}

func (saved *savedColumn) at(c *column, row int) unsafe.Pointer {
	return unsafe.Add(saved.values.data, uintptr(row)*c.size)
}

// restore gives a table the saved rows, and leaves the slots to the caller.
func (saved *savedTable) restore(w *World, t *table) {
	n := len(saved.entities)
	if n > t.capacity {
		w.storage.grow(t, n) // The world has shrunk since the snapshot.
		t.reserveRecord()
	}
	if dropped := len(t.entities) - n; dropped > 0 {
		for _, column := range t.pointerColumns {
			column.component.clearPointers(column.at(uint32(n)), dropped)
		}
	}
	for _, s := range t.subscriptions {
		if !s.reader.rewinds() {
			saved.reportRows(s)
		}
	}
	paged.Copy(&t.entities, &t.stamps, saved.entities, &saved.stamps)
	t.arrivals++
	for i, column := range t.columns {
		if n == 0 {
			// The table may lose its place in World.order, where touchWritten would not find it.
			column.stamps.TouchAll()
		} else if column.size > 0 {
			saved.columns[i].restore(column)
		}
	}
}

// reportRows tells a subscription of the rows that are about to go, to come, or to get another entity.
func (saved *savedTable) reportRows(s *subscription) {
	t := s.table
	for row := len(saved.entities); row < len(t.entities); row++ {
		s.depart(row)
	}
	for from, to := range t.stamps.Differing(&saved.stamps) {
		shared := max(from, min(to, len(t.entities)))
		for row := from; row < shared; row++ {
			if t.entities[row] != saved.entities[row] {
				s.depart(row)
				s.arrive(row, row+1)
			}
		}
		s.arrive(shared, to)
	}
}

func (saved *savedColumn) restore(c *column) {
	heard := slices.ContainsFunc(c.subscribers, func(s *subscription) bool { return !s.reader.rewinds() })
	c.open.Reserve(len(c.pointedIn))
	for from, to := range c.stamps.Differing(&saved.stamps) {
		if heard {
			saved.markDifferences(c, from, to)
		}
		// Rows may share what they point to, so a CopyFrom must not find it there to reuse.
		c.component.clearPointers(c.at(uint32(from)), to-from)
		c.component.copyState(c.at(uint32(from)), saved.at(c, from), to-from)
		c.openPages(from, to)
	}
	c.passMarksOn()
	c.stamps.Adopt(&saved.stamps)
}

// markDifferences marks those of some rows whose bytes are not the saved ones. That includes
// each that refers to something which snapshots copy, since the saved row refers to the copy.
func (saved *savedColumn) markDifferences(c *column, from, to int) {
	equal := func(row, n int) bool {
		size := uintptr(n) * c.size
		return bytes.Equal(bytesAt(c.at(uint32(row)), size), bytesAt(saved.at(c, row), size))
	}
	for first := from; first < to; first += paged.PageLen {
		n := c.rowsInPage(first)
		if equal(first, n) {
			continue
		}
		for row := first; row < first+n; row++ {
			if !equal(row, 1) {
				c.Marks.Add(uint32(row))
			}
		}
	}
}
