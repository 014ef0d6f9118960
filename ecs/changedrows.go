package ecs

import (
	"iter"
	"unsafe"

	"github.com/facet/facet/internal/values/rows"
)

// RowSet is some of a table's rows. It is valid until the loop that gave the table ends,
// or the Watch that returned it is asked about that table again.
type RowSet struct{ from *subscription }

// Len returns the number of rows.
func (r RowSet) Len() int {
	if !r.from.taken.Used() {
		return 0
	}
	return r.from.taken.Len()
}

// All visits the rows in rising order, as indices into the table's slices.
func (r RowSet) All() iter.Seq[int] { return r.from.taken.All() }

// ChangedRows returns the rows of a table that are new to it, or in which a watched column was written, since the last call
// for that table. It is as exact as Query.Changes, and independent of Changed. It is not for a chunk of a parallel loop.
func (x *Watch) ChangedRows(t Table) RowSet {
	w := x.world
	x.mustBeOpen()
	if !w.owns(t.table) || t != t.table.whole() {
		panic("ecs: ChangedRows takes a whole table of the watch's own world; call it in a Tables loop")
	}
	w.lockRecord()
	defer w.unlockRecord()
	x.ensureReader().beginVisit()
	s := x.reader.subscriptionTo(t.table)
	if s == nil {
		s = x.reader.follow(t.table)
	}
	s.collect()
	s.taken.Clear()
	if s.changed.Used() {
		s.taken.Reserve(t.table.capacity)
		s.changed, s.taken = s.taken, s.changed
		s.takenCause = s.cause
	}
	return RowSet{s}
}

func (x *Watch) ensureReader() *reader {
	if x.reader == nil {
		x.reader = x.world.newReader(x.components)
		x.reader.noRewind = x.noRewind
	}
	return x.reader.reader
}

// InRows is In for code that writes only the given rows. It returns the whole table's components, but marks just those rows,
// and not for the ChangedRows of the watch that returned them.
func (c Column[T]) InRows(rows RowSet) []T {
	t := rows.from.table
	column := c.component.columnOf(t, c.optional, c.write)
	if column == nil {
		return nil
	}
	if c.write {
		column.markRows(rows.from)
	}
	return unsafe.Slice((*T)(column.Base), len(t.entities))
}

func (c *column) markRows(source *subscription) {
	w := c.component.world
	w.lockRecord()
	for _, s := range c.subscribers {
		if s != source {
			s.noteCause(c)
			s.changed.AddAll(&source.taken)
		}
	}
	if c.stamps.InUse() && source.taken.Len()*rows.DenseShare > len(c.table.entities) {
		c.stamps.TouchAll()
	}
	c.touchRows(&source.taken)
	c.writes++
	w.noteBorrowed(c)
	w.unlockRecord()
}
