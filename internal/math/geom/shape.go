package geom

import (
	"math"
	"slices"
)

// Kind is the form of a Shape.
type Kind uint8

// The kinds, in the order in which Collide wants a pair.
const (
	Box Kind = iota
	Capsule
	Sphere
	// Cylinder lies along the second axis. Its Half is its radius, half its height, and its radius again.
	Cylinder
	// Convex is a Hull about its centre of mass. Its Half is the hull's, times the scale along each axis.
	Convex
	// Triangle is a piece of a surface, and has two sides.
	Triangle
	// Triangles is a placed Surface, and is not for Collide.
	Triangles
)

// Shape is the points within Radius of a core: a segment along the second axis, a point, or the solid that Kind names.
// Only a capsule and a sphere have a Radius.
type Shape struct {
	Kind    Kind
	Centre  Vec
	Radius  float64
	Half    Vec      // how far the core reaches along each axis
	Axes    Mat      // not used by a sphere
	Hull    *Hull    // used only by a Convex, whose Axes may be mirrored
	Surface *Surface // used only by Triangles
}

// Extent returns how far the shape reaches from its centre along the world's axes.
func (s *Shape) Extent() Vec {
	extent := Splat(s.Radius)
	switch s.Kind {
	case Sphere:
		return extent
	case Cylinder:
		return s.cylinderExtent()
	case Convex:
		return s.hullExtent()
	case Triangle:
		return s.Axes[0].Abs().Greatest(s.Axes[1].Abs()).Greatest(s.Axes[2].Abs())
	}
	return extent.
		MulAdd(s.Axes[0].Abs(), s.Half.X).
		MulAdd(s.Axes[1].Abs(), s.Half.Y).
		MulAdd(s.Axes[2].Abs(), s.Half.Z)
}

// Reach returns how far the shape reaches from its centre in a direction of length 1.
// A hull or a triangle does not reach as far in the opposite direction.
func (s *Shape) Reach(direction Vec) float64 {
	switch s.Kind {
	case Sphere:
		return s.Radius
	case Convex:
		own := s.Axes.ApplyTransposed(direction).Mul(s.Half)
		return s.Hull.vertices[s.Hull.support(own)].Dot(own)
	case Cylinder, Triangle:
		return s.coreSupport(direction).Dot(direction)
	}
	return s.Radius + Vec{s.Axes[0].Dot(direction), s.Axes[1].Dot(direction), s.Axes[2].Dot(direction)}.Abs().Dot(s.Half)
}

// InnerRadius returns the radius of the largest sphere about the centre that is inside the shape.
func (s *Shape) InnerRadius() float64 {
	switch s.Kind {
	case Box, Cylinder:
		return min(s.Half.X, s.Half.Y, s.Half.Z)
	case Convex:
		return s.Hull.innerRadiusAt(s.Half)
	}
	return s.Radius
}

// OuterRadius returns the radius of the smallest sphere about the centre that holds the shape.
func (s *Shape) OuterRadius() float64 {
	switch s.Kind {
	case Sphere:
		return s.Radius
	case Cylinder:
		return math.Sqrt(s.Half.X*s.Half.X + s.Half.Y*s.Half.Y)
	case Convex:
		return s.Hull.outerRadiusAt(s.Half)
	case Triangle:
		return math.Sqrt(max(s.Axes[0].LenSqr(), s.Axes[1].LenSqr(), s.Axes[2].LenSqr()))
	case Triangles:
		return s.Extent().Len()
	}
	return s.Half.Len() + s.Radius
}

// Volume returns the shape's volume.
func (s *Shape) Volume() float64 {
	switch s.Kind {
	case Box:
		return 8 * s.Half.X * s.Half.Y * s.Half.Z
	case Cylinder:
		return 2 * math.Pi * s.Half.X * s.Half.X * s.Half.Y
	case Convex:
		return s.Hull.volume * s.Half.X * s.Half.Y * s.Half.Z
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
	case Cylinder:
		along := s.Half.X * s.Half.X / 2
		across := along/2 + h*h/3
		own = Diagonal(Vec{across, along, across})
	case Convex:
		own = s.Hull.inertiaAt(s.Half)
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

// HasFace reports whether a box, a cylinder or a hull has a flat face whose normal is within a cosine of a given one.
func (s *Shape) HasFace(normal Vec, cosine float64) bool {
	own := s.Axes.ApplyTransposed(normal)
	switch s.Kind {
	case Box:
		return max(math.Abs(own.X), math.Abs(own.Y), math.Abs(own.Z)) > cosine
	case Cylinder:
		return math.Abs(own.Y) > cosine
	case Convex:
		return slices.ContainsFunc(s.Hull.faces, func(f hullFace) bool {
			plane := Vec{f.plane.X / s.Half.X, f.plane.Y / s.Half.Y, f.plane.Z / s.Half.Z}
			return plane.Dot(own) > cosine*plane.Len()
		})
	}
	return false
}
