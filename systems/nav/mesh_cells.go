package nav

import "slices"

const (
	// none stands for no cell, polygon or edge.
	none = -1
	// heightSlop, in metres, forgives rounding in a step or in headroom.
	heightSlop = 1e-3
)

// sideSteps has the way to a cell's neighbour on each side. Each is a quarter turn to the left of the last.
var sideSteps = [4]point{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}

// cell is a floor in one column of a tile's window, with headroom over it.
type cell struct {
	links  [4]int32 // the cells that can be stepped to
	height float32
	// obstacle is the nearest point of a wall or a ledge, if one is near. Keeping the point, and not a count of cells,
	// lets a door be only a cell wider than the agent.
	obstacle point
	x, z     uint8
}

func (c *cell) centre() point { return point{float32(c.x) + 0.5, float32(c.z) + 0.5} }

// isClear reports whether the cell's centre is an agent's radius from all obstacles. It asks less beside a slanting wall,
// where a way that is one cell wide would otherwise have cells that touch only at their corners.
func (c *cell) isClear(radius float32) bool {
	away := c.centre().sub(c.obstacle)
	squared := away.dot(away)
	if squared >= radius*radius {
		return true
	}
	distance := sqrt(squared)
	slack := 0.01 + 0.7*((abs(away.x)+abs(away.z))/distance-1)
	return distance > 0 && distance+slack >= radius
}

// offer takes an obstacle if it is nearer than the cell's own, and reports whether it was.
func (c *cell) offer(obstacle point) bool {
	centre := c.centre()
	if centre.squaredDistance(obstacle) >= centre.squaredDistance(c.obstacle) {
		return false
	}
	c.obstacle = obstacle
	return true
}

// cellFinder turns a heightfield into cells. It keeps its memory from one tile to the next.
type cellFinder struct {
	heightfield
	found   []cell
	slopes  []point // of each cell, without their signs
	firstIn []int32 // each column's first cell
	queue   []int32
}

// findCells returns the cells of the heightfield, row by row.
func (f *cellFinder) findCells() []cell {
	f.found = f.found[:0]
	f.slopes = f.slopes[:0]
	f.firstIn = f.firstIn[:0]
	for z := range f.window {
		for x := range f.window {
			f.firstIn = append(f.firstIn, int32(len(f.found)))
			f.findFloors(x, z)
		}
	}
	f.queue = f.queue[:0]
	for i := range f.found {
		for direction, link := range &f.found[i].links {
			if link == none {
				f.findObstacle(int32(i), direction)
			}
		}
	}
	f.spreadObstacles()
	return slices.Clone(f.found)
}

// findFloors adds a column's cells, and links them to those of the columns before.
func (f *cellFinder) findFloors(x, z int) {
	column := z*f.window + x
	for i := f.columns[column]; i != 0; i = f.fragments[i].previous {
		floor := &f.fragments[i]
		t := &f.triangles[floor.triangle]
		if !t.walkable || floor.top < f.bottom || floor.top > f.top {
			continue
		}
		slope := point{abs(t.slope.x), abs(t.slope.z)}
		if f.isCovered(column, i, slope) {
			continue
		}
		f.found = append(f.found, cell{
			links:    [4]int32{none, none, none, none},
			height:   floor.top,
			obstacle: point{-maxLength, -maxLength},
			x:        uint8(x),
			z:        uint8(z),
		})
		f.slopes = append(f.slopes, slope)
		if x > 0 {
			f.linkBack(column-1, 2)
		}
		if z > 0 {
			f.linkBack(column-f.window, 3)
		}
	}
}

// body returns the heights between which a fragment is in the way of an agent on a floor.
func (f *cellFinder) body(height float32, slope point) (knee, head float32) {
	return height + f.StepHeight + (slope.x+slope.z)/2 + heightSlop, height + f.AgentHeight - heightSlop
}

