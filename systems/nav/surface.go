package nav

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
)

// Surface answers questions about one entity's Mesh, with the obstacles, areas and links as they are at each call.
// Its methods panic if the entity has no Mesh, or if that or one of the others is out of range.
type Surface struct {
	navigator *Navigator
	entity    ecs.Entity
}

// Surface returns the queries for an entity's Mesh.
func (n *Navigator) Surface(mesh ecs.Entity) Surface { return Surface{navigator: n, entity: mesh} }

func (s Surface) polygons() *polyMesh { return s.navigator.refreshed(s.entity) }

// Bake bakes the mesh from the scenery as it is now. Agents that are under way plan again.
func (s Surface) Bake() {
	s.navigator.meshOf(s.entity).polygons = nil
	s.polygons()
}

// Err says why the mesh has no walkable ground, and is nil if it has any.
func (s Surface) Err() error { return s.polygons().err() }

// IsWalkable reports whether there is walkable ground under or over a point, within half the AgentHeight.
func (s Surface) IsWalkable(p mgl32.Vec3) bool {
	m := s.polygons()
	// The margin is for points on the mesh's edge, which rounding can put on either side.
	_, found := m.placeWithin(p, 4*edgeInset*m.CellSize, new(int))
	return found
}

// NearestPoint returns the nearest walkable point on a point's own floor, and false if there is none.
func (s Surface) NearestPoint(p mgl32.Vec3) (mgl32.Vec3, bool) { return s.polygons().nearestPoint(p) }

func (m *polyMesh) nearestPoint(p mgl32.Vec3) (mgl32.Vec3, bool) {
	if nearest, found := m.standing(p, new(int)); found {
		return m.inWorld(nearest), true
	}
	return mgl32.Vec3{}, false
}

// FindPath returns the corners of a path, from the walkable point nearest to from, to the point nearest to to
// that can be reached from there. It returns nil if nothing is walkable, or if a point has NaN in it.
func (s Surface) FindPath(from, to mgl32.Vec3) []mgl32.Vec3 {
	m := s.polygons()
	searcher := &s.navigator.meshSearcher
	start, goal, found := searcher.pathEnds(m, from, to)
	if !found {
		return nil
	}
	corners := searcher.findPath(m, start, goal)
	path := make([]mgl32.Vec3, len(corners))
	for i := range corners {
		path[i] = corners[i].at
	}
	return path
}

// Raycast goes straight along the ground, from the walkable point nearest to from. It returns where it stopped, and whether
// it was blocked: by an edge of the mesh, or by ending on another floor than that of to. With no ground it is blocked at from.
func (s Surface) Raycast(from, to mgl32.Vec3) (end mgl32.Vec3, blocked bool) {
	m := s.polygons()
	start, found := m.standing(from, new(int))
	if !found || to != to {
		return from, true
	}
	stop, arrived := m.raycast(start, m.toCells(flat(to)), maxCost, new(int))
	end = m.inWorld(m.inside(stop))
	if !arrived {
		return end, true
	}
	target, _ := m.locate(to, 1, nil, new(int))
	return end, abs(m.heightAt(target)-end[1]) > m.AgentHeight/2
}

// RandomPoint returns a point that can be reached from another, evenly by area, and false if nothing is walkable.
// Random gives numbers from 0 to 1, as the method Float32 of the engine's Random does.
func (s Surface) RandomPoint(from mgl32.Vec3, random func() float32) (mgl32.Vec3, bool) {
	m := s.polygons()
	start, found := m.standing(from, new(int))
	if !found {
		return mgl32.Vec3{}, false
	}
	return m.inWorld(m.randomPlace(s.navigator.meshSearcher.reachable(m, start), random(), random(), random())), true
}

// DebugKind is what a debug line shows.
type DebugKind uint8

// The kinds.
const (
	// DebugWall is an edge of the walkable ground, and DebugPortal one between two polygons.
	DebugWall DebugKind = iota
	DebugPortal
	// DebugArea is an edge between two polygons, one of which has a cost.
	DebugArea
	// DebugLink is a link that has ground at both ends.
	DebugLink
)

// DebugLines visits the lines that show the mesh's polygons and links. Visit must not change the world.
func (s Surface) DebugLines(visit func(from, to mgl32.Vec3, kind DebugKind)) {
	const pieceLength = 4 // An edge is drawn in pieces of so many cells, to follow the ground.
	m := s.polygons()
	for i := range int32(len(m.polygons)) {
		for _, e := range m.edgesOf(i) {
			kind := DebugPortal
			switch {
			case e.across == none:
				kind = DebugWall
			case e.across < i:
				continue
			case max(m.polygons[i].cost, m.polygons[e.across].cost) > 1:
				kind = DebugArea
			}
			pieces := float32(math.Ceil(float64(e.from.distance(e.to) / pieceLength)))
			from := m.inWorld(place{e.from, i})
			for piece := float32(1); piece <= pieces; piece++ {
				to := m.inWorld(place{e.from.lerp(e.to, piece/pieces), i})
				visit(from, to, kind)
				from = to
			}
		}
	}
	for _, l := range m.links {
		visit(m.inWorld(l.from), m.inWorld(l.to), DebugLink)
	}
}
