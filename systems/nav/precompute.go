package nav

import "math"

// precompute works out from the regions the tables that make queries fast.
func (g *ground) precompute() {
	g.computeClearance()
	g.computeSpans()
	g.computeJumps()
}

// checksum returns a hash of the ground's origin, regions and heights.
func (g *ground) checksum() uint64 {
	sum := uint64(math.Float32bits(g.origin.x))<<32 | uint64(math.Float32bits(g.origin.z))
	for i, region := range g.regions {
		sum ^= uint64(region)<<32 ^ uint64(math.Float32bits(g.heights[i]))
		sum *= 0x9e3779b97f4a7c15
		sum ^= sum >> 29
	}
	return sum
}

// computeClearance is a distance transform in two passes, one forward and one backward. The distances stop at 255.
func (g *ground) computeClearance() {
	c := make([]uint8, len(g.regions))
	w := g.columns
	for i, region := range g.regions {
		if region != 0 {
			c[i] = min(c[i-1], c[i-w-1], c[i-w], c[i-w+1], 254) + 1
		}
	}
	for i := len(c) - 1; i >= 0; i-- {
		if c[i] != 0 {
			c[i] = min(c[i]-1, c[i+1], c[i+w+1], c[i+w], c[i+w-1]) + 1
		}
	}
	g.clearance = c
}

func (g *ground) computeSpans() {
	g.spans = make([][]span, g.rows)
	for i, region := range g.regions {
		if region == 0 {
			continue
		}
		row := &g.spans[i/g.columns]
		left := g.origin.x + float32(i%g.columns)*g.cellSize
		if g.regions[i-1] == 0 {
			*row = append(*row, span{from: left + inset*g.cellSize, region: region})
		}
		(*row)[len(*row)-1].to = left + (1-inset)*g.cellSize
	}
}

// The directions go round the compass, so the odd ones are diagonal.
const directions = 8

var compass = [directions]struct{ x, z int }{{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}

func isDiagonal(direction int) bool { return direction%2 == 1 }

// turned returns a direction after some eighths of a full turn.
func turned(direction, eighths int) int { return (direction + eighths) & (directions - 1) }

// stride returns what to add to a cell's index to go one cell in a direction.
func (g *ground) stride(direction int) int {
	return compass[direction].z*g.columns + compass[direction].x
}

// hasForcedNeighbour reports whether a straight walk that comes to a cell has just passed an obstacle on one side,
// so that a shortest path may turn there. Ahead and side are strides.
func (g *ground) hasForcedNeighbour(cell, ahead, side int) bool {
	return g.clearance[cell+side] != 0 && g.clearance[cell+side-ahead] == 0
}

// computeJumps notes, for each cell and direction, how far off the next jump point is: a cell where a shortest path may turn.
// Where there is none it notes how far the way is free, negated.
func (g *ground) computeJumps() {
	g.jumps = make([][directions]int16, len(g.regions))
	// The straight directions come first, since the diagonals build on them.
	for _, direction := range [...]int{0, 2, 4, 6, 1, 3, 5, 7} {
		g.computeJumpsTowards(direction)
	}
}

func (g *ground) computeJumpsTowards(d int) {
	ahead := g.stride(d)
	side := g.stride(turned(d, 2))
	// For a diagonal, these are the two straight directions that it is made of.
	before := turned(d, -1)
	after := turned(d, 1)
	beforeStride := g.stride(before)
	afterStride := g.stride(after)
	diagonal := isDiagonal(d)

	for i := range g.jumps {
		// A cell builds on the one ahead of it, so the sweep goes against the direction.
		cell := i
		if ahead > 0 {
			cell = len(g.jumps) - 1 - i
		}
		next := cell + ahead
		if g.clearance[cell] == 0 || g.clearance[next] == 0 {
			continue
		}
		if diagonal && (g.clearance[cell+beforeStride] == 0 || g.clearance[cell+afterStride] == 0) {
			continue // A diagonal move may not cut a corner.
		}

		onward := &g.jumps[next]
		var nextIsJumpPoint bool
		if diagonal {
			nextIsJumpPoint = onward[before] > 0 || onward[after] > 0
		} else {
			nextIsJumpPoint = g.hasForcedNeighbour(next, ahead, side) || g.hasForcedNeighbour(next, ahead, -side)
		}
		switch {
		case nextIsJumpPoint:
			g.jumps[cell][d] = 1
		case onward[d] > 0:
			g.jumps[cell][d] = onward[d] + 1
		default:
			g.jumps[cell][d] = onward[d] - 1
		}
	}
}
