package ecs

import (
	"fmt"
	"slices"
)

// Reserve makes room for n more of the template's entities, so that spawning them allocates nothing.
// Inside a Tables loop it waits for the loop to end.
func (t *Template) Reserve(n int) {
	w := t.world
	t.checkBatch("Reserve", n)
	if w.openLoops > 0 {
		w.AfterLoop(func() { t.Reserve(n) })
		return
	}
	w.reserveRows(t.table, n)
	w.reserveSlots(n)
}

// SpawnBatch makes n entities with the template's values, a column at a time. If initialise is not nil,
// it is then called once with their rows, like the body of a Tables loop and before any observer.
// Inside a Tables loop the whole batch waits for the loop to end.
//
//	sparks.SpawnBatch(1000, func(rows ecs.Table) { scatter(positions.In(rows)) })
func (t *Template) SpawnBatch(n int, initialise func(rows Table)) {
	t.checkBatch("SpawnBatch", n)
	if t.world.openLoops > 0 {
		t.spawnAfterLoop(n, initialise)
		return
	}
	t.spawnBatch(n, initialise)
}

// spawnAfterLoop copies the template, whose values may be changed before the loop ends.
func (t *Template) spawnAfterLoop(n int, initialise func(Table)) {
	later := &Template{world: t.world, table: t.table, values: slices.Clone(t.values)}
	for i := range later.values {
		value := &later.values[i]
		value.cell = value.component.newCell()
		value.component.copy(value.cell, t.values[i].cell)
	}
	t.world.AfterLoop(func() { later.SpawnBatch(n, initialise) })
}

func (t *Template) checkBatch(call string, n int) {
	if n < 0 {
		panic(fmt.Sprintf("ecs: %s(%d): the count must not be negative", call, n))
	}
	t.world.mustBeAlone(call, useCommands)
	t.world.checkRoom(t.table, n)
}

func (t *Template) spawnBatch(n int, initialise func(Table)) {
	if n == 0 {
		return
	}
	w := t.world
	rows := w.insertNewRows(t.table, n)
	for i := range t.values {
		value := &t.values[i]
		value.component.repeat(value.column.at(rows.from), value.cell, n)
	}

	w.openLoops++
	defer w.notify()
	defer w.endLoop()
	defer t.finishBatch(rows, len(w.notifications))
	if initialise != nil {
		t.table.initialising = rows
		initialise(rows)
	}
}

// finishBatch queues the observers' calls for a batch, before those for what its initialiser has done.
func (t *Template) finishBatch(rows Table, firstNotification int) {
	w := t.world
	table := t.table
	if table.initialising == rows {
		// The initialiser may have asked for changes before it wrote.
		table.initialising = Table{}
		table.arrivals++
		for _, s := range table.subscriptions {
			s.cause = nil
			s.changed.AddRange(int(rows.from), int(rows.to))
		}
	}
	if !slices.ContainsFunc(t.values, func(value templateValue) bool { return len(value.component.onAdd) > 0 }) {
		return
	}
	later := slices.Clone(w.notifications[firstNotification:])
	w.notifications = w.notifications[:firstNotification]
	for row := rows.from; row < rows.to; row++ {
		for _, value := range t.values {
			w.announce(value.component.onAdd, table.entities[row], value.component, value.column.at(row))
		}
	}
	w.notifications = append(w.notifications, later...)
}

func (w *World) reserveSlots(n int) {
	if free := len(w.slots) - w.occupied; n > free {
		w.slots = slices.Grow(w.slots, n-free)
	}
}

// insertNewRows makes n entities with rows in t, whose values are yet to be written. They are those that n spawns would make.
func (w *World) insertNewRows(t *table, n int) Table {
	w.reserveRows(t, n)
	w.reserveSlots(n)
	first := len(t.entities)
	t.beforeRowsChange()
	t.recordArrivals(first, first+n)
	t.entities = t.entities[:first+n]

	row := first
	entities := t.entities
	slots := w.slots
	free := w.firstFree
	for ; row < len(entities) && free != endOfFreeList; row++ {
		s := &slots[free]
		entities[row] = Entity(s.generation)<<32 | Entity(free)
		free = s.row
		s.table = t.id
		s.row = uint32(row)
	}
	for ; row < len(entities); row++ {
		entities[row] = 1<<32 | Entity(len(slots))
		slots = append(slots, slot{generation: 1, table: t.id, row: uint32(row)})
	}
	w.slots = slots
	w.firstFree = free
	w.occupied += n

	t.arrivals++
	t.stamps.TouchRange(first, first+n)
	w.touchSlots(entities[first:])
	w.noteRowsChanged()
	if !t.ordered {
		w.appendToOrder(t)
	}
	return Table{t, uint32(first), uint32(first + n)}
}
