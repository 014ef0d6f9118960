package nav

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

const (
	// bucketSide is the side, in cells, of the squares by which polygons are looked up.
	bucketSide = 16
	// edgeInset, in cells, keeps a point at a polygon's edge from being rounded to the wrong side.
	edgeInset = 0.02
	// ownFloorWeight is how much more height counts than distance, for one who stands off the mesh.
	ownFloorWeight = 4
)

// bucketGrid lists the polygons whose bounds touch each square.
type bucketGrid struct {
	columns, rows int
	ends          []int32 // Bucket i has the polygons from ends[i] to ends[i+1].
	polygons      []int32
}

func newBucketGrid(polygons []polygon, cells [2]int) bucketGrid {
	g := bucketGrid{columns: cells[0]/bucketSide + 1, rows: cells[1]/bucketSide + 1}
	eachEntry := func(visit func(bucket int, polygon int32)) {
		for i := range polygons {
			fromX, fromZ := g.bucketAt(polygons[i].bounds.low)
			toX, toZ := g.bucketAt(polygons[i].bounds.high.sub(point{edgeInset, edgeInset}))
			for z := fromZ; z <= toZ; z++ {
				for x := fromX; x <= toX; x++ {
					visit(z*g.columns+x, int32(i))
				}
			}
		}
	}

	// This is a counting sort.
	g.ends = make([]int32, g.columns*g.rows+1)
	eachEntry(func(bucket int, _ int32) { g.ends[bucket]++ })
	for i := 1; i < len(g.ends); i++ {
		g.ends[i] += g.ends[i-1]
	}
	g.polygons = make([]int32, g.ends[len(g.ends)-1])
	eachEntry(func(bucket int, polygon int32) {
		g.ends[bucket]--
		g.polygons[g.ends[bucket]] = polygon
	})
	return g
}

func (g *bucketGrid) bucketAt(p point) (x, z int) {
	return int(mgl32.Clamp(p.x/bucketSide, 0, float32(g.columns-1))), int(mgl32.Clamp(p.z/bucketSide, 0, float32(g.rows-1)))
}

func (g *bucketGrid) in(x, z int) []int32 {
	bucket := z*g.columns + x
	return g.polygons[g.ends[bucket]:g.ends[bucket+1]]
}

func (m *polyMesh) inWorld(p place) mgl32.Vec3 {
	at := m.toWorld(p.at)
	return mgl32.Vec3{at.x, m.heightAt(p), at.z}
}

// depth is positive for a point in a polygon, 0 on an edge, and negative outside. It has no branch to mispredict.
func (m *polyMesh) depth(polygon int32, p point) float64 {
	edges := m.edgesOf(polygon)
	least := 1.0
	for i := range edges {
		least = min(least, side(edges[i].from, edges[i].to, p))
	}
	return least
}

func (m *polyMesh) contains(polygon int32, p point) bool { return m.depth(polygon, p) >= 0 }

// nearestIn returns the point of a polygon that is nearest to p, seen from above.
func (m *polyMesh) nearestIn(polygon int32, p point) place {
	nearest := p
	least := float32(math.Inf(1))
	edges := m.edgesOf(polygon)
	for i := range edges {
		if e := &edges[i]; side(e.from, e.to, p) < 0 {
			if q := p.onSegment(e.from, e.to); p.squaredDistance(q) < least {
				nearest = q
				least = p.squaredDistance(q)
			}
		}
	}
	return place{nearest, polygon}
}

// inside returns a place that is in its polygon, and not on an edge. It moves one that is not by a hair.
func (m *polyMesh) inside(p place) place {
	if m.depth(p.polygon, p.at) > 0 {
		return p
	}
	p = m.nearestIn(p.polygon, p.at)
	centre := m.polygons[p.polygon].centre
	p.at = p.at.lerp(centre, min(edgeInset/p.at.distance(centre), 0.5))
	return p
}

// nearest returns the place that is nearest to a point, with heights weighted, of those that pass a test.
// It searches rings of buckets outward, and adds to work what that took.
func (m *polyMesh) nearest(at point, height, weight float32, accepts func(place, float32) bool, work *int) (best place, found bool) {
	g := &m.buckets
	least := float32(math.Inf(1))
	weight /= m.CellSize
	consider := func(x, z int) {
		if x < 0 || z < 0 || x >= g.columns || z >= g.rows {
			return
		}
		*work += 1 + len(g.in(x, z))/2
		for _, polygon := range g.in(x, z) {
			if at.squaredDistance(m.polygons[polygon].bounds.clamp(at)) >= least {
				continue
			}
			p := m.nearestIn(polygon, at)
			floor := m.heightAt(p)
			rise := (floor - height) * weight
			if squared := at.squaredDistance(p.at) + rise*rise; squared < least && accepts(p, floor) {
				best = p
				least = squared
				found = true
			}
		}
	}

	x, z := g.bucketAt(at)
	onGrid := rectangle{high: point{float32(g.columns), float32(g.rows)}.scale(bucketSide)}.clamp(at)
	consider(x, z)
	for ring := 1; ring < max(g.columns, g.rows); ring++ {
		if gap := float32((ring - 1) * bucketSide); gap*gap+at.squaredDistance(onGrid) >= least {
			break
		}
		for i := -ring; i < ring; i++ {
			consider(x+i, z-ring)
			consider(x+ring, z+i)
			consider(x-i, z+ring)
			consider(x-ring, z-i)
		}
	}
	return best, found
}

