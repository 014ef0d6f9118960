package geom

import "math"

// collideBoxTriangle is the separating axis test. It tries 13 axes: the triangle's normal,
// the box's face normals, and each edge crossed with each edge.
func collideBoxTriangle(box, triangle *Shape, margin float64, m *Manifold) {
	offset := triangle.Centre.Sub(box.Centre)
	front := triangle.FaceNormal()
	corners := Mat{offset.Add(triangle.Axes[0]), offset.Add(triangle.Axes[1]), offset.Add(triangle.Axes[2])}
	const (
		byTriangle   = 0
		firstByBox   = 1
		firstByEdges = 4
	)
	best := byTriangle
	bias := 0.0
	m.Separation = -math.MaxFloat64
	try := func(index int, axis Vec) {
		along := corners.ApplyTransposed(axis)
		low := min(along.X, along.Y, along.Z)
		high := max(along.X, along.Y, along.Z)
		if low < -high {
			axis = axis.Neg()
			low = -high
		}
		if separation := low - box.Reach(axis); separation > m.Separation+bias {
			best = index
			m.Normal = axis
			m.Separation = separation
		}
	}

	try(byTriangle, front.Neg())
	if m.Separation <= margin {
		bias = min(axisBias*box.InnerRadius(), 1e-4)
	}
	for i, axis := range box.Axes {
		try(firstByBox+i, axis)
	}
	for edge := range 3 {
		direction, _ := corners[(edge+1)%3].Sub(corners[edge]).Unit()
		for i := range box.Axes {
			if axis, sin := box.Axes[i].Cross(direction).Unit(); sin > 1e-4 {
				try(firstByEdges+3*edge+i, axis)
			}
		}
	}
	if m.Separation > margin {
		return
	}

	// Edges that cross almost in the plane of a face are better held by that face's points.
	if math.Abs(m.Normal.Dot(front)) > parallelCosine {
		m.addBoxOverTriangle(box, triangle, front.Scale(-sign(m.Normal.Dot(front))), margin)
	} else if face := bestFace(box.Axes.ApplyTransposed(m.Normal).Abs()); face.separation > parallelCosine {
		m.addTriangleOverBox(box, &corners, face.index, margin)
	}
	switch {
	case m.Count > 0:
	case best >= firstByEdges:
		edge := triangle.edge((best - firstByEdges) / 3)
		axis := (best - firstByEdges) % 3
		onBox, onEdge := closestOnSegments(
			supportEdge(box, axis, m.Normal), box.Axes[axis], box.Half.array()[axis],
			edge.Centre, edge.Axes[1], edge.Half.Y)
		m.add(onBox.Add(onEdge).Scale(0.5), m.Separation)
	default:
		// The shapes pass corner to corner.
		nearest := corners[bestFace(corners.ApplyTransposed(m.Normal).Neg()).index]
		onBox := box.Axes.ApplyTransposed(nearest).clampToBox(box.Half)
		m.add(box.Centre.Add(box.Axes.Apply(onBox)), m.Separation)
	}
}

// addBoxOverTriangle cuts the box's nearest face down to the part that lies over one side of the triangle.
func (m *Manifold) addBoxOverTriangle(box, triangle *Shape, side Vec, margin float64) {
	across := side.Perpendicular()
	origin := triangle.corner(0)
	front := triangle.FaceNormal()
	space := Mat{across, side.Cross(across), side}
	var face polygon
	face.setIncidentFace(space.ApplyTransposed(box.Centre.Sub(origin)), &space, box)
	for i := range 3 {
		outward := triangle.edgeNormal(i, front)
		face.clip(space.ApplyTransposed(outward), triangle.corner(i).Sub(origin).Dot(outward))
	}
	m.addPolygon(&face, origin, &space, margin, axisBias*box.InnerRadius())
}

// addTriangleOverBox cuts a triangle, whose corners are about the box's centre, down to the part that lies over a face of the box.
func (m *Manifold) addTriangleOverBox(box *Shape, corners *Mat, axis int, margin float64) {
	half := box.Half.array()
	u := (axis + 1) % 3
	v := (axis + 2) % 3
	space := Mat{box.Axes[u], box.Axes[v], box.Axes[axis].Scale(sign(box.Axes[axis].Dot(m.Normal)))}
	var face polygon
	for _, corner := range corners {
		face.push(space.ApplyTransposed(corner).Sub(Vec{Z: half[axis]}))
	}
	face.clip(Vec{X: 1}, half[u])
	face.clip(Vec{X: -1}, half[u])
	face.clip(Vec{Y: 1}, half[v])
	face.clip(Vec{Y: -1}, half[v])
	m.addPolygon(&face, box.Centre.MulAdd(space[2], half[axis]), &space, margin, axisBias*box.InnerRadius())
}

// addPolygon adds the corners of a clipped face that are within the margin, halfway between the surfaces.
func (m *Manifold) addPolygon(p *polygon, origin Vec, space *Mat, margin, slack float64) {
	p.dropAbove(margin)
	if p.count > MaxPoints {
		p.reduce(slack)
	}
	for _, corner := range p.corners[:p.count] {
		m.add(origin.Add(space.Apply(Vec{corner.X, corner.Y, corner.Z / 2})), corner.Z)
	}
}
