package nav

import (
	"fmt"
	"log"
	"slices"
	"weak"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/math/spatial"
	"github.com/facet/facet/systems/physics"
	"github.com/facet/facet/systems/transform"
)

// Navigator bakes one world's grids and meshes, answers questions about them, and moves its agents. It is for systems with no Access.
type Navigator struct {
	world     *ecs.World
	weakWorld weak.Pointer[ecs.World] // for bake keys, since a prefab's Grid must not keep a world alive
	tree      *transform.Tree
	grids     ecs.Column[Grid]
	meshes    ecs.Column[Mesh]
	obstacles ecs.Column[Obstacle]
	areas     ecs.Column[Area]
	links     ecs.Column[Link]
	agents    ecs.Column[Agent]
	positions ecs.Column[transform.Position]
	rotations ecs.Column[transform.Rotation]

	activeGrids     *ecs.Query
	activeMeshes    *ecs.Query
	activeObstacles *ecs.Query
	activeAreas     *ecs.Query
	activeLinks     *ecs.Query
	placedAgents    *ecs.Query
	leaving         func(ecs.Entity) bool

	searcher     searcher
	meshSearcher meshSearcher
	crowd        crowd
	modifiers    modifiers
	walked       []*polyMesh // the active meshes, as refreshMeshes last listed them
	// These only save allocations.
	entities, meshEntities []ecs.Entity
}

// Of returns the world's navigator, making it on first use.
func Of(w *ecs.World) *Navigator {
	if n := ecs.Resource[Navigator](w); n != nil {
		return n
	}
	n := ecs.SetResource(w, Navigator{
		world:     w,
		weakWorld: weak.Make(w),
		tree:      transform.TreeOf(w),
		grids:     ecs.Write[Grid](w),
		meshes:    ecs.Write[Mesh](w),
		obstacles: ecs.Read[Obstacle](w),
		areas:     ecs.Read[Area](w),
		links:     ecs.Read[Link](w),
		agents:    ecs.Write[Agent](w),
		positions: ecs.Write[transform.Position](w),
		rotations: ecs.Write[transform.Rotation](w).Optional(),
		leaving:   w.Despawning,
	})
	n.activeGrids = w.Query(ecs.With[Grid](w))
	n.activeMeshes = w.Query(ecs.With[Mesh](w))
	n.activeObstacles = w.Query(ecs.With[Obstacle](w))
	n.activeAreas = w.Query(ecs.With[Area](w))
	n.activeLinks = w.Query(ecs.With[Link](w))
	n.placedAgents = w.Query(n.agents, n.positions, n.rotations)
	n.joinState()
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
		return g.withHeight(nearest), true
	}
	return mgl32.Vec3{}, false
}

// FindPath returns the corners of a smoothed path, from the walkable point nearest to from, to the point nearest to to
// that can be reached from there. It returns nil if nothing is walkable, or if a point has NaN in it.
func (n *Navigator) FindPath(grid ecs.Entity, from, to mgl32.Vec3) []mgl32.Vec3 {
	g := n.baked(grid).ground
	start, goal, found := g.pathEnds(from, to)
	if !found {
		return nil
	}
	corners := n.searcher.findPath(g, start, goal)
	path := make([]mgl32.Vec3, len(corners))
	for i, p := range corners {
		path[i] = g.withHeight(p)
	}
	return path
}

// pathEnds returns the walkable point that is nearest to from, and the point of its region that is nearest to to.
func (g *ground) pathEnds(from, to mgl32.Vec3) (start, goal point, found bool) {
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
	if mesh := n.refreshMeshes(); mesh != nil {
		if a.onLink {
			at = a.linkEnd
		}
		m := n.meshFor(&a)
		if _, goal, found := n.meshSearcher.pathEnds(m, at, a.requested); found {
			return m.inWorld(goal)
		}
	} else if grid := n.activeGrid(); grid != nil {
		if _, goal, found := grid.ground.pathEnds(at, a.requested); found {
			return grid.ground.withHeight(goal)
		}
	}
	return a.requested
}

// Warp stops an agent and puts it on the walkable point that is nearest to p, or at p if there is none.
func (n *Navigator) Warp(agent ecs.Entity, p mgl32.Vec3) {
	if !spatial.FiniteVector(p) {
		panic(fmt.Sprintf("nav: Warp(%v): the point is NaN or infinite; "+
			"look for a division by zero, or Normalize of a zero vector", p))
	}
	a := n.agentOf(agent)
	a.Stop()
	if a.onLink {
		a.onLink = false
		a.polygon = none
	}
	if mesh := n.refreshMeshes(); mesh != nil {
		if nearest, found := n.meshFor(a).nearestPoint(p); found {
			p = nearest
		}
	} else if grid := n.activeGrid(); grid != nil {
		if nearest, found := grid.ground.nearest(flat(p), anyRegion, new(int)); found {
			p = grid.ground.withHeight(nearest)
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
	// The lowest index wins. The query's order would not do, since any new component changes a grid's table.
	var first ecs.Entity
	for e := range n.activeGrids.Entities() {
		if (first == 0 || e.Index() < first.Index()) && !n.leaving(e) {
			first = e
		}
	}
	if first == 0 {
		return nil
	}
	return n.baked(first)
}

// baked returns an entity's Grid, after baking it if it has no ground for its present settings.
func (n *Navigator) baked(e ecs.Entity) *Grid {
	grid := n.gridOf(e)
	key := bakeKey{world: n.weakWorld, entity: e, settings: grid.Settings}
	if grid.ground != nil && grid.ground.key == key {
		return grid
	}
	mustBeInRange("Grid", e, grid.Check())

	// The last answer is kept, as most rays in a row meet the same floor.
	var last ecs.Entity
	var lastMoves bool
	moves := func(collider ecs.Entity) bool {
		if collider != last {
			last = collider
			lastMoves = n.leaving(collider) || n.moves(collider)
		}
		return lastMoves
	}
	centre := n.tree.WorldPose(e).Position
	g := bake(key, centre, n.world, moves)
	if slices.Max(g.regions) == 0 {
		log.Print(noGround(grid.WithDefaults(), centre))
	}
	g.precompute()
	grid.ground = g
	grid.checksum = g.checksum()
	return grid
}

// moves reports whether an entity, or one of its ancestors, is moved by physics or is an agent.
func (n *Navigator) moves(e ecs.Entity) bool {
	w := n.world
	for ; e != 0; e = n.tree.Parent(e) {
		if ecs.Has[physics.Body](w, e) || ecs.Has[physics.Character](w, e) || ecs.Has[Agent](w, e) {
			return true
		}
	}
	return false
}