// isCovered reports whether a walkable fragment has an obstacle or a higher floor within an agent's height of it.
func (f *cellFinder) isCovered(column int, floor int32, slope point) bool {
	height := f.fragments[floor].top
	knee, head := f.body(height, slope)
	for i := f.columns[column]; i != 0; i = f.fragments[i].previous {
		other := &f.fragments[i]
		if i == floor || other.top < height || other.bottom >= head {
			continue
		}
		isAbove := other.top > height || i > floor
		if other.top > knee || isAbove && f.triangles[other.triangle].walkable {
			return true
		}
	}
	return false
}

// linkBack links the latest cell to one in an earlier column, if the step between them is low enough.
// What their slopes explain does not count as a step.
func (f *cellFinder) linkBack(column, direction int) {
	latest := int32(len(f.found) - 1)
	c := &f.found[latest]
	for i := f.firstIn[column]; i < f.firstIn[column+1]; i++ {
		other := &f.found[i]
		bySlope := abs(f.slopes[latest].add(f.slopes[i]).dot(sideSteps[direction])) / 2
		if other.links[direction^2] == none && abs(other.height-c.height) <= f.StepHeight+bySlope+heightSlop {
			c.links[direction] = i
			other.links[direction^2] = latest
			return
		}
	}
}

// findObstacle finds where exactly the wall or the ledge is that keeps a cell from its neighbour.
func (f *cellFinder) findObstacle(index int32, direction int) {
	c := &f.found[index]
	beyond := c.centre().add(sideSteps[direction])
	if window := float32(f.window); beyond.x < 0 || beyond.z < 0 || beyond.x > window || beyond.z > window {
		return
	}
	f.queue = append(f.queue, index)
	knee, head := f.body(c.height, f.slopes[index])
	square := rectangle{beyond, beyond}.grown(0.5)
	isWall := false
	for i := f.columns[int(beyond.z)*f.window+int(beyond.x)]; i != 0; i = f.fragments[i].previous {
		wall := &f.fragments[i]
		if wall.top <= knee || wall.bottom >= head || f.isEroded {
			continue
		}
		isWall = true
		t := &f.triangles[wall.triangle]
		c.offer(t.nearestIn(square, c.centre()))
		// A cell that is diagonal to the wall's has no side of its own there.
		for _, beside := range [...]int32{c.links[(direction+1)%4], c.links[(direction+3)%4]} {
			if beside == none || f.found[beside].links[direction] == none {
				continue
			}
			diagonal := &f.found[beside]
			diagonal.offer(t.nearestIn(square, diagonal.centre()))
			f.queue = append(f.queue, beside)
		}
	}
	if !isWall {
		c.offer(f.ledge(c, beyond))
	}
}

// ledge returns how near a cell's floor comes to the centre of a column that it does not go on into.
func (f *cellFinder) ledge(c *cell, beyond point) point {
	square := rectangle{c.centre(), c.centre()}.grown(0.5)
	edge := c.centre().lerp(beyond, -1)
	for i := f.columns[int(c.z)*f.window+int(c.x)]; i != 0; i = f.fragments[i].previous {
		t := &f.triangles[f.fragments[i].triangle]
		if !t.walkable || abs(f.fragments[i].top-c.height) > f.StepHeight {
			continue
		}
		if p := square.clamp(beyond.onConvex(t.corners[:])); beyond.squaredDistance(p) < beyond.squaredDistance(edge) {
			edge = p
		}
	}
	if f.isEroded {
		// The artist has left room for the agent, so the obstacle is that much further out.
		outward := beyond.sub(edge)
		return edge.add(outward.scale(f.radius / outward.length()))
	}
	return edge
}

// spreadObstacles is a vector distance transform. It passes obstacles from cell to cell, for as far as they matter.
func (f *cellFinder) spreadObstacles() {
	for next := 0; next < len(f.queue); next++ {
		c := &f.found[f.queue[next]]
		if !c.centre().within(f.radius+1, c.obstacle) {
			continue
		}
		for _, link := range &c.links {
			if link == none {
				continue
			}
			taken := f.found[link].offer(c.obstacle)
			if taken {
				f.queue = append(f.queue, link)
			}
		}
	}
}
