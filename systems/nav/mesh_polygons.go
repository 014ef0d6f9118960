package nav

import (
	"cmp"
	"slices"
)

// polyMesh is a baked navigation mesh: the convex polygons of all tiles, joined. It never changes.
type polyMesh struct {
	*floorPlan
	key        meshKey
	builtTiles []*tile
	volumes    []volume   // that it was carved with
	linkEnds   []linkEnds // that its links were made from
	linkWork   int        // what it took to find the ground at their ends
	checksum   uint64

	polygons    []polygon
	edges       []edge
	links       []link  // in the order of the polygons that they start in
	corners     []point // where a path passes each corner
	islandCount int
	buckets     bucketGrid
}

type polygon struct {
	first, end         int32 // its edges
	firstLink, endLink int32
	island             int32  // the same for all that can be walked between without a link
	order              uint32 // from 1, in the search for bridges
	cost               float32
	bounds             rectangle
	centre             point
	heights            *heightPatch
}

type edge struct {
	from, to point
	across   int32 // the polygon on its other side, or none
	twin     int32 // the same edge of that polygon
	// corner numbers the vertex at from if a shortest path can bend round it, and is otherwise none.
	corner int32
	beyond branch // the goals that it can lead to; a wall has none
}

// link is a way from one polygon to another that is not along the ground.
type link struct {
	from, to place
	cost     float32
}

// place is a point in a polygon, in cells.
type place struct {
	at      point
	polygon int32
}

// OutsideSnapshots lets snapshots share a mesh, which never changes.
func (*polyMesh) OutsideSnapshots() {}

func (m *polyMesh) has(polygon int32) bool { return uint(polygon) < uint(len(m.polygons)) }

func (m *polyMesh) edgesOf(polygon int32) []edge {
	p := &m.polygons[polygon]
	return m.edges[p.first:p.end]
}

func (m *polyMesh) heightAt(p place) float32 { return m.polygons[p.polygon].heights.at(p.at) }

// newPolyMesh carves a floor plan and joins its tiles. It takes what it can from an old mesh of the same plan, if there is one.
// The caller is to call placeLinks.
func newPolyMesh(plan *floorPlan, mods *modifiers, old *polyMesh, workerCount int) *polyMesh {
	m := &polyMesh{
		floorPlan:  plan,
		builtTiles: plan.buildTiles(mods.volumes, old, workerCount),
		volumes:    slices.Clone(mods.volumes),
		linkEnds:   slices.Clone(mods.links),
	}
	m.joinTiles()
	m.findTwins()
	m.findCorners()
	m.findBridges()
	m.buckets = newBucketGrid(m.polygons, m.cells)
	return m
}

func (m *polyMesh) joinTiles() {
	m.checksum = mix(mix(mix(mix(1, m.origin.x), m.origin.z), m.CellSize), m.AgentHeight)
	firstOf := make([]int32, len(m.builtTiles)) // each tile's first polygon
	var polygons, edges int
	for i, t := range m.builtTiles {
		firstOf[i] = int32(polygons)
		polygons += len(t.polygons)
		edges += len(t.edges)
		m.checksum = mixBits(m.checksum, t.checksum)
	}
	m.polygons = make([]polygon, 0, polygons)
	m.edges = make([]edge, 0, edges+edges/4)

	for i, t := range m.builtTiles {
		for _, source := range t.polygons {
			start := t.edges[source.first].from
			p := polygon{first: int32(len(m.edges)), cost: source.cost, bounds: rectangle{start, start}, heights: source.heights}
			for _, e := range t.edges[source.first:source.end] {
				p.bounds = p.bounds.including(e.from)
				p.centre = p.centre.add(e.from.sub(start))
				switch {
				case e.across >= 0:
					m.addEdge(e.from, e.to, firstOf[i]+e.across)
				case e.across == wallLabel:
					m.addEdge(e.from, e.to, none)
				default:
					direction := int(firstBorderLabel - e.across)
					next := i + int(sideSteps[direction].x) + int(sideSteps[direction].z)*m.tiles[0]
					m.addBorderEdge(e, source.heights, m.builtTiles[next], direction^2, firstOf[next])
				}
			}
			p.end = int32(len(m.edges))
			p.centre = start.add(p.centre.scale(1 / float32(source.end-source.first)))
			m.polygons = append(m.polygons, p)
		}
	}
}

func (m *polyMesh) addEdge(from, to point, across int32) {
	m.edges = append(m.edges, edge{from: from, to: to, across: across, twin: none, corner: none})
}

