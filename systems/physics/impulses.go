package physics

import (
	"math"

	"github.com/facet/facet/internal/math/geom"
)

// The solver's inner loops. A positive impulse pushes the second body along a direction, and the first against it.

// parting returns how fast the second body leaves the first at a point, in a direction.
func parting(d *direction, l *lever, a, b *mover) float64 {
	return d.unit.Dot(b.velocity.Sub(a.velocity)) + l.armB.Dot(b.spin) - l.armA.Dot(a.spin)
}

func (d *direction) apply(impulse float64, a, b *mover) {
	a.velocity, b.velocity = a.velocity.Along(d.pushA, -impulse), b.velocity.Along(d.pushB, impulse)
}

func (l *lever) apply(impulse float64, a, b *mover) {
	a.spin, b.spin = a.spin.Along(l.spinA, -impulse), b.spin.Along(l.spinB, impulse)
}

// separationNow takes how far the centres have parted along the normal. It follows the levers and not the
// points themselves, which would ride up the side of a rolling ball.
func (p *contactPoint) separationNow(parted float64, a, b *mover) float64 {
	return p.separation + parted + p.armB.Dot(b.turn) - p.armA.Dot(a.turn)
}

func (c *constraint) warmStart(a, b *mover) {
	sum := 0.0
	for i := range c.points[:c.count] {
		p := &c.points[i]
		p.lever.apply(p.impulse, a, b)
		sum += p.impulse
	}
	c.normal.apply(sum, a, b)
	c.applySlide(c.slide[0], c.slide[1], a, b)
	c.twist.apply(c.twisted, a, b)
}

// push keeps the points from closing. With a spring it also undoes overlap.
// An impact on several points takes more than one pass, or a box that lands flat would hop and spin.
func (c *constraint) push(a, b *mover, substepsASecond float64, spring *spring) {
	for pass := 1; c.pushOnce(a, b, substepsASecond, spring) && c.count > 1 && pass < impactPasses; {
		pass++
	}
	for i := 0; spring == nil && i < c.count; i++ {
		c.points[i].total += c.points[i].impulse
	}
}

// pushOnce reports whether it changed a speed by much. Without a spring it takes the points
// in the opposite order, as the first always bears a little too much.
func (c *constraint) pushOnce(a, b *mover, substepsASecond float64, spring *spring) (unsettled bool) {
	normal := &c.normal
	sprung := spring != nil
	parted := normal.unit.Dot(b.motion.Sub(a.motion))
	leaving := normal.unit.Dot(b.velocity.Sub(a.velocity))
	linear := normal.unit.Dot(normal.pushA.Add(normal.pushB))
	sum := 0.0
	spinA := a.spin
	spinB := b.spin
	for i := range c.points[:c.count] {
		p := &c.points[i]
		if !sprung {
			p = &c.points[c.count-1-i]
		}
		gap := p.separationNow(parted, a, b)
		allowed := 0.0
		share := 1.0
		if gap > 0 {
			// Slowing a body for the substep to come would, in the last one, make it bounce off thin air.
			if !sprung && p.impulse == 0 {
				continue
			}
			allowed = gap * substepsASecond
		} else if sprung {
			allowed = geom.Clamp(gap*spring.rate, -maxPushOut, 0)
			share = spring.share
		}
		impulse := share * (p.impulse - p.mass*(leaving+allowed+p.armB.Dot(spinB)-p.armA.Dot(spinA)))
		if impulse < 0 {
			impulse = 0
		}
		change := impulse - p.impulse
		p.impulse = impulse
		if math.Abs(change) > settledSpeed*p.mass {
			unsettled = true
		}
		sum = sum + change
		leaving = leaving + change*linear
		spinA = spinA.Along(p.spinA, -change)
		spinB = spinB.Along(p.spinB, change)
	}
	a.spin = spinA
	b.spin = spinB
	normal.apply(sum, a, b)
	return unsettled
}

// grip is friction, up to what the points press with.
func (c *constraint) grip(a, b *mover) {
	pressure := 0.0
	leverage := 0.0
	for i := range c.points[:c.count] {
		pressure = pressure + c.points[i].impulse
		leverage = leverage + c.points[i].impulse*c.points[i].radius
	}
	if limit := c.friction * leverage; limit > 0 || c.twisted != 0 {
		twisted := geom.Clamp(c.twisted-c.twistMass*c.normal.unit.Dot(b.spin.Sub(a.spin)), -limit, limit)
		c.twist.apply(twisted-c.twisted, a, b)
		c.twisted = twisted
	}

	u, v := parting(&c.tangents[0], &c.slides[0], a, b), parting(&c.tangents[1], &c.slides[1], a, b)
	first := c.slide[0] - c.slideMass.first*u - c.slideMass.cross*v
	second := c.slide[1] - c.slideMass.cross*u - c.slideMass.second*v
	if limit, square := c.friction*pressure, first*first+second*second; square > limit*limit {
		k := limit / math.Sqrt(square)
		first = first * k
		second = second * k
	}
	c.applySlide(first-c.slide[0], second-c.slide[1], a, b)
	c.slide[0], c.slide[1] = first, second
}

func (c *constraint) applySlide(first, second float64, a, b *mover) {
	t := &c.tangents
	l := &c.slides
	a.velocity, b.velocity = a.velocity.Along(t[0].pushA, -first).Along(t[1].pushA, -second), b.velocity.Along(t[0].pushB, first).Along(t[1].pushB, second)
	a.spin, b.spin = a.spin.Along(l[0].spinA, -first).Along(l[1].spinA, -second), b.spin.Along(l[0].spinB, first).Along(l[1].spinB, second)
}

func (c *constraint) bounces() bool {
	for i := range c.points[:c.count] {
		if c.points[i].rebound > 0 && c.points[i].total > 0 {
			return true
		}
	}
	return false
}

// rebound brings the points that have pushed to the speed at which they should part.
func (c *constraint) rebound(a, b *mover) {
	for i := range c.points[:c.count] {
		if p := &c.points[i]; p.total > 0 {
			kick := max(p.kick+p.mass*(p.rebound-parting(&c.normal, &p.lever, a, b)), 0)
			c.normal.apply(kick-p.kick, a, b)
			p.lever.apply(kick-p.kick, a, b)
			p.kick = kick
		}
	}
}
