package nav

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/internal/math/geom"
	"github.com/facet/facet/internal/sys/workers"
)

// layout says how a bake's box is divided into cells and tiles. A mesh's X and Z are in cells, and its heights in metres.
type layout struct {
	Settings
	centre        mgl32.Vec3
	origin        point // the box's corner, in the world
	bottom, top   float32
	cells         [2]int
	tiles         [2]int
	cellsPerMetre float32
	radius        float32 // the agent's, in cells
	// A tile is baked from a window that reaches a border past it, so that it needs nothing from its neighbours.
	border, window int
	levelCosine    float64 // the least Y of a walkable triangle's normal
	// isEroded says that the scenery is an artist's mesh, which already keeps an agent's radius from the walls.
	isEroded bool
}

func newLayout(settings Settings, centre mgl32.Vec3, isEroded bool) *layout {
	columns, rows := settings.cells()
	l := &layout{
		Settings:      settings,
		centre:        centre,
		origin:        flat(centre).sub(point{float32(columns), float32(rows)}.scale(settings.CellSize / 2)),
		bottom:        centre[1] - settings.Size[1]/2,
		top:           centre[1] + settings.Size[1]/2,
		cells:         [2]int{int(columns), int(rows)},
		tiles:         [2]int{workers.Jobs(int(columns), tileSide), workers.Jobs(int(rows), tileSide)},
		cellsPerMetre: 1 / settings.CellSize,
		radius:        settings.AgentRadius / settings.CellSize,
		levelCosine:   float64(settings.minNormalY()),
		isEroded:      isEroded,
	}
	l.border = int(l.radius) + 3
	l.window = tileSide + 2*l.border
	return l
}

// reach returns how far from its centre a collider can still count for a bake, or somewhat more.
func (l *layout) reach() geom.Vec {
	margin := float64(l.border+3) * float64(l.CellSize)
	return geom.VecOf(&l.Size).Scale(0.5).Add(geom.Vec{X: margin, Y: margin + float64(l.AgentHeight), Z: margin})
}

func (l *layout) toCells(p point) point {
	return point{mgl32.Clamp(p.x, -1e9, 1e9), mgl32.Clamp(p.z, -1e9, 1e9)}.sub(l.origin).scale(l.cellsPerMetre)
}

func (l *layout) toWorld(p point) point { return l.origin.add(p.scale(l.CellSize)) }

func (l *layout) windowCorner(tile int) (x, z int) {
	return tile%l.tiles[0]*tileSide - l.border, tile/l.tiles[0]*tileSide - l.border
}

// eachTile visits the tiles whose windows a rectangle of cells touches.
func (l *layout) eachTile(r rectangle, visit func(tile int)) {
	r = r.grown(float32(l.border))
	limits := rectangle{high: point{float32(l.cells[0] - 1), float32(l.cells[1] - 1)}}
	if !(r.high.x >= 0 && r.high.z >= 0 && r.low.x <= limits.high.x+1 && r.low.z <= limits.high.z+1) {
		return // It is outside, or has a NaN.
	}
	low := limits.clamp(r.low)
	high := limits.clamp(r.high)
	for z := int(low.z) / tileSide; z <= int(high.z)/tileSide; z++ {
		for x := int(low.x) / tileSide; x <= int(high.x)/tileSide; x++ {
			visit(z*l.tiles[0] + x)
		}
	}
}

// floorPlan is what a bake found of the scenery: each tile's cells, before any is carved. It never changes.
type floorPlan struct {
	*layout
	tileCells [][]cell
	failure   error // why nothing could be baked
}

// bakeFloorPlan finds the cells of all tiles, on up to a number of workers.
func bakeFloorPlan(l *layout, shapes []geom.Shape, workerCount int) *floorPlan {
	shapesIn := make([][]*geom.Shape, l.tiles[0]*l.tiles[1])
	for i := range shapes {
		shape := &shapes[i]
		low := shape.Centre.Sub(shape.Extent()).Vec3()
		high := shape.Centre.Add(shape.Extent()).Vec3()
		if high[1] >= l.bottom && low[1] <= l.top+l.AgentHeight {
			bounds := rectangle{l.toCells(flat(low)), l.toCells(flat(high))}
			l.eachTile(bounds, func(tile int) { shapesIn[tile] = append(shapesIn[tile], shape) })
		}
	}

	plan := &floorPlan{layout: l, tileCells: make([][]cell, len(shapesIn))}
	inParallel(workerCount, len(shapesIn), func(finder *cellFinder, tile int) {
		finder.layout = l
		finder.rasterize(tile, shapesIn[tile])
		if len(finder.fragments) > 1 {
			plan.tileCells[tile] = finder.findCells()
		}
	})
	return plan
}

// buildTiles returns the tiles with some volumes in them. Of an old mesh's tiles, it keeps those whose volumes are the same.
func (p *floorPlan) buildTiles(volumes []volume, old *polyMesh, workerCount int) []*tile {
	tiles := make([]*tile, len(p.tileCells))
	volumesIn := p.volumesByTile(volumes)
	var oldVolumesIn [][]volume
	if old != nil {
		copy(tiles, old.builtTiles)
		oldVolumesIn = p.volumesByTile(old.volumes)
	}
	var stale []int
	for i := range tiles {
		if old == nil || !slices.Equal(volumesIn[i], oldVolumesIn[i]) {
			stale = append(stale, i)
		}
	}
	inParallel(workerCount, len(stale), func(builder *tileBuilder, job int) {
		i := stale[job]
		builder.layout = p.layout
		tiles[i] = builder.build(i, p.tileCells[i], volumesIn[i])
	})
	return tiles
}

func (p *floorPlan) volumesByTile(volumes []volume) [][]volume {
	byTile := make([][]volume, len(p.tileCells))
	for _, v := range volumes {
		p.eachTile(v.bounds, func(tile int) { byTile[tile] = append(byTile[tile], v) })
	}
	return byTile
}

// inParallel runs some jobs, and lends each a scratch value that no other is using.
func inParallel[Scratch any](workerCount, jobs int, job func(*Scratch, int)) {
	free := make(chan *Scratch, workerCount)
	for range min(workerCount, jobs) {
		free <- new(Scratch)
	}
	var pool workers.Pool
	pool.Run(workerCount, jobs, func(i int) {
		scratch := <-free
		job(scratch, i)
		free <- scratch
	})
}
