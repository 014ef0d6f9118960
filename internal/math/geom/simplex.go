package geom

import (
	"math"
	"math/bits"
)

// minkowskiPoint is a point of the second shape's core less one of the first's.
type minkowskiPoint struct {
	at  Vec
	onA Vec
}

// simplex is the point, segment, triangle or tetrahedron that GJK moves towards the origin.
type simplex struct {
	count  int
	points [4]minkowskiPoint
}

// simplexFeature is the vertex, edge or face of a simplex that is nearest to the origin.
type simplexFeature struct {
	// direction points from the origin to the feature, and has any length. It is made from cross products, which keeps it
	// at right angles to a long edge or a wide face even where the origin all but touches that.
	direction Vec
	members   uint // a bit for each point
}

func (s *simplex) push(p minkowskiPoint) {
	s.points[s.count] = p
	s.count++
}

// reduce keeps the feature that is nearest to the origin, and returns the unit direction and the distance to it.
// A tetrahedron that holds the origin stays whole, at a distance of zero.
func (s *simplex) reduce() (Vec, float64) {
	var nearest simplexFeature
	switch s.count {
	case 1:
		return s.points[0].at.Unit()
	case 2:
		nearest = s.nearestOfSegment(0, 1)
	case 3:
		nearest, _ = s.nearestOfTriangle(0, 1, 2, s.areaVector(0, 1, 2))
	default:
		nearest = s.nearestOfTetrahedron()
	}

	kept := 0
	for i := range s.count {
		s.points[kept] = s.points[i]
		kept += int(nearest.members >> i & 1)
	}
	s.count = kept
	direction, _ := nearest.direction.Unit()
	return direction, direction.Dot(s.points[0].at)
}

func (s *simplex) areaVector(i, j, k uint) Vec {
	a := s.points[i].at
	return s.points[j].at.Sub(a).Cross(s.points[k].at.Sub(a))
}

func (s *simplex) nearestOfSegment(i, j uint) simplexFeature {
	a := s.points[i].at
	b := s.points[j].at
	way := b.Sub(a)
	if b.Dot(way) <= 0 {
		return simplexFeature{b, 1 << j}
	}
	if a.Dot(way) >= 0 {
		return simplexFeature{a, 1 << i}
	}
	return simplexFeature{way.Cross(a.Cross(way)), 1<<i | 1<<j}
}

// nearestOfTriangle takes a triangle's area vector too, and also reports whether the origin lies over the face.
func (s *simplex) nearestOfTriangle(i, j, k uint, normal Vec) (nearest simplexFeature, over bool) {
	a := s.points[i].at
	b := s.points[j].at
	c := s.points[k].at
	pastAB := a.Cross(b.Sub(a)).Dot(normal) <= 0
	pastBC := b.Cross(c.Sub(b)).Dot(normal) <= 0
	pastCA := c.Cross(a.Sub(c)).Dot(normal) <= 0
	if !pastAB && !pastBC && !pastCA {
		return simplexFeature{normal.Scale(math.Copysign(1, normal.Dot(a))), 1<<i | 1<<j | 1<<k}, true
	}
	if pastBC {
		nearest = s.nearestOfSegment(j, k)
	}
	if pastCA {
		nearest = s.nearer(nearest, s.nearestOfSegment(i, k))
	}
	if pastAB {
		nearest = s.nearer(nearest, s.nearestOfSegment(i, j))
	}
	return nearest, false
}

// nearestOfTetrahedron looks only at the faces of the last point, since that was found on the origin's side of the other face.
func (s *simplex) nearestOfTetrahedron() simplexFeature {
	last := s.points[3].at
	if s.areaVector(0, 1, 2).Dot(last.Sub(s.points[0].at)) < 0 {
		s.points[0], s.points[1] = s.points[1], s.points[0]
	}
	var nearest simplexFeature
	for _, edge := range [3][2]uint{{0, 1}, {1, 2}, {2, 0}} {
		outward := s.areaVector(edge[0], edge[1], 3)
		if outward.Dot(last) >= 0 {
			continue
		}
		feature, over := s.nearestOfTriangle(edge[0], edge[1], 3, outward)
		if over {
			return feature
		}
		nearest = s.nearer(nearest, feature)
	}
	if nearest.members == 0 {
		nearest.members = 0b1111
	}
	return nearest
}

// nearer returns the nearer of two features. The first may be empty.
func (s *simplex) nearer(first, second simplexFeature) simplexFeature {
	if first.members == 0 {
		return second
	}
	// An edge is no further than its own end, though rounding may say so.
	switch first.members | second.members {
	case first.members:
		return first
	case second.members:
		return second
	}
	if s.distanceTo(second) < s.distanceTo(first) {
		return second
	}
	return first
}

func (s *simplex) distanceTo(feature simplexFeature) float64 {
	direction, _ := feature.direction.Unit()
	return direction.Dot(s.points[bits.TrailingZeros(feature.members)].at)
}

// across returns a unit direction at right angles to a point, a segment or a triangle.
func (s *simplex) across() Vec {
	if s.count == 3 {
		if normal, area := s.areaVector(0, 1, 2).Unit(); area > 0 {
			return normal
		}
	}
	if along, length := s.points[s.count-1].at.Sub(s.points[0].at).Unit(); length > 0 {
		return along.Perpendicular()
	}
	return Up
}

// witness returns the point of the first shape that goes with the point of the simplex nearest to the origin.
func (s *simplex) witness() Vec {
	a := &s.points[0]
	b := &s.points[1]
	switch s.count {
	case 1:
		return a.onA
	case 2:
		way := b.at.Sub(a.at)
		return a.onA.MulAdd(b.onA.Sub(a.onA), -a.at.Dot(way)/way.LenSqr())
	}
	c := &s.points[2]
	weights := barycentric(a.at, b.at, c.at)
	return a.onA.MulAdd(b.onA.Sub(a.onA), weights.Y).MulAdd(c.onA.Sub(a.onA), weights.Z)
}

// barycentric returns the weights of a triangle's corners for the point of its plane that is nearest to the origin.
func barycentric(a, b, c Vec) Vec {
	ab := b.Sub(a)
	ac := c.Sub(a)
	normal := ab.Cross(ac)
	square := normal.LenSqr()
	if square == 0 {
		return Vec{X: 1}
	}
	second := ac.Cross(a).Dot(normal) / square
	third := a.Cross(ab).Dot(normal) / square
	return Vec{1 - second - third, second, third}
}
