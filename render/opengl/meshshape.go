//go:build cgo

package opengl

import "github.com/facet/facet/asset"

// meshShape says whether a mesh's triangles can lie behind each other.
type meshShape uint8

const (
	unexamined meshShape = iota
	flat                 // They cannot.
	convex               // Only those that face away can.
	concave
)

// maxShapeTests bounds the work of examining a mesh. A larger one counts as concave, which costs only draw calls.
const maxShapeTests = 1 << 22

// shapeOf tests every vertex against the plane of every triangle.
func shapeOf(mesh *asset.Mesh) meshShape {
	data := mesh.Data()
	if data.Topology != asset.Triangles {
		return flat
	}
	corners := len(data.Indices)
	corner := func(i int) int { return int(data.Indices[i]) }
	if corners == 0 {
		corners = len(data.Positions)
		corner = func(i int) int { return i }
	}
	if corners/3 > maxShapeTests/len(data.Positions) {
		return concave
	}

	shape := flat
	tolerance := 1e-3 * mesh.Bounds().HalfSize.Len()
	for i := 0; i+2 < corners; i += 3 {
		origin := data.Positions[corner(i)]
		normal := data.Positions[corner(i+1)].Sub(origin).Cross(data.Positions[corner(i+2)].Sub(origin))
		limit := tolerance * max(normal.Len(), tolerance*tolerance)
		for _, p := range data.Positions {
			height := normal[0]*(p[0]-origin[0]) + normal[1]*(p[1]-origin[1]) + normal[2]*(p[2]-origin[2])
			if height > limit {
				return concave
			}
			if height < -limit {
				shape = convex
			}
		}
	}
	return shape
}
