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
	source        source
	origin        point
	cell, perCell float32
	headroom      float32
	columns, rows int

	heights []float32 // at the cells' centres
	// regions numbers the connected parts from 1, and is 0 where a cell is not walkable.
	regions []int32
	// clearance is how many king's moves away the nearest cell is that is not walkable.
	clearance []uint8
	spans     [][]span // by row
	jumps     [][directions]int16
}

// source is what a ground was baked for. A prefab's copy of a Grid has another, and so bakes for itself.
type source struct {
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
	anyRegion = 0
	// inset, as a share of a cell, keeps a point on the edge of walkable ground on the right side of it.
	inset = 0.05
)

func (*ground) OutsideSnapshots() {}

func (g *ground) inCells(p point) point { return p.minus(g.origin).times(g.perCell) }

// cellAt returns cell 0, which is not walkable, for a point outside the grid.
func (g *ground) cellAt(p point) int {
	if c := g.inCells(p); c.x >= 0 && c.z >= 0 && c.x < float32(g.columns) && c.z < float32(g.rows) {
		return int(c.z)*g.columns + int(c.x)
	}
	return 0
}

func (g *ground) regionAt(p point) int32 { return g.regions[g.cellAt(p)] }

func (g *ground) centre(cell int) point {
	return g.origin.plus(point{float32(cell%g.columns) + 0.5, float32(cell/g.columns) + 0.5}.times(g.cell))
}

// heightAt blends the four cells around a walkable point, which turns a step into a short slope.
func (g *ground) heightAt(p point) float32 {
	c := g.inCells(p).minus(point{0.5, 0.5})
	x, z := int(c.x), int(c.z)
	u := c.x - float32(x)
	v := c.z - float32(z)
	h := g.heights[z*g.columns+x:]
	near := h[0] + (h[1]-h[0])*u
	far := h[g.columns] + (h[g.columns+1]-h[g.columns])*u
	return near + (far-near)*v
}

func (g *ground) lift(p point) mgl32.Vec3 { return mgl32.Vec3{p.x, g.heightAt(p), p.z} }

// nearest returns the point of a region that is nearest to p, seen from above, and adds to work what that took.
func (g *ground) nearest(p point, region int32, work *int) (best point, found bool) {
	if own := g.regionAt(p); own != 0 && (own == region || region == anyRegion) {
		return p, true
	}
	p = point{min(max(p.x, -1e9), 1e9), min(max(p.z, -1e9), 1e9)}
	least := math.Inf(1)
	scan := func(row int) bool {
		edge := g.origin.z + float32(row)*g.cell
		z := min(max(p.z, edge+inset*g.cell), edge+(1-inset)*g.cell)
		dz := float64(z) - float64(p.z)
		if dz*dz >= least {
			return false
		}
		*work += 1 + len(g.spans[row])/3
		for _, s := range g.spans[row] {
			x := min(max(p.x, s.from), s.to)
			if dx := float64(x) - float64(p.x); dx*dx+dz*dz < least && (s.region == region || region == anyRegion) {
				least = dx*dx + dz*dz
				best = point{x, z}
				found = true
			}
		}
		return true
	}
	if p != p {
		return best, false
	}
	start := int(min(max(g.inCells(p).z, 0), float32(g.rows-1)))
	for i, up, down := 0, true, true; up || down; i++ {
		up = up && start+i < g.rows && scan(start+i)
		down = down && start-i > 0 && scan(start-i-1)
	}
	return best, found
}

// sees reports whether the line between two points stays on walkable ground, and adds to work what that took.
// It crosses a whole square of clear cells at a time.
func (g *ground) sees(from, to point, work *int) bool {
	first := g.cellAt(from)
	last := g.cellAt(to)
	if g.clearance[first] == 0 || g.clearance[last] == 0 {
		return false
	}
	if first == last {
		return true
	}
	a := g.inCells(from)
	b := g.inCells(to)
	// Both axes are mirrored so that the line runs towards higher numbers. Cells are counted from the first.
	x0, dx, strideX := mirror(a.x, b.x, 1)
	z0, dz, strideZ := mirror(a.z, b.z, g.columns)
	lastX, lastZ := max(int(b.x)-int(a.x), int(a.x)-int(b.x)), max(int(b.z)-int(a.z), int(a.z)-int(b.z))
	zPerX, xPerZ := dz/dx, dx/dz
	for x, z := 0, 0; ; *work++ {
		free := int(g.clearance[first+x*strideX+z*strideZ])
		outX, outZ := x+free, z+free
		if free == 0 || outX > lastX && outZ > lastZ {
			return free > 0
		}
		if zAtExit := z0 + (float32(outX)-x0)*zPerX; outZ > lastZ || outX <= lastX && zAtExit < float32(outZ) {
			x = outX
			z = min(max(int(zAtExit), z), outZ-1, lastZ)
		} else {
			x = min(max(int(x0+(float32(outZ)-z0)*xPerZ), x), outX-1, lastX)
			z = outZ
		}
	}
}

func mirror(from, to float32, stride int) (inCell, length float32, signedStride int) {
	inCell = from - float32(int(from))
	if to < from {
		return 1 - inCell, from - to, -stride
	}
	return inCell, to - from, stride
}

// slide returns where an offset leads from a walkable point, along the edge of the ground if that is in the way.
func (g *ground) slide(from, offset point) (to point, free bool) {
	var work int
	to = from.plus(offset)
	if g.sees(from, to, &work) {
		return to, true
	}
	major := point{to.x, from.z}
	minor := point{from.x, to.z}
	if abs(offset.z) > abs(offset.x) {
		major, minor = minor, major
	}
	if g.sees(from, major, &work) {
		return major, false
	} else if g.sees(from, minor, &work) {
		return minor, false
	}
	return from, false
}
