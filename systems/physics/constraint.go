package physics

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/internal/math/geom"
)

// constraint is a meeting, made ready for the solver. Each point pushes by itself. Friction acts once, in their middle,
// as a slide and a twist: that is three rows where friction at each of four points would be eight.
type constraint struct {
	a, b   int32 // movers
	count  int
	normal direction
	points [geom.MaxPoints]contactPoint

	friction float64
	tangents [2]direction
	slides   [2]lever
	slide    [2]float64 // impulses
	// The inverse of the two slides' response to each other.
	slideMass struct{ first, second, cross float64 }
	twist     lever
	twistMass float64
	twisted   float64 // an impulse

	meeting *meeting
}

// direction is a unit vector, and the velocity that a unit impulse along it gives each body.
type direction struct{ unit, pushA, pushB geom.Vec }

// lever is how a point on two bodies turns with them in one direction, and the spin that a unit impulse there gives each.
type lever struct{ armA, armB, spinA, spinB geom.Vec }

type contactPoint struct {
	lever
	mass       float64
	separation float64 // when the step began
	impulse    float64 // in a substep
	total      float64 // in the step
	radius     float64 // from the middle
	rebound    float64 // the speed at which to part
	kick       float64 // the impulse of the bounce
}

// load is the impulses of a pair's last substep. Starting from them is what lets a stack stand with one pass a substep.
type load struct {
	count  int32
	points [geom.MaxPoints]struct {
		arm     mgl32.Vec3 // from the smaller shape's centre
		impulse float32
	}
	slide mgl32.Vec3
	twist float32
	// A pair with a terrain has its loads in state.footingLoads instead.
	footings id
}

func (d *direction) set(unit geom.Vec, a, b *mover) {
	d.unit = unit
	d.pushA = unit.Mul(a.inverseMass)
	d.pushB = unit.Mul(b.inverseMass)
}

func (l *lever) set(armA, armB geom.Vec, a, b *mover) {
	l.armA = armA
	l.armB = armB
	l.spinA = a.inverseInertia.Apply(armA)
	l.spinB = b.inverseInertia.Apply(armB)
}

// response returns the speed along one direction and lever that a unit impulse along another gives.
func response(d *direction, l *lever, byD *direction, byL *lever) float64 {
	return d.unit.Dot(byD.pushA.Add(byD.pushB)) + l.armA.Dot(byL.spinA) + l.armB.Dot(byL.spinB)
}

// inverse gives 0 where locks leave no way to respond.
func inverse(response, typical float64) float64 {
	if response <= 1e-9*typical {
		return 0
	}
	return 1 / response
}

func (s *simulation) addConstraint(m *meeting) {
	v := &s.solver
	pair := s.pair(m.pair)
	manifold := &m.manifold
	bodyA, bodyB := s.body(m.bodies[0]), s.body(m.bodies[1])
	partA, partB := s.part(pair.parts[0]), s.part(pair.parts[1])
	v.constraints = append(v.constraints, constraint{})
	c := &v.constraints[len(v.constraints)-1]
	c.a, c.b, c.count, c.meeting = s.moverOf(bodyA), s.moverOf(bodyB), manifold.Count, m
	colliderA, colliderB := &s.partDetail(pair.parts[0]).settings, &s.partDetail(pair.parts[1]).settings
	c.friction = math.Sqrt(float64(colliderA.Friction) * float64(colliderB.Friction))

	a := &v.movers[c.a]
	b := &v.movers[c.b]
	centreA := a.centre.Along(bodyA.motion, m.time)
	centreB := b.centre.Along(bodyB.motion, m.time)
	middle := manifold.Middle(nearby)
	typical := a.inverseMass.Add(b.inverseMass).Len()
	c.normal.set(manifold.Normal, a, b)
	for i := range c.points[:c.count] {
		p := &c.points[i]
		at := manifold.Points[i].At
		p.set(at.Sub(centreA).Cross(manifold.Normal), at.Sub(centreB).Cross(manifold.Normal), a, b)
		p.mass = inverse(response(&c.normal, &p.lever, &c.normal, &p.lever), typical)
		p.separation = manifold.Points[i].Separation
		p.radius = at.Sub(middle).Across(manifold.Normal).Len()
	}
	if c.normal.unit.Dot(c.normal.pushA.Add(c.normal.pushB)) <= 1e-9*typical {
		c.forgiveOverlap()
	}
	if !bodyA.dynamic() {
		a.followArc(middle.Sub(centreA), manifold.Normal, s.dt)
	} else if !bodyB.dynamic() {
		b.followArc(middle.Sub(centreB), manifold.Normal, s.dt)
	}
	c.setFriction(middle.Sub(centreA), middle.Sub(centreB), a, b, typical)
	if bounce := max(colliderA.Bounce, colliderB.Bounce); bounce > 0 {
		c.setRebound(float64(bounce), a, b, v.substep)
	}
	if pair.loaded {
		c.takeLoad(s.loadOf(m), loadOrigin(partA, partB))
	}
}

