package geom

import "math"

// NoPoints is the margin at which Collide finds only the separation and the normal.
const NoPoints = -math.MaxFloat64

// parallelCosine is the cosine from which two directions count as parallel when contact points are picked.
const parallelCosine = 0.999

// Collide fills m. It has points, at least one, if and only if the separation is at most margin.
func Collide(a, b *Shape, margin float64, m *Manifold) {
	swapped := a.Kind > b.Kind
	if swapped {
		a, b = b, a
	}
	m.Count = 0
	m.Overlap = math.MaxFloat64
	switch {
	case b.Kind == Triangle && a.Kind == Box:
		collideBoxTriangle(a, b, margin, m)
	case b.Kind == Triangle:
		collideRoundTriangle(a, b, margin, m)
	case a.Kind != Box:
		collideRound(a, b, margin, m)
	case b.Kind == Box:
		collideBoxes(a, b, margin, m)
	default:
		collideBoxRound(a, b, margin, m)
	}
	if swapped {
		m.Normal = m.Normal.Neg()
	}
}

// Separation returns the Separation of the shapes' Manifold.
func Separation(a, b *Shape) float64 {
	var m Manifold
	Collide(a, b, NoPoints, &m)
	return m.Separation
}

const (
	// CastTolerance is how near to its target Cast counts as having arrived, in metres.
	CastTolerance = 1e-7
	// maxCastIterations is far more than a cast takes: even one that just grazes halves what is left at each iteration.
	maxCastIterations = 64
)

// Cast returns the first time, from 0 to limit, at which a moving shape has come within a separation of a still one.
// It gives no time for a shape that is moving away, even from inside.
//
// This is conservative advancement. The separation of convex shapes is a convex function of time,
// so Newton's method never steps past the answer.
func Cast(moving, still *Shape, velocity Vec, limit, separation float64) (time float64, hit bool) {
	probe := *moving
	var m Manifold
	for range maxCastIterations {
		Collide(&probe, still, NoPoints, &m)
		closing := m.Normal.Dot(velocity)
		if m.Separation <= separation+CastTolerance {
			return time, closing > 0 || time > 0
		}
		if closing <= 0 {
			return 0, false
		}
		time += (m.Separation - separation) / closing
		if !(time <= limit) {
			return 0, false
		}
		probe.Centre = moving.Centre.MulAdd(velocity, time)
	}
	return time, true // The shapes are so far from the origin that rounding hides the last of the way.
}
