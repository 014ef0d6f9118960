package geom

import (
	"cmp"
	"slices"
)

// directedEdge is the indices of the vertices that an edge runs from and to.
type directedEdge [2]uint8

// edgeOf returns the edge that starts at one of a polygon's corners.
func edgeOf(corners []uint8, i int) directedEdge {
	return directedEdge{corners[i], corners[(i+1)%len(corners)]}
}

func (e directedEdge) reversed() directedEdge { return directedEdge{e[1], e[0]} }

// areaVector returns a polygon's normal, times twice its area.
func areaVector(vertices []Vec, corners []uint8) Vec {
	var sum Vec
	first := vertices[corners[0]]
	for i := 2; i < len(corners); i++ {
		sum = sum.Add(vertices[corners[i-1]].Sub(first).Cross(vertices[corners[i]].Sub(first)))
	}
	return sum
}

// mergeCoplanar joins a hull's triangles into convex polygons that are flat within a tolerance.
// Each grows from the largest triangle that is left, whose plane is the most certain.
func mergeCoplanar(vertices []Vec, triangles [][3]uint8, tolerance float64) [][]uint8 {
	// This has the third corner for each edge of each triangle that is in no polygon yet.
	apexes := map[directedEdge]uint8{}
	for _, t := range triangles {
		for i := range t {
			apexes[edgeOf(t[:], i)] = t[(i+2)%3]
		}
	}
	take := func(corners ...uint8) {
		for i := range corners {
			delete(apexes, edgeOf(corners, i))
		}
	}

	seeds := slices.Clone(triangles)
	slices.SortStableFunc(seeds, func(a, b [3]uint8) int {
		return cmp.Compare(areaVector(vertices, b[:]).LenSqr(), areaVector(vertices, a[:]).LenSqr())
	})
	var polygons [][]uint8
	for _, seed := range seeds {
		corners := slices.Clone(seed[:])
		if _, free := apexes[edgeOf(corners, 0)]; !free {
			continue
		}
		take(corners...)
		normal, _ := areaVector(vertices, corners).Unit()
		for i := 0; i < len(corners); {
			edge := edgeOf(corners, i)
			apex, free := apexes[edge.reversed()]
			depth := vertices[seed[0]].Sub(vertices[apex]).Dot(normal)
			grown := slices.Insert(slices.Clone(corners), i+1, apex)
			if free && depth <= tolerance && !slices.Contains(corners, apex) && isConvex(vertices, grown, normal) {
				take(edge[0], apex, edge[1])
				corners = grown
			} else {
				i++
			}
		}
		polygons = append(polygons, corners)
	}
	return polygons
}

// isConvex reports whether a polygon turns left about a normal at every corner.
func isConvex(vertices []Vec, corners []uint8, normal Vec) bool {
	for i := range corners {
		edge := edgeOf(corners, i)
		turn := []uint8{edge[0], edge[1], corners[(i+2)%len(corners)]}
		if areaVector(vertices, turn).Dot(normal) <= 0 {
			return false
		}
	}
	return true
}

// setFaces makes the faces and the edges. The vertices must be in unit space.
func (h *Hull) setFaces(polygons [][]uint8) {
	faceOf := map[directedEdge]uint8{}
	for index, corners := range polygons {
		normal := areaVector(h.vertices, corners)
		distance := h.vertices[h.support(normal)].Dot(normal)
		h.faces = append(h.faces, hullFace{plane: normal.Scale(1 / distance), corners: corners})
		h.mostCorners = max(h.mostCorners, len(corners))
		for i := range corners {
			faceOf[edgeOf(corners, i)] = uint8(index)
		}
	}

	h.edges = make([][]hullEdge, len(h.vertices))
	for _, corners := range polygons {
		for i, from := range corners {
			edge := edgeOf(corners, i)
			faces := [2]uint8{faceOf[edge], faceOf[edge.reversed()]}
			h.edges[from] = append(h.edges[from], hullEdge{to: edge[1], faces: faces})
		}
	}
}
