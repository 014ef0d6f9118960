package facade

import (
	"slices"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/facade/internal/scripts"
)

// Sorting a lane into waves takes a look at each script's ancestors. These functions spare that in the usual scene,
// where no object with a parallel script lies beneath another.

// noteAttached is called for an object that is getting a parallel script.
func (r *parallelRun) noteAttached(o *GameObject) {
	r.inUse = true
	r.mayNest = r.mayNest || r.hasParallelAbove(o.entity) || r.hasParallelBelow(o.entity, false)
}

func (r *parallelRun) noteReparented(e ecs.Entity) {
	if r.inUse && !r.mayNest {
		r.mayNest = r.hasParallelAbove(e) && r.hasParallelBelow(e, true)
	}
}

func (r *parallelRun) hasParallelAbove(e ecs.Entity) bool {
	tree := treeOf(r.scene)
	for e = tree.Parent(e); e != 0; e = tree.Parent(e) {
		if r.hasParallel(e) {
			return true
		}
	}
	return false
}

func (r *parallelRun) hasParallelBelow(root ecs.Entity, orAt bool) (found bool) {
	treeOf(r.scene).Walk(root, func(e ecs.Entity) bool {
		found = found || (orAt || e != root) && r.hasParallel(e)
		return !found
	})
	return found
}

func (r *parallelRun) hasParallel(e ecs.Entity) bool {
	o := r.scene.objects.of(e)
	return o != nil && slices.ContainsFunc(o.scripts, func(s *script) bool { return s.Lane != scripts.SerialLane })
}
