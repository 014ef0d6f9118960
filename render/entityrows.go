package render

import (
	"unsafe"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/systems/transform"
)

// entityColumns reaches the components that apply to whatever an entity draws.
type entityColumns struct {
	matrices  ecs.Column[transform.WorldMatrix]
	layers    ecs.Column[transform.Layer]
	alphas    ecs.Column[Alpha]
	emissives ecs.Column[Emissive]
	outlines  ecs.Column[Outline]
}

// entityRows is those components of some entities. A slice is nil if they lack the component.
type entityRows struct {
	entities  []ecs.Entity
	matrices  []transform.WorldMatrix
	layers    []transform.Layer
	alphas    []Alpha
	emissives []Emissive
	outlines  []Outline
}

func newEntityColumns(w *ecs.World) entityColumns {
	return entityColumns{
		matrices:  ecs.Read[transform.WorldMatrix](w).Optional(),
		layers:    ecs.Read[transform.Layer](w).Optional(),
		alphas:    ecs.Read[Alpha](w).Optional(),
		emissives: ecs.Read[Emissive](w).Optional(),
		outlines:  ecs.Read[Outline](w).Optional(),
	}
}

func (c *entityColumns) inTable(rows *entityRows, table ecs.Table) {
	rows.entities = table.Entities()
	rows.matrices = c.matrices.In(table)
	rows.layers = c.layers.In(table)
	rows.alphas = c.alphas.In(table)
	rows.emissives = c.emissives.In(table)
	rows.outlines = c.outlines.In(table)
}

func (c *entityColumns) ofEntity(rows *entityRows, e *ecs.Entity) {
	rows.entities = oneRow(e)
	rows.matrices = oneRow(c.matrices.Of(*e))
	rows.layers = oneRow(c.layers.Of(*e))
	rows.alphas = oneRow(c.alphas.Of(*e))
	rows.emissives = oneRow(c.emissives.Of(*e))
	rows.outlines = oneRow(c.outlines.Of(*e))
}

func oneRow[T any](value *T) []T {
	if value == nil {
		return nil
	}
	return unsafe.Slice(value, 1)
}
