package nav

import (
	"math"
	"slices"
)

const (
	notice    = 1.6  // an agent heeds another within this many times the distance at which they touch
	slack     = 0.03 // the share of that distance by which two may overlap unpushed, which lets a crowd come to rest
	givesWay  = 0.25 // the share of an overlap with a walking agent that a standing one takes
	maxSwerve = 1.5  // the tangent of the widest angle by which an agent leaves its way
)

// crowd finds the walkers that are near each other, in a square of buckets that wraps round.
type crowd struct {
	walkers []walker
	buckets []int32 // the last member of each, plus one
	members []member
}

type member struct {
	at       point
	radius   float32
	previous int32
}

// meet tells each walker what its neighbours do to it.
func (c *crowd) meet(headroom float32) {
	var widest float32
	for i := range c.walkers {
		widest = max(widest, c.walkers[i].radius)
	}
	if widest < nearness {
		return
	}
	side := 4
	for side*side < 4*len(c.walkers) {
		side *= 2
	}
	c.buckets = slices.Grow(c.buckets[:0], side*side)[:side*side]
	c.members = c.members[:0]
	clear(c.buckets)
	// A bucket is twice as wide as any agent looks, so all that it heeds are in the four nearest.
	perBucket := float64(1 / (4 * notice * widest))
	mask := side - 1
	for i := range c.walkers {
		w := &c.walkers[i]
		halfX, halfZ := int(math.Floor(float64(w.at.x)*perBucket*2)), int(math.Floor(float64(w.at.z)*perBucket*2))
		for corner := range 4 {
			x := ((halfX-1)>>1 + corner&1) & mask
			z := ((halfZ-1)>>1 + corner>>1) & mask
			for j := c.buckets[z*side+x]; j != 0; j = c.members[j-1].previous {
				if m := &c.members[j-1]; w.at.within(notice*(w.radius+m.radius), m.at) && abs(w.height-c.walkers[j-1].height) < headroom {
					w.encounter(&c.walkers[j-1], i+int(j))
				}
			}
		}
		own := &c.buckets[(halfZ>>1&mask)*side+halfX>>1&mask]
		c.members = append(c.members, member{w.at, w.radius, *own})
		*own = int32(i + 1)
	}
}

// encounter takes a number from which two that are on one spot get a direction to part in.
func (w *walker) encounter(other *walker, tieBreak int) {
	touch := w.radius + other.radius
	way := other.at.minus(w.at)
	if touch == 0 {
		return
	}
	distance := way.length()
	if distance > 1e-6 {
		way = way.times(1 / distance)
	} else {
		sin, cos := math.Sincos(float64(tieBreak) * 2.4)
		way = point{float32(cos), float32(sin)}
	}
	if overlap := touch*(1-slack) - distance; overlap > nearness {
		share := float32(0.5)
		if walks, otherWalks := w.agent.Moving(), other.agent.Moving(); walks && !otherWalks {
			share = 1 - givesWay
		} else if otherWalks && !walks {
			share = givesWay
		}
		w.push, other.push = w.push.minus(way.times(overlap*share)), other.push.plus(way.times(overlap*(1-share)))
	}
	w.heed(other, way, distance, touch)
	other.heed(w, way.times(-1), distance, touch)
}

// heed swerves round a neighbour that is in the way, and notes one that keeps the walker from its goal.
func (w *walker) heed(other *walker, way point, distance, touch float32) {
	ahead := w.heading.dot(way)
	if w.stride == 0 || ahead <= 0 {
		return
	}
	a := w.agent
	b := other.agent
	contact := touch * 1.05
	if a.arrived {
		contact = touch * 1.5 // or each small gap in a settled crowd would set it off again
	}
	if distance < contact && !a.unresolved && (b.arrived && b.goal.within(touch, a.goal) || w.at.within(1.25*touch, a.goal)) {
		w.crowded = true
	}
	aside := w.heading.right().dot(way) * distance
	closing := 1 - other.heading.dot(w.heading)*other.stride/w.stride
	if abs(aside) >= touch || closing <= 0 || ahead*distance > w.left {
		return
	}
	swerve := maxSwerve * min(closing, 1) * min((notice-distance/touch)/(notice-1), 1) * min(2-2*abs(aside)/touch, 1)
	// Two that meet head on both keep to the right.
	if aside > 0.02*touch {
		swerve = -swerve
	}
	w.swerve += swerve
}
