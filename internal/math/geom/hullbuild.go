package geom

import (
	"errors"
	"math"
	"slices"
)

// These are fractions of half the longest side of the box around a hull's points.
const (
	// minHullTolerance is the height below which a bump on a hull never counts.
	minHullTolerance = 2e-5
	// maxHullTolerance is the height from which a bump always counts, however coarsely the points were rounded.
	maxHullTolerance = 1e-3
)

// float32Epsilon is the gap between neighbouring float32 values, as a fraction of them. Models store their points so.
const float32Epsilon = 1.0 / (1 << 23)

var errNotFinite = errors.New("a point is NaN or infinite")

// NewHull returns the convex hull of some points. If that has more than MaxHullVertices, it keeps those that stand out most.
// The error is ErrFlat if the points enclose no volume.
func NewHull(points []Vec) (*Hull, error) {
	if len(points) < 4 {
		return nil, ErrFlat
	}
	low := points[0]
	high := points[0]
	for _, p := range points {
		low = low.Least(p)
		high = high.Greatest(p)
	}
	half := high.Sub(low).Scale(0.5)
	if !half.Finite() {
		return nil, errNotFinite
	}
	size := max(half.X, half.Y, half.Z)
	if size == 0 {
		return nil, ErrFlat
	}

	middle := low.Add(half)
	scaled := make([]Vec, len(points))
	for i, p := range points {
		scaled[i] = p.Sub(middle).div(Splat(size))
	}
	rounding := 2 * float32Epsilon * middle.Len() / size
	tolerance := Clamp(rounding, minHullTolerance, maxHullTolerance)

	// The first pass has room to spare, because some of what it picks turns out to lie along an edge or in a face.
	candidates, _ := quickhull(scaled, 2*MaxHullVertices, 2*tolerance)
	vertices, triangles := quickhull(dropFlatVertices(candidates, tolerance), MaxHullVertices, tolerance)
	if len(vertices) == 0 {
		return nil, ErrFlat
	}

	h := &Hull{vertices: vertices}
	polygons := mergeCoplanar(vertices, triangles, tolerance)
	h.moveToUnitSpace(triangles)
	h.setFaces(polygons)
	h.centre = middle.MulAdd(h.centre, size)
	h.innerRadius = size * h.nearestFace(h.half)
	h.outerRadius = size * h.furthestVertex(h.half)
	h.half = h.half.Scale(size)
	return h, nil
}

// dropFlatVertices removes each vertex that is within a tolerance of the hull of the rest, starting from the last.
func dropFlatVertices(vertices []Vec, tolerance float64) []Vec {
	for i := len(vertices) - 1; i >= 0; i-- {
		rest := slices.Delete(slices.Clone(vertices), i, i+1)
		if len(rest) > 0 && isNearHull(vertices[i], rest, tolerance) {
			vertices = rest
		}
	}
	return vertices
}

// isNearHull reports whether a point is within a tolerance of the convex hull of others. It is GJK on the bare points.
func isNearHull(point Vec, others []Vec, tolerance float64) bool {
	var s simplex
	direction := Up
	for range maxGJKIterations {
		lowest := others[furthest(others, func(p Vec) float64 { return -p.Dot(direction) })].Sub(point)
		if lowest.Dot(direction) > tolerance/2 {
			return false
		}
		s.push(minkowskiPoint{at: lowest})
		var distance float64
		direction, distance = s.reduce()
		if distance <= tolerance {
			return true
		}
	}
	return false
}

// furthest returns the index of the first point with the highest score.
func furthest(points []Vec, score func(Vec) float64) int {
	best := 0
	top := math.Inf(-1)
	for i, p := range points {
		if s := score(p); s > top {
			best = i
			top = s
		}
	}
	return best
}

// moveToUnitSpace finds the centre and the half, takes them out of the vertices, and measures what is left.
func (h *Hull) moveToUnitSpace(triangles [][3]uint8) {
	_, h.centre, _ = integrate(h.vertices, triangles)
	for _, vertex := range h.vertices {
		h.half = h.half.Greatest(vertex.Sub(h.centre).Abs())
	}
	for i, vertex := range h.vertices {
		h.vertices[i] = vertex.Sub(h.centre).div(h.half)
	}
	h.volume, _, h.covariance = integrate(h.vertices, triangles)
}
