package geom

import "math"

// CollideFace fills m with a shape's contact with only the face of a triangle, on the side with a given unit normal.
// The points are the shape's nearest face, edge or point, cut down to what lies over the triangle and within the margin.
// The separation is the deepest point's, or MaxFloat64 if none is left.
func CollideFace(shape, triangle *Shape, side Vec, margin float64, m *Manifold) {
	m.Count = 0
	m.Normal = side.Neg()
	m.Overlap = math.MaxFloat64
	m.Separation = math.MaxFloat64
	switch {
	case shape.Kind == Box:
		m.addBoxOverTriangle(shape, triangle, side, margin)
	case shape.Kind == Capsule || shape.Kind == Sphere:
		if first, last, over := clipCoreToTriangle(shape, triangle, triangle.FaceNormal()); over {
			m.addRoundEnds(shape, first, last, triangle.corner(0), margin)
		}
	case shape.hasLargeFace():
		var room [2 * (MaxHullVertices + 3)]Vec
		m.addFaceOverTriangle(shape, triangle, side, margin, room[:])
	default:
		var room [2 * (smallFaceRoom/2 + 3)]Vec
		m.addFaceOverTriangle(shape, triangle, side, margin, room[:])
	}
	if m.Count > 0 {
		m.Separation = m.Deepest().Separation
	}
}

// addFaceOverTriangle clips a shape's supporting face to a triangle. Room is for two faces, each with three more corners.
func (m *Manifold) addFaceOverTriangle(shape, triangle *Shape, side Vec, margin float64, room []Vec) {
	offset := triangle.Centre.Sub(shape.Centre)
	corners := [3]Vec{offset.Add(triangle.Axes[0]), offset.Add(triangle.Axes[1]), offset.Add(triangle.Axes[2])}
	size := len(room) / 2
	incident := shape.supportingFace(Vec{}, m.Normal, room[:size:size])
	clipped := clipToPrism(incident.corners, room[size:], corners[:], side, 0)
	m.addCorners(clipped, face{corners[:], side}, side, margin, axisBias*shape.roughSize())
	for i := range m.Points[:m.Count] {
		m.Points[i].At = m.Points[i].At.Add(shape.Centre)
	}
}
