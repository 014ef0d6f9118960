package geom

// Outline visits the lines that draw a convex shape for debugging: its edges, and circles where it is round.
func (s *Shape) Outline(line func(a, b Vec)) {
	switch s.Kind {
	case Box:
		s.outlineBox(line)
	case Sphere:
		for i := range Identity {
			outlineArc(s.Centre, Identity[i].Scale(s.Radius), Identity[(i+1)%3].Scale(s.Radius), circleSegments, line)
		}
	case Capsule:
		s.outlineTube(s.Radius, line)
		for _, end := range [2]Vec{s.Axes[1], s.Axes[1].Neg()} {
			for _, across := range [2]Vec{s.Axes[0], s.Axes[2]} {
				outlineArc(s.Centre.MulAdd(end, s.Half.Y), across.Scale(s.Radius), end.Scale(s.Radius), circleSegments/2, line)
			}
		}
	case Cylinder:
		s.outlineTube(s.Half.X, line)
	case Convex:
		s.outlineHull(line)
	case Triangle:
		for i := range 3 {
			line(s.corner(i), s.corner(i+1))
		}
	}
}

func (s *Shape) outlineBox(line func(a, b Vec)) {
	axes := s.scaledAxes()
	var room [4]Vec
	for i, along := range axes {
		for _, middle := range rectangleFace(s.Centre, axes[(i+1)%3], axes[(i+2)%3], along, room[:]).corners {
			line(middle.Sub(along), middle.Add(along))
		}
	}
}

// outlineTube draws a circle at each end of the second axis, and four lines between them.
func (s *Shape) outlineTube(radius float64, line func(a, b Vec)) {
	u := s.Axes[0].Scale(radius)
	v := s.Axes[2].Scale(radius)
	bottom := s.Centre.MulAdd(s.Axes[1], -s.Half.Y)
	top := s.Centre.MulAdd(s.Axes[1], s.Half.Y)
	outlineArc(bottom, u, v, circleSegments, line)
	outlineArc(top, u, v, circleSegments, line)
	for _, out := range [4]Vec{u, v, u.Neg(), v.Neg()} {
		line(bottom.Add(out), top.Add(out))
	}
}

func (s *Shape) outlineHull(line func(a, b Vec)) {
	axes := s.scaledAxes()
	vertices := s.Hull.vertices
	for from, edges := range s.Hull.edges {
		for _, edge := range edges {
			if from < int(edge.to) {
				line(s.Centre.Add(axes.Apply(vertices[from])), s.Centre.Add(axes.Apply(vertices[edge.to])))
			}
		}
	}
}

// outlineArc draws the first segments of the circle that starts at the radius u and turns towards the radius v.
func outlineArc(centre, u, v Vec, segments int, line func(a, b Vec)) {
	from := centre.Add(u)
	for i := range segments {
		p := unitCircle[(i+1)%circleSegments]
		to := centre.MulAdd(u, p.X).MulAdd(v, p.Y)
		line(from, to)
		from = to
	}
}
