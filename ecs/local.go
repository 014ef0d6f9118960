package ecs

import (
	"bytes"
	"reflect"
	"slices"
	"unsafe"
)

// This file keeps local components and events out of the game's state. Which entities have a local component is still part of it,
// as that decides their tables and so the order of rows. A snapshot has a shallow copy of the values, for entities that come back.

func (w *World) isLocal(t reflect.Type) bool { return slices.Contains(w.localTypes, t) }

func (c *component) isLocal() bool { return c.lifted != nil }

// copyState copies n values into a snapshot, or out of one.
func (c *component) copyState(to, from unsafe.Pointer, n int) {
	if c.isLocal() {
		c.copyMany(to, from, n)
	} else {
		c.world.copier.Copy(c.plan, to, from, n)
	}
}

// liftedValues holds all of a local component's values while a Restore replaces the rows.
type liftedValues struct {
	entities []Entity
	values   buffer
}

func (w *World) liftLocalValues() {
	for _, c := range w.components {
		if c.isLocal() && c.size > 0 {
			c.lift()
		}
	}
}

func (c *component) lift() {
	lifted := c.lifted
	for _, column := range c.columns {
		if column != nil {
			lifted.entities = append(lifted.entities, column.table.entities...)
		}
	}
	if n := len(lifted.entities); n > lifted.values.capacity {
		lifted.values.reserve(c.typ, withSpare(n))
	}
	var done uintptr
	for _, column := range c.columns {
		if column != nil && len(column.table.entities) > 0 {
			c.copyMany(unsafe.Add(lifted.values.data, done*c.size), column.Base, len(column.table.entities))
			done += uintptr(len(column.table.entities))
		}
	}
}

// lowerLocalValues gives each entity that still has a local component the value that it had before the Restore.
func (w *World) lowerLocalValues() {
	for _, c := range w.components {
		if c.isLocal() {
			c.lower()
		}
	}
}

func (c *component) lower() {
	lifted := c.lifted
	for i, e := range lifted.entities {
		t, row := c.world.rowOf(e)
		if t == nil || c.columnIn(t.id) == nil {
			continue
		}
		column := c.columnIn(t.id)
		value := unsafe.Add(lifted.values.data, uintptr(i)*c.size)
		if !bytes.Equal(bytesAt(column.at(row), c.size), bytesAt(value, c.size)) {
			c.copy(column.at(row), value)
			column.track()
			column.markAlone(row)
		}
	}
	c.clearPointers(lifted.values.data, len(lifted.entities))
	lifted.entities = lifted.entities[:0]
}

// unreadState is unread for the events that are part of the game's state.
func (c *channel) unreadState() (events unsafe.Pointer, n int) {
	if c.local {
		return nil, 0
	}
	return c.unread()
}

// restoreLocalCursors is restoreCursors, but that each receiver which stays keeps its events.
func (c *channel) restoreLocalCursors(saved []savedCursor) {
	for _, cursor := range c.cursors {
		cursor.closed = cursor.owner != byProgram
	}
	for _, then := range saved {
		if cursor := then.cursor; !cursor.closedForGood {
			cursor.closed = false
			if !slices.Contains(c.cursors, cursor) {
				cursor.next = c.end
				c.cursors = append(c.cursors, cursor)
			}
		}
	}
	c.dropClosed()
}
