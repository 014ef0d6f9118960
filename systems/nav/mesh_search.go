package nav

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/internal/values/grow"
)

const (
	// greed weights the heuristic. A path may be that much longer than the shortest, and the search is far narrower.
	greed = 1.03
	// cornerClearance, in cells, is how far a path passes from a corner, so that the lines to it are clear in spite of rounding.
	cornerClearance = 0.05
	// coneWork weighs the expansion of a cone against the planning budget.
	coneWork = 6
	// atGoal stands in for the polygon of the cone that ends the search.
	atGoal = -2
	// A search gives up after so many cones, since among degenerate polygons they could go round for ever.
	baseCones    = 1 << 18
	conesPerEdge = 256
)

// meshSearcher finds any-angle paths by the Polyanya algorithm (Cui, Harabor and Grastien, 2017): A* over cones of sight,
// which bend only at corners. A* over polygons would pick its way by the middles of their edges, and so often a longer one.
// The searcher keeps its memory between searches, but no search affects the result of another.
type meshSearcher struct {
	mesh        *polyMesh
	goal        place
	goalPolygon *polygon
	roots       []root
	cones       []cone
	open        openList
	// best has the least cost so far at each corner, then at each edge into another area, and then at each link.
	best   []bestCost
	serial uint32
	// bendsAtEdges makes the search plain A* over edges, which cannot miss a way.
	bendsAtEdges bool
	islands      []bool
	path         []pathPoint
	work         int // counted against the frame's planning budget
}

// root is a point at which a path may bend.
type root struct {
	place
	cost     float32 // of the way from the start
	parent   int32
	corner   int32 // the number of the corner that it is on plus one, or 0
	endsLink bool
}

// cone is what a root sees of a polygon, between the rays through two points.
type cone struct {
	right, left point
	root        int32
	polygon     int32
	entry       int32 // the polygon's edge that it comes in by, or none
	isWhole     bool  // The root is in or on the polygon, and so sees all of it.
}

type bestCost struct {
	serial uint32 // the search that wrote it
	cost   float32
}

// pathPoint is a corner of a path, in the world.
type pathPoint struct {
	at         mgl32.Vec3
	startsLink bool
}

// reachable marks the islands that one can get to from a place. The result is valid until the next call.
func (s *meshSearcher) reachable(m *polyMesh, from place) []bool {
	s.islands = grow.ToLen(s.islands, m.islandCount)
	clear(s.islands)
	s.islands[m.polygons[from.polygon].island] = true
	for grew := true; grew; {
		grew = false
		for _, l := range m.links {
			end := &s.islands[m.polygons[l.to.polygon].island]
			if s.islands[m.polygons[l.from.polygon].island] && !*end {
				*end = true
				grew = true
			}
		}
	}
	return s.islands
}

// goalFor returns the place nearest to a point that can be reached from another.
func (s *meshSearcher) goalFor(m *polyMesh, from place, to mgl32.Vec3) (place, bool) {
	return m.locate(to, 1, s.reachable(m, from), &s.work)
}

// pathEnds returns the place of one who stands at from, and the place nearest to to that can be reached from there.
func (s *meshSearcher) pathEnds(m *polyMesh, from, to mgl32.Vec3) (start, goal place, found bool) {
	start, found = m.standing(from, new(int))
	if found {
		goal, found = s.goalFor(m, start, to)
	}
	return start, goal, found
}

// findPath returns the path to a reachable place, ends included. It is valid until the next call.
// Both ends must be inside their polygons.
func (s *meshSearcher) findPath(m *polyMesh, from, to place) []pathPoint {
	s.mesh = m
	s.goal = to
	s.goalPolygon = &m.polygons[to.polygon]
	s.bendsAtEdges = false
	last := s.search(from)
	if last == 0 {
		// Where a floor overlaps itself about a corner, a cheaper way to that corner can hide the only way on.
		s.bendsAtEdges = true
		last = s.search(from)
	}
	if last == 0 {
		last = s.addRoot(0, to, 0) // Both have given up, so the path is a straight line.
	}
	s.collectPath(last)
	// An old mesh must not be kept alive.
	s.mesh = nil
	s.goalPolygon = nil
	return s.path
}

// search returns the root at the goal, or 0 if it finds none.
func (s *meshSearcher) search(from place) int32 {
	m := s.mesh
	s.serial++
	s.best = grow.ToLen(s.best, len(m.corners)+len(m.edges)+len(m.links))
	if s.serial == 0 {
		clear(s.best)
		s.serial = 1
	}
	s.open = s.open[:0]
	s.cones = s.cones[:0]
	s.roots = append(s.roots[:0], root{place: from, parent: none})
	s.addWhole(0, from.polygon, none)

	fresh := 0 // The cones from here on are the successors of the last.
	for len(s.cones) < baseCones+conesPerEdge*len(m.edges) {
		next := fresh
		// A lone successor needs no estimate and no place in the open list, since there is nothing to choose from.
		if len(s.cones) != fresh+1 || s.cones[fresh].polygon == atGoal {
			for i := fresh; i < len(s.cones); i++ {
				// Positive floats sort as their bits do.
				s.open.push(int(math.Float32bits(s.priority(&s.cones[i]))), i)
			}
			if len(s.open) == 0 {
				return 0
			}
			next = s.open.pop()
		}
		fresh = len(s.cones)
		c := &s.cones[next]
		if c.polygon == atGoal {
			return c.root
		}
		// Its corner may have been reached more cheaply since.
		if r := &s.roots[c.root]; r.corner == 0 || r.cost == s.best[r.corner-1].cost {
			s.expand(c)
		}
	}
	return 0
}

