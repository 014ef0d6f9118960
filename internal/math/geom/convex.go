package geom

import "math"

const (
	// searchTolerance is how exact a separation is, as a fraction of the smaller shape or of a metre, whichever is less.
	searchTolerance = 1e-8
	// roundingTolerance is the fraction of the shapes' sizes that rounding may hide.
	roundingTolerance = 1e-12
)

// collideConvex collides any two convex shapes by their support points, and then clips their supporting faces.
func collideConvex(a, b *Shape, margin float64, m *Manifold) {
	sizeA := a.roughSize()
	sizeB := b.roughSize()
	smaller := sizeA
	if sizeB < sizeA {
		smaller = sizeB
	}
	radii := a.Radius + b.Radius
	q := axisSearch{
		a:         a,
		b:         b,
		offset:    b.Centre.Sub(a.Centre),
		tolerance: searchTolerance*Clamp(smaller, 0, 1) + roundingTolerance*(sizeA+sizeB),
		normal:    Up,
		gap:       -math.MaxFloat64,
	}
	q.enough = margin + radii + q.tolerance
	if margin == NoPoints {
		q.enough = math.MaxFloat64
	}

	q.run()
	m.Normal = q.normal
	m.Separation = q.gap - radii
	if m.Separation > margin {
		return
	}
	slack := axisBias * smaller
	if a.Kind == Sphere {
		m.add(a.Centre.MulAdd(m.Normal, a.Radius+m.Separation/2), m.Separation)
	} else if a.hasLargeFace() || b.hasLargeFace() {
		var room [3 * largeFaceRoom]Vec
		m.addConvexPoints(&q, margin, slack, room[:])
	} else {
		var room [3 * smallFaceRoom]Vec
		m.addConvexPoints(&q, margin, slack, room[:])
	}
}

// run finds the normal, the gap and the witness. Most contacts with a box or a triangle need only its face.
func (q *axisSearch) run() {
	switch {
	case q.a.Kind == Box:
		if !q.tryBoxFace() {
			q.gjk(q.normal)
		}
	case q.b.Kind == Triangle && (q.a.Kind == Cylinder || q.a.Kind == Convex):
		if !q.tryTriangleFace() {
			q.gjk(q.normal)
		}
	default:
		direction, distance := q.offset.Unit()
		if distance == 0 {
			direction = Up
		}
		q.gjk(direction)
	}
}

// tryBoxFace tries the face of the first shape, a box, that the second's centre is furthest above, and reports whether
// that settles it. It does if the second's lowest point is over the face, and no nearer to another way out.
func (q *axisSearch) tryBoxFace() bool {
	box := q.a
	centre := box.Axes.ApplyTransposed(q.offset)
	axis := bestFace(centre.Abs().Sub(box.Half)).index
	q.normal = box.Axes[axis].Scale(sign(centre.array()[axis]))
	lowest := q.b.coreSupport(q.normal.Neg()).Add(q.offset)
	q.gap = lowest.Dot(q.normal) - box.Half.array()[axis]
	q.witness = lowest.MulAdd(q.normal, -q.gap)

	beyond := box.Axes.ApplyTransposed(lowest).Abs().Sub(box.Half).array()
	allowed := min(q.gap, 0)
	pastMiddle := lowest.Dot(q.normal) < 0
	return q.gap > q.enough || beyond[(axis+1)%3] <= allowed && beyond[(axis+2)%3] <= allowed && !pastMiddle
}

// tryTriangleFace is tryBoxFace for when the second shape is a triangle. The first must have its centre inside.
func (q *axisSearch) tryTriangleFace() bool {
	triangle := q.b
	front := triangle.FaceNormal()
	if front == (Vec{}) {
		return false
	}
	height := q.offset.Add(triangle.Axes[0]).Dot(front)
	q.normal = front.Scale(sign(height))
	height = math.Abs(height)
	q.witness = q.a.coreSupport(q.normal)
	reach := q.witness.Dot(q.normal)
	q.gap = height - reach
	if q.gap > q.enough {
		return true
	}

	// No way out is shorter if the line from the centre to the lowest point still pierces the triangle after any move that
	// is shorter than the depth. That is so if the point is far enough inside each edge, and the centre far enough above.
	inset := 0.0
	if q.gap < 0 {
		if height < -q.gap {
			return false
		}
		inset = -2 * q.gap * q.witness.Len() / reach
	}
	lowest := q.witness.Sub(q.offset)
	for i := range 3 {
		outward := triangle.edgeNormal(i, front)
		beyond := lowest.Sub(triangle.Axes[i]).Dot(outward)
		if beyond > 0 || beyond*beyond < inset*inset*outward.LenSqr() {
			return false
		}
	}
	return true
}
