package ecs

import (
	"fmt"
	"unsafe"
)

// Column reaches the components of type T. It is also a Term that asks for them.
// Make it once, with Read or Write, and keep it.
type Column[T any] struct {
	component *component
	write     bool
	optional  bool
}

// Read returns a column that leaves no change marks. Writing through it is a bug.
func Read[T any](w *World) Column[T] { return Column[T]{component: componentOf[T](w)} }

// Write returns a column whose In and Of mark the table's column changed.
func Write[T any](w *World) Column[T] { return Column[T]{component: componentOf[T](w), write: true} }

// Optional returns the column as a term that also matches tables without it. For those, In returns nil.
func (c Column[T]) Optional() Column[T] {
	c.optional = true
	return c
}

// In returns the table's components, one for each row.
func (c Column[T]) In(t Table) []T {
	column := c.component.columnOf(t.table, c.optional)
	if column == nil {
		return nil
	}
	if c.write {
		column.writes++
	}
	return unsafe.Slice((*T)(column.base), t.Len())
}

// Of returns e's component, or nil if e is dead or has none. It is the fast form of Get.
// The pointer is valid until the next structural change.
func (c Column[T]) Of(e Entity) *T { return (*T)(c.component.find(e, c.write)) }

// Version returns a number that grows whenever the table's column is marked changed or gains a row.
func (c Column[T]) Version(t Table) uint64 {
	if column := c.component.columnOf(t.table, c.optional); column != nil {
		return t.table.arrivals + column.writes
	}
	return t.table.arrivals
}

func (c Column[T]) term() term {
	if c.component == nil {
		panic("ecs: a zero Column was used as a term; make it with ecs.Read or ecs.Write")
	}
	return term{component: c.component, required: !c.optional}
}

func (c *component) columnOf(t *table, optional bool) *column {
	if tables := c.world.tables; int(t.id) >= len(tables) || tables[t.id] != t {
		panic(fmt.Sprintf("ecs: the column of %v belongs to another world than the table; make a column for each world", c.typ))
	}
	column := c.columnIn(t.id)
	if column == nil && !optional {
		panic(fmt.Sprintf("ecs: table %v has no %v; add the column to the query's terms, or use its Optional form", t, c.typ))
	}
	return column
}
