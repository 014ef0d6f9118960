package nav

import "slices"

const (
	// The costs of a move are whole numbers in nearly the ratio of the square root of two.
	straightCost = 70
	diagonalCost = 99
	// visitWork and offerWork weigh a search against the steps of a line of sight, which are 1 each.
	visitWork = 8
	offerWork = 4
	// fromStart is the direction by which the first cell is reached.
	fromStart = directions
)

// searcher is A* over the ground's jump points (JPS+), which finds the same lengths as A* over its cells.
// Nothing of one search bears on the next.
type searcher struct {
	nodes        []node // by cell
	serial       uint32
	open         queue
	goalX, goalZ int
	path         []point
	work         int
}

type node struct {
	serial    uint32
	cost      int32
	parent    int32
	direction uint8
	visited   bool
}

// route returns a smoothed path between two points of one region, ends included. It is valid until the next call.
func (s *searcher) route(g *ground, from, to point) []point {
	s.path = append(s.path[:0], to)
	if !g.sees(from, to, &s.work) {
		goal := g.cellAt(to)
		s.search(g, g.cellAt(from), goal)
		for cell := goal; cell >= 0; cell = int(s.nodes[cell].parent) {
			s.path = append(s.path, g.centre(cell))
		}
	}
	s.path = append(s.path, from)
	// Pulling from both ends takes up the slack on both sides of each corner.
	s.pull(g)
	slices.Reverse(s.path)
	s.pull(g)
	return s.path
}

// pull drops each corner whose neighbours see each other, and slides the others onward while they stay in sight.
func (s *searcher) pull(g *ground) {
	kept := s.path[:1]
	for i := 1; i < len(s.path)-1; i++ {
		last := kept[len(kept)-1]
		corner := s.path[i]
		hidden := s.path[i+1]
		if g.sees(last, hidden, &s.work) {
			continue
		}
		for next := hidden; !corner.within(2*g.cell, hidden); {
			if middle := corner.towards(hidden, 0.5); middle == corner || middle == hidden {
				break
			} else if g.sees(last, middle, &s.work) && g.sees(middle, next, &s.work) {
				corner = middle
			} else {
				hidden = middle
			}
		}
		kept = append(kept, corner)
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
	for cell := start; cell != goal; cell = s.open.pop() {
		if n := &s.nodes[cell]; !n.visited {
			n.visited = true
			s.visit(g, cell, int(n.direction))
		}
	}
	return s.nodes[goal].cost
}

func (s *searcher) visit(g *ground, cell, by int) {
	s.work += visitWork
	x := cell % g.columns
	z := cell / g.columns
	switch {
	case by == fromStart:
		for d := range directions {
			s.jump(g, x, z, d)
		}
	case by%2 == 1:
		for turn := -1; turn <= 1; turn++ {
			s.jump(g, x, z, turned(by, turn))
		}
	default:
		s.jump(g, x, z, by)
		for turn := -1; turn <= 1; turn += 2 {
			if side := turned(by, 2*turn); g.opens(cell, g.stride(by), g.stride(side)) {
				s.jump(g, x, z, side)
				s.jump(g, x, z, turned(by, turn))
			}
		}
	}
}

// jump offers the next jump point in a direction, or the cell before it that is in line with the goal.
func (s *searcher) jump(g *ground, x, z, direction int) {
	cell := z*g.columns + x
	d := compass[direction]
	moves := int(g.jumps[cell][direction])
	moveCost := straightCost
	toGoalX := s.goalX - x
	toGoalZ := s.goalZ - z
	inLine := 0
	if direction%2 == 1 {
		inLine = min(toGoalX*d.x, toGoalZ*d.z)
		moveCost = diagonalCost
	} else if toGoalX*d.z == toGoalZ*d.x {
		inLine = toGoalX*d.x + toGoalZ*d.z
	}
	if inLine > 0 && inLine <= max(moves, -moves) {
		moves = inLine
	}
	if moves <= 0 {
		return
	}
	s.work += offerWork
	next := cell + moves*g.stride(direction)
	cost := s.nodes[cell].cost + int32(moves*moveCost)
	if n := &s.nodes[next]; n.serial != s.serial || cost < n.cost {
		*n = node{serial: s.serial, cost: cost, parent: int32(cell), direction: uint8(direction)}
		dx, dz := toGoalX-moves*d.x, toGoalZ-moves*d.z
		dx, dz = max(dx, -dx), max(dz, -dz)
		s.open.push(int(cost)+straightCost*max(dx, dz)+(diagonalCost-straightCost)*min(dx, dz), next)
	}
}
