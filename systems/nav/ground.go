package nav

import (
	"math"
	"weak"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
)

// ground is a baked grid. Its outermost cells are never walkable, so a walkable cell has all its neighbours.
// Any two walkable cells that share a side can be walked between.
type ground struct {
	key           bakeKey
	bakedAbout    mgl32.Vec3
	origin        point // the outer corner of cell 0
	cellSize      float32
	cellsPerMetre float32
	agentHeight   float32
	columns, rows int

	heights []float32 // at the cells' centres
	// regions numbers the connected parts from 1, and is 0 where a cell is not walkable.
	regions []int32
	// clearance is each cell's Chebyshev distance, in cells, from the nearest one that is not walkable.
	clearance []uint8
	spans     [][]span            // by row
	jumps     [][directions]int16 // by cell; see computeJumps
}

// bakeKey says what a ground was baked for. A prefab's copy of a Grid has another key, and so bakes for itself.
type bakeKey struct {
	world    weak.Pointer[ecs.World]
	entity   ecs.Entity
	settings Settings
}

// span is a run of walkable cells in a row.
type span struct {
	from, to float32 // in metres, a little inside the run
	region   int32
}

const (
	// anyRegion has nearest accept a point of every region.
	anyRegion = 0
	// inset, as a share of a cell, keeps a point at the edge of walkable ground from being rounded to the wrong side.
	inset = 0.05
)

// OutsideSnapshots lets snapshots share a ground, which never changes.
func (*ground) OutsideSnapshots() {}

// inCells returns a point's offset from the origin, in cells.
func (g *ground) inCells(p point) point { return p.sub(g.origin).scale(g.cellsPerMetre) }

// cellAt returns the index of the cell that a point is in. Outside the grid that is cell 0, which is not walkable.
func (g *ground) cellAt(p point) int {
	if c := g.inCells(p); c.x >= 0 && c.z >= 0 && c.x < float32(g.columns) && c.z < float32(g.rows) {
		return int(c.z)*g.columns + int(c.x)
	}
	return 0
}

func (g *ground) regionAt(p point) int32 { return g.regions[g.cellAt(p)] }

// connects reports whether one can walk between two points.
func (g *ground) connects(a, b point) bool {
	region := g.regionAt(a)
	return region != 0 && region == g.regionAt(b)
}

func (g *ground) centre(cell int) point {
	inCells := point{float32(cell%g.columns) + 0.5, float32(cell/g.columns) + 0.5}
	return g.origin.add(inCells.scale(g.cellSize))
}

// heightAt interpolates between the four cells around a walkable point, which turns a step into a short slope.
// Outside the grid it returns 0.
func (g *ground) heightAt(p point) float32 {
	at := g.inCells(p).sub(point{0.5, 0.5})
	if uint(int(at.x)) >= uint(g.columns-1) || uint(int(at.z)) >= uint(g.rows-1) {
		return 0
	}
	return bilinear(g.heights, g.columns, at)
}

// bilinear interpolates in a table of heights, at a column and a row.
func bilinear(heights []float32, columns int, at point) float32 {
	x := int(at.x)
	z := int(at.z)
	u := at.x - float32(x)
	v := at.z - float32(z)
	h := heights[z*columns+x:]
	near := h[0] + (h[1]-h[0])*u
	far := h[columns] + (h[columns+1]-h[columns])*u
	return near + (far-near)*v
}

// withHeight returns a walkable point in three dimensions.
func (g *ground) withHeight(p point) mgl32.Vec3 { return mgl32.Vec3{p.x, g.heightAt(p), p.z} }

