package nav

// A bridge is a portal that is the only way between two parts of a mesh, as a room's one door is.
// A search has no need to cross one unless its goal is on the other side, which spares it most of a dungeon.

// branch is a range of polygons, by their order in a depth-first search. It may wrap round, and so be all outside a range.
type branch struct{ first, count uint32 }

var everywhere = branch{count: 1<<32 - 1}

func (b branch) has(p *polygon) bool { return p.order-b.first < b.count }

// bridgeFinder is Tarjan's depth-first search for bridges. It numbers the islands too.
type bridgeFinder struct {
	*polyMesh
	visited uint32
}

// findBridges works out what lies beyond each portal.
func (m *polyMesh) findBridges() {
	f := bridgeFinder{polyMesh: m}
	for i := range m.polygons {
		if m.polygons[i].order == 0 {
			f.visit(int32(i), none)
			m.islandCount++
		}
	}
}

// visit returns the lowest order that a polygon's subtree has a portal to, apart from its entry.
func (f *bridgeFinder) visit(index, entry int32) (lowest uint32) {
	p := &f.polygons[index]
	f.visited++
	p.order = f.visited
	p.island = int32(f.islandCount)
	lowest = p.order
	for i := p.first; i < p.end; i++ {
		e := &f.edges[i]
		if e.across == none || i == entry {
			continue
		}
		next := &f.polygons[e.across]
		if next.order != 0 {
			e.beyond = everywhere
			lowest = min(lowest, next.order)
			continue
		}
		reach := f.visit(e.across, e.twin)
		lowest = min(lowest, reach)
		e.beyond = everywhere
		f.edges[e.twin].beyond = everywhere
		if reach > p.order {
			e.beyond = branch{first: next.order, count: f.visited + 1 - next.order}
			f.edges[e.twin].beyond = branch{first: f.visited + 1, count: -e.beyond.count}
		}
	}
	return lowest
}

// openBridgesToLinks lets searches cross each bridge that has a link's start beyond it.
func (m *polyMesh) openBridgesToLinks() {
	if len(m.links) == 0 {
		return
	}
	startsBefore := make([]int32, len(m.polygons)+2) // by order
	for _, l := range m.links {
		startsBefore[m.polygons[l.from.polygon].order+1]++
	}
	for i := 1; i < len(startsBefore); i++ {
		startsBefore[i] += startsBefore[i-1]
	}
	for i := range m.edges {
		b := &m.edges[i].beyond
		if *b == everywhere {
			continue
		}
		end := b.first + b.count
		starts := startsBefore[end] - startsBefore[b.first]
		if end < b.first {
			starts += int32(len(m.links)) // The range wraps round.
		}
		if starts > 0 {
			*b = everywhere
		}
	}
}
