package ecs

import (
	"reflect"
	"unsafe"
)

// Template spawns entities that start with the same values, without allocating and without looking types up.
//
//	bullets := w.Template(transform.Position{}, Bullet{Damage: 3})
//	*positions.Of(bullets.Spawn()) = muzzle
type Template struct {
	world  *World
	table  *table
	values []templateValue
}

type templateValue struct {
	component *component
	column    *column
	cell      unsafe.Pointer
}

// Template returns a template for the values. As with SpawnN, its entities share any slices and maps.
func (w *World) Template(components ...any) *Template {
	return w.template("Template", components, 0)
}

func (w *World) template(call string, values []any, n int) *Template {
	t := &Template{world: w, table: w.tableFor(call, values, n)}
	for _, value := range values {
		c := w.byType.find(reflect.TypeOf(value))
		cell := reflect.New(c.typ).UnsafePointer()
		c.store(cell, value)
		t.values = append(t.values, templateValue{c, c.columns[t.table.id], cell})
	}
	return t
}

// Value returns a pointer to the template's ith value. A change to it shows in the entities that are spawned afterwards.
func (t *Template) Value(i int) any {
	return reflect.NewAt(t.values[i].component.typ, t.values[i].cell).Interface()
}

// Spawn makes an entity with the template's values.
func (t *Template) Spawn() Entity {
	t.world.mustBeAlone("Template.Spawn", useCommands)
	t.world.checkRoom(t.table, 1)
	e := t.spawn()
	t.world.notify()
	return e
}

func (t *Template) spawn() Entity {
	w := t.world
	e := w.place(t.table)
	row := w.slots[e.Index()].row
	for i := range t.values {
		value := &t.values[i]
		c := value.component
		if w.openLoops == 0 {
			c.copy(value.column.at(row), value.cell)
		} else {
			c.copy(w.freshCell(e, c), value.cell)
		}
		w.announce(c.onAdd, e, c, value.cell)
	}
	return e
}
