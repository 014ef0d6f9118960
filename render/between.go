package render

import (
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/values/grow"
	"github.com/facet/facet/systems"
	"github.com/facet/facet/systems/physics"
	"github.com/facet/facet/systems/transform"
)

// between holds where moving bodies, and what they carry, are drawn between two fixed steps.
type between struct {
	tree     *transform.Tree
	space    *physics.Space // nil in a world with no engine
	fraction float32

	moved  []movedEntity
	places []int32 // by entity index: the place in moved, if that has the entity
}

type movedEntity struct {
	entity ecs.Entity
	matrix transform.WorldMatrix
}

func (b *between) begin(w *ecs.World, tree *transform.Tree) {
	b.tree = tree
	b.space = nil
	b.moved = b.moved[:0]
	clock := ecs.Resource[systems.Clock](w)
	if clock == nil {
		return
	}
	b.space, b.fraction = physics.Of(w), clock.StepFraction()
	for e, matrix := range b.space.DrawnMatrices(b.fraction) {
		b.places = grow.ToLen(b.places, e.Index()+1)
		b.places[e.Index()] = int32(len(b.moved))
		b.moved = append(b.moved, movedEntity{e, matrix})
	}
}

func (b *between) pose(e ecs.Entity) transform.Pose {
	if len(b.moved) == 0 {
		return b.tree.WorldPose(e)
	}
	return b.space.DrawnPose(e, b.fraction)
}

// matrix returns nil for an entity that is drawn where it is.
func (b *between) matrix(e ecs.Entity) *transform.WorldMatrix {
	if i := e.Index(); i < len(b.places) && int(b.places[i]) < len(b.moved) && b.moved[b.places[i]].entity == e {
		return &b.moved[b.places[i]].matrix
	}
	return nil
}
