package geom

import "math"

// Cast is the package's Cast for a shape that moves against the ground. One that starts in it hits at 0.
func (f *HeightField) Cast(shape *Shape, velocity Vec, limit float64) (time float64, m Manifold, hit bool) {
	if f.Buried(shape, &m) {
		return 0, m, true
	}
	if shape.OuterRadius() > 0 && f.Touches(shape, -CastTolerance, &m) {
		return 0, m, true
	}
	f.Sweep(shape, velocity, limit, 0, func(at float64, found Manifold) float64 {
		if !hit || at < time {
			time = at
			m = found
			hit = true
		}
		return time
	})
	return time, m, hit
}

// Sweep visits each triangle that a moving shape comes within a gap of, before a limit that visit may bring forward.
// It may visit one more than once. The manifold is that at the time of impact.
func (f *HeightField) Sweep(shape *Shape, velocity Vec, limit, gap float64, visit func(time float64, m Manifold) float64) {
	from, to := f.slabInterval(shape, velocity, gap)
	// The way is taken in short pieces, so that a long one looks only at the cells along it.
	extent := shape.Extent()
	pieceX := max(f.Step.X, 2*extent.X) / math.Abs(velocity.X)
	pieceZ := max(f.Step.Z, 2*extent.Z) / math.Abs(velocity.Z)
	piece := min(pieceX, pieceZ)
	for from <= min(to, limit) {
		end := min(from+piece, to, limit)
		moved := *shape
		moved.Centre = moved.Centre.MulAdd(velocity, from)
		f.Triangles(&moved, velocity.Scale(end-from), gap, func(t FieldTriangle) bool {
			var m Manifold
			if time, hit := f.castTriangle(shape, &t, velocity, min(limit, to), gap, &m); hit {
				limit = visit(time, m)
			}
			return true
		})
		if end >= min(to, limit) || end <= from {
			return
		}
		from = end
	}
}

// slabInterval returns the times between which a moving shape is within a gap of the field's bounds.
func (f *HeightField) slabInterval(shape *Shape, velocity Vec, gap float64) (from, to float64) {
	bounds := f.Bounds()
	offset := bounds.Centre.Sub(shape.Centre).array()
	reach := bounds.Half.Add(shape.Extent()).Add(Splat(gap + 1e-3)).array()
	to = math.MaxFloat64
	for axis, speed := range velocity.array() {
		if speed != 0 {
			from = max(from, (offset[axis]-sign(speed)*reach[axis])/speed)
			to = min(to, (offset[axis]+sign(speed)*reach[axis])/speed)
		} else if math.Abs(offset[axis]) > reach[axis] {
			return 1, 0
		}
	}
	return from, to
}

// castTriangle is Cast for one triangle, and fills m with the manifold at the time of impact.
func (f *HeightField) castTriangle(
	shape *Shape, t *FieldTriangle, velocity Vec, limit, gap float64, m *Manifold,
) (time float64, hit bool) {
	front := t.FaceNormal()
	above := shape.Centre.Sub(t.Centre).Dot(front) - shape.Reach(front) - gap
	closing := -velocity.Dot(front)
	if above > CastTolerance && !(above <= closing*limit) {
		return 0, false // The shape never reaches the triangle's plane.
	}

	moved := *shape
	if shape.OuterRadius()+gap == 0 {
		// A ray needs no iterations: it hits if it crosses the plane inside the triangle.
		if closing <= 0 || above < -CastTolerance {
			return 0, false
		}
		time = max(above/closing, 0)
		moved.Centre = moved.Centre.MulAdd(velocity, time)
		*m = Manifold{Normal: front.Neg()}
		m.add(moved.Centre, 0)
		_, _, hit = clipCoreToTriangle(&moved, &t.Shape, front)
		return time, hit
	}

	time, hit = Cast(shape, &t.Shape, velocity, limit, gap)
	if !hit {
		return 0, false
	}
	const margin = 1e-3 // for rounding
	moved.Centre = moved.Centre.MulAdd(velocity, time)
	Collide(&moved, &t.Shape, gap+margin, m)
	if gap == 0 {
		return time, m.Count > 0 && t.Faces(moved.Centre)
	}
	return time, f.FixInternalEdges(&moved, t, gap+margin, m)
}
