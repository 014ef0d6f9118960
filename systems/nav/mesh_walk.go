package nav

import (
	"math"
	"slices"
)

// raycast goes straight along the ground from a place towards a point. It returns how far it came, and whether that was
// all the way. It stops at a wall, and at ground that costs more than a limit. It adds to work what that took.
func (m *polyMesh) raycast(from place, to point, maxCost float32, work *int) (end place, arrived bool) {
	from = m.inside(from)
	polygon := from.polygon
	for range m.polygons {
		*work++
		var exit *edge
		edges := m.edgesOf(polygon)
		startSide := side(from.at, to, edges[0].from)
		for i := range edges {
			endSide := side(from.at, to, edges[i].to)
			// Of two edges that meet on the line, it takes one that is no wall.
			if startSide <= 0 && endSide >= 0 && startSide != endSide && (exit == nil || exit.across == none) {
				exit = &edges[i]
			}
			startSide = endSide
		}
		if exit == nil || side(exit.from, exit.to, to) >= 0 {
			end = m.nearestIn(polygon, to)
			return end, end.at.within(2*edgeInset, to)
		}
		if exit.across == none || m.polygons[exit.across].cost > maxCost {
			end = place{crossing(from.at, to, exit.from, exit.to), polygon}
			return end, m.nearestIn(polygon, to).at.within(2*edgeInset, to)
		}
		polygon = exit.across
	}
	return from, false
}

// slide returns where a short move from a place towards a point ends, and whether the way was free.
// It searches the polygons about the move, since a ray could be stopped by a corner that it only grazes.
func (m *polyMesh) slide(from place, to point) (end place, free bool) {
	if m.contains(from.polygon, to) {
		return place{to, from.polygon}, true
	}
	middle := from.at.lerp(to, 0.5)
	reach := from.at.distance(to)/2 + 2*edgeInset
	least := float32(math.Inf(1))
	queue := append(make([]int32, 0, 48), from.polygon)
	for next := 0; next < len(queue) && least > 0; next++ {
		p := m.nearestIn(queue[next], to)
		if squared := p.at.squaredDistance(to); squared < least {
			end = p
			least = squared
		}
		for _, e := range m.edgesOf(queue[next]) {
			isNew := e.across != none && len(queue) < cap(queue) && !slices.Contains(queue, e.across)
			if isNew && middle.within(reach, middle.onSegment(e.from, e.to)) {
				queue = append(queue, e.across)
			}
		}
	}
	return end, least <= edgeInset*edgeInset
}

// randomPlace returns a place on some islands, evenly by area, from three numbers between 0 and 1.
func (m *polyMesh) randomPlace(islands []bool, pick, u, v float32) place {
	// triangleAt returns the triangle at which the sum of areas passes a limit, or else the last, and that sum.
	triangleAt := func(limit float64) (last *edge, polygon int32, sum float64) {
		for i := range m.polygons {
			p := &m.polygons[i]
			for e := p.first; e < p.end && islands[p.island] && sum <= limit; e++ {
				last = &m.edges[e]
				polygon = int32(i)
				sum += side(last.from, last.to, p.centre)
			}
		}
		return last, polygon, sum
	}
	_, _, total := triangleAt(math.Inf(1))
	base, polygon, _ := triangleAt(total * float64(pick))
	at := m.polygons[polygon].centre.lerp(base.from.lerp(base.to, u), sqrt(v))
	return m.inside(place{at, polygon})
}
