package nav

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
)

// treadProbes is how many parts the way between two cells is cut into, to find treads that are narrower than a cell.
const treadProbes = 6

// stairsBetween reports whether steps lead from the surface of one cell to that of the next, and visits their colliders.
// One cell can span several steps, so that its neighbour is more than a StepHeight above it.
func (b *baker) stairsBetween(i, j int, visit func(ecs.Entity)) bool {
	low := b.surfaces[i][0].Point
	high := b.surfaces[j][0].Point
	if high[1] < low[1] {
		low, high = high, low
	}
	rise := high[1] - low[1]
	if rise > b.StepHeight+b.cellSize*float32(math.Tan(float64(b.MaxSlope)))+heightSlop {
		return false
	}

	var treads [treadProbes]ecs.Entity
	count := 0
	height := low[1]
	for probe := 1; probe < treadProbes; probe++ {
		at := flat(low).lerp(flat(high), float32(probe)/treadProbes)
		origin := mgl32.Vec3{at.x, high[1] + b.StepHeight, at.z}
		hit, found := b.space.Raycast(origin, mgl32.Vec3{0, -1, 0}, rise+b.StepHeight+heightSlop, b.scenery)
		if !found || hit.Normal[1] < b.minNormalY() {
			continue // This is a gap between open treads, or a riser.
		}
		if hit.Point[1] > high[1]+heightSlop || abs(hit.Point[1]-height) > b.StepHeight+heightSlop {
			return false
		}
		height = hit.Point[1]
		treads[count] = hit.Entity
		count++
	}
	if high[1]-height > b.StepHeight+heightSlop {
		return false
	}
	for _, tread := range treads[:count] {
		visit(tread)
	}
	return true
}

// noteTreads counts as floors the steps that lie between the centres of two cells. They would otherwise be carved out as obstacles.
func (b *baker) noteTreads() {
	isFloor := func(cell int) bool { return b.walkable[cell] && b.floors[b.surfaces[cell][0].Entity] }
	var treads []ecs.Entity
	for i, walkable := range b.walkable {
		for _, j := range [...]int{i + 1, i + b.columns} {
			if !walkable || !b.walkable[j] || b.surfaces[i][0].Entity == b.surfaces[j][0].Entity {
				continue
			}
			if abs(b.heights[i]-b.heights[j]) > heightSlop && isFloor(i) && isFloor(j) {
				b.stairsBetween(i, j, func(tread ecs.Entity) { treads = append(treads, tread) })
			}
		}
	}
	for _, tread := range treads {
		b.floors[tread] = true
	}
}