// collectPath fills the path from the goal's root back to the start.
func (s *meshSearcher) collectPath(last int32) {
	s.path = s.path[:0]
	startsLink := false
	for i := last; i != none; i = s.roots[i].parent {
		r := s.roots[i]
		p := r.place
		if r.corner != 0 {
			p.at = s.mesh.corners[r.corner-1]
		}
		s.path = append(s.path, pathPoint{at: s.mesh.inWorld(p), startsLink: startsLink})
		startsLink = r.endsLink
	}
	slices.Reverse(s.path)
}

// priority estimates the cost of the whole way through a cone.
func (s *meshSearcher) priority(c *cone) float32 {
	r := &s.roots[c.root]
	if c.isWhole {
		return r.cost + greed*r.at.distance(s.goal.at)
	}
	entry := &s.mesh.edges[c.entry]
	via, bends := s.aim(r.at, entry, c.right, c.left)
	if !bends {
		return r.cost + greed*r.at.distance(via)
	}
	if via != entry.from && via != entry.to {
		via = crossing(r.at, via, entry.from, entry.to)
	}
	return r.cost + greed*(r.at.distance(via)+via.distance(s.goal.at))
}

// addCone fills the cone in place, which saves copying a literal into the slice.
func (s *meshSearcher) addCone(root, polygon, entry int32) *cone {
	s.cones = append(s.cones, cone{})
	c := &s.cones[len(s.cones)-1]
	c.root = root
	c.polygon = polygon
	c.entry = entry
	return c
}

func (s *meshSearcher) addWhole(root, polygon, entry int32) {
	s.addCone(root, polygon, entry).isWhole = true
}

// improves notes a cost if it is the least so far in its slot, and reports whether it was.
func (s *meshSearcher) improves(slot int, cost float32) bool {
	best := &s.best[slot]
	if best.serial == s.serial && best.cost <= cost {
		return false
	}
	*best = bestCost{serial: s.serial, cost: cost}
	return true
}

// costTo returns the cost at the end of a straight way from a root, over ground like that of a place's polygon.
func (s *meshSearcher) costTo(from int32, to place) float32 {
	r := &s.roots[from]
	return r.cost + r.at.distance(to.at)*s.mesh.polygons[to.polygon].cost
}

func (s *meshSearcher) addRoot(parent int32, at place, cost float32) int32 {
	s.roots = append(s.roots, root{})
	r := &s.roots[len(s.roots)-1]
	r.place = at
	r.cost = cost
	r.parent = parent
	return int32(len(s.roots) - 1)
}

// bendAt returns a new root at the start of an edge, or none if that is no corner or has been reached more cheaply.
func (s *meshSearcher) bendAt(from, polygon, edge int32) int32 {
	e := &s.mesh.edges[edge]
	if e.corner == none {
		return none
	}
	cost := s.costTo(from, place{e.from, polygon})
	improved := s.improves(int(e.corner), cost)
	if !improved {
		return none
	}
	bend := s.addRoot(from, place{e.from, polygon}, cost)
	s.roots[bend].corner = e.corner + 1
	return bend
}

