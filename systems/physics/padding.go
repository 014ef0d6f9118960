package physics

import (
	"github.com/facet/facet/internal/math/bounds"
	"github.com/facet/facet/internal/math/geom"
)

// The grid and the tree hold padded boxes, so that most moves leave them as they are.

// lookAhead is for how many more moves like its last a padded box has room.
const lookAhead = 12

// padded returns a box with room around a shape that makes a motion, and more in the way that it is heading.
func padded(centre, extent, motion, heading geom.Vec) bounds.Box {
	size := max(extent.X, extent.Y, extent.Z)
	return bounds.Around(centre, extent.Add(geom.Splat(0.2*min(size, 0.5))), motion.Add(heading.Scale(lookAhead).Capped(1.4*size)))
}

// fits reports whether a padded box still holds a tight one, and has not been left far too large by a shape that has shrunk or slowed.
func fits(padded, tight *bounds.Box) bool {
	return padded.Contains(tight) && padded.Girth() < 4*tight.Girth()
}
