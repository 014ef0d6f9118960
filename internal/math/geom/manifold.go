package geom

import "slices"

// MaxPoints is the most points that a Manifold has.
const MaxPoints = 4

// Manifold is the separation, the normal and the contact points of two shapes.
type Manifold struct {
	// Separation is negative by the depth of an overlap. For two boxes that are apart, it may be less than their distance.
	Separation float64
	// Normal points from the first shape to the second, across a plane that parts them best.
	Normal Vec
	// Overlap is how far two boxes reach over each other along the face that they meet at. Where it is next to nothing they
	// only graze, edge by edge, and the normal says little. It is infinite for other shapes.
	Overlap float64
	Count   int
	Points  [MaxPoints]Point
}

// Point is a place where two shapes touch or are about to.
type Point struct {
	At         Vec // halfway between the surfaces
	Separation float64
}

func (m *Manifold) add(at Vec, separation float64) {
	m.Points[m.Count] = Point{at, separation}
	m.Count++
}

// Deepest returns the point of least separation. There must be one.
func (m *Manifold) Deepest() Point {
	deepest := m.Points[0]
	for _, p := range m.Points[1:m.Count] {
		if p.Separation < deepest.Separation {
			deepest = p
		}
	}
	return deepest
}

// Middle returns the middle of the points that bear the load, which are those within a band of the deepest.
func (m *Manifold) Middle(band float64) Vec {
	if m.Count == 1 {
		return m.Points[0].At
	}
	deepest := m.Deepest()
	var sum Vec
	var total float64
	for i := range m.Points[:m.Count] {
		p := &m.Points[i]
		weight := Clamp(2-(p.Separation-deepest.Separation)*2/band, 0, 1)
		sum = sum.MulAdd(p.At.Sub(deepest.At), weight)
		total += weight
	}
	return deepest.At.MulAdd(sum, 1/total)
}

// Merge takes in the points of a manifold with much the same normal, and keeps those that span the most.
func (m *Manifold) Merge(other *Manifold, slack float64) {
	across := m.Normal.Perpendicular()
	origin := m.Points[0].At
	space := Mat{across, m.Normal.Cross(across), m.Normal}
	var all polygon
	var points [2 * MaxPoints]Point
	for _, from := range [2]*Manifold{m, other} {
		for _, p := range from.Points[:from.Count] {
			flat := space.ApplyTransposed(p.At.Sub(origin))
			flat.Z = p.Separation
			known := false
			for _, corner := range all.corners[:all.count] {
				known = known || corner.Sub(flat).LenSqr() <= slack*slack
			}
			if !known {
				points[all.count] = p
				all.push(flat)
			}
		}
	}

	kept := all
	if kept.count > MaxPoints {
		kept.reduce(slack)
	}
	m.Count = 0
	m.Separation = min(m.Separation, other.Separation)
	for i, corner := range all.corners[:all.count] {
		if slices.Contains(kept.corners[:kept.count], corner) && m.Count < MaxPoints {
			m.add(points[i].At, points[i].Separation)
		}
	}
}
