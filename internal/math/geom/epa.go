package geom

import "math"

// These are the numbers of vertices that EPA has room for. Go clears an array before use, so the usual case gets a small one.
const (
	shallowEPAVertices = 12
	deepEPAVertices    = 128
)

// polytope is the part of a Minkowski difference that EPA has found. Its slices are room on the caller's stack.
type polytope struct {
	vertices               []minkowskiPoint
	faces                  []polytopeFace
	horizon                []directedEdge
	vertexCount, faceCount int
}

type polytopeFace struct {
	normal   Vec // outward
	distance float64
	corners  [3]uint8
}

func (q *axisSearch) epaShallow(s *simplex) bool {
	var vertices [shallowEPAVertices]minkowskiPoint
	var faces [2 * shallowEPAVertices]polytopeFace
	var horizon [6 * shallowEPAVertices]directedEdge
	return q.epa(s, &polytope{vertices: vertices[:], faces: faces[:], horizon: horizon[:]})
}

//go:noinline
func (q *axisSearch) epaDeep(s *simplex) {
	var vertices [deepEPAVertices]minkowskiPoint
	var faces [2 * deepEPAVertices]polytopeFace
	var horizon [6 * deepEPAVertices]directedEdge
	q.epa(s, &polytope{vertices: vertices[:], faces: faces[:], horizon: horizon[:]})
}

// epa is the expanding polytope algorithm, from a tetrahedron around the origin. It reports whether it had room to finish.
func (q *axisSearch) epa(s *simplex, p *polytope) bool {
	if s.areaVector(0, 1, 2).Dot(s.points[3].at.Sub(s.points[0].at)) > 0 {
		s.points[0], s.points[1] = s.points[1], s.points[0]
	}
	p.vertexCount = copy(p.vertices, s.points[:])
	for _, corners := range tetrahedronFaces {
		p.addFace(corners)
	}

	for {
		nearest := p.nearestFace()
		if nearest.distance == math.MaxFloat64 {
			return true // Rounding has left no face with an area.
		}
		next := q.try(nearest.normal.Neg())
		found := -q.gap-nearest.distance <= q.tolerance || q.gap > q.enough
		if found || p.vertexCount == len(p.vertices) {
			q.witness = p.witness(q.normal.Neg())
			return found
		}
		p.expand(next, q.tolerance/16)
	}
}

// addFace adds a face. It can run out of room only if rounding has torn the horizon.
func (p *polytope) addFace(corners [3]uint8) {
	if p.faceCount == len(p.faces) {
		return
	}
	a := p.vertices[corners[0]].at
	b := p.vertices[corners[1]].at
	c := p.vertices[corners[2]].at
	face := &p.faces[p.faceCount]
	p.faceCount++
	normal, area := b.Sub(a).Cross(c.Sub(a)).Unit()
	face.corners = corners
	face.normal = normal
	face.distance = normal.Dot(a)
	if area == 0 {
		face.distance = math.MaxFloat64
	}
}

func (p *polytope) nearestFace() *polytopeFace {
	nearest := &p.faces[0]
	for i := 1; i < p.faceCount; i++ {
		if p.faces[i].distance < nearest.distance {
			nearest = &p.faces[i]
		}
	}
	return nearest
}

// expand replaces the faces that a point is clearly above with a cone from their horizon.
func (p *polytope) expand(point minkowskiPoint, clearance float64) {
	edges := 0
	for i := p.faceCount - 1; i >= 0; i-- {
		face := &p.faces[i]
		if face.normal.Dot(point.at)-face.distance <= clearance {
			continue
		}
		c := face.corners
		edges = toggleEdge(p.horizon, edges, directedEdge{c[0], c[1]})
		edges = toggleEdge(p.horizon, edges, directedEdge{c[1], c[2]})
		edges = toggleEdge(p.horizon, edges, directedEdge{c[2], c[0]})
		p.faceCount--
		*face = p.faces[p.faceCount]
	}

	apex := uint8(p.vertexCount)
	p.vertices[apex] = point
	p.vertexCount++
	for _, edge := range p.horizon[:edges] {
		p.addFace([3]uint8{edge[0], edge[1], apex})
	}
}

// toggleEdge adds an edge to the first count of a list, or takes out its reverse if that is there. It returns the new count.
func toggleEdge(edges []directedEdge, count int, edge directedEdge) int {
	for i, other := range edges[:count] {
		if other == edge.reversed() {
			edges[i] = edges[count-1]
			return count - 1
		}
	}
	edges[count] = edge
	return count + 1
}

// witness returns the point of the first shape that goes with where a ray from the origin leaves the polytope.
// Rounding can let the ray slip between faces, so it takes the one that the ray misses by least.
func (p *polytope) witness(direction Vec) Vec {
	var witness Vec
	best := -math.MaxFloat64
	for i := range p.faces[:p.faceCount] {
		face := &p.faces[i]
		if face.normal.Dot(direction) <= 0 {
			continue
		}
		a := &p.vertices[face.corners[0]]
		b := &p.vertices[face.corners[1]]
		c := &p.vertices[face.corners[2]]
		weights := Vec{b.at.Cross(c.at).Dot(direction), c.at.Cross(a.at).Dot(direction), a.at.Cross(b.at).Dot(direction)}
		weights = weights.Scale(1 / (weights.X + weights.Y + weights.Z))
		if inside := min(weights.X, weights.Y, weights.Z); inside > best {
			best = inside
			witness = a.onA.MulAdd(b.onA.Sub(a.onA), weights.Y).MulAdd(c.onA.Sub(a.onA), weights.Z)
		}
		if best >= 0 {
			break
		}
	}
	return witness
}
