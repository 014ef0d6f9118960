package geom

import "math"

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
	from := -half
	to := half
	for i := range 3 {
		outward := triangle.outward(i, front)
		beyond := round.Centre.Sub(triangle.corner(i)).Dot(outward) - crossing*outward.Square()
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
	return round.Centre.Along(direction, from), round.Centre.Along(direction, to), from <= to
}

func collideRoundTriangle(round, triangle *Shape, margin float64, m *Manifold) {
	front := triangle.Front()
	m.Separation = math.MaxFloat64
	if first, last, over := overTriangle(round, triangle, front); over {
		low := first.Sub(triangle.corner(0)).Dot(front)
		high := last.Sub(triangle.corner(0)).Dot(front)
		low, high = min(low, high), max(low, high)
		if high < -crossing {
			front = front.Neg()
			low = -high
		}
		m.Normal = front.Neg()
		m.Separation = low - round.Radius
		if m.Separation <= margin {
			m.addRoundEnds(round, first, last, triangle.corner(0), margin)
		}
		if round.Kind == Sphere || low <= crossing {
			return
		}
	}
	for i := range 3 {
		edge := triangle.edge(i)
		byEdge := Manifold{Overlap: m.Overlap}
		collideRound(&edge, round, margin, &byEdge)
		if byEdge.Separation < m.Separation-crossing {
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
