package geom

import "math"

// roundSegments is how many flat sides stand for a circle.
const roundSegments = 24

// Tessellate visits triangles that cover a convex shape, wound either way. Their corners are on its surface.
func (s *Shape) Tessellate(visit func(Mat)) {
	switch s.Kind {
	case Box:
		s.tessellateBox(visit)
	case Convex:
		corner := func(index uint8) Vec { return s.Centre.Add(s.Axes.Apply(s.Hull.vertices[index].Mul(s.Half))) }
		for _, face := range s.Hull.faces {
			for i := 2; i < len(face.corners); i++ {
				visit(Mat{corner(face.corners[0]), corner(face.corners[i-1]), corner(face.corners[i])})
			}
		}
	case Cylinder:
		s.revolve(&s.Axes, []Vec{{Y: -s.Half.Y}, {X: s.Half.X, Y: -s.Half.Y}, {X: s.Half.X, Y: s.Half.Y}, {Y: s.Half.Y}}, visit)
	case Capsule:
		s.revolve(&s.Axes, capsuleProfile(s.Radius, s.Half.Y), visit)
	case Sphere:
		s.revolve(&Identity, capsuleProfile(s.Radius, 0), visit)
	}
}

func (s *Shape) tessellateBox(visit func(Mat)) {
	half := Mat{s.Axes[0].Scale(s.Half.X), s.Axes[1].Scale(s.Half.Y), s.Axes[2].Scale(s.Half.Z)}
	for face := range 6 {
		middle := s.Centre.MulAdd(half[face/2], float64(face%2*2-1))
		u := half[(face/2+1)%3]
		v := half[(face/2+2)%3]
		visit(Mat{middle.Sub(u).Sub(v), middle.Add(u).Sub(v), middle.Add(u).Add(v)})
		visit(Mat{middle.Sub(u).Sub(v), middle.Add(u).Add(v), middle.Sub(u).Add(v)})
	}
}

// capsuleProfile returns a capsule's outline from pole to pole, with the distance from the axis in X.
func capsuleProfile(radius, halfLength float64) []Vec {
	const rings = roundSegments / 4
	profile := make([]Vec, 2*(rings+1))
	for i := range rings + 1 {
		sin, cos := math.Sincos(math.Pi / 2 * float64(i) / rings)
		profile[i] = Vec{X: radius * sin, Y: -halfLength - radius*cos}
		profile[len(profile)-1-i] = Vec{X: radius * sin, Y: halfLength + radius*cos}
	}
	return profile
}

// revolve sweeps a profile about the second of some axes.
func (s *Shape) revolve(axes *Mat, profile []Vec, visit func(Mat)) {
	place := func(p, outward Vec) Vec { return s.Centre.MulAdd(outward, p.X).MulAdd(axes[1], p.Y) }
	from := axes[0]
	for segment := 1; segment <= roundSegments; segment++ {
		sin, cos := math.Sincos(2 * math.Pi * float64(segment) / roundSegments)
		to := axes[0].Scale(cos).MulAdd(axes[2], sin)
		for i := 1; i < len(profile); i++ {
			visit(Mat{place(profile[i-1], from), place(profile[i-1], to), place(profile[i], to)})
			visit(Mat{place(profile[i-1], from), place(profile[i], to), place(profile[i], from)})
		}
		from = to
	}
}
