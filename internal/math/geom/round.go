package geom

import "math"

// Spheres and capsules are segments with a radius, so these find the nearest points of the cores.

// crossing is the distance within which two cores give no direction.
const crossing = 1e-9

func collideRound(a, b *Shape, margin float64, m *Manifold) {
	dirA, halfA := a.segment()
	dirB, halfB := b.segment()
	onA := a.Centre
	onB := b.Centre
	if a.Kind == Capsule {
		onA, onB = nearestOnSegments(a.Centre, dirA, halfA, b.Centre, dirB, halfB)
	}
	normal, distance := onB.Sub(onA).Unit()
	if distance < crossing {
		normal = wayOut(a, b)
	}
	radii := a.Radius + b.Radius
	m.Normal = normal
	m.Separation = distance - radii
	if m.Separation > margin {
		return
	}
	m.add(onA.Along(normal, a.Radius+m.Separation/2), m.Separation)

	// Capsules that lie side by side need a point at each end of their common stretch, or they would rock.
	cos := dirA.Dot(dirB)
	if b.Kind != Capsule || math.Abs(cos) < aligned {
		return
	}
	middle := b.Centre.Sub(a.Centre).Dot(dirA)
	for _, end := range [2]float64{-halfA, halfA} {
		p := b.Centre.Along(dirB, Clamp((end-middle)/cos, -halfB, halfB))
		q := a.Centre.Along(dirA, Clamp(p.Sub(a.Centre).Dot(dirA), -halfA, halfA))
		m.addEnd(p, p.Sub(q), onB, b.Radius, radii, margin)
	}
}

// addEnd adds a point for p, on the second shape's core and gap away from the first's, if it lies along the normal
// and is not the nearest point over again.
func (m *Manifold) addEnd(p, gap, nearest Vec, radius, radii, margin float64) {
	along := gap.Dot(m.Normal)
	if separation := along - radii; separation <= margin && math.Abs(along) >= aligned*gap.Len() && p.Sub(nearest).Len() > 0.05*radius {
		m.add(p.Along(m.Normal, -radius-separation/2), separation)
	}
}

// wayOut picks a normal for cores that cross.
func wayOut(a, b *Shape) Vec {
	if a.Kind == Sphere {
		return Up
	}
	dirB, _ := b.segment()
	if normal, sin := a.Axes[1].Cross(dirB).Unit(); sin > 1e-6 {
		return normal
	}
	return a.Axes[1].Perpendicular()
}

// nearestOnSegments takes each segment as its middle, a unit direction, and how far it reaches each way.
func nearestOnSegments(a, dirA Vec, halfA float64, b, dirB Vec, halfB float64) (onA, onB Vec) {
	d := b.Sub(a)
	cos := dirA.Dot(dirB)
	alongA := d.Dot(dirA)
	alongB := d.Dot(dirB)
	s := alongA
	if sinSquared := 1 - cos*cos; sinSquared > 1e-12 {
		s = (alongA - cos*alongB) / sinSquared
	}
	t := Clamp(Clamp(s, -halfA, halfA)*cos-alongB, -halfB, halfB)
	s = Clamp(t*cos+alongA, -halfA, halfA)
	return a.Along(dirA, s), b.Along(dirB, t)
}

// collideBoxRound works in the box's own space.
func collideBoxRound(box, round *Shape, margin float64, m *Manifold) {
	dir, half := round.segment()
	centre := box.Axes.Undo(round.Centre.Sub(box.Centre))
	nearest := centre
	if round.Kind == Capsule {
		dir = box.Axes.Undo(dir)
		nearest = centre.Along(dir, nearestToBox(centre, dir, half, box.Half))
	}
	normal, distance := nearest.Sub(nearest.into(box.Half)).Unit()
	inside := distance < crossing
	if inside {
		normal, distance = wayOutOfBox(centre, dir, half, box.Half)
	}
	m.Normal = normal
	m.Separation = distance - round.Radius
	if m.Separation <= margin {
		from := 0.0
		to := 0.0
		if round.Kind == Capsule {
			from, to = overBox(centre, dir, half, box.Half, normal)
		}
		if inside && from < to && math.Abs(dir.Dot(normal)) > 1e-6 {
			nearest = centre.Along(dir, Clamp(-half*sign(dir.Dot(normal)), from, to))
		}
		m.add(nearest.Along(normal, -round.Radius-m.Separation/2), m.Separation)
		for _, end := range [2]float64{from, to} {
			p := centre.Along(dir, end)
			gap := p.Sub(p.into(box.Half))
			if inside {
				gap = normal.Scale(p.Dot(normal) - normal.Abs().Dot(box.Half))
			}
			if from < to {
				m.addEnd(p, gap, nearest, round.Radius, round.Radius, margin)
			}
		}
		for i := range m.Points[:m.Count] {
			m.Points[i].At = box.Centre.Add(box.Axes.Apply(m.Points[i].At))
		}
	}
	m.Normal = box.Axes.Apply(normal)
}

// nearestToBox returns where along a segment it is nearest to a box about the origin. The slope of the squared
// distance rises, and is straight between the places where the segment crosses a face's plane.
func nearestToBox(centre, dir Vec, half float64, box Vec) float64 {
	slope := func(t float64) float64 {
		p := centre.Along(dir, t)
		return p.Sub(p.into(box)).Dot(dir)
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
		t := (float64(plane%2*2-1)*h[axis] - c[axis]) / d[axis]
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

// wayOutOfBox returns the shortest way out for a segment that reaches into a box about the origin.
func wayOutOfBox(centre, dir Vec, half float64, box Vec) (normal Vec, distance float64) {
	distance = -math.MaxFloat64
	try := func(axis Vec) {
		along := centre.Dot(axis)
		if d := math.Abs(along) - axis.Abs().Dot(box) - half*math.Abs(dir.Dot(axis)); d > distance {
			normal = axis.Scale(sign(along))
			distance = d
		}
	}
	for _, axis := range [3]int{1, 0, 2} { // up wins a tie
		try(Identity[axis])
	}
	for i := 0; half > 0 && i < 3; i++ {
		if axis, sin := dir.Cross(Identity[i]).Unit(); sin > 1e-6 {
			try(axis)
		}
	}
	return normal, distance
}

// overBox returns the stretch of a segment that lies over the face or the edge that the normal comes from.
func overBox(centre, dir Vec, half float64, box, normal Vec) (from, to float64) {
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
