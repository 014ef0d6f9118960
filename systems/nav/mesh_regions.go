package nav

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/internal/values/grow"
)

// A cell's label is the number of its region, or one of these.
const (
	wallLabel    = -1 // It is too near an obstacle.
	outsideLabel = -2 // It is walkable, and in another tile.
	pendingLabel = -3
	// firstBorderLabel, less a direction, marks an edge on that side of the tile.
	firstBorderLabel = -4
)

// region is a monotone set of cells of one cost: it has one run of them in each of its rows. So it has no holes,
// and does not overlap itself.
type region struct {
	first   int32 // its first cell
	lastRun run
	bounds  rectangle // of its cells' centres
}

// run is some linked cells in a row.
type run struct{ from, to, row int }

// partition is a tile's cells, carved and divided into regions. It keeps its memory from one tile to the next.
type partition struct {
	*layout
	corner  point // of the window, in the mesh's cells
	cells   []cell
	costs   []float32
	labels  []int32
	regions []region
}

// divide labels a tile's cells, after it has applied the volumes that touch the tile to a copy of them.
func (p *partition) divide(tile int, cells []cell, volumes []volume) {
	x, z := p.windowCorner(tile)
	p.corner = point{float32(x), float32(z)}
	p.cells = append(p.cells[:0], cells...)
	p.costs = grow.ToLen(p.costs, len(cells))
	p.labels = p.labels[:0]
	p.regions = p.regions[:0]
	clear(p.costs)
	for i := range volumes {
		p.apply(&volumes[i])
	}

	for i := range p.cells {
		c := &p.cells[i]
		label := int32(pendingLabel)
		if !c.isClear(p.radius) {
			label = wallLabel
		} else if uint(int(c.x)-p.border) >= tileSide || uint(int(c.z)-p.border) >= tileSide {
			label = outsideLabel
		}
		p.labels = append(p.labels, label)
	}
	for i := range p.labels {
		if p.labels[i] == pendingLabel {
			p.addRun(int32(i))
		}
	}
}

// apply carves an obstacle, or marks an area. Where areas overlap, the highest cost counts.
func (p *partition) apply(v *volume) {
	corners := slices.Clone(v.footprint[:v.corners])
	for i := range corners {
		corners[i] = corners[i].sub(p.corner)
	}
	bounds := rectangle{v.bounds.low.sub(p.corner), v.bounds.high.sub(p.corner)}.grown(p.radius + 2)
	for i := range p.cells {
		c := &p.cells[i]
		centre := c.centre()
		if bounds.clamp(centre) != centre || v.top < c.height-touchHeight {
			continue
		}
		if v.cost == 0 {
			if v.bottom < c.height+p.AgentHeight && v.top > c.height+touchHeight {
				c.offer(centre.onConvex(corners))
			}
		} else if v.bottom <= c.height+p.StepHeight && centre.onConvex(corners) == centre {
			p.costs[i] = max(p.costs[i], v.cost-1)
		}
	}
}

// addRun labels the run that starts at a cell. It adds it to a region that ends just before it, or starts a new one.
func (p *partition) addRun(first int32) {
	start := &p.cells[first]
	r := run{from: int(start.x), to: int(start.x), row: int(start.z)}
	for i := first; i != none && p.labels[i] == pendingLabel && p.costs[i] == p.costs[first]; i = p.cells[i].links[0] {
		r.to++
	}

	label := p.regionBefore(first, r)
	if label == none {
		label = int32(len(p.regions))
		p.regions = append(p.regions, region{first: first, bounds: rectangle{start.centre(), start.centre()}})
	}
	joined := &p.regions[label]
	joined.lastRun = r
	joined.bounds = joined.bounds.including(start.centre()).including(start.centre().add(point{x: float32(r.to - r.from - 1)}))
	i := first
	for range r.to - r.from {
		p.labels[i] = label
		i = p.cells[i].links[0]
	}
}

