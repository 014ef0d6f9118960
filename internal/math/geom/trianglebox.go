package geom

import "math"

// collideBoxTriangle tries the 13 axes on which they can be apart: the triangle's face, the box's, and each edge across each edge.
func collideBoxTriangle(box, triangle *Shape, margin float64, m *Manifold) {
	offset := triangle.Centre.Sub(box.Centre)
	front := triangle.Front()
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
		along := corners.Undo(axis)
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
		bias = min(preference*box.InnerRadius(), 1e-4)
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
	if math.Abs(m.Normal.Dot(front)) > aligned {
		m.addBoxOverTriangle(box, triangle, front.Scale(-sign(m.Normal.Dot(front))), margin)
	} else if face := bestFace(box.Axes.Undo(m.Normal).Abs()); face.separation > aligned {
		m.addTriangleOverBox(box, &corners, face.index, margin)
	}
	switch {
	case m.Count > 0:
	case best >= firstByEdges:
		edge := triangle.edge((best - firstByEdges) / 3)
		axis := (best - firstByEdges) % 3
		onBox, onEdge := nearestOnSegments(foremostEdge(box, axis, m.Normal), box.Axes[axis], box.Half.array()[axis], edge.Centre, edge.Axes[1], edge.Half.Y)
		m.add(onBox.Add(onEdge).Scale(0.5), m.Separation)
	default: // they pass corner to corner
		nearest := corners[bestFace(corners.Undo(m.Normal).Neg()).index]
		m.add(box.Centre.Add(box.Axes.Apply(box.Axes.Undo(nearest).into(box.Half))), m.Separation)
	}
}

// addBoxOverTriangle cuts the box's nearest face down to the part that lies over one side of the triangle.
func (m *Manifold) addBoxOverTriangle(box, triangle *Shape, side Vec, margin float64) {
	across := side.Perpendicular()
	origin := triangle.corner(0)
	front := triangle.Front()
	space := Mat{across, side.Cross(across), side}
	var face polygon
	face.setLowestFace(space.Undo(box.Centre.Sub(origin)), &space, box)
	for i := range 3 {
		outward := triangle.outward(i, front)
		face.cut(space.Undo(outward), triangle.corner(i).Sub(origin).Dot(outward))
	}
	m.addPolygon(&face, origin, &space, margin, preference*box.InnerRadius())
}

// addTriangleOverBox cuts a triangle, whose corners are about the box's centre, down to the part that lies over a face of the box.
func (m *Manifold) addTriangleOverBox(box *Shape, corners *Mat, axis int, margin float64) {
	half := box.Half.array()
	u := (axis + 1) % 3
	v := (axis + 2) % 3
	space := Mat{box.Axes[u], box.Axes[v], box.Axes[axis].Scale(sign(box.Axes[axis].Dot(m.Normal)))}
	var face polygon
	for _, corner := range corners {
		face.push(space.Undo(corner).Sub(Vec{Z: half[axis]}))
	}
	face.cut(Vec{X: 1}, half[u])
	face.cut(Vec{X: -1}, half[u])
	face.cut(Vec{Y: 1}, half[v])
	face.cut(Vec{Y: -1}, half[v])
	m.addPolygon(&face, box.Centre.Along(space[2], half[axis]), &space, margin, preference*box.InnerRadius())
}

func (m *Manifold) addPolygon(p *polygon, origin Vec, space *Mat, margin, slack float64) {
	p.dropAbove(margin)
	if p.count > MaxPoints {
		p.reduce(slack)
	}
	for _, corner := range p.corners[:p.count] {
		m.add(origin.Add(space.Apply(Vec{corner.X, corner.Y, corner.Z / 2})), corner.Z)
	}
}
