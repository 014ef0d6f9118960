package ecs

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unsafe"

	"github.com/facet/facet/internal/values/grow"
	"github.com/facet/facet/internal/values/paged"
	"github.com/facet/facet/internal/values/rows"
)

// Table is the rows of all entities that have the same set of component types or, in a parallel loop,
// a chunk of them. It and its slices are valid until the loop that gave it ends.
type Table struct {
	table    *table
	from, to uint32
}

// Entities returns the entity of each row. Do not write to the slice.
func (t Table) Entities() []Entity { return t.table.entities[t.from:t.to:t.to] }

// Len returns the number of rows.
func (t Table) Len() int { return int(t.to - t.from) }

// Index returns a small number that no other table has or will have, for use as a slice index.
func (t Table) Index() int { return int(t.table.id) }

// Bytes returns what the rows' components take, not counting what those point to.
func (t Table) Bytes() (bytes int) {
	for _, column := range t.table.columns {
		bytes += int(column.size) * t.Len()
	}
	return bytes
}

// String lists the table's component types.
func (t Table) String() string { return t.table.String() }

// table holds the entities that have one set of component types, with a column for each type.
type table struct {
	id       uint32
	mask     mask
	inactive bool // It has the component Inactive.
	ordered  bool // It is in World.order.

	columns        []*column // They are in the order of compareTypes.
	pointerColumns []*column // These columns hold pointers, and so a row that is left must be cleared.

	entities []Entity
	stamps   paged.Stamps // They are those of entities. A page that is touched here is so in every column.
	capacity int
	maxRows  int
	incoming int    // This many rows are promised to pending entities.
	arrivals uint64 // It counts new rows, each of which is a change to every column.

	tableRecord

	neighbours []*table // Each is the table with one type added or removed, by that type's id.
}

// column is the values of one type in one table.
type column struct {
	// These three come first, to be aligned for atomics.
	writes     uint64 // It grows with writes to single rows, but for those that are still in Marks.
	loans      uint64 // It counts the times that the column was handed out as a slice for writing.
	borrowedIn uint64 // It is the World.borrowEpoch of the last of those.

	size    uintptr
	tracked bool // Someone wants to know which rows are written, and so Marks has room for all.
	rows.Column
	world *World
	columnPages
	table     *table
	component *component

	subscribers []*subscription
	comparison  *comparison // It is nil unless a subscriber has CompareSlices.
}

func (c *column) at(row uint32) unsafe.Pointer { return unsafe.Add(c.Base, uintptr(row)*c.size) }

func (t *table) whole() Table { return Table{t, 0, uint32(len(t.entities))} }

func (w *World) appendToOrder(t *table) {
	t.ordered = true
	w.order = append(w.order, t)
	w.orderVersion++
}

func (t *table) String() string {
	names := make([]string, len(t.columns))
	for i, column := range t.columns {
		names[i] = column.component.typ.String()
	}
	return "{" + strings.Join(names, ", ") + "}"
}

// checkRoom refuses n more rows if they would pass the size limit.
func (w *World) checkRoom(t *table, n int) {
	if n > t.maxRows-len(t.entities)-t.incoming {
		w.refuseRows(t, n)
	}
}

func (w *World) refuseRows(t *table, n int) {
	panic(fmt.Sprintf("ecs: cannot add %d to the %d entities of table %v: it holds at most %d, as a column is limited to %d bytes; "+
		"use fewer entities or smaller components", n, len(t.entities)+t.incoming, t, t.maxRows, w.columnLimit))
}

func (w *World) tableWith(types mask) *table {
	if w.lastTable.mask != types {
		t := w.byMask[types]
		if t == nil {
			t = w.newTable(types)
		}
		w.lastTable = t
	}
	return w.lastTable
}

// neighbour returns the table that differs from t by c.
func (w *World) neighbour(t *table, c *component) *table {
	if int(c.id) >= len(t.neighbours) {
		t.neighbours = grow.ToLen(t.neighbours, len(w.components))
	}
	if t.neighbours[c.id] == nil {
		types := t.mask
		types.toggle(c.id)
		t.neighbours[c.id] = w.tableWith(types)
	}
	return t.neighbours[c.id]
}

func (w *World) newTable(types mask) *table {
	components := slices.DeleteFunc(slices.Clone(w.components), func(c *component) bool { return !types.has(c.id) })
	slices.SortStableFunc(components, func(a, b *component) int { return compareTypes(a.typ, b.typ) })
	for _, c := range components {
		w.mustAdmit(c)
	}

	t := &table{id: uint32(len(w.tables)), mask: types}
	widest := minRowBytes
	for _, c := range components {
		col := &column{size: c.size, world: w, table: t, component: c}
		c.columns = append(grow.ToLen(c.columns, int(t.id)), col)
		t.columns = append(t.columns, col)
		if len(c.pointers) > 0 {
			t.pointerColumns = append(t.pointerColumns, col)
		}
		if c.typ == reflect.TypeFor[Inactive]() {
			t.inactive = true
		}
		widest = max(widest, c.size)
	}
	t.maxRows = int(w.columnLimit / uint64(widest))
	w.tables = append(w.tables, t)
	w.byMask[types] = t
	w.offerToReaders(t)
	return t
}

// mustAdmit panics if the function of WithAdmission refuses a type.
func (w *World) mustAdmit(c *component) {
	if c.admitted || w.admit == nil {
		return
	}
	if err := w.admit(c.typ); err != nil {
		panic(err)
	}
	c.admitted = true
}
