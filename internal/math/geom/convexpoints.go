package geom

import "math"

const (
	// snapCosine is the cosine from which a face's normal is tried in place of the one that the search found.
	snapCosine = 1 - 1e-6
	// referenceBias is the cosine by which the smaller shape's face must be better to become the reference face.
	// Without it, rounding would change the order of a resting contact's points.
	referenceBias = 1e-4
	// minReferenceCosine is the cosine below which a face is too steep to measure separations from.
	minReferenceCosine = 0.1
	// ribbonWidth is how far to each side of a line of contact on a round surface points are taken, as a fraction of its radius.
	ribbonWidth = 0.03
	// spreadBias is the factor by which a point must beat an earlier one to be kept, so that rounding does not settle ties.
	spreadBias = 1.02
)

// addConvexPoints adds the points for a finished search, by clipping one shape's supporting face to the other's.
// Room is for three faces.
func (m *Manifold) addConvexPoints(q *axisSearch, margin, slack float64, room []Vec) {
	// The origin is the smaller shape's centre, and the larger one's face is the reference unless the other is more level.
	small, large := q.a, q.b
	outward := m.Normal.Neg()
	if small.roughSize() > spreadBias*large.roughSize() {
		small, large = large, small
		outward = m.Normal
	}
	size := len(room) / 3
	reference := large.supportingFace(large.Centre.Sub(small.Centre), outward, room[:size:size])
	incident := small.supportingFace(Vec{}, outward.Neg(), room[size:2*size:2*size])
	referenceCosine := reference.levelness(outward)
	incidentCosine := incident.levelness(outward.Neg())
	if referenceCosine >= incidentCosine && referenceCosine > snapCosine {
		m.snapNormal(q, reference.normal, margin)
	} else if incidentCosine > snapCosine {
		m.snapNormal(q, incident.normal, margin)
	}
	outward = m.Normal.Scale(sign(m.Normal.Dot(outward)))

	if incidentCosine > referenceCosine+referenceBias {
		reference, incident = incident, reference
		outward = outward.Neg()
	}
	if len(reference.corners) == 2 && len(incident.corners) == 2 {
		reference = reference.ribbonFor(incident, ribbonWidth*small.InnerRadius())
	}
	if reference.levelness(outward) > minReferenceCosine {
		corners := clipToPrism(incident.corners, room[2*size:], reference.corners, outward, slack)
		m.addCorners(corners, reference, outward, margin, slack)
	}
	for i := range m.Points[:m.Count] {
		p := &m.Points[i]
		p.At = p.At.Add(small.Centre)
		// The slack lets a corner lie a little past the reference face, where its plane is nearer than the shape is.
		p.Separation = Clamp(p.Separation, m.Separation, margin)
	}

	// The faces miss the nearest points of shapes that meet corner to corner, or on a curve.
	witness := q.a.Centre.Add(q.witness.MulAdd(m.Normal, q.a.Radius+m.Separation/2))
	m.includeDeepest(Point{witness, m.Separation}, slack)
}

// levelness returns the cosine between a polygon's normal and a direction. It is zero for a segment or a point.
func (f face) levelness(direction Vec) float64 {
	if len(f.corners) < 3 {
		return 0
	}
	return f.normal.Dot(direction)
}

// ribbonFor widens a segment into a rectangle if another lies along it. Segments that cross need only one point.
func (f face) ribbonFor(other face, halfWidth float64) face {
	half := f.corners[1].Sub(f.corners[0]).Scale(0.5)
	along, _ := half.Unit()
	otherAlong, _ := other.corners[1].Sub(other.corners[0]).Unit()
	if math.Abs(along.Dot(otherAlong)) < parallelCosine {
		return f
	}
	return rectangleFace(f.corners[0].Add(half), half, along.Cross(f.normal).Scale(halfWidth), f.normal, f.corners[:4])
}

