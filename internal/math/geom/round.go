package geom

import "math"

// Spheres and capsules are segments with a radius, so the functions here find the closest points of those cores.

// minCoreDistance is the distance below which two cores are too close to give a normal.
const minCoreDistance = 1e-9

func collideRound(a, b *Shape, margin float64, m *Manifold) {
	dirA, halfA := a.segment()
	dirB, halfB := b.segment()
	onA := a.Centre
	onB := b.Centre
	if a.Kind == Capsule {
		onA, onB = closestOnSegments(a.Centre, dirA, halfA, b.Centre, dirB, halfB)
	}
	normal, distance := onB.Sub(onA).Unit()
	if distance < minCoreDistance {
		normal = fallbackNormal(a, b)
	}
	radii := a.Radius + b.Radius
	m.Normal = normal
	m.Separation = distance - radii
	if m.Separation > margin {
		return
	}
	m.add(onA.MulAdd(normal, a.Radius+m.Separation/2), m.Separation)

	// Capsules that lie side by side need a point at each end of their common stretch, or they would rock.
	cos := dirA.Dot(dirB)
	if b.Kind != Capsule || math.Abs(cos) < parallelCosine {
		return
	}
	middle := b.Centre.Sub(a.Centre).Dot(dirA)
	for _, end := range [2]float64{-halfA, halfA} {
		p := b.Centre.MulAdd(dirB, Clamp((end-middle)/cos, -halfB, halfB))
		q := a.Centre.MulAdd(dirA, Clamp(p.Sub(a.Centre).Dot(dirA), -halfA, halfA))
		m.addEnd(p, p.Sub(q), onB, b.Radius, radii, margin)
	}
}

// addEnd adds a contact point for p, an end of the second shape's core, whose offset from the first shape's core is gap.
// It does so only if that offset lies along the normal, and p is not the closest point over again.
func (m *Manifold) addEnd(p, gap, nearest Vec, radius, radii, margin float64) {
	along := gap.Dot(m.Normal)
	separation := along - radii
	if separation <= margin &&
		math.Abs(along) >= parallelCosine*gap.Len() &&
		p.Sub(nearest).Len() > 0.05*radius {
		m.add(p.MulAdd(m.Normal, -radius-separation/2), separation)
	}
}

// fallbackNormal picks a normal for cores that cross.
func fallbackNormal(a, b *Shape) Vec {
	if a.Kind == Sphere {
		return Up
	}
	dirB, _ := b.segment()
	if normal, sin := a.Axes[1].Cross(dirB).Unit(); sin > 1e-6 {
		return normal
	}
	return a.Axes[1].Perpendicular()
}

// closestOnSegments returns the closest points of two segments.
// Each is given as its middle, a unit direction, and how far it reaches each way.
func closestOnSegments(a, dirA Vec, halfA float64, b, dirB Vec, halfB float64) (onA, onB Vec) {
	d := b.Sub(a)
	cos := dirA.Dot(dirB)
	alongA := d.Dot(dirA)
	alongB := d.Dot(dirB)
	s := alongA
	if sinSquared := 1 - cos*cos; sinSquared > 1e-12 {
		s = (alongA - cos*alongB) / sinSquared
	}
	s = Clamp(s, -halfA, halfA)
	t := Clamp(s*cos-alongB, -halfB, halfB)
	s = Clamp(t*cos+alongA, -halfA, halfA)
	return a.MulAdd(dirA, s), b.MulAdd(dirB, t)
}

