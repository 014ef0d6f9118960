package nav

import "slices"

const (
	// The costs of a move are whole numbers in nearly the ratio of the square root of two.
	straightCost = 70
	diagonalCost = 99
	// expandWork and pushWork weigh a search against the steps of a line of sight, which are 1 each.
	expandWork = 8
	pushWork   = 4
	// fromStart stands in for the direction by which the first cell is reached.
	fromStart = directions
)

// searcher is A* over the ground's jump points (JPS+), which finds the same lengths as A* over its cells.
// It keeps its memory between searches, but no search affects the result of another.
type searcher struct {
	nodes        []node // by cell
	serial       uint32 // the number of this search, which saves clearing the nodes
	open         openList
	goalX, goalZ int
	path         []point
	work         int // counted against the frame's planning budget
}

// node is what a search knows of one cell.
type node struct {
	serial    uint32 // the search that wrote it; to any other, the cell has not been reached
	cost      int32  // of the best way from the start so far
	parent    int32  // the cell before it on that way, or -1
	direction uint8  // the direction from the parent
	closed    bool
}

// findPath returns a smoothed path between two points of one region, ends included. It is valid until the next call.
// Between any others it is a straight line. Those come of rounding far from the origin, or of an agent that was read.
func (s *searcher) findPath(g *ground, from, to point) []point {
	// The path is collected backward, from the goal.
	s.path = append(s.path[:0], to)
	if !g.lineOfSight(from, to, &s.work) && g.connects(from, to) {
		goal := g.cellAt(to)
		s.search(g, g.cellAt(from), goal)
		for cell := goal; cell >= 0; cell = int(s.nodes[cell].parent) {
			s.path = append(s.path, g.centre(cell))
		}
	}
	s.path = append(s.path, from)

	// Pulling from both ends takes up the slack on both sides of each corner.
	s.pullString(g)
	slices.Reverse(s.path)
	s.pullString(g)
	return s.path
}

// pullString shortens the path by string pulling. It drops each corner whose neighbours see each other,
// and slides each of the others towards the next for as far as it stays in sight of both.
func (s *searcher) pullString(g *ground) {
	kept := s.path[:1]
	for i := 1; i < len(s.path)-1; i++ {
		previous := kept[len(kept)-1]
		next := s.path[i+1]
		if g.lineOfSight(previous, next, &s.work) {
			continue
		}

		// Bisect between a point that previous can see and one that it cannot.
		visible := s.path[i]
		hidden := next
		for !visible.within(2*g.cellSize, hidden) {
			middle := visible.lerp(hidden, 0.5)
			if middle == visible || middle == hidden {
				break // Far from the origin, there may be no float32 between them.
			}
			if g.lineOfSight(previous, middle, &s.work) && g.lineOfSight(middle, next, &s.work) {
				visible = middle
			} else {
				hidden = middle
			}
		}
		kept = append(kept, visible)
	}
	s.path = append(kept, s.path[len(s.path)-1])
}

// search returns the cost of the shortest way between two cells of one region, and leaves that way in the nodes.
func (s *searcher) search(g *ground, start, goal int) int32 {
	s.serial++
	if len(s.nodes) < len(g.regions) || s.serial == 0 {
		s.nodes = make([]node, len(g.regions))
		s.serial = 1
	}
	s.open = s.open[:0]
	s.goalX = goal % g.columns
	s.goalZ = goal / g.columns
	s.nodes[start] = node{serial: s.serial, parent: -1, direction: fromStart}

	// The open list cannot run empty, since the two cells are connected.
	for cell := start; cell != goal; cell = s.open.pop() {
		n := &s.nodes[cell]
		if !n.closed {
			n.closed = true
			s.expand(g, cell, int(n.direction))
		}
	}
	return s.nodes[goal].cost
}

// expand jumps from a cell in each direction that a shortest path can take, given the one in which it came.
func (s *searcher) expand(g *ground, cell, incoming int) {
	s.work += expandWork
	x := cell % g.columns
	z := cell / g.columns
	switch {
	case incoming == fromStart:
		for direction := range directions {
			s.jump(g, x, z, direction)
		}
	case isDiagonal(incoming):
		for turn := -1; turn <= 1; turn++ {
			s.jump(g, x, z, turned(incoming, turn))
		}
	default:
		s.jump(g, x, z, incoming)
		for turn := -1; turn <= 1; turn += 2 {
			side := turned(incoming, 2*turn)
			if g.hasForcedNeighbour(cell, g.stride(incoming), g.stride(side)) {
				s.jump(g, x, z, side)
				s.jump(g, x, z, turned(incoming, turn))
			}
		}
	}
}

// jump puts on the open list the next jump point in a direction, or a cell before it that is in line with the goal.
func (s *searcher) jump(g *ground, x, z, direction int) {
	cell := z*g.columns + x
	d := compass[direction]
	moves := int(g.jumps[cell][direction])
	moveCost := straightCost
	toGoalX := s.goalX - x
	toGoalZ := s.goalZ - z

	// inLine is how many moves reach the goal or, on a diagonal, its row or column.
	inLine := 0
	if isDiagonal(direction) {
		inLine = min(toGoalX*d.x, toGoalZ*d.z)
		moveCost = diagonalCost
	} else if toGoalX*d.z == toGoalZ*d.x {
		inLine = toGoalX*d.x + toGoalZ*d.z
	}
	if inLine > 0 && inLine <= absInt(moves) {
		moves = inLine
	}
	if moves <= 0 {
		return
	}

	s.work += pushWork
	next := cell + moves*g.stride(direction)
	cost := s.nodes[cell].cost + int32(moves*moveCost)
	n := &s.nodes[next]
	if n.serial != s.serial || cost < n.cost {
		*n = node{serial: s.serial, cost: cost, parent: int32(cell), direction: uint8(direction)}
		heuristic := octileDistance(toGoalX-moves*d.x, toGoalZ-moves*d.z)
		s.open.push(int(cost)+heuristic, next)
	}
}

// octileDistance returns the cost of the shortest way across an offset in cells, with nothing in the way.
func octileDistance(dx, dz int) int {
	dx = absInt(dx)
	dz = absInt(dz)
	return straightCost*max(dx, dz) + (diagonalCost-straightCost)*min(dx, dz)
}
