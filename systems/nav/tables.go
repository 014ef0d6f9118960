package nav

import "math"

// finish works out from the regions what makes queries fast, and returns a checksum of the ground.
func (g *ground) finish() uint64 {
	g.measureClearance()
	g.listSpans()
	g.measureJumps()
	sum := uint64(math.Float32bits(g.origin.x))<<32 | uint64(math.Float32bits(g.origin.z))
	for i, region := range g.regions {
		sum = (sum ^ uint64(region)<<32 ^ uint64(math.Float32bits(g.heights[i]))) * 0x9e3779b97f4a7c15
		sum ^= sum >> 29
	}
	return sum
}

func (g *ground) measureClearance() {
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

func (g *ground) listSpans() {
	g.spans = make([][]span, g.rows)
	for i, region := range g.regions {
		if region == 0 {
			continue
		}
		row := &g.spans[i/g.columns]
		left := g.origin.x + float32(i%g.columns)*g.cell
		if g.regions[i-1] == 0 {
			*row = append(*row, span{from: left + inset*g.cell, region: region})
		}
		(*row)[len(*row)-1].to = left + (1-inset)*g.cell
	}
}

// The directions go round the compass, so the odd ones are diagonal.
const directions = 8

var compass = [directions]struct{ x, z int }{{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}

func turned(direction, eighths int) int { return (direction + eighths) & (directions - 1) }

func (g *ground) stride(direction int) int {
	return compass[direction].z*g.columns + compass[direction].x
}

// opens reports whether a straight walk that comes to a cell has just passed an obstacle on one side.
func (g *ground) opens(cell, ahead, side int) bool {
	return g.clearance[cell+side] != 0 && g.clearance[cell+side-ahead] == 0
}

// measureJumps notes, for each cell and direction, how far off the next cell is where a shortest path may turn.
// Where there is none it notes how far the way is free, negated.
func (g *ground) measureJumps() {
	g.jumps = make([][directions]int16, len(g.regions))
	// The diagonals build on the straight ones.
	for _, d := range [...]int{0, 2, 4, 6, 1, 3, 5, 7} {
		ahead := g.stride(d)
		side := g.stride(turned(d, 2))
		before := turned(d, -1)
		after := turned(d, 1)
		beforeStride := g.stride(before)
		afterStride := g.stride(after)
		diagonal := d%2 == 1
		for i := range g.jumps {
			if ahead > 0 {
				i = len(g.jumps) - 1 - i
			}
			next := i + ahead
			if g.clearance[i] == 0 || g.clearance[next] == 0 || diagonal && (g.clearance[i+beforeStride] == 0 || g.clearance[i+afterStride] == 0) {
				continue
			}
			switch onward := &g.jumps[next]; {
			case diagonal && (onward[before] > 0 || onward[after] > 0), !diagonal && (g.opens(next, ahead, side) || g.opens(next, ahead, -side)):
				g.jumps[i][d] = 1
			case onward[d] > 0:
				g.jumps[i][d] = onward[d] + 1
			default:
				g.jumps[i][d] = onward[d] - 1
			}
		}
	}
}
