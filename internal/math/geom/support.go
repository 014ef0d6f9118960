package geom

import "math"

// Support returns the point of the surface that is furthest in a direction of any length.
func (s *Shape) Support(direction Vec) Vec {
	offset := s.coreSupport(direction)
	if s.Radius > 0 {
		unit, _ := direction.Unit()
		offset = offset.MulAdd(unit, s.Radius)
	}
	return s.Centre.Add(offset)
}

// coreSupport returns the point of the core that is furthest in a direction, as an offset from the centre.
func (s *Shape) coreSupport(direction Vec) Vec {
	own := s.Axes.ApplyTransposed(direction)
	switch s.Kind {
	case Sphere:
		return Vec{}
	case Triangle:
		return s.Axes[bestFace(own).index]
	case Convex:
		own = s.Hull.vertices[s.Hull.support(own.Mul(s.Half))]
	case Cylinder:
		radial, _ := Vec{X: own.X, Z: own.Z}.Unit()
		own = Vec{radial.X, math.Copysign(1, own.Y), radial.Z}
	default:
		own = Vec{math.Copysign(1, own.X), math.Copysign(1, own.Y), math.Copysign(1, own.Z)}
	}
	return s.Axes.Apply(own.Mul(s.Half))
}

// scaledAxes returns the matrix that takes the cube from -1 to 1 to the box around the core.
func (s *Shape) scaledAxes() Mat {
	return Mat{s.Axes[0].Scale(s.Half.X), s.Axes[1].Scale(s.Half.Y), s.Axes[2].Scale(s.Half.Z)}
}

// roughSize returns a length that is near the shape's own, for tolerances. It is cheaper than OuterRadius.
func (s *Shape) roughSize() float64 {
	if s.Kind == Triangle {
		return s.Axes[0].Abs().Add(s.Axes[1].Abs()).Add(s.Axes[2].Abs()).Dot(Splat(1.0 / 3))
	}
	return s.Radius + (s.Half.X+s.Half.Y+s.Half.Z)*(1.0/3)
}
