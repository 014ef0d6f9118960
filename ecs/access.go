package ecs

import (
	"iter"
	"reflect"
	"unsafe"
)

// Set gives e the component, or overwrites the one it has. A dead entity is ignored.
func Set[T any](w *World, e Entity, value T) {
	from := w.tableOf(e)
	if from == nil {
		return
	}
	c := w.byType.find(reflect.TypeFor[T]())
	if c != nil && from.mask.has(c.id) {
		*(*T)(c.findFor(e, true, false)) = value
		return
	}
	w.mustBeAlone("adding a component", useCommands)
	if c == nil {
		c = componentOf[T](w)
	}
	cell := w.add(e, from, c)
	*(*T)(cell) = value
	w.announce(c.onAdd, e, c, cell)
	w.notify()
}

// Get returns e's component and marks it changed. It returns nil if e is dead or has none.
// The pointer is valid until the next structural change. To write in a later frame, call Get again, or the write leaves no mark.
func Get[T any](w *World, e Entity) *T {
	c := w.byType.find(reflect.TypeFor[T]())
	if c == nil {
		return nil
	}
	return (*T)(c.find(e, true))
}

// Has reports whether e is alive and has the component.
func Has[T any](w *World, e Entity) bool {
	c := w.byType.find(reflect.TypeFor[T]())
	t := w.tableOf(e)
	return c != nil && t != nil && t.mask.has(c.id)
}

// Components visits a pointer to each of e's components, such as a *Health, in an order that depends only on their types.
// They are for reading, and the loop's body must not change the world.
func (w *World) Components(e Entity) iter.Seq[any] {
	return func(yield func(any) bool) {
		if t := w.tableOf(e); t != nil {
			for _, column := range t.columns {
				c := column.component
				if !yield(reflect.NewAt(c.typ, c.find(e, false)).Interface()) {
					return
				}
			}
		}
	}
}

// Remove takes the component from e. A dead entity, or one without the component, is ignored.
func Remove[T any](w *World, e Entity) {
	c := w.byType.find(reflect.TypeFor[T]())
	from := w.tableOf(e)
	if c != nil && from != nil && from.mask.has(c.id) {
		w.mustBeAlone("Remove", useCommands)
		w.remove(e, from, c)
		w.notify()
	}
}

// add gives e a component that it lacks, and returns where to write the value.
func (w *World) add(e Entity, from *table, c *component) unsafe.Pointer {
	to := w.neighbour(from, c)
	w.checkRoom(to, 1)
	if w.openLoops > 0 {
		return w.stage(w.redirect(e, to), c)
	}
	row := w.moveRow(e, from, w.slots[e.Index()].row, to)
	return c.columns[to.id].at(row)
}

func (w *World) remove(e Entity, from *table, c *component) {
	to := w.neighbour(from, c)
	w.checkRoom(to, 1)
	if len(c.onRemove) > 0 {
		w.announce(c.onRemove, e, c, c.find(e, false))
	}
	if w.openLoops > 0 {
		w.redirect(e, to)
	} else {
		w.moveRow(e, from, w.slots[e.Index()].row, to)
	}
}
