package physics

import (
	"cmp"
	"slices"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/systems/internal/colliders"
)

func init() { colliders.Solid = solidColliders }

func solidColliders(w *ecs.World) (solid []colliders.Placed) {
	index := &internalsOf(Of(w)).index
	index.update()
	for i := range index.entries {
		if entry := &index.entries[i]; entry.entity != 0 && !entry.trigger {
			solid = append(solid, colliders.Placed{Entity: entry.entity, Shape: entry.shape})
		}
	}
	// The index's own order depends on when queries were made.
	slices.SortFunc(solid, func(a, b colliders.Placed) int { return cmp.Compare(a.Entity, b.Entity) })
	return solid
}
