package nav

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/systems/physics"
)

const (
	// blockSide is the side, in cells, of the squares in which the search for obstacles begins.
	blockSide = 8
	// minRegionArea, in square metres, is the smallest region that is kept, apart from the largest.
	// An agent would be trapped on less.
	minRegionArea = 2
)

// baker turns what physics queries find into a ground.
type baker struct {
	*ground
	Settings
	space   *physics.Space
	scenery physics.Filter // leaves out the colliders that move
	// surfaces has each cell's colliders from the top down, less those that were found to be no floor.
	surfaces [][]physics.Hit
	// floors are the colliders that are walked on. Their sides show as ledges, so overlap queries leave them out.
	floors map[ecs.Entity]bool
	// walkable says for each cell whether it can be stood on, as far as the steps so far have found.
	walkable []bool
}

// bake finds the walkable cells about a centre, and their heights and regions. Colliders for which moves is true are ignored.
func bake(key bakeKey, centre mgl32.Vec3, w *ecs.World, moves func(ecs.Entity) bool) *ground {
	settings := key.settings.WithDefaults()
	g := newGround(key, settings, centre)
	cells := g.columns * g.rows
	b := baker{
		ground:   g,
		Settings: settings,
		space:    physics.Of(w),
		scenery:  physics.Filter{Skip: moves},
		surfaces: make([][]physics.Hit, cells),
		floors:   map[ecs.Entity]bool{},
		walkable: make([]bool, cells),
	}

	top := centre[1] + settings.Size[1]/2
	b.probeHeights(top, func(hit physics.Hit) bool { return ecs.Has[physics.Terrain](w, hit.Entity) })
	b.findFloors()
	b.noteTreads()
	b.erodeLedges()

	obstacles := physics.Filter{Skip: func(e ecs.Entity) bool { return b.floors[e] || moves(e) }}
	for z := 0; z < g.rows; z += blockSide {
		for x := 0; x < g.columns; x += blockSide {
			b.carveObstacles(x, z, blockSide, obstacles)
		}
	}
	b.filterRegions()
	return g
}

// newGround returns a ground with no walkable cell. It has a border of one cell around the size that the settings ask for.
func newGround(key bakeKey, settings Settings, centre mgl32.Vec3) *ground {
	columns, rows := settings.cells()
	g := &ground{
		key:           key,
		bakedAbout:    centre,
		cellSize:      settings.CellSize,
		cellsPerMetre: 1 / settings.CellSize,
		agentHeight:   settings.AgentHeight,
		columns:       int(columns) + 2,
		rows:          int(rows) + 2,
	}
	halfSize := point{float32(g.columns), float32(g.rows)}.scale(g.cellSize / 2)
	g.origin = flat(centre).sub(halfSize)
	g.heights = make([]float32, g.columns*g.rows)
	g.regions = make([]int32, g.columns*g.rows)
	return g
}

// probeHeights casts a ray down through each cell. It stops at a terrain, or a sea bed beneath would make that look like a roof.
func (b *baker) probeHeights(top float32, onTerrain func(physics.Hit) bool) {
	down := mgl32.Vec3{0, -1, 0}
	// A ray right on the edge of a step can report its riser, which would make the cell too steep.
	grazes := func(hit physics.Hit) bool { return hit.Normal[1] == 0 }
	for z := 1; z < b.rows-1; z++ {
		for x := 1; x < b.columns-1; x++ {
			cell := z*b.columns + x
			p := b.centre(cell)
			hits := b.space.RaycastAll(mgl32.Vec3{p.x, top, p.z}, down, b.Size[1], b.scenery)
			if slices.ContainsFunc(hits, grazes) {
				hits = b.space.RaycastAll(mgl32.Vec3{p.x + tolerance, top, p.z + tolerance}, down, b.Size[1], b.scenery)
			}
			if at := slices.IndexFunc(hits, onTerrain); at >= 0 {
				hits = hits[:at+1]
			}
			b.surfaces[cell] = hits
		}
	}
}

