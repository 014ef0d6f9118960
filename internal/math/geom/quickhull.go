package geom

import (
	"math"
	"slices"
)

// gridSteps is the number of steps from 0 to 1 on the grid that quickhull rounds its points to.
// On it, which side of a plane a point lies is exact in an int64, so no input can tangle the faces.
const gridSteps = 1 << 19

// gridPoint is a point or a direction on that grid.
type gridPoint struct{ x, y, z int64 }

func toGrid(p Vec) gridPoint {
	p = p.Scale(gridSteps)
	return gridPoint{int64(math.RoundToEven(p.X)), int64(math.RoundToEven(p.Y)), int64(math.RoundToEven(p.Z))}
}

func (a gridPoint) sub(b gridPoint) gridPoint { return gridPoint{a.x - b.x, a.y - b.y, a.z - b.z} }
func (a gridPoint) dot(b gridPoint) int64     { return a.x*b.x + a.y*b.y + a.z*b.z }

func (a gridPoint) cross(b gridPoint) gridPoint {
	return gridPoint{a.y*b.z - a.z*b.y, a.z*b.x - a.x*b.z, a.x*b.y - a.y*b.x}
}

// quickhullFace is a triangle of the hull so far.
type quickhullFace struct {
	corners        [3]int
	origin, normal gridPoint
	inverseLength  float64 // of the normal
	outside        []int   // the points that are further above this face than above the others made with it
	eye            int     // the furthest of those
	eyeDistance    float64
}

// distance returns how far a point is above the face. Its sign is exact.
func (f *quickhullFace) distance(p gridPoint) float64 {
	return float64(p.sub(f.origin).dot(f.normal)) * f.inverseLength
}

// hullBuilder is the state of quickhull.
type hullBuilder struct {
	points []gridPoint
	faces  []quickhullFace
	added  []int // the points that have been made vertices, in order
}

// quickhull returns the hull of points whose coordinates are from -1 to 1. It adds the furthest point first, up to a limit,
// and lists the vertices in that order. It returns nothing if the points are no thicker than minThickness.
func quickhull(points []Vec, limit int, minThickness float64) (vertices []Vec, triangles [][3]uint8) {
	first, ok := initialTetrahedron(points, minThickness)
	if !ok {
		return nil, nil
	}
	b := hullBuilder{points: make([]gridPoint, len(points)), added: first[:]}
	all := make([]int, len(points))
	for i, p := range points {
		b.points[i] = toGrid(p)
		all[i] = i
	}
	for _, face := range tetrahedronFaces {
		b.addFace(first[face[0]], first[face[1]], first[face[2]])
	}
	if b.faces[0].distance(b.points[first[3]]) >= 0 {
		return nil, nil // The grid has flattened it.
	}
	assignOutside(b.faces, b.points, all)

	// A closed surface of triangles has two for each vertex, less four.
	for len(b.faces) < 2*limit-4 {
		if !b.addFurthest() {
			break
		}
	}
	return b.result(points)
}

// tetrahedronFaces is counter-clockwise as seen from outside, if the last vertex is behind the first face.
var tetrahedronFaces = [4][3]uint8{{0, 1, 2}, {1, 0, 3}, {2, 1, 3}, {0, 2, 3}}

// initialTetrahedron picks four points that are far apart, in the order that tetrahedronFaces wants.
func initialTetrahedron(points []Vec, minThickness float64) (corners [4]int, ok bool) {
	if len(points) < 4 {
		return corners, false
	}
	a := furthest(points, Vec.LenSqr)
	origin := points[a]
	b := furthest(points, func(p Vec) float64 { return p.Sub(origin).LenSqr() })
	along := points[b].Sub(origin)
	c := furthest(points, func(p Vec) float64 { return along.Cross(p.Sub(origin)).LenSqr() })
	normal, _ := along.Cross(points[c].Sub(origin)).Unit()
	// Rounding leaves collinear points a normal that points anywhere, even along them.
	direction, _ := along.Unit()
	normal = normal.ProjectOnPlane(direction)
	d := furthest(points, func(p Vec) float64 { return math.Abs(p.Sub(origin).Dot(normal)) })
	height := points[d].Sub(origin).Dot(normal)
	if height > 0 {
		b, c = c, b
	}
	return [4]int{a, b, c, d}, math.Abs(height) > minThickness
}

func (b *hullBuilder) addFace(first, second, third int) {
	origin := b.points[first]
	normal := b.points[second].sub(origin).cross(b.points[third].sub(origin))
	b.faces = append(b.faces, quickhullFace{
		corners:       [3]int{first, second, third},
		origin:        origin,
		normal:        normal,
		inverseLength: 1 / Vec{float64(normal.x), float64(normal.y), float64(normal.z)}.Len(),
	})
}

// assignOutside gives each of some points to the face that it is furthest above. One that is above none is inside for good.
func assignOutside(faces []quickhullFace, points []gridPoint, indices []int) {
	for _, index := range indices {
		var owner *quickhullFace
		var most float64
		for i := range faces {
			if distance := faces[i].distance(points[index]); distance > most {
				owner = &faces[i]
				most = distance
			}
		}
		if owner == nil {
			continue
		}
		owner.outside = append(owner.outside, index)
		if most > owner.eyeDistance {
			owner.eye = index
			owner.eyeDistance = most
		}
	}
}

// addFurthest replaces the faces that the furthest point sees with a cone from their horizon. It reports whether there was one.
func (b *hullBuilder) addFurthest() bool {
	var top quickhullFace
	for _, face := range b.faces {
		if face.eyeDistance > top.eyeDistance {
			top = face
		}
	}
	if top.eyeDistance == 0 {
		return false
	}

	var horizon [][2]int
	var orphans [][]int
	b.faces = slices.DeleteFunc(b.faces, func(face quickhullFace) bool {
		if face.distance(b.points[top.eye]) <= 0 {
			return false
		}
		for i, from := range face.corners {
			horizon = append(horizon, [2]int{from, face.corners[(i+1)%3]})
		}
		orphans = append(orphans, face.outside)
		return true
	})

	kept := len(b.faces)
	for _, edge := range horizon {
		if !slices.Contains(horizon, [2]int{edge[1], edge[0]}) {
			b.addFace(edge[0], edge[1], top.eye)
		}
	}
	for _, indices := range orphans {
		assignOutside(b.faces[kept:], b.points, indices)
	}
	b.added = append(b.added, top.eye)
	return true
}

// result returns the vertices that later ones have not buried, as they were before rounding, and the triangles between them.
func (b *hullBuilder) result(points []Vec) (vertices []Vec, triangles [][3]uint8) {
	used := map[int]bool{}
	for _, face := range b.faces {
		for _, corner := range face.corners {
			used[corner] = true
		}
	}
	renumbered := map[int]uint8{}
	for _, index := range b.added {
		if used[index] {
			renumbered[index] = uint8(len(vertices))
			vertices = append(vertices, points[index])
		}
	}
	for _, face := range b.faces {
		c := face.corners
		triangles = append(triangles, [3]uint8{renumbered[c[0]], renumbered[c[1]], renumbered[c[2]]})
	}
	return vertices, triangles
}
