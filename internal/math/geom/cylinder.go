package geom

import "math"

const (
	// capCorners is the number of corners of the polygon that stands for a cylinder's cap in contacts.
	capCorners = 12
	// levelCapSine is the tilt up to which a cap counts as lying flat.
	levelCapSine = 1e-3
	// circleSegments is the number of lines in the outline of a circle.
	circleSegments = 2 * capCorners
)

// unitCircle has points at even steps around the origin, in X and Y.
var unitCircle = func() (points [circleSegments]Vec) {
	for i := range points {
		points[i].Y, points[i].X = math.Sincos(2 * math.Pi * float64(i) / circleSegments)
	}
	return points
}()

func (s *Shape) cylinderExtent() Vec {
	u := s.Axes[0]
	v := s.Axes[2]
	square := u.Mul(u).Add(v.Mul(v))
	disc := Vec{math.Sqrt(square.X), math.Sqrt(square.Y), math.Sqrt(square.Z)}
	return disc.Scale(s.Half.X).MulAdd(s.Axes[1].Abs(), s.Half.Y)
}

// cylinderFace is supportingFace for a cylinder: a cap, or a line along its side.
func (s *Shape) cylinderFace(centre, direction Vec, room []Vec) face {
	axis := s.Axes[1]
	along := direction.Dot(axis)
	radial, sine := direction.ProjectOnPlane(axis).Unit()
	if sine > math.Abs(along) {
		return segmentFace(centre.MulAdd(radial, s.Half.X), axis.Scale(s.Half.Y), radial, room)
	}

	// A tilted cap needs a corner at its lowest point. A level one keeps its corners still, so that it does not rock.
	if sine < levelCapSine {
		radial = s.Axes[0]
		// Something small near the rim could fall between the polygon and the circle, so a corner points at it.
		if aside, distance := centre.Neg().ProjectOnPlane(axis).Unit(); distance > s.Half.X/2 && distance < 2*s.Half.X {
			radial = aside
		}
	}
	normal := axis.Scale(sign(along))
	middle := centre.MulAdd(normal, s.Half.Y)
	u := radial.Scale(s.Half.X)
	v := axis.Cross(u)
	corners := room[:capCorners]
	for i := range corners {
		p := unitCircle[i*circleSegments/capCorners]
		corners[i] = middle.MulAdd(u, p.X).MulAdd(v, p.Y)
	}
	return face{corners, normal}
}

// collideSphereCylinder finds the nearest point of the cylinder in the plane through its axis and the sphere's centre.
func collideSphereCylinder(sphere, cylinder *Shape, margin float64, m *Manifold) {
	own := cylinder.Axes.ApplyTransposed(sphere.Centre.Sub(cylinder.Centre))
	radial, fromAxis := Vec{X: own.X, Z: own.Z}.Unit()
	if fromAxis == 0 {
		radial = Vec{X: 1}
	}
	axial := Vec{Y: sign(own.Y)}
	pastSide := fromAxis - cylinder.Half.X
	pastCap := math.Abs(own.Y) - cylinder.Half.Y

	outward := axial
	distance := pastCap
	if pastSide > 0 && pastCap > 0 {
		outward, distance = radial.Scale(pastSide).MulAdd(axial, pastCap).Unit()
	} else if pastSide > pastCap {
		outward = radial
		distance = pastSide
	}
	m.Normal = cylinder.Axes.Apply(outward).Neg()
	m.Separation = distance - sphere.Radius
	if m.Separation <= margin {
		m.add(sphere.Centre.MulAdd(m.Normal, sphere.Radius+m.Separation/2), m.Separation)
	}
}