// forgiveOverlap is for bodies that locks keep from parting. Their points would push against each other for ever, and friction glue them.
func (c *constraint) forgiveOverlap() {
	shallowest := -math.MaxFloat64
	for i := range c.points[:c.count] {
		shallowest = max(shallowest, c.points[i].separation)
	}
	for i := 0; c.count > 1 && shallowest < touchGap/2 && i < c.count; i++ {
		c.points[i].separation += touchGap/2 - shallowest
	}
}

// followArc has a turning platform carry a point to where it takes it. Along the tangent its load would creep outward.
func (m *mover) followArc(arm, normal geom.Vec, dt float64) {
	if m.spin != (geom.Vec{}) {
		m.velocity = m.velocity.Along(m.spin.Cross(m.spin.Cross(arm)).Across(normal), dt/2)
	}
}

func (c *constraint) setFriction(armA, armB geom.Vec, a, b *mover, typical float64) {
	normal := c.normal.unit
	first := normal.Perpendicular()
	for i, tangent := range [2]geom.Vec{first, normal.Cross(first)} {
		c.tangents[i].set(tangent, a, b)
		c.slides[i].set(armA.Cross(tangent), armB.Cross(tangent), a, b)
	}
	between := func(i, j int) float64 { return response(&c.tangents[i], &c.slides[i], &c.tangents[j], &c.slides[j]) }
	k00, k01, k11 := between(0, 0), between(0, 1), between(1, 1)
	if k := inverse(k00*k11-k01*k01, (k00+k11)*(k00+k11)); k != 0 {
		c.slideMass.first, c.slideMass.second, c.slideMass.cross = k11*k, k00*k, -k01*k
	} else if k = inverse(k00+k11, typical); k != 0 {
		// Locks have left one way to slide, and this is the inverse along it.
		c.slideMass.first, c.slideMass.second, c.slideMass.cross = k00*k*k, k11*k*k, k01*k*k
	}
	c.twist.set(normal, normal, a, b)
	c.twistMass = inverse(normal.Dot(c.twist.spinA.Add(c.twist.spinB)), typical*1e-6)
}

// setRebound uses the speed at the moment of impact, which gravity may have raised since the step began.
func (c *constraint) setRebound(bounce float64, a, b *mover, substep float64) {
	acceleration := c.normal.unit.Dot(a.drive.gain.Sub(b.drive.gain)) / substep
	for i := range c.points[:c.count] {
		p := &c.points[i]
		closing := -parting(&c.normal, &p.lever, a, b)
		if square := closing*closing + 2*acceleration*p.separation; closing > 0 && square > minBounceSpeed*minBounceSpeed {
			p.rebound = bounce * math.Sqrt(square)
		}
	}
}

func loadOrigin(a, b *part) geom.Vec {
	if a.shape.Half.Square() < b.shape.Half.Square() {
		return a.shape.Centre
	}
	return b.shape.Centre
}

