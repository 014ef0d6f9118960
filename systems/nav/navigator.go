package nav

import (
	"fmt"
	"weak"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/math/spatial"
	"github.com/facet/facet/systems/physics"
	"github.com/facet/facet/systems/transform"
)

// Navigator bakes one world's grids, answers questions about them, and moves its agents. It is for systems with no Access.
type Navigator struct {
	world     *ecs.World
	self      weak.Pointer[ecs.World]
	tree      *transform.Tree
	grids     ecs.Column[Grid]
	agents    ecs.Column[Agent]
	positions ecs.Column[transform.Position]
	rotations ecs.Column[transform.Rotation]

	activeGrids, placedAgents *ecs.Query
	leaving                   func(ecs.Entity) bool

	searcher searcher
	crowd    crowd
}

// Of returns the world's navigator, making it on first use.
func Of(w *ecs.World) *Navigator {
	if n := ecs.Resource[Navigator](w); n != nil {
		return n
	}
	n := ecs.SetResource(w, Navigator{
		world: w, self: weak.Make(w), tree: transform.TreeOf(w), grids: ecs.Write[Grid](w), agents: ecs.Write[Agent](w),
		positions: ecs.Write[transform.Position](w), rotations: ecs.Write[transform.Rotation](w).Optional(),
	})
	n.leaving = w.Despawning
	n.activeGrids, n.placedAgents = w.Query(ecs.With[Grid](w)), w.Query(n.agents, n.positions, n.rotations)
	return n
}

// OutsideSnapshots says that a Navigator holds no state. That is all in the components.
func (*Navigator) OutsideSnapshots() {}

// SetLeaving says which entities are about to be despawned, so that their colliders are not baked and their grids
// are not walked on. A scene gives its destroyed objects.
func (n *Navigator) SetLeaving(leaving func(ecs.Entity) bool) { n.leaving = leaving }

// Bake bakes an entity's Grid from the colliders as they are now. Agents that are under way plan again.
// Like the other methods that take a grid, it panics if the entity has none or its Settings are out of range.
func (n *Navigator) Bake(grid ecs.Entity) {
	n.gridOf(grid).ground = nil
	n.baked(grid)
}

// IsWalkable reports whether a point is over walkable ground. Its height plays no part.
func (n *Navigator) IsWalkable(grid ecs.Entity, p mgl32.Vec3) bool {
	return n.baked(grid).ground.regionAt(flat(p)) != 0
}

// NearestPoint returns the walkable point that is nearest to p, seen from above, and false if there is none.
func (n *Navigator) NearestPoint(grid ecs.Entity, p mgl32.Vec3) (mgl32.Vec3, bool) {
	g := n.baked(grid).ground
	if nearest, found := g.nearest(flat(p), anyRegion, new(int)); found {
		return g.lift(nearest), true
	}
	return mgl32.Vec3{}, false
}

// FindPath returns the corners of a smoothed path, from the walkable point nearest to from, to the point nearest to to
// that can be reached from there. It returns nil if nothing is walkable, or if a point has NaN in it.
func (n *Navigator) FindPath(grid ecs.Entity, from, to mgl32.Vec3) []mgl32.Vec3 {
	g := n.baked(grid).ground
	start, goal, found := g.ends(from, to)
	if !found {
		return nil
	}
	route := n.searcher.route(g, start, goal)
	path := make([]mgl32.Vec3, len(route))
	for i, p := range route {
		path[i] = g.lift(p)
	}
	return path
}

func (g *ground) ends(from, to mgl32.Vec3) (start, goal point, found bool) {
	start, found = g.nearest(flat(from), anyRegion, new(int))
	if found {
		goal, found = g.nearest(flat(to), g.regionAt(start), new(int))
	}
	return start, goal, found
}

// Destination returns the reachable point that an agent is going to or has arrived at. With none it returns where the agent is.
func (n *Navigator) Destination(agent ecs.Entity) mgl32.Vec3 {
	a := *n.agentOf(agent)
	at := n.tree.WorldPose(agent).Position
	if !a.going && !a.arrived {
		return at
	}
	if grid := n.activeGrid(); grid != nil {
		if _, goal, found := grid.ground.ends(at, a.asked); found {
			return grid.ground.lift(goal)
		}
	}
	return a.asked
}

// Warp stops an agent and puts it on the walkable point that is nearest to p, or at p if there is none.
func (n *Navigator) Warp(agent ecs.Entity, p mgl32.Vec3) {
	if !spatial.FiniteVector(p) {
		panic(fmt.Sprintf("nav: Warp(%v): the point is NaN or infinite; look for a division by zero, or Normalize of a zero vector", p))
	}
	n.agentOf(agent).Stop()
	if grid := n.activeGrid(); grid != nil {
		if nearest, found := grid.ground.nearest(flat(p), anyRegion, new(int)); found {
			p = grid.ground.lift(nearest)
		}
	}
	ecs.Set(n.world, agent, transform.Position(n.tree.LocalPoint(agent, p)))
}

func (n *Navigator) agentOf(e ecs.Entity) *Agent {
	a := n.agents.Of(e)
	if a == nil {
		panic(fmt.Sprintf("nav: %v has no Agent; give it one from NewAgent", e))
	}
	return a
}

func (n *Navigator) gridOf(e ecs.Entity) *Grid {
	grid := n.grids.Of(e)
	if grid == nil {
		panic(fmt.Sprintf("nav: %v has no Grid; give it one from NewGrid", e))
	}
	return grid
}

// activeGrid returns the baked grid that agents walk on, or nil.
func (n *Navigator) activeGrid() *Grid {
	var first ecs.Entity
	for e := range n.activeGrids.Entities() {
		if (first == 0 || e.Index() < first.Index()) && !n.leaving(e) { // not by table, which any new component changes
			first = e
		}
	}
	if first == 0 {
		return nil
	}
	return n.baked(first)
}

func (n *Navigator) baked(e ecs.Entity) *Grid {
	grid := n.gridOf(e)
	from := source{n.self, e, grid.Settings}
	if grid.ground != nil && grid.ground.source == from {
		return grid
	}
	if err := grid.Check(); err != nil {
		panic(fmt.Errorf("nav: the Grid of %v: %w", e, err))
	}
	// The last answer is kept, as most rays in a row meet the same floor.
	last := ecs.Entity(0)
	lastMoves := false
	g := bake(from, n.tree.WorldPose(e).Position, n.world, func(collider ecs.Entity) bool {
		if collider != last {
			last, lastMoves = collider, n.leaving(collider) || n.moves(collider)
		}
		return lastMoves
	})
	grid.ground, grid.checksum = g, g.finish()
	return grid
}

func (n *Navigator) moves(e ecs.Entity) bool {
	for w := n.world; e != 0; e = n.tree.Parent(e) {
		if ecs.Has[physics.Body](w, e) || ecs.Has[physics.Character](w, e) || ecs.Has[Agent](w, e) {
			return true
		}
	}
	return false
}
