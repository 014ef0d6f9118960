package ecs

import (
	"reflect"

	"github.com/facet/facet/internal/values/rows"
)

// internals is a World as Facet's own packages see it through rows.Open.
type internals World

func init() {
	rows.Open = func(world any) rows.World { return (*internals)(world.(*World)) }
}

func (x *internals) Locate(entity uint64) (table, row uint32, ok bool) {
	s := (*World)(x).slotOf(Entity(entity))
	if s == nil || s.table == pendingTable {
		return 0, 0, false
	}
	return s.table, s.row, true
}

func (x *internals) Column(table uint32, component reflect.Type) *rows.Column {
	c := x.byType.find(component)
	if c == nil || c.columnIn(table) == nil {
		return nil
	}
	column := c.columnIn(table)
	column.track()
	return &column.Column
}