// regionBefore returns the region that a run has the longest border with, of those that it can join.
// The two must be linked wherever they meet, or the region would have a slit.
func (p *partition) regionBefore(first int32, r run) int32 {
	best := int32(none)
	var longest, length int
	label := int32(wallLabel)
	i := first
	for range r.to - r.from {
		before := p.labelOf(p.cells[i].links[3])
		i = p.cells[i].links[0]
		if before != label {
			label = before
			length = 0
		}
		length++
		if label < 0 || length <= longest {
			continue
		}
		last := p.regions[label].lastRun
		overlap := min(last.to, r.to) - max(last.from, r.from)
		if last.row == r.row-1 && length == overlap && p.costs[p.regions[label].first] == p.costs[first] {
			best = label
			longest = length
		}
	}
	return best
}

func (p *partition) labelOf(cell int32) int32 {
	if cell == none {
		return wallLabel
	}
	return p.labels[cell]
}

// patchMargin is how many cells a height patch reaches past its region, as the region's polygons do.
const patchMargin = 3

// heightPatch has the height at the centre of each cell in and about a region.
type heightPatch struct {
	origin        point // the centre of its first cell
	columns, rows int
	heights       []float32
}

// at interpolates between the four cells around a point, which turns a step into a short slope.
func (h *heightPatch) at(p point) float32 {
	u := mgl32.Clamp(p.x-h.origin.x, 0, float32(h.columns)-1.001)
	v := mgl32.Clamp(p.z-h.origin.z, 0, float32(h.rows)-1.001)
	return bilinear(h.heights, h.columns, point{u, v})
}

// patchCursor is a place in a height patch, and the cell that its height came from.
type patchCursor struct {
	cell int32
	x, z int16
}

// patchOf returns a region's heights. They are flooded outward from its outline, along the floor for as far as that goes.
func (p *partition) patchOf(label int32, outline []outlinePoint, queue *[]patchCursor) *heightPatch {
	bounds := p.regions[label].bounds.grown(patchMargin)
	size := bounds.high.sub(bounds.low)
	h := &heightPatch{origin: bounds.low.add(p.corner), columns: int(size.x) + 1, rows: int(size.z) + 1}
	unset := float32(math.Inf(1))
	h.heights = slices.Repeat([]float32{unset}, h.columns*h.rows)
	cursorAt := func(cell int32) patchCursor {
		place := p.cells[cell].centre().sub(bounds.low)
		return patchCursor{cell: cell, x: int16(place.x), z: int16(place.z)}
	}

	cursors := (*queue)[:0]
	for _, o := range outline {
		cursors = append(cursors, cursorAt(o.cell))
		if o.direction != 2 {
			continue
		}
		// This is the start of a run.
		at := cursorAt(o.cell)
		row := h.heights[int(at.z)*h.columns:]
		for i := o.cell; p.labelOf(i) == label; i = p.cells[i].links[0] {
			row[at.x] = p.cells[i].height
			at.x++
		}
	}
	for next := 0; next < len(cursors); next++ {
		from := cursors[next]
		for direction, step := range [4][2]int16{{1, 0}, {0, 1}, {-1, 0}, {0, -1}} {
			to := patchCursor{cell: none, x: from.x + step[0], z: from.z + step[1]}
			index := int(to.z)*h.columns + int(to.x)
			if uint(to.x) >= uint(h.columns) || uint(to.z) >= uint(h.rows) || h.heights[index] != unset {
				continue
			}
			h.heights[index] = h.heights[int(from.z)*h.columns+int(from.x)]
			if from.cell != none {
				to.cell = p.cells[from.cell].links[direction]
			}
			if to.cell != none {
				h.heights[index] = p.cells[to.cell].height
			}
			cursors = append(cursors, to)
		}
	}
	*queue = cursors
	if level := h.heights[0]; !slices.ContainsFunc(h.heights, func(height float32) bool { return height != level }) {
		// Most floors are level, and a small patch stays in the cache.
		return &heightPatch{columns: 2, rows: 2, heights: []float32{level, level, level, level}}
	}
	return h
}