// collideBoxRound collides a box with a sphere or a capsule. It works in the box's own space.
func collideBoxRound(box, round *Shape, margin float64, m *Manifold) {
	dir, half := round.segment()
	centre := box.Axes.ApplyTransposed(round.Centre.Sub(box.Centre))
	nearest := centre
	if round.Kind == Capsule {
		dir = box.Axes.ApplyTransposed(dir)
		nearest = centre.MulAdd(dir, closestToBox(centre, dir, half, box.Half))
	}
	normal, distance := nearest.Sub(nearest.clampToBox(box.Half)).Unit()
	inside := distance < minCoreDistance
	if inside {
		normal, distance = minPenetrationInBox(centre, dir, half, box.Half)
	}

	m.Normal = normal
	m.Separation = distance - round.Radius
	if m.Separation <= margin {
		var from, to float64
		if round.Kind == Capsule {
			from, to = clipSegmentToBox(centre, dir, half, box.Half, normal)
		}
		if inside && from < to && math.Abs(dir.Dot(normal)) > 1e-6 {
			deepestEnd := -half * sign(dir.Dot(normal))
			nearest = centre.MulAdd(dir, Clamp(deepestEnd, from, to))
		}
		m.add(nearest.MulAdd(normal, -round.Radius-m.Separation/2), m.Separation)

		// A capsule that lies on the box needs a point at each end of the stretch that is over it, or it would rock.
		if from < to {
			for _, end := range [2]float64{from, to} {
				p := centre.MulAdd(dir, end)
				gap := p.Sub(p.clampToBox(box.Half))
				if inside {
					gap = normal.Scale(p.Dot(normal) - normal.Abs().Dot(box.Half))
				}
				m.addEnd(p, gap, nearest, round.Radius, round.Radius, margin)
			}
		}

		for i := range m.Points[:m.Count] {
			m.Points[i].At = box.Centre.Add(box.Axes.Apply(m.Points[i].At))
		}
	}
	m.Normal = box.Axes.Apply(normal)
}

// closestToBox returns where along a segment it is nearest to a box about the origin. The slope of the squared
// distance rises, and is straight between the places where the segment crosses a face's plane.
func closestToBox(centre, dir Vec, half float64, box Vec) float64 {
	slope := func(t float64) float64 {
		p := centre.MulAdd(dir, t)
		return p.Sub(p.clampToBox(box)).Dot(dir)
	}
	low := -half
	high := half
	atLow := slope(low)
	atHigh := slope(high)
	if atLow >= 0 {
		return low
	}
	if atHigh <= 0 {
		return high
	}

	c := centre.array()
	d := dir.array()
	h := box.array()
	for plane := range 6 {
		axis := plane / 2
		side := float64(plane%2*2 - 1)
		t := (side*h[axis] - c[axis]) / d[axis]
		if !(low < t && t < high) {
			continue
		}
		if at := slope(t); at < 0 {
			low = t
			atLow = at
		} else {
			high = t
			atHigh = at
		}
	}
	return low + (high-low)*atLow/(atLow-atHigh)
}

// minPenetrationInBox returns the shortest way out for a segment that reaches into a box about the origin.
func minPenetrationInBox(centre, dir Vec, half float64, box Vec) (normal Vec, distance float64) {
	distance = -math.MaxFloat64
	try := func(axis Vec) {
		along := centre.Dot(axis)
		separation := math.Abs(along) - axis.Abs().Dot(box) - half*math.Abs(dir.Dot(axis))
		if separation > distance {
			normal = axis.Scale(sign(along))
			distance = separation
		}
	}
	for _, axis := range [3]int{1, 0, 2} { // Y comes first, so that up wins a tie.
		try(Identity[axis])
	}
	if half > 0 {
		for i := range 3 {
			if axis, sin := dir.Cross(Identity[i]).Unit(); sin > 1e-6 {
				try(axis)
			}
		}
	}
	return normal, distance
}

// clipSegmentToBox returns the stretch of a segment that lies over the face or the edge that the normal comes from.
func clipSegmentToBox(centre, dir Vec, half float64, box, normal Vec) (from, to float64) {
	from = -half
	to = half
	c := centre.array()
	d := dir.array()
	h := box.array()
	for axis, n := range normal.array() {
		if math.Abs(n) < 0.2 && math.Abs(d[axis]) > 1e-9 {
			middle := -c[axis] / d[axis]
			reach := h[axis] / math.Abs(d[axis])
			from = max(from, middle-reach)
			to = min(to, middle+reach)
		}
	}
	return from, to
}