// takeLoad gives each old impulse to the nearest new point. Naming points by the corners and edges that
// made them would lose the load of equal boxes, which swap those at the least nudge.
func (c *constraint) takeLoad(old *load, origin geom.Vec) {
	points := c.meeting.manifold.Points[:c.count]
	for i := range old.points[:old.count] {
		at := origin.Add(geom.VecOf(&old.points[i].arm))
		nearest := 0
		least := math.MaxFloat64
		for j := range points {
			if square := points[j].At.Sub(at).Square(); square < least {
				nearest = j
				least = square
			}
		}
		if c.points[nearest].mass > 0 {
			c.points[nearest].impulse += float64(old.points[i].impulse)
		}
	}
	slide := geom.VecOf(&old.slide)
	c.slide = [2]float64{slide.Dot(c.tangents[0].unit), slide.Dot(c.tangents[1].unit)}
	c.twisted = float64(old.twist)
}

// finishConstraint keeps the load, and says whether the pair touches.
func (s *simulation) finishConstraint(c *constraint) {
	m := c.meeting
	pair := s.pair(m.pair)
	a := &s.solver.movers[c.a]
	b := &s.solver.movers[c.b]
	load := s.loadOf(m)
	origin := loadOrigin(s.part(pair.parts[0]), s.part(pair.parts[1]))
	pair.loaded = true
	load.count = int32(c.count)
	load.twist = float32(c.twisted)
	c.tangents[0].unit.Scale(c.slide[0]).Along(c.tangents[1].unit, c.slide[1]).Store(&load.slide)
	total := 0.0
	gap := math.MaxFloat64
	closed := c.normal.unit.Dot(b.motion.Sub(a.motion))
	var pressed geom.Vec
	striking := false
	for i := range c.points[:c.count] {
		p := &c.points[i]
		arm := m.manifold.Points[i].At.Sub(origin)
		arm.Store(&load.points[i].arm)
		load.points[i].impulse = float32(p.impulse)
		total = total + p.total + p.kick
		pressed = pressed.Along(arm, p.total+p.kick)
		if pair.touchingAt != 0 && p.separation > -nearby { // from any deeper, the estimate of the gap is too rough
			gap = min(gap, p.separationNow(closed, a, b))
		} else {
			// A point that has only just arrived strikes in the next step, and the touch should begin with that impulse.
			gap = min(gap, p.separationNow(closed, a, b), p.separation)
			striking = striking || parting(&c.normal, &p.lever, a, b) < -restSpeed
		}
	}
	if total > math.MaxFloat32/16 {
		pair.loaded, total, pressed = false, math.MaxFloat32/16, pressed.Scale(math.MaxFloat32/16/total)
	}
	switch {
	case total > 0:
		s.touchAt(m, origin.Along(pressed, 1/total), total, s.shareOfWay(c))
	case gap <= touchGap && !striking || gap < -slop || gap <= partGap && pair.touchingAt != 0:
		s.touchAt(m, m.manifold.Middle(slop), 0, s.shareOfWay(c))
	default:
		s.endTouchAt(m)
	}
}

// shareOfWay restates a meeting's time as a share of the way that its faster body really went, which is how triggers are timed.
func (s *simulation) shareOfWay(c *constraint) float64 {
	m := c.meeting
	time := m.time
	if time == 0 && m.manifold.Separation <= touchGap {
		return 0
	} else if time == 0 {
		time = 1 // it was not swept, as it could only just arrive
	}
	foreseen := s.body(m.bodies[0]).motion.Dot(c.normal.unit)
	real := s.solver.movers[c.a].motion.Dot(c.normal.unit)
	if other := -s.body(m.bodies[1]).motion.Dot(c.normal.unit); other > foreseen {
		foreseen = other
		real = -s.solver.movers[c.b].motion.Dot(c.normal.unit)
	}
	if real <= time*foreseen || real <= 0 {
		return 1
	}
	return max(time*foreseen/real, 0)
}
