package ecs

import (
	arche "github.com/mlange-42/arche/ecs"
	"github.com/facet/facet/internal/testutil/expect"
)

// validateStorage checks a table's columns against arche itself, and that its spare rows hold no pointers.
func validateStorage(t expect.T, w *World, table *table) {
	expect.AtLeast(t, table.capacity, len(table.entities))
	if table.capacity == 0 {
		return
	}
	s := w.storage.(*archeStorage)
	ids := s.archetypes[table.id].ids
	filter := arche.All(ids...).Exclusive()
	query := s.world.Query(&filter)
	rows := 0
	for ; query.Next(); rows += blockRows {
		for i, column := range table.columns {
			expect.Same(t, column.at(uint32(rows)), query.Get(ids[i]))
		}
	}
	expect.Equal(t, rows, table.capacity)

	for row := len(table.entities); row < table.capacity; row++ {
		for _, column := range table.columns {
			for _, offset := range column.component.pointers {
				expect.Same(t, *pointerAt(column.at(uint32(row)), offset), nil)
			}
		}
	}
}