// expand passes a cone through its polygon. Where the cone grazes a corner, that corner sees what is in its shadow.
func (s *meshSearcher) expand(c *cone) {
	s.work += coneWork
	m := s.mesh
	p := &m.polygons[c.polygon]
	if c.isWhole {
		s.visitTargets(c.root, c.polygon, func(point) bool { return true })
		for i := p.first; i < p.end; i++ {
			if e := &m.edges[i]; i != c.entry && e.beyond.has(s.goalPolygon) {
				s.cross(c.root, c.polygon, i, e.from, e.to)
			}
		}
		return
	}

	apex := s.roots[c.root].at
	entry := &m.edges[c.entry]
	first := p.after(c.entry)
	last := p.before(c.entry)
	rightRoot := int32(none)
	leftRoot := int32(none)
	if c.right == entry.to && m.edges[first].corner != none && side(apex, c.right, m.edges[first].to) <= 0 {
		rightRoot = s.bendAt(c.root, c.polygon, first)
	}
	if c.left == entry.from && entry.corner != none && side(apex, c.left, m.edges[last].from) >= 0 {
		leftRoot = s.bendAt(c.root, c.polygon, c.entry)
	}
	if c.polygon == s.goal.polygon || p.endLink != 0 {
		s.visitTargets(c.root, c.polygon, func(t point) bool { return side(apex, c.right, t) >= 0 && side(apex, c.left, t) <= 0 })
		s.visitTargets(rightRoot, c.polygon, func(t point) bool { return side(apex, c.right, t) < 0 })
		s.visitTargets(leftRoot, c.polygon, func(t point) bool { return side(apex, c.left, t) > 0 })
	}

	rightRay := rayOf(apex, c.right)
	leftRay := rayOf(apex, c.left)
	for i := first; i != c.entry; i = p.after(i) {
		e := &m.edges[i]
		if !e.beyond.has(s.goalPolygon) {
			continue
		}
		from := rayOf(apex, e.from)
		to := rayOf(apex, e.to)
		fromToRight := rightRay.side(from)
		toToRight := rightRay.side(to)
		fromToLeft := leftRay.side(from)
		toToLeft := leftRay.side(to)
		if toToRight > 0 && fromToLeft < 0 {
			s.cross(c.root, c.polygon, i, pick(fromToRight >= 0, e.from, c.right), pick(toToLeft <= 0, e.to, c.left))
		}
		if rightRoot != none && (fromToRight < 0 || fromToRight == 0 && toToRight <= 0) {
			s.cross(rightRoot, c.polygon, i, e.from, pick(toToRight <= 0, e.to, c.right.add(c.right.sub(apex))))
		}
		if leftRoot != none && (toToLeft > 0 || toToLeft == 0 && fromToLeft >= 0) {
			s.cross(leftRoot, c.polygon, i, pick(fromToLeft >= 0, e.from, c.left.add(c.left.sub(apex))), e.to)
		}
	}
}

func pick(first bool, a, b point) point {
	if first {
		return a
	}
	return b
}

// visitTargets goes from a root, unless that is none, to the goal and the links that it sees in a polygon.
func (s *meshSearcher) visitTargets(from, polygon int32, sees func(point) bool) {
	if from == none {
		return
	}
	if polygon == s.goal.polygon && sees(s.goal.at) {
		s.addWhole(s.addRoot(from, s.goal, s.costTo(from, s.goal)), atGoal, none)
	}
	m := s.mesh
	for i := m.polygons[polygon].firstLink; i < m.polygons[polygon].endLink; i++ {
		l := &m.links[i]
		if !sees(l.from.at) {
			continue
		}
		cost := s.costTo(from, l.from)
		improved := s.improves(len(m.corners)+len(m.edges)+int(i), cost)
		if improved {
			end := s.addRoot(s.addRoot(from, l.from, cost), l.to, cost+l.cost)
			s.roots[end].endsLink = true
			s.addWhole(end, l.to.polygon, none)
		}
	}
}

// cross sends a root's sight through an edge of a polygon, between the rays through two points.
func (s *meshSearcher) cross(from, polygon, edge int32, right, left point) {
	m := s.mesh
	e := &m.edges[edge]
	apex := s.roots[from].at
	inLine := side(e.from, e.to, apex) <= 0
	switch {
	case m.polygons[e.across].cost != m.polygons[polygon].cost || s.bendsAtEdges:
		at := apex.onSegment(e.from, e.to)
		if !inLine {
			via, _ := s.aim(apex, &m.edges[e.twin], right, left)
			at = crossing(apex, via, e.from, e.to)
		}
		// Off the edge's ends, the new root cannot be on a vertex.
		border := place{at.lerp(e.from.lerp(e.to, 0.5), 0.01), polygon}
		cost := s.costTo(from, border)
		improved := s.improves(len(m.corners)+int(edge), cost+border.at.distance(s.goal.at))
		if improved {
			s.addWhole(s.addRoot(from, border, cost), e.across, e.twin)
		}
	case !inLine:
		c := s.addCone(from, e.across, e.twin)
		c.right = right
		c.left = left
	case apex.sub(e.from).dot(apex.sub(e.to)) <= 0:
		s.addWhole(from, e.across, e.twin)
	default:
		// The root looks along the edge, so the way across it is round its nearer end.
		if apex.squaredDistance(e.to) < apex.squaredDistance(e.from) {
			edge = m.polygons[polygon].after(edge)
		}
		if bend := s.bendAt(from, polygon, edge); bend != none {
			s.addWhole(bend, e.across, e.twin)
		}
	}
}

// aim returns a point on the ray of a cone that starts the shortest way through its entry to the goal, with nothing else
// in the way. It also reports whether that way bends at the cone's side. If not, the point is as far off as the way is long.
func (s *meshSearcher) aim(apex point, entry *edge, right, left point) (via point, bends bool) {
	goal := s.goal.at
	// A goal on the near side is as far off as its mirror image.
	if near := float32(side(entry.to, entry.from, goal)); near > 0 {
		along := entry.to.sub(entry.from)
		goal = goal.add(along.right().scale(2 * near / along.dot(along)))
	}
	toGoal := rayOf(apex, goal)
	switch {
	case rayOf(apex, right).side(toGoal) < 0:
		return right, true
	case rayOf(apex, left).side(toGoal) > 0:
		return left, true
	}
	return goal, false
}
