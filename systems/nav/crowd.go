package nav

import (
	"math"
	"slices"
)

const (
	// neighbourRange is how near two agents must be to avoid each other, as a multiple of the distance at which they touch.
	neighbourRange = 1.6
	// overlapSlop is the share of that distance by which two may overlap without a push, which lets a crowd come to rest.
	overlapSlop = 0.03
	// standingShare is the share of an overlap with a walking agent by which a standing one is pushed.
	standingShare = 0.25
	// maxSwerve is the tangent of the widest angle by which an agent leaves its way.
	maxSwerve = 1.5
	// goldenAngle, in radians, spreads successive directions evenly round a circle.
	goldenAngle = 2.4
	// maxCompared is how many of a bucket's agents one is compared with. Without it one huge Radius would make a step quadratic.
	maxCompared = 4096
)

// crowd does the separation and the avoidance between agents. It finds neighbours with a spatial hash:
// a square of buckets that repeats across the world.
type crowd struct {
	walkers []walker
	buckets []int32       // the index of each bucket's last entry plus one, or 0 if it is empty
	entries []bucketEntry // one for each walker, at the same index
}

// bucketEntry copies what the search for neighbours reads most, so that it lies close together in memory.
type bucketEntry struct {
	position point
	radius   float32
	previous int32 // the index of the bucket's entry before this one, plus one
}

// separate works out how each walker is pushed and made to swerve by its neighbours.
// Walkers that are further apart in height than agentHeight ignore each other.
func (c *crowd) separate(agentHeight float32) {
	var widest float32
	for i := range c.walkers {
		widest = max(widest, c.walkers[i].radius)
	}
	if widest < tolerance {
		return
	}

	side := 4
	for side*side < 4*len(c.walkers) {
		side *= 2
	}
	c.buckets = slices.Grow(c.buckets[:0], side*side)[:side*side]
	c.entries = c.entries[:0]
	clear(c.buckets)

	// A bucket is twice as wide as any agent looks, so all of its neighbours are in the four nearest.
	// Each walker is compared with those before it and then inserted, so each pair comes up once.
	bucketsPerMetre := float64(1 / (4 * neighbourRange * widest))
	mask := side - 1
	for i := range c.walkers {
		w := &c.walkers[i]
		// These count half buckets, so that they also tell which four buckets are the nearest.
		halfX := int(math.Floor(float64(w.position.x) * bucketsPerMetre * 2))
		halfZ := int(math.Floor(float64(w.position.z) * bucketsPerMetre * 2))
		for corner := range 4 {
			x := ((halfX-1)>>1 + corner&1) & mask
			z := ((halfZ-1)>>1 + corner>>1) & mask
			left := maxCompared
			for j := c.buckets[z*side+x]; j != 0 && left > 0; j = c.entries[j-1].previous {
				left--
				entry := &c.entries[j-1]
				if !w.position.within(neighbourRange*(w.radius+entry.radius), entry.position) {
					continue
				}
				other := &c.walkers[j-1]
				if abs(w.height-other.height) < agentHeight {
					w.separateFrom(other, i+int(j))
				}
			}
		}

		ownX := (halfX >> 1) & mask
		ownZ := (halfZ >> 1) & mask
		bucket := &c.buckets[ownZ*side+ownX]
		c.entries = append(c.entries, bucketEntry{position: w.position, radius: w.radius, previous: *bucket})
		*bucket = int32(i + 1)
	}
}

// separateFrom pushes two neighbours apart if they overlap, and has each avoid the other.
// If they are on the same spot, tieBreak picks the direction in which they part.
func (w *walker) separateFrom(other *walker, tieBreak int) {
	touchDistance := w.radius + other.radius
	if touchDistance == 0 {
		return
	}
	toOther := other.position.sub(w.position)
	distance := toOther.length()
	if distance > 1e-6 {
		toOther = toOther.scale(1 / distance)
	} else {
		sin, cos := math.Sincos(float64(tieBreak) * goldenAngle)
		toOther = point{float32(cos), float32(sin)}
	}

	overlap := touchDistance*(1-overlapSlop) - distance
	if overlap > tolerance {
		walks := w.agent.Moving()
		otherWalks := other.agent.Moving()
		share := float32(0.5)
		switch {
		case walks && !otherWalks:
			share = 1 - standingShare
		case otherWalks && !walks:
			share = standingShare
		}
		w.push = w.push.sub(toOther.scale(overlap * share))
		other.push = other.push.add(toOther.scale(overlap * (1 - share)))
	}

	w.avoid(other, toOther, distance, touchDistance)
	other.avoid(w, toOther.scale(-1), distance, touchDistance)
}

// avoid swerves round a neighbour that is in the way, and notes one that keeps the walker from its goal.
func (w *walker) avoid(other *walker, toOther point, distance, touchDistance float32) {
	ahead := w.heading.dot(toOther)
	if w.stride == 0 || ahead <= 0 {
		return
	}

	a := w.agent
	contact := touchDistance * 1.05
	if a.arrived {
		contact = touchDistance * 1.5 // Otherwise each small gap in a settled crowd would set it off again.
	}
	if distance < contact && !a.needsGoal {
		goalTaken := other.agent.arrived && other.agent.goal.within(touchDistance, a.goal) && w.isGoalsFloor(other.agent.goalHeight)
		if goalTaken || w.position.within(1.25*touchDistance, a.goal) && w.isGoalsFloor(w.height) {
			w.crowded = true
		}
	}

	aside := w.heading.right().dot(toOther) * distance
	closing := 1 - other.heading.dot(w.heading)*other.stride/w.stride
	if abs(aside) >= touchDistance || closing <= 0 || ahead*distance > w.remaining {
		return // They will pass each other, the other is getting away, or it is beyond the waypoint.
	}
	proximity := min((neighbourRange-distance/touchDistance)/(neighbourRange-1), 1)
	headOn := min(2-2*abs(aside)/touchDistance, 1)
	swerve := maxSwerve * min(closing, 1) * proximity * headOn
	// It swerves left only for one that is clearly on its right, so two that meet head on both keep to the right.
	if aside > 0.02*touchDistance {
		swerve = -swerve
	}
	w.swerve += swerve
}
