package geom

import "math"

// A Triangle's corners are its Centre plus each of its Axes, counter-clockwise as seen from the front.

func (s *Shape) corner(i int) Vec { return s.Centre.Add(s.Axes[i%3]) }

// FaceNormal returns a triangle's normal.
func (s *Shape) FaceNormal() Vec {
	normal, _ := s.Axes[1].Sub(s.Axes[0]).Cross(s.Axes[2].Sub(s.Axes[0])).Unit()
	return normal
}

// edge returns a triangle's edge as a capsule of no thickness.
func (s *Shape) edge(i int) Shape {
	direction, length := s.Axes[(i+1)%3].Sub(s.Axes[i]).Unit()
	return Shape{
		Kind:   Capsule,
		Centre: s.corner(i).MulAdd(direction, length/2),
		Half:   Vec{Y: length / 2},
		Axes:   Mat{1: direction},
	}
}

// edgeNormal returns a vector in a triangle's plane that points out across an edge. It is as long as the edge.
func (s *Shape) edgeNormal(i int, front Vec) Vec { return s.Axes[(i+1)%3].Sub(s.Axes[i]).Cross(front) }

// clipCoreToTriangle returns the ends of the stretch of a round shape's core that lies over or under a triangle.
func clipCoreToTriangle(round, triangle *Shape, front Vec) (first, last Vec, over bool) {
	direction, half := round.segment()
	from := -half
	to := half
	for i := range 3 {
		outward := triangle.edgeNormal(i, front)
		beyond := round.Centre.Sub(triangle.corner(i)).Dot(outward) - minCoreDistance*outward.LenSqr()
		rate := direction.Dot(outward)
		switch {
		case rate > 0:
			to = min(to, -beyond/rate)
		case rate < 0:
			from = max(from, -beyond/rate)
		case beyond > 0:
			return first, last, false
		}
	}
	return round.Centre.MulAdd(direction, from), round.Centre.MulAdd(direction, to), from <= to
}

// collideRoundTriangle collides a sphere or a capsule with a triangle's face, and then with each edge in case that is closer.
func collideRoundTriangle(round, triangle *Shape, margin float64, m *Manifold) {
	front := triangle.FaceNormal()
	m.Separation = math.MaxFloat64
	if first, last, over := clipCoreToTriangle(round, triangle, front); over {
		firstHeight := first.Sub(triangle.corner(0)).Dot(front)
		lastHeight := last.Sub(triangle.corner(0)).Dot(front)
		low := min(firstHeight, lastHeight)
		high := max(firstHeight, lastHeight)
		// A core that goes through the triangle is pushed out on the side that its centre is on.
		centreBehind := round.Centre.Sub(triangle.corner(0)).Dot(front) < -minCoreDistance
		if high < -minCoreDistance || low < 0 && centreBehind {
			front = front.Neg()
			low = -high
		}
		m.Normal = front.Neg()
		m.Separation = low - round.Radius
		if m.Separation <= margin {
			m.addRoundEnds(round, first, last, triangle.corner(0), margin)
		}
		if round.Kind == Sphere || low <= minCoreDistance {
			return
		}
	}

	for i := range 3 {
		edge := triangle.edge(i)
		byEdge := Manifold{Overlap: m.Overlap}
		collideRound(&edge, round, margin, &byEdge)
		if byEdge.Separation < m.Separation-minCoreDistance {
			*m = byEdge
			m.Normal = m.Normal.Neg()
		}
	}
}

// addRoundEnds adds a point for each end of a stretch of a core that is near enough to the plane through a point.
func (m *Manifold) addRoundEnds(round *Shape, first, last, onPlane Vec, margin float64) {
	for _, end := range [2]Vec{first, last} {
		if separation := onPlane.Sub(end).Dot(m.Normal) - round.Radius; separation <= margin+minCoreDistance {
			m.add(end.MulAdd(m.Normal, round.Radius+separation/2), separation)
		}
		if first == last {
			return
		}
	}
}
