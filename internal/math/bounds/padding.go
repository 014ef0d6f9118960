package bounds

import (
	"github.com/facet/facet/internal/math/geom"
)

// The broad phase and the query tree hold padded boxes (Box2D's fat AABBs), so that most moves do not change them.

// lookAhead is the number of further moves like the last that a padded box has room for.
const lookAhead = 12

// Padded returns a box with room around a shape that makes a motion, and more room in the direction in which it is heading.
func Padded(centre, extent, motion, heading geom.Vec) Box {
	size := max(extent.X, extent.Y, extent.Z)
	padding := geom.Splat(0.2 * min(size, 0.5))
	ahead := heading.Scale(lookAhead).ClampLen(1.4 * size)
	return Around(centre, extent.Add(padding), motion.Add(ahead))
}

// Fits reports whether a padded box still holds a tight one, and has not been left far too large by a shape that has shrunk or slowed.
func (a *Box) Fits(tight *Box) bool {
	return a.Contains(tight) && a.SideSum() < 4*tight.SideSum()
}
