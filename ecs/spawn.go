package ecs

import (
	"fmt"
	"reflect"
	"slices"
	"unsafe"
)

// Spawn makes an entity with the given component values. A value's own type is its component
// type, so pass Health{}, not &Health{}. Go boxes the values on the heap; a Template avoids that.
func (w *World) Spawn(components ...any) Entity {
	e := w.place(w.tableFor("Spawn", components, 1))
	for _, value := range components {
		c := w.byType.find(reflect.TypeOf(value))
		cell := w.freshCell(e, c)
		c.store(cell, value)
		w.announce(c.onAdd, e, c, cell)
	}
	w.notify()
	return e
}

// SpawnN makes n entities with the same component values. The copies are shallow: slices and maps are shared.
func (w *World) SpawnN(n int, components ...any) []Entity {
	if n < 0 {
		panic(fmt.Sprintf("ecs: SpawnN(%d): the count must not be negative", n))
	}
	t := w.template("SpawnN", components, n)
	entities := make([]Entity, n)
	if w.openLoops == 0 {
		t.spawnBatch(n, func(rows Table) { copy(entities, rows.Entities()) })
		return entities
	}
	for i := range entities {
		entities[i] = t.spawn()
	}
	return entities
}

// place makes an entity in t or, inside a loop, bound for t. Its values are yet to be written.
func (w *World) place(t *table) Entity {
	e := w.newEntity()
	if w.openLoops > 0 {
		w.addPending(pendingEntity{entity: e, to: t})
	} else {
		w.insertRow(e, t)
	}
	return e
}

// freshCell returns where to write the first value of c, which e has just gained.
func (w *World) freshCell(e Entity, c *component) unsafe.Pointer {
	s := &w.slots[e.Index()]
	if s.table == pendingTable {
		return w.stage(&w.pending[s.row], c)
	}
	return c.columns[s.table].at(s.row)
}

// tableFor returns the table for n entities with these values, having checked every limit.
func (w *World) tableFor(call string, values []any, n int) *table {
	w.mustBeAlone(call, useCommands)
	var types mask
	for i, value := range values {
		if value == nil {
			panic(fmt.Sprintf("ecs: %s: component %d is nil; pass a value, such as Health{}", call, i))
		}
		c := w.byType.find(reflect.TypeOf(value))
		if c == nil {
			w.checkNewTypes(values)
			c = w.register(reflect.TypeOf(value))
		}
		if types.has(c.id) {
			panic(fmt.Sprintf("ecs: %s: two components of type %v; an entity holds one of each type, so drop one or give it a type of its own", call, c.typ))
		}
		types.add(c.id)
	}
	t := w.tableWith(types)
	w.checkRoom(t, n)
	return t
}

// checkNewTypes refuses the values before any is registered, unless all of their types fit.
func (w *World) checkNewTypes(values []any) {
	var unknown []reflect.Type
	for _, value := range values {
		if t := reflect.TypeOf(value); t != nil && w.byType.find(t) == nil && !slices.Contains(unknown, t) {
			unknown = append(unknown, t)
			w.checkTypeLimit(t, len(unknown))
		}
	}
}
