package geom

import "math"

// NoPoints is the margin at which Collide finds only the separation and the normal.
const NoPoints = -math.MaxFloat64

// parallelCosine is the cosine from which two directions count as parallel when contact points are picked.
const parallelCosine = 0.999

// pairFunction names the function that collides two kinds. A call through a func value would move its arguments to the heap.
type pairFunction uint8

const (
	pairBoxes pairFunction = iota + 1
	pairBoxRound
	pairBoxTriangle
	pairRound
	pairRoundTriangle
	pairSphereCylinder
	pairConvex
)

// pairFunctions is indexed by the lesser kind and then by the greater.
var pairFunctions = [Triangles + 1][Triangles + 1]pairFunction{
	Box: {
		Box:      pairBoxes,
		Capsule:  pairBoxRound,
		Sphere:   pairBoxRound,
		Cylinder: pairConvex,
		Convex:   pairConvex,
		Triangle: pairBoxTriangle,
	},
	Capsule:  {Capsule: pairRound, Sphere: pairRound, Cylinder: pairConvex, Convex: pairConvex, Triangle: pairRoundTriangle},
	Sphere:   {Sphere: pairRound, Cylinder: pairSphereCylinder, Convex: pairConvex, Triangle: pairRoundTriangle},
	Cylinder: {Cylinder: pairConvex, Convex: pairConvex, Triangle: pairConvex},
	Convex:   {Convex: pairConvex, Triangle: pairConvex},
	Triangle: {Triangle: pairConvex},
}

// Collide fills m. It has points, at least one, if and only if the separation is at most margin.
// A separation over the margin may be less than the distance, since the search stops at the first plane that shows as much.
// NoPoints does not cut the search short.
func Collide(a, b *Shape, margin float64, m *Manifold) {
	swapped := a.Kind > b.Kind
	if swapped {
		a, b = b, a
	}
	m.Count = 0
	m.Overlap = math.MaxFloat64
	switch pairFunctions[a.Kind][b.Kind] {
	case pairBoxes:
		collideBoxes(a, b, margin, m)
	case pairBoxRound:
		collideBoxRound(a, b, margin, m)
	case pairBoxTriangle:
		collideBoxTriangle(a, b, margin, m)
	case pairRound:
		collideRound(a, b, margin, m)
	case pairRoundTriangle:
		collideRoundTriangle(a, b, margin, m)
	case pairSphereCylinder:
		collideSphereCylinder(a, b, margin, m)
	case pairConvex:
		collideConvex(a, b, margin, m)
	default:
		panic("geom.Collide: a shape is not convex; collide with its triangles instead")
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
	// rayTolerance takes its place for a ray or a sphere at a cylinder or a hull, where a grazing hit would be far short.
	rayTolerance = 1e-9
	// maxCastIterations is far more than a cast takes: even one that just grazes halves what is left at each iteration.
	maxCastIterations = 64
)

// Cast returns the first time, from 0 to limit, at which a moving shape has come within a separation of a still one.
// It gives no time for a shape that is moving away, even from inside.
//
// This is conservative advancement. The separation of convex shapes is a convex function of time,
// so Newton's method never steps past the answer.
func Cast(moving, still *Shape, velocity Vec, limit, separation float64) (time float64, hit bool) {
	tolerance := CastTolerance
	if (still.Kind == Cylinder || still.Kind == Convex) && moving.Kind == Sphere {
		tolerance = rayTolerance
	}
	probe := *moving
	var m Manifold
	for range maxCastIterations {
		Collide(&probe, still, NoPoints, &m)
		closing := m.Normal.Dot(velocity)
		if m.Separation <= separation+tolerance {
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
