package geom

import "math"

// Kind is the form of a Shape.
type Kind uint8

// The kinds, in the order in which Collide wants a pair.
const (
	Box Kind = iota
	Capsule
	Sphere
	// Triangle is a piece of a HeightField. It is only ever the still one of two shapes, and never meets another.
	Triangle
	// Ground is the box around a HeightField, and is not for Collide.
	Ground
)

// Shape is the points within Radius of a core: a box, a segment along the second axis, or a point.
// A box has no Radius.
type Shape struct {
	Kind   Kind
	Centre Vec
	Radius float64
	Half   Vec // how far the core reaches along each axis
	Axes   Mat // not used by a sphere
}

// Extent returns how far the shape reaches from its centre along the world's axes.
func (s *Shape) Extent() Vec {
	extent := Splat(s.Radius)
	if s.Kind == Sphere {
		return extent
	}
	return extent.
		MulAdd(s.Axes[0].Abs(), s.Half.X).
		MulAdd(s.Axes[1].Abs(), s.Half.Y).
		MulAdd(s.Axes[2].Abs(), s.Half.Z)
}

// Reach returns how far the shape reaches from its centre in a direction of length 1.
func (s *Shape) Reach(direction Vec) float64 {
	if s.Kind == Sphere {
		return s.Radius
	}
	return s.Radius + Vec{s.Axes[0].Dot(direction), s.Axes[1].Dot(direction), s.Axes[2].Dot(direction)}.Abs().Dot(s.Half)
}

// InnerRadius returns the radius of the largest sphere inside the shape.
func (s *Shape) InnerRadius() float64 {
	if s.Kind == Box {
		return min(s.Half.X, s.Half.Y, s.Half.Z)
	}
	return s.Radius
}

// OuterRadius returns the radius of the smallest sphere around the shape.
func (s *Shape) OuterRadius() float64 {
	if s.Kind == Sphere {
		return s.Radius
	}
	return s.Half.Len() + s.Radius
}

// Volume returns the shape's volume.
func (s *Shape) Volume() float64 {
	if s.Kind == Box {
		return 8 * s.Half.X * s.Half.Y * s.Half.Z
	}
	return math.Pi * s.Radius * s.Radius * (4*s.Radius/3 + 2*s.Half.Y)
}

// Inertia returns the inertia tensor about the centre, for a mass of 1 that is spread evenly.
func (s *Shape) Inertia() Mat {
	rr := s.Radius * s.Radius
	h := s.Half.Y
	var own Mat
	switch s.Kind {
	case Sphere:
		return Diagonal(Splat(0.4 * rr))
	case Box:
		q := s.Half.Mul(s.Half).Scale(1.0 / 3)
		own = Diagonal(Vec{q.Y + q.Z, q.X + q.Z, q.X + q.Y})
	case Capsule:
		// This is the cylinder's share of the mass. The caps have the rest.
		tube := 2 * h / (2*h + 4*s.Radius/3)
		across := tube*(rr/4+h*h/3) + (1-tube)*(0.4*rr+h*h+0.75*h*s.Radius)
		own = Diagonal(Vec{across, tube*rr/2 + (1-tube)*0.4*rr, across})
	}
	return own.Rotated(&s.Axes)
}

// segment returns the core of a sphere or a capsule: a unit direction, and how far it reaches each way.
func (s *Shape) segment() (Vec, float64) {
	if s.Kind == Sphere {
		return Up, 0
	}
	return s.Axes[1], s.Half.Y
}