// nearest returns the point of a region that is nearest to p, seen from above, and adds to work what that took.
func (g *ground) nearest(p point, region int32, work *int) (best point, found bool) {
	if own := g.regionAt(p); own != 0 && (own == region || region == anyRegion) {
		return p, true
	}
	p = p.clamped()
	if p != p { // It has a NaN.
		return best, false
	}

	// scanRow looks through one row's spans. It returns false if the row is further off than the best point so far.
	bestSquared := math.Inf(1)
	scanRow := func(row int) bool {
		edge := g.origin.z + float32(row)*g.cellSize
		z := min(max(p.z, edge+inset*g.cellSize), edge+(1-inset)*g.cellSize)
		dz := float64(z) - float64(p.z)
		if dz*dz >= bestSquared {
			return false
		}
		*work += 1 + len(g.spans[row])/3
		for _, s := range g.spans[row] {
			x := min(max(p.x, s.from), s.to)
			dx := float64(x) - float64(p.x)
			squared := dx*dx + dz*dz
			if squared < bestSquared && (s.region == region || region == anyRegion) {
				bestSquared = squared
				best = point{x, z}
				found = true
			}
		}
		return true
	}

	// The rows are scanned outward from p's, on both sides in turn.
	start := int(min(max(g.inCells(p).z, 0), float32(g.rows-1)))
	up := true
	down := true
	for i := 0; up || down; i++ {
		if up {
			up = start+i < g.rows && scanRow(start+i)
		}
		if down {
			down = start-i > 0 && scanRow(start-i-1)
		}
	}
	return best, found
}

// lineOfSight reports whether the line between two points stays on walkable ground, and adds to work what that took.
// It uses the clearance to cross a whole square of walkable cells at a time.
func (g *ground) lineOfSight(from, to point, work *int) bool {
	first := g.cellAt(from)
	last := g.cellAt(to)
	if g.clearance[first] == 0 || g.clearance[last] == 0 {
		return false
	}
	if first == last {
		return true
	}

	// Both axes are mirrored so that the line runs towards higher numbers. Cells are counted from the first.
	a := g.inCells(from)
	b := g.inCells(to)
	x0, dx, strideX := mirror(a.x, b.x, 1)
	z0, dz, strideZ := mirror(a.z, b.z, g.columns)
	lastX := absInt(int(b.x) - int(a.x))
	lastZ := absInt(int(b.z) - int(a.z))
	zPerX := dz / dx
	xPerZ := dx / dz

	var x, z int
	for {
		clearance := int(g.clearance[first+x*strideX+z*strideZ])
		if clearance == 0 {
			return false
		}
		// These are the first column and the first row beyond the clear square.
		exitX := x + clearance
		exitZ := z + clearance
		if exitX > lastX && exitZ > lastZ {
			return true
		}

		zAtExit := z0 + (float32(exitX)-x0)*zPerX
		if exitZ > lastZ || exitX <= lastX && zAtExit < float32(exitZ) {
			x = exitX
			z = min(max(int(zAtExit), z), exitZ-1, lastZ)
		} else {
			xAtExit := x0 + (float32(exitZ)-z0)*xPerZ
			x = min(max(int(xAtExit), x), exitX-1, lastX)
			z = exitZ
		}
		*work++
	}
}

// mirror flips one axis of a line if it runs towards lower numbers. It returns where in its first cell the line starts,
// its length along the axis, and what to add to a cell's index to go one cell along it.
func mirror(from, to float32, stride int) (inCell, length float32, signedStride int) {
	inCell = from - float32(int(from))
	if to < from {
		return 1 - inCell, from - to, -stride
	}
	return inCell, to - from, stride
}

// slide returns where an offset leads from a walkable point, and whether the way was free.
// If the edge of the ground is in the way, it moves along one axis only: that of the offset's larger part, if it can.
func (g *ground) slide(from, offset point) (to point, free bool) {
	var work int
	to = from.add(offset)
	if g.lineOfSight(from, to, &work) {
		return to, true
	}
	major := point{to.x, from.z}
	minor := point{from.x, to.z}
	if abs(offset.z) > abs(offset.x) {
		major, minor = minor, major
	}
	if g.lineOfSight(from, major, &work) {
		return major, false
	}
	if g.lineOfSight(from, minor, &work) {
		return minor, false
	}
	return from, false
}