// addBorderEdge adds an edge on a tile's border, in a piece for each polygon of the next tile that it meets.
func (m *polyMesh) addBorderEdge(e tileEdge, heights *heightPatch, next *tile, nextSide int, firstOfNext int32) {
	along := sideSteps[(nextSide+3)%4]
	pieces := make([]edge, 0, 8)
	for _, index := range next.borders[nextSide] {
		other := &next.edges[index]
		piece := edge{from: e.from, to: e.to, across: firstOfNext + other.polygon}
		if other.to.dot(along) > e.from.dot(along) {
			piece.from = other.to
		}
		if other.from.dot(along) < e.to.dot(along) {
			piece.to = other.from
		}
		if piece.from.dot(along) >= piece.to.dot(along) {
			continue
		}
		middle := piece.from.lerp(piece.to, 0.5)
		if abs(heights.at(middle)-next.polygons[other.polygon].heights.at(middle)) < m.AgentHeight/2 {
			pieces = append(pieces, piece)
		}
	}
	slices.SortFunc(pieces, func(a, b edge) int { return cmp.Compare(a.from.dot(along), b.from.dot(along)) })

	reached := e.from
	for _, piece := range pieces {
		if piece.from.dot(along) < reached.dot(along) {
			continue
		}
		if piece.from != reached {
			m.addEdge(reached, piece.from, none)
		}
		m.addEdge(piece.from, piece.to, piece.across)
		reached = piece.to
	}
	if reached != e.to {
		m.addEdge(reached, e.to, none)
	}
}

// findTwins pairs the edges. One whose other side does not lead back becomes a wall.
func (m *polyMesh) findTwins() {
	for i := range m.polygons {
		edges := m.edgesOf(int32(i))
		for j := range edges {
			e := &edges[j]
			if e.across == none {
				continue
			}
			twin := slices.IndexFunc(m.edgesOf(e.across), func(other edge) bool {
				return other.across == int32(i) && other.from == e.to && other.to == e.from
			})
			if twin < 0 {
				e.across = none
				continue
			}
			e.twin = m.polygons[e.across].first + int32(twin)
		}
	}
}

// findCorners numbers the vertices at which ground of one cost spans more than a half turn.
// From each edge that bounds such ground, it goes through the fan of polygons about the edge's start.
func (m *polyMesh) findCorners() {
	var fan []int32
	for i := range m.polygons {
		own := &m.polygons[i]
		isBoundary := func(e *edge) bool { return e.across == none || m.polygons[e.across].cost != own.cost }
		for first := own.first; first < own.end; first++ {
			leaving := &m.edges[first]
			if !isBoundary(leaving) {
				continue
			}
			fan = append(fan[:0], first)
			arriving := &m.edges[own.before(first)]
			// Round the top of a ledge, a fan can span more than a whole turn. So each of its edges is tested.
			isCorner := false
			for !isBoundary(arriving) {
				fan = append(fan, arriving.twin)
				arriving = &m.edges[m.polygons[arriving.across].before(arriving.twin)]
				turn := side(leaving.from, leaving.to, arriving.from)
				isWholeTurn := turn == 0 && leaving.to.sub(leaving.from).dot(arriving.from.sub(leaving.from)) > 0
				isCorner = isCorner || turn < 0 || isWholeTurn
			}
			if isCorner {
				for _, e := range fan {
					m.edges[e].corner = int32(len(m.corners))
				}
				outward := leaving.from.directionFrom(arriving.from).add(leaving.from.directionFrom(leaving.to))
				m.corners = append(m.corners, leaving.from.add(outward.directionFrom(point{}).scale(cornerClearance)))
			}
		}
	}
}

// before returns the polygon's edge that ends where another starts.
func (p *polygon) before(edge int32) int32 {
	if edge == p.first {
		return p.end - 1
	}
	return edge - 1
}

// after returns the polygon's edge that starts where another ends.
func (p *polygon) after(edge int32) int32 {
	if edge+1 == p.end {
		return p.first
	}
	return edge + 1
}

// placeLinks makes the links whose ends both have ground near them. It gives up once the linkWork is past a budget.
func (m *polyMesh) placeLinks(budget int) {
	for _, ends := range m.linkEnds {
		if m.linkWork > budget {
			return
		}
		from, hasStart := m.groundNear(ends.start, &m.linkWork)
		to, hasEnd := m.groundNear(ends.end, &m.linkWork)
		if !hasStart || !hasEnd {
			continue
		}
		cost := ends.cost * m.inWorld(to).Sub(m.inWorld(from)).Len() / m.CellSize
		m.links = append(m.links, link{from: from, to: to, cost: cost})
		if !ends.oneWay {
			m.links = append(m.links, link{from: to, to: from, cost: cost})
		}
	}
	slices.SortStableFunc(m.links, func(a, b link) int { return cmp.Compare(a.from.polygon, b.from.polygon) })
	for i, l := range m.links {
		p := &m.polygons[l.from.polygon]
		if p.endLink == 0 {
			p.firstLink = int32(i)
		}
		p.endLink = int32(i + 1)
		m.checksum = mix(mix(mix(m.checksum, l.from.at.x), l.from.at.z), l.cost)
	}
	m.openBridgesToLinks()
}
