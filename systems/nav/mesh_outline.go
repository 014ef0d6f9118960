package nav

import (
	"math"
	"slices"
)

const (
	// lattice is how many places a vertex can have along a cell. On a lattice, side is exact.
	lattice = 16
	// maxShift is how far a vertex moves from its cells' corner along an axis. At under half a cell, no two can pass each other.
	maxShift = 7.0 / lattice
)

// outlinePoint starts an edge of a region's outline.
type outlinePoint struct {
	at        point
	label     int32 // of what is across the edge
	cell      int32
	direction int8 // the side of the cell that the edge is on
}

// sideStarts has the corner at which each side of a cell starts.
var sideStarts = [4]point{{1, 0}, {1, 1}, {0, 1}, {0, 0}}

// trace appends a region's outline, with a point for each side of a cell.
func (p *partition) trace(into []outlinePoint, label int32) []outlinePoint {
	first := p.regions[label].first
	cell := first
	direction := 3
	for {
		next := p.cells[cell].links[direction]
		if across := p.labelOf(next); across == label {
			cell = next
			direction = (direction + 3) % 4
		} else {
			if across == outsideLabel {
				across = firstBorderLabel - int32(direction)
			}
			into = append(into, outlinePoint{at: p.vertex(cell, direction), label: across, cell: cell, direction: int8(direction)})
			direction = (direction + 1) % 4
		}
		if cell == first && direction == 3 {
			return into
		}
	}
}

// vertex returns where a side of a cell starts. At a wall it is moved to an agent's radius from the obstacle,
// which straightens the cells' staircase.
func (p *partition) vertex(index int32, direction int) point {
	c := &p.cells[index]
	corner := point{float32(c.x), float32(c.z)}.add(sideStarts[direction])
	before := (direction + 3) % 4
	around := [4]int32{index, c.links[direction], c.links[before], none}
	if around[1] != none {
		around[3] = p.cells[around[1]].links[before]
	}
	if around[3] == none && around[2] != none {
		around[3] = p.cells[around[2]].links[direction]
	}

	atWall := false
	obstacle := c.obstacle
	for _, i := range around {
		if p.labelOf(i) == wallLabel {
			atWall = true
			continue
		}
		// Ties are broken by place, so that all the regions at a corner agree.
		other := p.cells[i].obstacle
		nearer := corner.squaredDistance(other) - corner.squaredDistance(obstacle)
		if nearer < 0 || nearer == 0 && other.precedes(obstacle) {
			obstacle = other
		}
	}
	distance := corner.distance(obstacle)
	if !atWall || distance == 0 || distance > p.radius+2 {
		return corner
	}

	away := corner.directionFrom(obstacle)
	// A vertex on a tile's border stays on it, and so has further to go.
	if (int(corner.x)-p.border)%tileSide == 0 {
		away.x = 0
	}
	if (int(corner.z)-p.border)%tileSide == 0 {
		away.z = 0
	}
	shift := away.scale((p.radius - distance) / max(away.dot(away), 0.25))
	shift = rectangle{}.grown(maxShift).clamp(shift).snapped(lattice)
	return corner.add(shift)
}

func (p point) precedes(q point) bool { return p.x < q.x || p.x == q.x && p.z < q.z }

// snapped rounds a point to a number of places in each unit.
func (p point) snapped(places float32) point {
	return point{snap(p.x, places), snap(p.z, places)}
}

func snap(x, places float32) float32 { return float32(math.Floor(float64(x*places)+0.5)) / places }

// simplify appends the points of an outline that keep it within a tolerance of its walls, and another of its other edges.
// It keeps each point at which the label changes.
func simplify(into, outline []outlinePoint, wallTolerance, sharedTolerance float32) []outlinePoint {
	count := len(outline)
	start := 0
	for i := range outline {
		if outline[i].label != outline[(i+count-1)%count].label {
			start = i
			break
		}
	}
	from := start
	for to := start + 1; to <= start+count; to++ {
		label := outline[from%count].label
		if to < start+count && outline[to%count].label == label {
			continue
		}
		tolerance := sharedTolerance
		if label == wallLabel {
			tolerance = wallTolerance
		}
		into = simplifyStretch(into, outline, from, to, tolerance)
		from = to
	}
	return into
}

