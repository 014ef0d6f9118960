package ecs

import (
	"fmt"
	"sync/atomic"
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
	column := c.component.columnOf(t.table, c.optional, c.write)
	if column == nil {
		return nil
	}
	return unsafe.Slice((*T)(column.at(t.from)), t.Len())
}

// Of returns e's component, or nil if e is dead or has none. It is the fast form of Get.
// The pointer is valid until the next structural change.
func (c Column[T]) Of(e Entity) *T {
	return (*T)(findEither(c.component, e, c.write, findUsual, (*component).find))
}

func (c Column[T]) term() term {
	if c.component == nil {
		panic("ecs: a zero Column was used as a term; make it with ecs.Read or ecs.Write")
	}
	t := c.component.term()
	t.required = !c.optional
	t.read = true
	t.write = c.write
	return t
}

func (c *component) columnOf(t *table, optional, write bool) *column {
	if tables := c.world.tables; int(t.id) >= len(tables) || tables[t.id] != t {
		panic(fmt.Sprintf("ecs: the column of %v belongs to another world than the table; make a column for each world", c.typ))
	}
	c.world.touch(&c.subject, write)
	column := c.columnIn(t.id)
	if column == nil && !optional {
		panic(fmt.Sprintf("ecs: table %v has no %v; add the column to the query's terms, or use its Optional form", t, c.typ))
	}
	if column != nil && write {
		c.world.mark(&column.writes)
		if atomic.LoadUint64(&column.borrowedIn) != c.world.borrowEpoch {
			atomic.StoreUint64(&column.borrowedIn, c.world.borrowEpoch)
		}
	}
	return column
}
