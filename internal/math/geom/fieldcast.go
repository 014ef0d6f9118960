package geom

import "math"

// Cast is the package's Cast for a shape that moves against the ground. One that starts in it hits at 0.
func (f *Field) Cast(shape *Shape, velocity Vec, limit float64) (time float64, m Manifold, hit bool) {
	if f.Buried(shape, &m) || shape.OuterRadius() > 0 && f.Touches(shape, -Arrived, &m) {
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

// Sweep visits each facet that a moving shape comes within a gap of, before a limit that visit may bring forward.
// It may visit one more than once. The manifold is that of the moment.
func (f *Field) Sweep(shape *Shape, velocity Vec, limit, gap float64, visit func(time float64, m Manifold) float64) {
	from, to := f.span(shape, velocity, gap)
	// The way is taken in short pieces, so that a long one looks only at the cells along it.
	extent := shape.Extent()
	piece := min(max(f.Step.X, 2*extent.X)/math.Abs(velocity.X), max(f.Step.Z, 2*extent.Z)/math.Abs(velocity.Z))
	for from <= min(to, limit) {
		end := min(from+piece, to, limit)
		moved := *shape
		moved.Centre = moved.Centre.Along(velocity, from)
		f.Facets(&moved, velocity.Scale(end-from), gap, func(t Facet) bool {
			var m Manifold
			if time, hit := f.castFacet(shape, &t, velocity, min(limit, to), gap, &m); hit {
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

// span returns the times between which a moving shape is within a gap of the field's bounds.
func (f *Field) span(shape *Shape, velocity Vec, gap float64) (from, to float64) {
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

func (f *Field) castFacet(shape *Shape, t *Facet, velocity Vec, limit, gap float64, m *Manifold) (time float64, hit bool) {
	front := t.Front()
	above := shape.Centre.Sub(t.Centre).Dot(front) - shape.Reach(front) - gap
	closing := -velocity.Dot(front)
	if above > Arrived && !(above <= closing*limit) {
		return 0, false // it never reaches the plane
	}
	moved := *shape
	if shape.OuterRadius()+gap == 0 {
		if closing <= 0 || above < -Arrived {
			return 0, false
		}
		time = max(above/closing, 0)
		moved.Centre = moved.Centre.Along(velocity, time)
		*m = Manifold{Normal: front.Neg()}
		m.add(moved.Centre, 0)
		_, _, hit = overTriangle(&moved, &t.Shape, front)
		return time, hit
	}
	time, hit = Cast(shape, &t.Shape, velocity, limit, gap)
	if !hit {
		return 0, false
	}
	const margin = 1e-3 // for rounding
	moved.Centre = moved.Centre.Along(velocity, time)
	Collide(&moved, &t.Shape, gap+margin, m)
	if gap == 0 {
		return time, m.Count > 0 && t.Faces(moved.Centre)
	}
	return time, f.Smooth(&moved, t, gap+margin, m)
}
