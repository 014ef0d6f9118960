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

// Write returns a column that marks as changed what it hands out: one row for Of, and all of a table's for In.
func Write[T any](w *World) Column[T] { return Column[T]{component: componentOf[T](w), write: true} }

// Optional returns the column as a term that also matches tables without it. For those, In returns nil.
func (c Column[T]) Optional() Column[T] {
	c.optional = true
	return c
}

// Changed returns a term that is to this column what the function Changed is to a type. So with Optional,
// it watches a component that not all of the query's entities have.
func (c Column[T]) Changed() Term {
	t := c.term()
	t.changed = true
	return t
}

// In returns the table's components, one for each row.
func (c Column[T]) In(t Table) []T {
	column := c.component.columnOf(t.table, c.optional, c.write)
	if column == nil {
		return nil
	}
	if c.write {
		c.component.world.lend(column, t)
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

func (w *World) owns(t *table) bool { return int(t.id) < len(w.tables) && w.tables[t.id] == t }

// columnOf returns the type's column in a table, having checked that it may be used.
func (c *component) columnOf(t *table, optional, write bool) *column {
	if !c.world.owns(t) {
		panic(fmt.Sprintf("ecs: the column of %v belongs to another world than the table; make a column for each world", c.typ))
	}
	c.world.touch(&c.subject, write)
	column := c.columnIn(t.id)
	if column == nil && !optional {
		panic(fmt.Sprintf("ecs: table %v has no %v; add the column to the query's terms, or use its Optional form", t, c.typ))
	}
	return column
}
