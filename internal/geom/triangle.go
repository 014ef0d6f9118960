package geom

import (
	"math"
	"slices"
)

// A Triangle's corners are its Centre plus each of its Axes, counter-clockwise as seen from the front.

func (s *Shape) corner(i int) Vec { return s.Centre.Add(s.Axes[i%3]) }

// Front returns a triangle's normal.
func (s *Shape) Front() Vec {
	normal, _ := s.Axes[1].Sub(s.Axes[0]).Cross(s.Axes[2].Sub(s.Axes[0])).Unit()
	return normal
}

// edge returns a triangle's edge as a capsule of no thickness.
func (s *Shape) edge(i int) Shape {
	direction, length := s.Axes[(i+1)%3].Sub(s.Axes[i]).Unit()
	return Shape{Kind: Capsule, Centre: s.corner(i).Along(direction, length/2), Half: Vec{Y: length / 2}, Axes: Mat{1: direction}}
}

// outward points away from a triangle, across an edge.
func (s *Shape) outward(i int, front Vec) Vec { return s.Axes[(i+1)%3].Sub(s.Axes[i]).Cross(front) }

// overTriangle returns the ends of the stretch of a round shape's core that lies over or under a triangle.
func overTriangle(round, triangle *Shape, front Vec) (first, last Vec, over bool) {
	direction, half := round.segment()
	from, to := -half, half
	for i := range 3 {
		outward := triangle.outward(i, front)
		beyond, rate := round.Centre.Sub(triangle.corner(i)).Dot(outward)-crossing*outward.Square(), direction.Dot(outward)
		switch {
		case rate > 0:
			to = min(to, -beyond/rate)
		case rate < 0:
			from = max(from, -beyond/rate)
		case beyond > 0:
			return first, last, false
		}
	}
	return round.Centre.Along(direction, from), round.Centre.Along(direction, to), from <= to
}

func collideRoundTriangle(round, triangle *Shape, margin float64, m *Manifold) {
	front := triangle.Front()
	m.Separation = math.MaxFloat64
	if first, last, over := overTriangle(round, triangle, front); over {
		low, high := first.Sub(triangle.corner(0)).Dot(front), last.Sub(triangle.corner(0)).Dot(front)
		if low, high = min(low, high), max(low, high); high < -crossing {
			front, low = front.Neg(), -high
		}
		if m.Normal, m.Separation = front.Neg(), low-round.Radius; m.Separation <= margin {
			m.addRoundEnds(round, first, last, triangle.corner(0), margin)
		}
		if round.Kind == Sphere || low <= crossing {
			return
		}
	}
	for i := range 3 {
		edge, byEdge := triangle.edge(i), Manifold{Overlap: m.Overlap}
		if collideRound(&edge, round, margin, &byEdge); byEdge.Separation < m.Separation-crossing {
			*m = byEdge
			m.Normal = m.Normal.Neg()
		}
	}
}

// addRoundEnds adds a point for each end of a stretch of a core that is near enough to the plane through a point.
func (m *Manifold) addRoundEnds(round *Shape, first, last, onPlane Vec, margin float64) {
	for _, end := range [2]Vec{first, last} {
		if separation := onPlane.Sub(end).Dot(m.Normal) - round.Radius; separation <= margin+crossing {
			m.add(end.Along(m.Normal, round.Radius+separation/2), separation)
		}
		if first == last {
			return
		}
	}
}

// collideBoxTriangle tries the 13 axes on which they can be apart: the triangle's face, the box's, and each edge across each edge.
func collideBoxTriangle(box, triangle *Shape, margin float64, m *Manifold) {
	offset, front := triangle.Centre.Sub(box.Centre), triangle.Front()
	corners := Mat{offset.Add(triangle.Axes[0]), offset.Add(triangle.Axes[1]), offset.Add(triangle.Axes[2])}
	const byTriangle, firstByBox, firstByEdges = 0, 1, 4
	best, bias := byTriangle, 0.0
	m.Separation = -math.MaxFloat64
	try := func(index int, axis Vec) {
		along := corners.Undo(axis)
		low, high := min(along.X, along.Y, along.Z), max(along.X, along.Y, along.Z)
		if low < -high {
			axis, low = axis.Neg(), -high
		}
		if separation := low - box.Reach(axis); separation > m.Separation+bias {
			best, m.Normal, m.Separation = index, axis, separation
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
		edge, axis := triangle.edge((best-firstByEdges)/3), (best-firstByEdges)%3
		onBox, onEdge := nearestOnSegments(foremostEdge(box, axis, m.Normal), box.Axes[axis], box.Half.array()[axis], edge.Centre, edge.Axes[1], edge.Half.Y)
		m.add(onBox.Add(onEdge).Scale(0.5), m.Separation)
	default: // they pass corner to corner
		nearest := corners[bestFace(corners.Undo(m.Normal).Neg()).index]
		m.add(box.Centre.Add(box.Axes.Apply(box.Axes.Undo(nearest).into(box.Half))), m.Separation)
	}
}

// addBoxOverTriangle cuts the box's nearest face down to the part that lies over one side of the triangle.
func (m *Manifold) addBoxOverTriangle(box, triangle *Shape, side Vec, margin float64) {
	across, origin, front := side.Perpendicular(), triangle.corner(0), triangle.Front()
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
	half, u, v := box.Half.array(), (axis+1)%3, (axis+2)%3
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
	if p.dropAbove(margin); p.count > MaxPoints {
		p.reduce(slack)
	}
	for _, corner := range p.corners[:p.count] {
		m.add(origin.Add(space.Apply(Vec{corner.X, corner.Y, corner.Z / 2})), corner.Z)
	}
}

// Merge takes in the points of a manifold with much the same normal, and keeps those that span the most.
func (m *Manifold) Merge(other *Manifold, slack float64) {
	across, origin := m.Normal.Perpendicular(), m.Points[0].At
	space := Mat{across, m.Normal.Cross(across), m.Normal}
	var all polygon
	var points [2 * MaxPoints]Point
	for _, from := range [2]*Manifold{m, other} {
		for _, p := range from.Points[:from.Count] {
			flat, known := space.Undo(p.At.Sub(origin)), false
			flat.Z = p.Separation
			for _, corner := range all.corners[:all.count] {
				known = known || corner.Sub(flat).Square() <= slack*slack
			}
			if !known {
				points[all.count] = p
				all.push(flat)
			}
		}
	}
	kept := all
	if kept.count > MaxPoints {
		kept.reduce(slack)
	}
	m.Count, m.Separation = 0, min(m.Separation, other.Separation)
	for i, corner := range all.corners[:all.count] {
		if slices.Contains(kept.corners[:kept.count], corner) && m.Count < MaxPoints {
			m.add(points[i].At, points[i].Separation)
		}
	}
}