// snapNormal takes a face's normal, or its opposite, if that parts the shapes as well as the search's does.
// The search only closes in on the normal of a face that a cylinder touches.
func (m *Manifold) snapNormal(q *axisSearch, normal Vec, margin float64) {
	normal = normal.Scale(sign(normal.Dot(m.Normal)))
	if normal.Sub(m.Normal).LenSqr() < roundingTolerance*roundingTolerance {
		m.Normal = normal
		return
	}
	separation := q.lowest(normal).at.Dot(normal) - q.a.Radius - q.b.Radius
	if separation >= m.Separation-q.tolerance && separation <= margin {
		m.Normal = normal
		m.Separation = separation
	}
}

// addCorners adds up to four of a clipped face's corners that are within the margin of a reference face,
// as measured along a direction that points out of that. It overwrites the corners.
func (m *Manifold) addCorners(corners []Vec, reference face, outward Vec, margin, slack float64) {
	slope := reference.normal.Scale(1 / reference.normal.Dot(outward))
	level := reference.corners[0].Dot(slope)
	pointAt := func(corner Vec) Point {
		separation := corner.Dot(slope) - level
		return Point{corner.MulAdd(outward, -separation/2), separation}
	}

	count := 0
	for _, corner := range corners {
		if corner.Dot(slope)-level <= margin {
			corners[count] = corner
			count++
		}
	}
	corners = corners[:count]
	if count <= MaxPoints {
		for i, corner := range corners {
			m.Points[i] = pointAt(corner)
		}
		m.Count = count
		return
	}

	for _, index := range spreadCorners(corners, outward) {
		if index >= 0 {
			m.Points[m.Count] = pointAt(corners[index])
			m.Count++
		}
	}
	deepest := furthest(corners, func(corner Vec) float64 { return -corner.Dot(slope) })
	m.includeDeepest(pointAt(corners[deepest]), slack)
}

// spreadCorners picks four corners that span much of a polygon: the ends of a long diagonal, and the furthest to each side.
// It takes no account of depth, so that a resting face keeps the same four. An index is -1 where there is no such corner.
func spreadCorners(corners []Vec, normal Vec) [MaxPoints]int {
	first := clearlyFurthest(corners, func(corner Vec) float64 { return corner.Sub(corners[0]).LenSqr() })
	if first < 0 {
		return [MaxPoints]int{0, -1, -1, -1}
	}
	origin := corners[first]
	second := clearlyFurthest(corners, func(corner Vec) float64 { return corner.Sub(origin).LenSqr() })
	across := normal.Cross(corners[second].Sub(origin))
	// Rounding must not put the diagonal's own end to one side of it.
	noise := searchTolerance * across.LenSqr()
	left := clearlyFurthest(corners, func(corner Vec) float64 { return corner.Sub(origin).Dot(across) - noise })
	right := clearlyFurthest(corners, func(corner Vec) float64 { return origin.Sub(corner).Dot(across) - noise })
	return [MaxPoints]int{first, second, left, right}
}

// clearlyFurthest returns the index of the corner with the highest positive score, or -1. The earlier wins a near tie.
func clearlyFurthest(corners []Vec, score func(Vec) float64) int {
	best := -1
	toBeat := 0.0
	for i, corner := range corners {
		if s := score(corner); s > toBeat {
			best = i
			toBeat = s * spreadBias
		}
	}
	return best
}

// includeDeepest adds a point unless another is within slack of being as deep. In a full manifold it replaces the nearest.
func (m *Manifold) includeDeepest(deepest Point, slack float64) {
	for i := range m.Points[:m.Count] {
		if m.Points[i].Separation <= deepest.Separation+slack {
			return
		}
	}
	if m.Count < MaxPoints {
		m.add(deepest.At, deepest.Separation)
		return
	}
	nearest := &m.Points[0]
	for i := range m.Points {
		if m.Points[i].At.Sub(deepest.At).LenSqr() < nearest.At.Sub(deepest.At).LenSqr() {
			nearest = &m.Points[i]
		}
	}
	*nearest = deepest
}
