package geom

import "math"

// These are the numbers of corners that a face has room for while it is clipped, which can add the other face's to its own.
// Go clears an array before use, so the usual case gets a small one.
const (
	smallFaceRoom = 2 * capCorners
	largeFaceRoom = 2 * MaxHullVertices
)

// tiltedCapsuleCosine is the cosine between a capsule and a normal from which only one of its ends can touch.
const tiltedCapsuleCosine = 0.3

// sliverCosine is the cosine of the angle below which a polygon's corner is the tip of a sliver.
const sliverCosine = 0.95

// face is the part of a surface that faces a direction: a convex polygon of either winding, a segment, or a point.
type face struct {
	corners []Vec
	normal  Vec
}

func (s *Shape) hasLargeFace() bool { return s.Kind == Convex && s.Hull.mostCorners > smallFaceRoom/2 }

// supportingFace returns the face that is furthest in a unit direction, with the shape's centre moved to a given place.
// It puts the corners in room. It is not for a sphere.
func (s *Shape) supportingFace(centre, direction Vec, room []Vec) face {
	switch s.Kind {
	case Box:
		own := s.Axes.ApplyTransposed(direction)
		axis := bestFace(own.Abs()).index
		side := sign(own.array()[axis])
		axes := s.scaledAxes()
		middle := centre.MulAdd(axes[axis], side)
		return rectangleFace(middle, axes[(axis+1)%3], axes[(axis+2)%3], s.Axes[axis].Scale(side), room)
	case Cylinder:
		return s.cylinderFace(centre, direction, room)
	case Convex:
		polygon, normal := s.Hull.supportingFace(s.Axes.ApplyTransposed(direction), s.Half)
		for i, index := range polygon.corners {
			room[i] = centre.Add(s.Axes.Apply(s.Hull.vertices[index].Mul(s.Half)))
		}
		return face{room[:len(polygon.corners)], s.Axes.Apply(normal)}
	case Triangle:
		for i := range s.Axes {
			room[i] = centre.Add(s.Axes[i])
		}
		front := s.FaceNormal()
		return face{room[:3], front.Scale(sign(front.Dot(direction)))}
	}

	centre = centre.MulAdd(direction, s.Radius)
	if math.Abs(direction.Dot(s.Axes[1])) > tiltedCapsuleCosine {
		room[0] = centre.Add(s.coreSupport(direction))
		return face{room[:1], direction}
	}
	normal, _ := direction.ProjectOnPlane(s.Axes[1]).Unit()
	return segmentFace(centre, s.Axes[1].Scale(s.Half.Y), normal, room)
}

// segmentFace returns the segment that reaches half each way from a middle.
func segmentFace(middle, half, normal Vec, room []Vec) face {
	room[0] = middle.Sub(half)
	room[1] = middle.Add(half)
	return face{room[:2], normal}
}

// rectangleFace returns the rectangle that reaches u and v each way from a middle.
func rectangleFace(middle, u, v, normal Vec, room []Vec) face {
	room[0] = middle.Add(u).Add(v)
	room[1] = middle.Sub(u).Add(v)
	room[2] = middle.Sub(u).Sub(v)
	room[3] = middle.Add(u).Sub(v)
	return face{room[:4], normal}
}

// clipToPrism returns the part of a face's corners that is within slack of lying over a polygon, as seen along a direction.
// It overwrites the corners and spare, which must have the same capacity.
func clipToPrism(corners, spare, polygon []Vec, direction Vec, slack float64) []Vec {
	count := len(polygon)
	winding := polygon[count/3].Sub(polygon[0]).Cross(polygon[2*count/3].Sub(polygon[0])).Dot(direction)
	if winding == 0 {
		return nil
	}
	direction = direction.Scale(sign(winding))
	clip := func(outward, through Vec) {
		if limit := outward.Dot(through); anyBeyond(corners, outward, limit) {
			corners, spare = clipToPlane(corners, spare, outward, limit+slack*outward.Len()), corners
		}
	}
	from := polygon[count-1]
	previous := from.Sub(polygon[count-2]).Cross(direction)
	for _, to := range polygon {
		outward := to.Sub(from).Cross(direction)
		clip(outward, from)
		// The slack of two edges reaches far past the tip of a sliver, so that is cut off square.
		if cos := outward.Dot(previous); cos < 0 && cos*cos > sliverCosine*sliverCosine*outward.LenSqr()*previous.LenSqr() {
			clip(outward.Cross(direction), from)
		}
		previous = outward
		from = to
	}
	return corners
}

func anyBeyond(corners []Vec, direction Vec, limit float64) bool {
	for i := range corners {
		if corners[i].Dot(direction) > limit {
			return true
		}
	}
	return false
}

// clipToPlane is one pass of Sutherland-Hodgman clipping, into room. That runs out only if rounding has made the polygon concave.
func clipToPlane(corners, room []Vec, direction Vec, limit float64) []Vec {
	room = room[:cap(room)]
	count := 0
	previous := corners[len(corners)-1]
	before := previous.Dot(direction) - limit
	for i, corner := range corners {
		now := corner.Dot(direction) - limit
		// A segment has only the one edge, and no other that leads back.
		hasEdge := i > 0 || len(corners) > 2
		if (before > 0) != (now > 0) && hasEdge && count < len(room) {
			room[count] = previous.MulAdd(corner.Sub(previous), before/(before-now))
			count++
		}
		if now <= 0 && count < len(room) {
			room[count] = corner
			count++
		}
		previous = corner
		before = now
	}
	return room[:count]
}
