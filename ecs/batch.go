package ecs

import (
	"reflect"
	"unsafe"
)

// SetAll is Set for every entity that the query matches. Tables are moved whole.
// If any table would pass its size limit, nothing is changed.
func SetAll[T any](q *Query, value T) {
	w := q.world
	w.mustBeAlone("SetAll", useCommands)
	c := componentOf[T](w)
	tables := q.dueTables()
	w.checkRoomToToggle(tables, c, false)
	if w.openLoops > 0 {
		for e := range q.Entities() {
			Set(w, e, value)
		}
		return
	}
	for _, t := range tables {
		if column := c.columnIn(t.id); column != nil {
			column.markAll()
			fill(column, 0, len(t.entities), value)
		}
	}
	for _, from := range tables {
		if !from.mask.has(c.id) {
			to := w.neighbour(from, c)
			start := len(to.entities)
			w.moveAllRows(from, to)
			fill(c.columns[to.id], start, len(to.entities), value)
			w.announceRows(c.onAdd, to, c, start)
		}
	}
	q.markAllSeen(tables)
	w.notify()
}

// RemoveAll is Remove for every entity that the query matches. See SetAll.
func RemoveAll[T any](q *Query) {
	w := q.world
	w.mustBeAlone("RemoveAll", useCommands)
	c := w.byType.find(reflect.TypeFor[T]())
	tables := q.dueTables()
	if c == nil {
		return
	}
	w.checkRoomToToggle(tables, c, true)
	if w.openLoops > 0 {
		for e := range q.Entities() {
			Remove[T](w, e)
		}
		return
	}
	for _, from := range tables {
		if from.mask.has(c.id) {
			w.announceRows(c.onRemove, from, c, 0)
			w.moveAllRows(from, w.neighbour(from, c))
		}
	}
	q.markAllSeen(tables)
	w.notify()
}

// DespawnAll is Despawn for every entity that the query matches.
// The OnDespawn observers of all of them run before the first row goes.
func (q *Query) DespawnAll() {
	w := q.world
	w.mustBeAlone("DespawnAll", useCommands)
	if !q.despawnsAreHeard() {
		for _, t := range q.matchingTables() {
			if q.due(t) {
				q.markSeen(t)
				w.emptyTable(t)
			}
		}
		return
	}
	batch := len(w.dying)
	for e := range q.Entities() {
		w.markDying(e)
	}
	w.despawnBatch(batch)
}

// despawnsAreHeard reports whether anything needs the query's entities to be despawned one by one.
func (q *Query) despawnsAreHeard() bool {
	w := q.world
	if w.openLoops > 0 || len(w.dying) > 0 || len(w.despawnObservers) > 0 || len(w.looseRelations) > 0 {
		return true
	}
	for _, t := range q.matchingTables() {
		if len(t.entities) > 0 && (t.mask.meets(&w.watchedRemovals) || w.trackersFollow(t)) {
			return true
		}
	}
	return false
}

// emptyTable despawns all of a table's entities, and tells no observer or tracker.
func (w *World) emptyTable(t *table) {
	t.recordEmptying(nil, 0)
	for _, column := range t.pointerColumns {
		column.component.clearPointers(column.Base, len(t.entities))
	}
	w.freeEntities(t.entities)
	t.entities = t.entities[:0]
	w.noteRowsChanged()
}

func (q *Query) dueTables() (tables []*table) {
	for _, t := range q.matchingTables() {
		if q.due(t) {
			tables = append(tables, t)
		}
	}
	return tables
}

func (q *Query) markAllSeen(tables []*table) {
	for _, t := range tables {
		q.markSeen(t)
	}
}

// checkRoomToToggle checks the moves of the tables that have c, or that lack it.
func (w *World) checkRoomToToggle(tables []*table, c *component, having bool) {
	for _, t := range tables {
		if t.mask.has(c.id) == having {
			w.checkRoom(w.neighbour(t, c), len(t.entities))
		}
	}
}

func (w *World) announceRows(observers []*Observer, t *table, c *component, from int) {
	for row := from; len(observers) > 0 && row < len(t.entities); row++ {
		w.announce(observers, t.entities[row], c, c.columns[t.id].at(uint32(row)))
	}
}

func fill[T any](column *column, from, to int, value T) {
	values := unsafe.Slice((*T)(column.Base), to)[from:]
	for i := range values {
		values[i] = value
	}
}
