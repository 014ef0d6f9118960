package nav

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/systems/physics"
)

const (
	// blockSide is how many cells a side one query first clears of obstacles.
	blockSide = 8
	// leastArea, in square metres, is the smallest patch that is kept beside the largest. An agent would be trapped on less.
	leastArea = 2
)

// baker turns what physics queries find into a ground.
type baker struct {
	*ground
	Settings
	space   *physics.Space
	scenery physics.Filter
	// surfaces has each cell's colliders from the top down, less those that were found to be no floor.
	surfaces [][]physics.Hit
	// floors are the colliders that are walked on. Their sides show as ledges, so overlap queries leave them out.
	floors map[ecs.Entity]bool
	open   []bool
}

func bake(from source, centre mgl32.Vec3, w *ecs.World, moves func(ecs.Entity) bool) *ground {
	s := from.settings.WithDefaults()
	columns, rows := s.cells()
	g := &ground{source: from, cell: s.CellSize, perCell: 1 / s.CellSize, headroom: s.AgentHeight, columns: int(columns) + 2, rows: int(rows) + 2}
	g.origin = flat(centre).minus(point{float32(g.columns), float32(g.rows)}.times(g.cell / 2))
	n := g.columns * g.rows
	g.heights = make([]float32, n)
	g.regions = make([]int32, n)
	b := baker{g, s, physics.Of(w), physics.Filter{Skip: moves}, make([][]physics.Hit, n), map[ecs.Entity]bool{}, make([]bool, n)}

	b.sound(centre[1]+s.Size[1]/2, func(hit physics.Hit) bool { return ecs.Has[physics.Terrain](w, hit.Entity) })
	b.findFloors()
	b.closeLedges()
	obstacles := physics.Filter{Skip: func(e ecs.Entity) bool { return b.floors[e] || moves(e) }}
	for z := 0; z < g.rows; z += blockSide {
		for x := 0; x < g.columns; x += blockSide {
			b.closeObstacles(x, z, blockSide, obstacles)
		}
	}
	patches := b.findPatches()
	for i, region := range g.regions {
		if p := &patches[region]; !p.floor || !p.largest && float32(p.cells)*g.cell*g.cell < leastArea {
			g.regions[i] = 0
		}
	}
	return g
}

// sound casts a ray down through each cell. It stops at a terrain, which a sea bed beneath would otherwise make a roof.
func (b *baker) sound(top float32, onTerrain func(physics.Hit) bool) {
	for z := 1; z < b.rows-1; z++ {
		for i := z*b.columns + 1; i < (z+1)*b.columns-1; i++ {
			p := b.centre(i)
			hits := b.space.RaycastAll(mgl32.Vec3{p.x, top, p.z}, mgl32.Vec3{0, -1, 0}, b.Size[1], b.scenery)
			if at := slices.IndexFunc(hits, onTerrain); at >= 0 {
				hits = hits[:at+1]
			}
			b.surfaces[i] = hits
		}
	}
}

// linked reports whether one can walk between two open cells that share a side. The slope of the ground is no step.
func (b *baker) linked(i, j int) bool {
	rise := b.heights[j] - b.heights[i]
	if abs(rise) <= b.StepHeight+1e-3 {
		return true
	}
	p := &b.surfaces[i][0]
	q := &b.surfaces[j][0]
	run := flat(q.Point).minus(flat(p.Point))
	byP := -flat(p.Normal).dot(run) / p.Normal[1]
	byQ := -flat(q.Normal).dot(run) / q.Normal[1]
	return min(byP, byQ, 0)-b.StepHeight <= rise && rise <= max(byP, byQ, 0)+b.StepHeight
}

// closeLedges closes the cells within AgentRadius of a ledge, a steep slope or the end of the ground.
func (b *baker) closeLedges() {
	reach := int32(math.Ceil(float64(b.AgentRadius*b.perCell) - 1e-3))
	w := b.columns
	depth := make([]int32, len(b.open)) // in cells from the nearest ledge
	for i, open := range b.open {
		if !open {
			continue
		}
		depth[i] = min(depth[i-1], depth[i-w-1], depth[i-w], depth[i-w+1]) + 1
		for _, j := range [...]int{i - 1, i + 1, i - w, i + w} {
			if b.open[j] && !b.linked(i, j) {
				depth[i] = 1
			}
		}
	}
	for i := len(depth) - 1; i >= 0; i-- {
		if b.open[i] {
			depth[i] = min(depth[i]-1, depth[i+1], depth[i+w+1], depth[i+w], depth[i+w-1]) + 1
			b.open[i] = depth[i] > max(reach, 1)
		}
	}
}

// closeObstacles closes the cells of a square anywhere in which an agent could touch an obstacle. A clear square takes one query.
func (b *baker) closeObstacles(x, z, side int, obstacles physics.Filter) {
	low := float32(math.Inf(1))
	high := float32(math.Inf(-1))
	for row := z; row < min(z+side, b.rows); row++ {
		for i := row*b.columns + x; i < row*b.columns+min(x+side, b.columns); i++ {
			if b.open[i] {
				low = min(low, b.heights[i])
				high = max(high, b.heights[i])
			}
		}
	}
	if low > high {
		return
	}
	low = low + b.StepHeight
	high = high + b.AgentHeight
	half := float32(side) / 2
	middle := b.origin.plus(point{float32(x) + half, float32(z) + half}.times(b.cell))
	width := float32(side)*b.cell + 2*b.AgentRadius
	box := mgl32.Vec3{width, max(high-low, 0.001), width}
	if len(b.space.OverlapBox(mgl32.Vec3{middle.x, (low + high) / 2, middle.z}, box, mgl32.QuatIdent(), obstacles)) == 0 {
		return
	}
	if side == 1 {
		b.open[z*b.columns+x] = false
		return
	}
	for quarter := range 4 {
		b.closeObstacles(x+quarter%2*side/2, z+quarter/2*side/2, side/2, obstacles)
	}
}
