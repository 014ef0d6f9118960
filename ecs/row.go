package ecs

import (
	"iter"
	"unsafe"
)

// Row is one entity's row in a Rows loop. It is valid until that loop ends.
type Row struct {
	table *table
	index uint32
	// plainTable is the table's id if Column.At may take its short path, and otherwise one that no table has.
	plainTable uint32
}

// Entity returns the row's entity.
func (r Row) Entity() Entity { return r.table.entities[r.index] }

// Rows is Entities for a loop that reaches components, which Column.At does without looking the entity up.
//
//	for row := range query.Rows() {
//		healths.At(row).Points -= poisons.At(row).Damage
//	}
func (q *Query) Rows() iter.Seq[Row] {
	return func(yield func(Row) bool) {
		w := q.world
		var unfinished *table
		q.visit(func(t Table) bool {
			row := Row{table: t.table, plainTable: w.plainID(t.table)}
			for ; row.index < t.to; row.index++ {
				if len(w.pending) > 0 && !q.stillMatches(&row) {
					continue
				}
				if !yield(row) {
					if row.index < t.to-1 {
						unfinished = t.table
					}
					return false
				}
			}
			return true
		})
		q.leaveUnfinished(unfinished)
	}
}

func (w *World) plainID(t *table) uint32 {
	if w.guard != nil || w.concurrent {
		return freeTable
	}
	return t.id
}

func (q *Query) stillMatches(row *Row) bool { return q.accepts(q.world.tableOf(row.Entity())) }

// leaveUnfinished has a table that a break has left come again. It may be nil.
func (q *Query) leaveUnfinished(t *table) {
	if t != nil && q.watch != nil {
		q.watch.forget(t)
	}
}

// At returns the row's component. If its table has none, the column must be Optional, and the result is nil.
func (c Column[T]) At(row Row) *T {
	return (*T)(cellEither(c.component, row, c.write, c.optional, usualCellAt, (*component).cellAt))
}

// Like Column.Of, At is cut into functions that are handed on as arguments, so that the compiler inlines its usual case.

func cellEither(
	c *component, row Row, write, optional bool,
	first func(*component, Row, bool) unsafe.Pointer, second func(*component, Row, bool, bool) unsafe.Pointer,
) (value unsafe.Pointer) {
	value = first(c, row, write)
	if value == nil {
		value = second(c, row, write, optional)
	}
	return
}

func usualCellAt(c *component, row Row, write bool) unsafe.Pointer {
	return cellBy(c, row, write, plainColumn, markedCell)
}

func cellBy(c *component, row Row, write bool, find func(*component, Row) *column, cell cellMarker) unsafe.Pointer {
	return cell(find(c, row), row.index, write, (*column).markAlone)
}

func plainColumn(c *component, row Row) *column {
	if column := c.columnIn(row.plainTable); column != nil && column.table == row.table {
		return column
	}
	return nil
}

func (c *component) cellAt(row Row, write, optional bool) unsafe.Pointer {
	column := c.columnOf(row.table, optional, write)
	if column == nil {
		return nil
	}
	if write {
		if guard := c.world.guard; guard != nil {
			guard.lookUp(c, row.Entity(), write)
		}
		c.world.markRow(column, row.index)
	}
	return column.at(row.index)
}
