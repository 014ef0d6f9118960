package ecs

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync/atomic"
	"unsafe"

	arche "github.com/mlange-42/arche/ecs"
	"github.com/facet/facet/internal/values/grow"
)

// maxColumnBytes is the most that one column of one table can hold: arche's offsets are 32 bits.
const maxColumnBytes uint64 = 1 << 32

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

// table mirrors one arche archetype, whose length, entities and column addresses arche does not expose cheaply.
type table struct {
	id       uint32
	mask     mask
	inactive bool
	ordered  bool // it is in World.order

	columns        []*column // in the order of compareTypes
	pointerColumns []*column
	archeIDs       []arche.ID

	entities []Entity
	firstRow arche.Entity // arche's name for it
	reserved int          // rows taken from arche
	maxRows  int
	incoming int    // rows promised to pending entities
	arrivals uint64 // a new row is a change to every column

	neighbours []*table // by component id: the table with that type added or removed
}

type column struct {
	writes    uint64 // first, to be aligned for atomics
	lent      uint64 // the last World.loan in which it was handed out as a slice, for writing
	base      unsafe.Pointer
	size      uintptr
	component *component
}

func (c *column) at(row uint32) unsafe.Pointer { return unsafe.Add(c.base, uintptr(row)*c.size) }

// mark notes a write. Chunks of one column may do so at the same time.
func (w *World) mark(writes *uint64) {
	if w.concurrent {
		atomic.AddUint64(writes, 1)
	} else {
		*writes++
	}
}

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
		"use fewer entities or smaller components", n, len(t.entities)+t.incoming, t, t.maxRows, w.columnSize))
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
	t := &table{id: uint32(len(w.tables)), mask: types}
	widest := unsafe.Sizeof(arche.Entity{})
	components := slices.DeleteFunc(slices.Clone(w.components), func(c *component) bool { return !types.has(c.id) })
	slices.SortStableFunc(components, func(a, b *component) int { return compareTypes(a.typ, b.typ) })
	for _, c := range components {
		col := &column{size: c.size, component: c}
		c.columns = append(grow.ToLen(c.columns, int(t.id)), col)
		t.columns = append(t.columns, col)
		t.archeIDs = append(t.archeIDs, c.archeID)
		if len(c.pointers) > 0 {
			t.pointerColumns = append(t.pointerColumns, col)
		}
		t.inactive = t.inactive || c.typ == reflect.TypeFor[Inactive]()
		widest = max(widest, c.size)
	}
	t.maxRows = int(w.columnSize / uint64(widest))
	w.tables = append(w.tables, t)
	w.byMask[types] = t
	return t
}
