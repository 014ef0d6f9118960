// Package bounds finds boxes by where they are.
package bounds

import (
	"math"

	"github.com/facet/facet/internal/math/geom"
)

// Box is a box that is square to the world. It is float32, so that more of a tree fits in the cache.
type Box struct{ low, high corner }

type corner struct{ x, y, z float32 }

// Around returns a box that holds everything within extent of a point, all the way along a motion.
func Around(centre, extent, motion geom.Vec) (b Box) {
	b.Set(centre, extent, motion)
	return b
}

// Set is Around, in place. It returns how far rounding to float32 may have moved the box's middle.
func (a *Box) Set(centre, extent, motion geom.Vec) (rounding float64) {
	motion = motion.Scale(0.5)
	centre = centre.Add(motion)
	extent = extent.Add(motion.Abs())
	// The slack is enough that rounding to float32 cannot shrink the box.
	slack := centre.Abs().Add(extent).Scale(1.0 / (1 << 22))
	extent = extent.Add(slack)
	a.low = cornerOf(centre.Sub(extent))
	a.high = cornerOf(centre.Add(extent))
	return 2 * (slack.X + slack.Y + slack.Z)
}

func cornerOf(v geom.Vec) corner { return corner{float32(v.X), float32(v.Y), float32(v.Z)} }

func (c corner) vec() geom.Vec { return geom.Vec{X: float64(c.x), Y: float64(c.y), Z: float64(c.z)} }

// Overlaps reports whether the boxes have a point in common.
func (a *Box) Overlaps(b *Box) bool {
	// The boxes are apart if any difference has its sign bit set. That takes one branch, where six would be hard to predict.
	return (math.Float32bits(b.high.x-a.low.x)|math.Float32bits(a.high.x-b.low.x)|
		math.Float32bits(b.high.y-a.low.y)|math.Float32bits(a.high.y-b.low.y)|
		math.Float32bits(b.high.z-a.low.z)|math.Float32bits(a.high.z-b.low.z))>>31 == 0
}

// CentresWithin reports whether the boxes' centres are within a distance of each other.
func (a *Box) CentresWithin(b *Box, distance float32) bool {
	// Each of these is twice the offset between the centres.
	x := (a.low.x - b.low.x) + (a.high.x - b.high.x)
	y := (a.low.y - b.low.y) + (a.high.y - b.high.y)
	z := (a.low.z - b.low.z) + (a.high.z - b.high.z)
	return x*x+y*y+z*z <= 4*distance*distance
}

// Contains reports whether all of b is in a.
func (a *Box) Contains(b *Box) bool {
	return a.low.x <= b.low.x && b.high.x <= a.high.x &&
		a.low.y <= b.low.y && b.high.y <= a.high.y &&
		a.low.z <= b.low.z && b.high.z <= a.high.z
}

// SideSum returns the sum of the box's three sides.
func (a *Box) SideSum() float32 {
	return (a.high.x - a.low.x) + (a.high.y - a.low.y) + (a.high.z - a.low.z)
}

func union(a, b *Box) Box {
	return Box{
		corner{min(a.low.x, b.low.x), min(a.low.y, b.low.y), min(a.low.z, b.low.z)},
		corner{max(a.high.x, b.high.x), max(a.high.y, b.high.y), max(a.high.z, b.high.z)},
	}
}

// area returns half of the surface area, which is in proportion to the chance that a search has to look inside the box.
func (a *Box) area() float64 {
	side := a.high.vec().Sub(a.low.vec())
	return side.X*side.Y + side.Y*side.Z + side.Z*side.X
}

func unionArea(a, b *Box) float64 {
	both := union(a, b)
	return both.area()
}

// sweep is a moving box, prepared for slab tests against the boxes of a tree.
type sweep struct{ origin, extent, inverseVelocity geom.Vec }

func newSweep(origin, extent, velocity geom.Vec) sweep {
	inverse := geom.Vec{X: 1 / velocity.X, Y: 1 / velocity.Y, Z: 1 / velocity.Z}
	return sweep{origin: origin, extent: extent, inverseVelocity: inverse}
}

// entryTime returns when the sweep first touches a box, or infinity if it never does.
func (s *sweep) entryTime(b *Box) float64 {
	low := b.low.vec().Sub(s.origin).Sub(s.extent).Mul(s.inverseVelocity)
	high := b.high.vec().Sub(s.origin).Add(s.extent).Mul(s.inverseVelocity)
	enter := 0.0
	leave := math.MaxFloat64
	// A sweep that runs exactly along a side gives NaN, which fails each test and so narrows nothing.
	narrow := func(first, last, inverseVelocity float64) {
		if inverseVelocity < 0 {
			first, last = last, first
		}
		if first > enter {
			enter = first
		}
		if last < leave {
			leave = last
		}
	}
	narrow(low.X, high.X, s.inverseVelocity.X)
	narrow(low.Y, high.Y, s.inverseVelocity.Y)
	narrow(low.Z, high.Z, s.inverseVelocity.Z)
	if enter > leave {
		return math.Inf(1)
	}
	return enter
}