// simplifyStretch is the Douglas-Peucker algorithm. It gives the same points in either direction,
// so that the regions on both sides of a stretch agree.
func simplifyStretch(into, outline []outlinePoint, from, to int, tolerance float32) []outlinePoint {
	a := outline[from%len(outline)].at
	b := outline[to%len(outline)].at
	if b.precedes(a) {
		a, b = b, a
	}
	furthest := none
	var furthestAt point
	most := tolerance*tolerance + 1e-6
	for i := from + 1; i < to; i++ {
		p := outline[i%len(outline)].at
		squared := p.squaredDistance(p.onSegment(a, b))
		if squared > most || squared == most && p.precedes(furthestAt) {
			furthest = i
			furthestAt = p
			most = squared
		}
	}
	if furthest == none {
		return append(into, outline[from%len(outline)])
	}
	into = simplifyStretch(into, outline, from, furthest, tolerance)
	return simplifyStretch(into, outline, furthest, to, tolerance)
}

// isSimple reports whether an outline goes round some area, and does not touch itself.
func isSimple(outline []outlinePoint) bool {
	area := 0.0
	for i := range outline {
		next := (i + 1) % len(outline)
		area += side(outline[0].at, outline[i].at, outline[next].at)
		if !isClearOfEdges(outline, i, next) {
			return false
		}
	}
	return area > 0
}

// isClearOfEdges reports whether the line between two of an outline's points crosses no edge, and touches no other point.
func isClearOfEdges(outline []outlinePoint, i, j int) bool {
	a := outline[i].at
	b := outline[j].at
	p := outline[len(outline)-1].at
	sideP := side(a, b, p)
	for k := range outline {
		q := outline[k].at
		sideQ := side(a, b, q)
		if sideQ == 0 && k != i && k != j && q.sub(a).dot(q.sub(b)) <= 0 {
			return false
		}
		if sideP*sideQ < 0 && side(p, q, a)*side(p, q, b) < 0 {
			return false
		}
		p = q
		sideP = sideQ
	}
	return true
}

// splitConvex cuts a simple outline into convex polygons, along diagonals from its reflex corners, and visits them.
// The diagonals get a label.
func splitConvex(outline []outlinePoint, label int32, visit func([]outlinePoint)) {
	from, to := bestDiagonal(outline)
	if from == none {
		visit(outline)
		return
	}
	if to < from {
		from, to = to, from
	}
	first := slices.Clone(outline[from : to+1])
	first[to-from].label = label
	second := slices.Delete(outline, from+1, to)
	second[from].label = label
	splitConvex(first, label, visit)
	splitConvex(second, label, visit)
}

// bestDiagonal returns a short diagonal from the first reflex corner, or none if the outline is convex.
// It prefers one that leaves fewer corners reflex.
func bestDiagonal(outline []outlinePoint) (from, to int) {
	// leftOfEdges counts how many of a corner's two edges have a point on their inner side, or in line.
	leftOfEdges := func(corner int, p point) (count int, reflex bool) {
		before := outline[(corner+len(outline)-1)%len(outline)].at
		at := outline[corner].at
		after := outline[(corner+1)%len(outline)].at
		if side(before, at, p) >= 0 {
			count++
		}
		if side(at, after, p) >= 0 {
			count++
		}
		return count, side(before, at, after) < 0
	}
	for from = range outline {
		if _, reflex := leftOfEdges(from, point{}); !reflex {
			continue
		}
		to = none
		least := float32(math.Inf(1))
		for i := range outline {
			apart := absInt(i - from)
			count, _ := leftOfEdges(from, outline[i].at)
			if apart <= 1 || apart == len(outline)-1 || count == 0 {
				continue
			}
			score := outline[i].at.distance(outline[from].at)
			if count == 1 {
				score *= 8
			}
			if count, reflex := leftOfEdges(i, outline[from].at); reflex && count == 2 {
				score /= 8
			}
			if score < least && isClearOfEdges(outline, from, i) {
				least = score
				to = i
			}
		}
		if to != none {
			return from, to
		}
	}
	return none, none
}
