package nav

import (
	"errors"
	"fmt"
	"iter"
	"math"
	"slices"
	"weak"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/math/spatial"
	"github.com/facet/facet/internal/values/rows"
	"github.com/facet/facet/internal/values/wire"
)

// maxCoordinate, in metres, is how far from the origin a bake that is sent may be. Its box and its agents may reach twice as far.
const maxCoordinate = 1e9

func init() {
	wire.Add(wire.Standard, storeGround, restoreGround)
	wire.Add(wire.Standard, storePolyMesh, restorePolyMesh)
}

// joinState gives the navigator its part in WriteState and ReadState.
func (n *Navigator) joinState() {
	rows.Open(n.world).AddPart(rows.Part{
		Check:    func(world any) error { return n.checkState(world.(*ecs.World)) },
		Complete: func(world any) { n.adoptBakes(world.(*ecs.World)) },
	})

	// A bake is sent without its world. So one from another world, as in a prefab's copy, is swapped for a blank on its way in.
	ecs.OnAdd(n.world, func(e ecs.Entity, added Grid) {
		if grid := n.grids.Of(e); grid != nil && added.ground != nil && added.ground.key.world != n.weakWorld {
			grid.ground = &ground{}
		}
	})
	ecs.OnAdd(n.world, func(e ecs.Entity, added Mesh) {
		if mesh := n.meshes.Of(e); mesh != nil && added.polygons != nil && added.polygons.key.world != n.weakWorld {
			mesh.polygons = &polyMesh{}
		}
	})
}

// adoptBakes makes the bakes that have been read count as those of the navigator's world.
func (n *Navigator) adoptBakes(read *ecs.World) {
	for _, grid := range all[Grid](read) {
		if grid.ground != nil {
			grid.ground.key.world = n.weakWorld
		}
	}
	for _, mesh := range all[Mesh](read) {
		if mesh.polygons != nil {
			mesh.polygons.key.world = n.weakWorld
		}
	}
}

// all visits a world's components of a type, inactive ones included, and marks none as changed.
func all[T any](w *ecs.World) iter.Seq2[ecs.Entity, *T] {
	return func(yield func(ecs.Entity, *T) bool) {
		column := ecs.Read[T](w)
		query := w.Query(column, ecs.IncludeInactive())
		defer query.Close()
		for table := range query.Tables() {
			values := column.In(table)
			for i, e := range table.Entities() {
				if !yield(e, &values[i]) {
					return
				}
			}
		}
	}
}

// checkState checks the fields that the components' own Check leaves out. The forms of the bakes check those.
func (n *Navigator) checkState(w *ecs.World) error {
	for e, grid := range all[Grid](w) {
		if grid.ground != nil && n.isForeign(&grid.ground.key) {
			return fmt.Errorf("the Grid of %v: %w", e, errForeignBake)
		}
		if err := checkCursor(grid.planCursor); err != nil {
			return fmt.Errorf("the Grid of %v: %w", e, err)
		}
	}
	for e, mesh := range all[Mesh](w) {
		if mesh.polygons != nil && n.isForeign(&mesh.polygons.key.bakeKey) {
			return fmt.Errorf("the Mesh of %v: %w", e, errForeignBake)
		}
		if err := checkCursor(mesh.planCursor); err != nil {
			return fmt.Errorf("the Mesh of %v: %w", e, err)
		}
	}
	for e, a := range all[Agent](w) {
		if err := a.checkWalk(); err != nil {
			return fmt.Errorf("the Agent of %v: %w", e, err)
		}
	}
	return checkPoses(w)
}

var errForeignBake = errors.New("it was baked in another world, and the reader would not bake it again; call Step first")

// isForeign finds a bake that has been set over another, which no observer hears of. One that is being read has no world yet.
func (n *Navigator) isForeign(key *bakeKey) bool {
	return key.world != n.weakWorld && key.world != weak.Pointer[ecs.World]{}
}

// checkWalk does not hold the agent against its ground, since its checksum may be that of a bake that is yet to come.
// A step tolerates an agent that is not where its checksum says.
func (a *Agent) checkWalk() error {
	switch {
	case a.cornerCount > maxCorners || a.nextCorner > a.cornerCount:
		return fmt.Errorf("it is at corner %d of %d, and the most is %d", a.nextCorner, a.cornerCount, maxCorners)
	case !spatial.FiniteVector(a.requested):
		return fmt.Errorf("its destination is %v", a.requested)
	case !spatial.FiniteVector(a.velocity) || !spatial.Finite(a.crowdedTime, a.stuckStride, 0):
		return errors.New("its velocity or a timer is not finite")
	}
	points := [...]point{a.goal, a.plannedGoal, a.position, a.stuckAt, flat(a.linkEnd)}
	heights := [...]float32{a.goalHeight, a.plannedHeight, a.linkEnd[1]}
	if slices.ContainsFunc(points[:], point.isTooFar) || slices.ContainsFunc(a.corners[:], point.isTooFar) ||
		slices.ContainsFunc(heights[:], isTooFar) || slices.ContainsFunc(a.cornerHeights[:], isTooFar) ||
		isTooFar(a.height) && a.height == a.height {
		return errors.New("a point of its path is NaN, or too far from the origin")
	}
	return nil
}

func checkCursor(cursor int) error {
	if cursor < 0 || cursor > math.MaxInt32 {
		return fmt.Errorf("the PlanCursor is %d; give 0 or more, up to %d", cursor, math.MaxInt32)
	}
	return nil
}

func isTooFar(x float32) bool { return !(abs(x) <= 2*maxCoordinate) }

func (p point) isTooFar() bool { return isTooFar(p.x) || isTooFar(p.z) }

// checkCentre returns an error if a bake about a point cannot be sent.
func checkCentre(centre mgl32.Vec3) error {
	if !(max(abs(centre[0]), abs(centre[1]), abs(centre[2])) <= maxCoordinate) {
		return fmt.Errorf("it was baked about %v; keep it within 1e9 of the origin", centre)
	}
	return nil
}

// isBlank reports whether a bake is of use to no entity, so that whichever has it will bake again.
func (k *bakeKey) isBlank() bool { return k.entity == 0 || k.world.Value() == nil }
