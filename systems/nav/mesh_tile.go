package nav

import (
	"math"
	"slices"
)

// tileSide is the side of a tile, in cells. Larger tiles have fewer polygons, and take longer to carve.
const tileSide = 64

// How far, in cells, a simplified outline may stray from the cells'. The later ones are for when it would cross itself.
var (
	wallTolerances   = [...]float32{0.6, 0.15, 0}
	sharedTolerances = [...]float32{0.9, 0}
)

// tile is the polygons of one square of a mesh. It never changes, so meshes share the tiles that no obstacle has moved in.
type tile struct {
	polygons []tilePolygon
	edges    []tileEdge
	borders  [4][]int32 // the edges on each side that lead into the next tile
	checksum uint64
}

type tilePolygon struct {
	first, end int32 // its edges
	cost       float32
	heights    *heightPatch
}

type tileEdge struct {
	from, to point // in the mesh's cells
	polygon  int32
	// across is the polygon on its other side, wallLabel, or a border's label.
	across int32
}

// tileBuilder makes tiles. It keeps its memory from one to the next.
type tileBuilder struct {
	partition
	outline, simplified []outlinePoint
	cursors             []patchCursor
	unpaired            map[edgeKey]int32
}

// edgeKey finds the same edge from its other side. It has the regions, since floors may have edges right above each other.
type edgeKey struct {
	from, to       point
	region, across int32
}

func (b *tileBuilder) build(index int, cells []cell, volumes []volume) *tile {
	b.divide(index, cells, volumes)
	if b.unpaired == nil {
		b.unpaired = map[edgeKey]int32{}
	}
	t := &tile{}
	for _, tolerance := range sharedTolerances {
		*t = tile{}
		complete := b.addRegions(t, tolerance)
		if complete {
			break
		}
	}
	for _, e := range b.unpaired {
		t.edges[e].across = wallLabel
	}
	for _, e := range t.edges {
		t.checksum = mix(mix(t.checksum, e.from.x), e.from.z)
	}
	return t
}

// addRegions adds all the regions' polygons, and reports whether it could.
func (b *tileBuilder) addRegions(t *tile, sharedTolerance float32) bool {
	clear(b.unpaired)
	for i, r := range b.regions {
		label := int32(i)
		b.outline = b.trace(b.outline[:0], label)
		simple := slices.ContainsFunc(wallTolerances[:], func(wallTolerance float32) bool {
			b.simplified = simplify(b.simplified[:0], b.outline, wallTolerance, sharedTolerance)
			return isSimple(b.simplified)
		})
		if !simple && sharedTolerance > 0 {
			return false
		}
		polygon := tilePolygon{cost: 1 + b.costs[r.first], heights: b.patchOf(label, b.outline, &b.cursors)}
		t.checksum = mix(t.checksum, polygon.cost)
		for _, o := range b.outline {
			t.checksum = mix(t.checksum, b.cells[o.cell].height)
		}
		splitConvex(b.simplified, label, func(corners []outlinePoint) { b.addPolygon(t, polygon, label, corners) })
	}
	return true
}

func (b *tileBuilder) addPolygon(t *tile, polygon tilePolygon, label int32, corners []outlinePoint) {
	polygon.first = int32(len(t.edges))
	for i, corner := range corners {
		index := int32(len(t.edges))
		e := tileEdge{
			from:    corner.at.add(b.corner),
			to:      corners[(i+1)%len(corners)].at.add(b.corner),
			polygon: int32(len(t.polygons)),
			across:  corner.label,
		}
		reverse := edgeKey{from: e.to, to: e.from, region: corner.label, across: label}
		if corner.label <= firstBorderLabel {
			border := &t.borders[firstBorderLabel-corner.label]
			*border = append(*border, index)
		} else if twin, found := b.unpaired[reverse]; found {
			delete(b.unpaired, reverse)
			e.across = t.edges[twin].polygon
			t.edges[twin].across = e.polygon
		} else if corner.label != wallLabel {
			b.unpaired[edgeKey{from: e.from, to: e.to, region: label, across: corner.label}] = index
		}
		t.edges = append(t.edges, e)
	}
	polygon.end = int32(len(t.edges))
	t.polygons = append(t.polygons, polygon)
}

// mix adds a number to a checksum. Adding 0 drops the sign of a zero.
func mix(sum uint64, value float32) uint64 { return mixBits(sum, uint64(math.Float32bits(value+0))) }

func mixBits(sum, bits uint64) uint64 {
	sum = (sum ^ bits) * 0x9e3779b97f4a7c15
	return sum ^ sum>>29
}
