package nav

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// SpawnPoint returns an open place to begin in a level that marks none, and false if nothing is walkable.
// It is on the lowest stretch of connected ground that has at least half the area of the largest, which leaves out roofs and pits.
func (s Surface) SpawnPoint() (mgl32.Vec3, bool) {
	m := s.polygons()
	if len(m.polygons) == 0 {
		return mgl32.Vec3{}, false
	}
	areas := make([]float64, m.islandCount)
	largestPolygons := make([]int32, m.islandCount)
	for i := range int32(len(m.polygons)) {
		island := m.polygons[i].island
		if areas[island] == 0 || m.area(i) > m.area(largestPolygons[island]) {
			largestPolygons[island] = i
		}
		areas[island] += m.area(i)
	}

	enough := slices.Max(areas) / 2
	lowest := mgl32.Vec3{0, mgl32.InfPos, 0}
	for island, polygon := range largestPolygons {
		if p := m.inWorld(place{m.polygons[polygon].centre, polygon}); areas[island] >= enough && p[1] < lowest[1] {
			lowest = p
		}
	}
	return lowest, true
}

// area is in cells.
func (m *polyMesh) area(polygon int32) (sum float64) {
	for _, e := range m.edgesOf(polygon) {
		sum += side(e.from, e.to, m.polygons[polygon].centre) / 2
	}
	return sum
}
