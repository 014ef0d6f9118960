package physics

import (
	"cmp"
	"slices"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/math/bounds"
	"github.com/facet/facet/internal/math/geom"
	"github.com/facet/facet/systems/internal/colliders"
)

func init() { colliders.Solid = solidColliders }

func solidColliders(w *ecs.World, centre, extent geom.Vec) (solid []colliders.Placed) {
	index := &internalsOf(Of(w)).index
	index.update()
	index.tree.Overlapping(new(bounds.Around(centre, extent, geom.Vec{})), func(item int32) {
		if entry := &index.entries[item]; !entry.trigger {
			solid = append(solid, colliders.Placed{Entity: entry.entity, Shape: entry.shape})
		}
	})
	// The index's own order depends on when queries were made.
	slices.SortFunc(solid, func(a, b colliders.Placed) int { return cmp.Compare(a.Entity, b.Entity) })
	return solid
}