// connected reports whether one can walk between two walkable cells that share a side.
// The part of their difference in height that the slope of either surface explains does not count as a step.
func (b *baker) connected(i, j int) bool {
	rise := b.heights[j] - b.heights[i]
	if abs(rise) <= b.StepHeight+1e-3 {
		return true
	}
	from := &b.surfaces[i][0]
	to := &b.surfaces[j][0]
	run := flat(to.Point).sub(flat(from.Point))
	fromSlope := -flat(from.Normal).dot(run) / from.Normal[1]
	toSlope := -flat(to.Normal).dot(run) / to.Normal[1]
	lowest := min(fromSlope, toSlope, 0) - b.StepHeight
	highest := max(fromSlope, toSlope, 0) + b.StepHeight
	return lowest <= rise && rise <= highest || b.stairsBetween(i, j, func(ecs.Entity) {})
}

// erodeLedges makes unwalkable the cells within AgentRadius of a ledge, a steep slope or the end of the ground.
// It is a distance transform in two passes, one forward and one backward.
func (b *baker) erodeLedges() {
	radius := int32(math.Ceil(float64(b.AgentRadius*b.cellsPerMetre) - 1e-3))
	w := b.columns
	distance := make([]int32, len(b.walkable)) // in cells from the nearest ledge
	for i, walkable := range b.walkable {
		if !walkable {
			continue
		}
		distance[i] = min(distance[i-1], distance[i-w-1], distance[i-w], distance[i-w+1]) + 1
		for _, j := range [...]int{i - 1, i + 1, i - w, i + w} {
			if b.walkable[j] && !b.connected(i, j) {
				distance[i] = 1
			}
		}
	}
	for i := len(distance) - 1; i >= 0; i-- {
		if b.walkable[i] {
			distance[i] = min(distance[i]-1, distance[i+1], distance[i+w+1], distance[i+w], distance[i+w-1]) + 1
			b.walkable[i] = distance[i] > max(radius, 1)
		}
	}
}

// carveObstacles makes unwalkable each cell of a square anywhere in which an agent could touch an obstacle.
// A clear square takes one overlap query, and any other is split into quarters.
func (b *baker) carveObstacles(x, z, side int, obstacles physics.Filter) {
	low, high := b.heightRange(x, z, side)
	if low > high {
		return
	}
	low += b.StepHeight
	high += b.AgentHeight

	half := float32(side) / 2
	middle := b.origin.add(point{float32(x) + half, float32(z) + half}.scale(b.cellSize))
	width := float32(side)*b.cellSize + 2*b.AgentRadius
	centre := mgl32.Vec3{middle.x, (low + high) / 2, middle.z}
	size := mgl32.Vec3{width, max(high-low, 0.001), width}
	if len(b.space.OverlapBox(centre, size, mgl32.QuatIdent(), obstacles)) == 0 {
		return
	}

	if side == 1 {
		b.walkable[z*b.columns+x] = false
		return
	}
	side /= 2
	b.carveObstacles(x, z, side, obstacles)
	b.carveObstacles(x+side, z, side, obstacles)
	b.carveObstacles(x, z+side, side, obstacles)
	b.carveObstacles(x+side, z+side, side, obstacles)
}

// heightRange returns the lowest and the highest of a square's walkable cells. If it has none, low is above high.
func (b *baker) heightRange(x, z, side int) (low, high float32) {
	low = float32(math.Inf(1))
	high = float32(math.Inf(-1))
	endX := min(x+side, b.columns)
	endZ := min(z+side, b.rows)
	for row := z; row < endZ; row++ {
		for column := x; column < endX; column++ {
			if cell := row*b.columns + column; b.walkable[cell] {
				low = min(low, b.heights[cell])
				high = max(high, b.heights[cell])
			}
		}
	}
	return low, high
}

// filterRegions numbers the regions for the last time, and drops those that are no floor or are too small.
func (b *baker) filterRegions() {
	infos := b.labelRegions()
	for i, region := range b.regions {
		info := &infos[region]
		area := float32(info.cells) * b.cellSize * b.cellSize
		tooSmall := !info.largest && area < minRegionArea
		if !info.floor || tooSmall {
			b.regions[i] = 0
		}
	}
}