// under returns the place right under or over a point that is within a height of it, and the nearest in height.
func (m *polyMesh) under(at point, height, within float32) (best place, found bool) {
	for _, polygon := range m.buckets.in(m.buckets.bucketAt(at)) {
		if m.polygons[polygon].bounds.clamp(at) != at || !m.contains(polygon, at) {
			continue
		}
		p := place{at, polygon}
		if apart := abs(m.heightAt(p) - height); apart <= within {
			best = p
			within = apart
			found = true
		}
	}
	return best, found
}

// locate returns the place for a point in the world, on one of some islands or, for nil, on any. It first picks a floor,
// with heights weighted, and then that floor's nearest place as seen from above. So a point over a slope drops straight down.
func (m *polyMesh) locate(p mgl32.Vec3, weight float32, islands []bool, work *int) (place, bool) {
	if p != p { // It has a NaN.
		return place{}, false
	}
	at := m.toCells(flat(p))
	height := mgl32.Clamp(p[1], -1e9, 1e9)
	isAllowed := func(p place, _ float32) bool { return islands == nil || islands[m.polygons[p.polygon].island] }
	if below, found := m.under(at, height, m.AgentHeight/2); found && isAllowed(below, 0) {
		return m.inside(below), true
	}

	onFloor, found := m.nearest(at, height, weight, isAllowed, work)
	if !found {
		return place{}, false
	}
	if straight, arrived := m.raycast(onFloor, at, maxCost, work); arrived {
		return m.inside(straight), true
	}
	floorHeight := m.heightAt(onFloor)
	risePerCell := float32(math.Tan(float64(m.MaxSlope))) * m.CellSize
	isSameFloor := func(p place, height float32) bool {
		return m.polygons[p.polygon].island == m.polygons[onFloor.polygon].island &&
			abs(height-floorHeight) <= m.StepHeight+risePerCell*p.at.distance(onFloor.at)
	}
	if abs(floorHeight-height) > m.StepHeight {
		onFloor, _ = m.nearest(at, height, 0, isSameFloor, work)
	}
	return m.inside(onFloor), true
}

// standing returns the place of one who stands at a point: the nearest of its own floor.
func (m *polyMesh) standing(p mgl32.Vec3, work *int) (place, bool) {
	nearest, found := m.locate(p, ownFloorWeight, nil, work)
	if !found {
		return place{}, false
	}
	isLevel := func(a, b float32) bool { return abs(a-b) <= m.AgentHeight/2 }
	height := m.heightAt(nearest)
	if isLevel(height, p[1]) {
		return nearest, true
	}

	// The next storey can be nearer than the far side of a wide obstacle, so the scenery is asked which floor this is.
	at := m.toCells(flat(p))
	floor := m.floorBeneath(at, p[1])
	if floor == nil || isLevel(height, floor.height) {
		return nearest, true
	}
	if height < floor.height && !floor.isClear(m.radius) {
		return nearest, true // It steps down from a prop or a wall that is too narrow to stand on.
	}
	isOwnFloor := func(_ place, height float32) bool { return isLevel(height, floor.height) }
	if own, found := m.nearest(at, floor.height, ownFloorWeight, isOwnFloor, work); found {
		return m.inside(own), true
	}
	return nearest, true
}

// floorBeneath returns the cell that has a point in its headroom, whether or not it is carved. It is nil if there is none.
func (p *floorPlan) floorBeneath(at point, height float32) *cell {
	if at.x < 0 || at.z < 0 || at.x >= float32(p.cells[0]) || at.z >= float32(p.cells[1]) {
		return nil
	}
	tile := int(at.z)/tileSide*p.tiles[0] + int(at.x)/tileSide
	cornerX, cornerZ := p.windowCorner(tile)
	columnOf := func(c cell) int { return int(c.z)*p.window + int(c.x) }
	column := (int(at.z)-cornerZ)*p.window + int(at.x) - cornerX
	cells := p.tileCells[tile]
	first, _ := slices.BinarySearchFunc(cells, column, func(c cell, column int) int { return columnOf(c) - column })
	for i := first; i < len(cells) && columnOf(cells[i]) == column; i++ {
		if above := height - cells[i].height; above >= -p.StepHeight && above < p.AgentHeight {
			return &cells[i]
		}
	}
	return nil
}

// placeWithin is standing for a point that must be within a distance of the mesh, and within half an agent's height.
func (m *polyMesh) placeWithin(p mgl32.Vec3, distance float32, work *int) (place, bool) {
	nearest, found := m.standing(p, work)
	if !found {
		return place{}, false
	}
	ground := m.inWorld(nearest)
	return nearest, flat(ground).within(distance, flat(p)) && abs(ground[1]-p[1]) <= m.AgentHeight/2
}

// groundNear returns the place for the end of a link, which may be at a ledge or a wall that the mesh keeps away from.
func (m *polyMesh) groundNear(p mgl32.Vec3, work *int) (place, bool) {
	return m.placeWithin(p, 2*(m.AgentRadius+m.CellSize), work)
}
