package geom

import (
	"errors"
	"math"
)

const (
	// hullIndexBits is the number of bits that a vertex's index needs.
	hullIndexBits = 6
	// MaxHullVertices is the most vertices that a Hull has.
	MaxHullVertices = 1 << hullIndexBits
)

// ErrFlat is what NewHull returns for points that enclose no volume.
var ErrFlat = errors.New("the points are too few, or all lie in one plane")

// Hull is a convex polyhedron. It never changes, so any number of shapes and goroutines can share one.
//
// It is kept in unit space: about its centre of mass, and divided by its Half. A shape's Half is then all the scale it needs.
type Hull struct {
	vertices []Vec
	edges    [][]hullEdge // those that leave each vertex
	faces    []hullFace
	// mostCorners is the number of corners of the face that has the most.
	mostCorners int

	volume     float64
	covariance Mat // of the points inside

	// These are in the space of the points that the hull was made from.
	centre, half             Vec
	innerRadius, outerRadius float64
}

// hullFace is a convex polygon.
type hullFace struct {
	// plane is the normal divided by the distance from the centre, so its dot product with a point of the face is 1.
	plane   Vec
	corners []uint8 // counter-clockwise as seen from outside
}

// hullEdge leads to a vertex, between two faces.
type hullEdge struct {
	to    uint8
	faces [2]uint8
}

// Centre returns the centre of mass, in the space of the points that the hull was made from.
func (h *Hull) Centre() Vec { return h.centre }

// Half returns how far the hull reaches from its centre along each axis, whichever way is further.
func (h *Hull) Half() Vec { return h.half }

// OutsideSnapshots says that a snapshot keeps a pointer to the hull, and does not copy it.
func (*Hull) OutsideSnapshots() {}

// support returns the index of the vertex that is furthest in a direction of unit space.
//
// The centre is inside, so the greatest dot product is positive, and positive floats sort as their bits do.
// With the index in the lowest bits, the search is an integer maximum and has no branch to mispredict.
// The compiler puts the branch back if it sees the result used as an index, so the function must not be inlined.
//
//go:noinline
func (h *Hull) support(direction Vec) int {
	const indexMask = MaxHullVertices - 1
	var best int64
	vertices := h.vertices
	for i := range vertices {
		bits := int64(math.Float64bits(vertices[i].Dot(direction)))
		best = max(best, bits&^indexMask|int64(i))
	}
	return int(best & indexMask)
}

// supportingFace returns the face that a hull of some size turns towards a direction along its own axes, and the face's normal.
// The face has the furthest vertex and the most level edge from it, which the face with the nearest normal need not have.
func (h *Hull) supportingFace(direction, half Vec) (*hullFace, Vec) {
	index := h.support(direction.Mul(half))
	top := h.vertices[index]
	var level hullEdge
	leastSlope := math.MaxFloat64
	for _, edge := range h.edges[index] {
		way := h.vertices[edge.to].Sub(top).Mul(half)
		drop := way.Dot(direction)
		if slope := drop * drop / way.LenSqr(); slope < leastSlope {
			level = edge
			leastSlope = slope
		}
	}

	// Normals scale by the inverse. These cofactors are in proportion to it, and also exist for a scale of zero.
	cofactors := Vec{half.Y * half.Z, half.Z * half.X, half.X * half.Y}
	left := &h.faces[level.faces[0]]
	right := &h.faces[level.faces[1]]
	leftNormal, _ := left.plane.Mul(cofactors).Unit()
	rightNormal, _ := right.plane.Mul(cofactors).Unit()
	if leftNormal.Dot(direction) >= rightNormal.Dot(direction) {
		return left, leftNormal
	}
	return right, rightNormal
}
