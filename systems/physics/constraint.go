package physics

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/internal/math/geom"
)

// contactConstraint is a contact manifold that has been prepared for the solver. Each point has its own normal impulse.
// Friction acts once, at the points' middle, along two tangents and as a twist about the normal.
// That takes three rows, where friction at each of four points would take eight.
type contactConstraint struct {
	a, b   int32 // indices in solver.bodies
	count  int
	normal linearJacobian
	points [geom.MaxPoints]constraintPoint

	friction       float64
	tangents       [2]linearJacobian
	tangentArms    [2]angularJacobian
	tangentImpulse [2]float64
	tangentMass    symmetric2x2
	twist          angularJacobian
	twistMass      float64
	twistImpulse   float64

	manifold *contactManifold
}

// symmetric2x2 is a symmetric matrix: its diagonal, and the element on either side of that.
type symmetric2x2 struct{ first, second, cross float64 }

// linearJacobian is the linear half of a constraint's row: a unit axis, and the velocity that a unit impulse along it gives each body.
type linearJacobian struct{ axis, linearA, linearB geom.Vec }

// angularJacobian is the angular half of a constraint's row: each body's lever arm crossed with the axis,
// and the angular velocity that a unit impulse gives each body.
type angularJacobian struct{ armA, armB, angularA, angularB geom.Vec }

// constraintPoint is one point of a contactConstraint.
type constraintPoint struct {
	angularJacobian
	normalMass         float64
	separation         float64 // when the step began
	normalImpulse      float64 // in the current substep
	totalImpulse       float64 // over the substeps so far
	radius             float64 // from the middle of the points
	restitutionSpeed   float64 // at which the bodies should separate
	restitutionImpulse float64
}

// warmStartImpulses is the impulses of a pair's last substep, from which the next step starts.
// Warm starting is what lets a stack stand with only one solver pass in each substep.
type warmStartImpulses struct {
	count  int32
	points [geom.MaxPoints]struct {
		anchor  mgl32.Vec3 // relative to anchorOrigin
		impulse float32
	}
	tangent mgl32.Vec3
	twist   float32
	// A pair with a terrain has several manifolds, so it keeps its impulses at this index in state.terrainWarmStarts.
	terrain id
}

func (j *linearJacobian) set(axis geom.Vec, a, b *solverBody) {
	j.axis = axis
	j.linearA = axis.Mul(a.inverseMass)
	j.linearB = axis.Mul(b.inverseMass)
}

func (j *angularJacobian) set(armA, armB geom.Vec, a, b *solverBody) {
	j.armA = armA
	j.armB = armB
	j.angularA = a.inverseInertia.Apply(armA)
	j.angularB = b.inverseInertia.Apply(armB)
}

// response returns the relative speed along the first row that a unit impulse along the second row causes.
func response(linear *linearJacobian, angular *angularJacobian, byLinear *linearJacobian, byAngular *angularJacobian) float64 {
	return linear.axis.Dot(byLinear.linearA.Add(byLinear.linearB)) +
		angular.armA.Dot(byAngular.angularA) +
		angular.armB.Dot(byAngular.angularB)
}

// effectiveMass inverts a response. It returns 0 if the response is negligible beside a typical one, as happens along locked axes.
func effectiveMass(response, typical float64) float64 {
	if response <= 1e-9*typical {
		return 0
	}
	return 1 / response
}

// prepareConstraint adds a manifold's constraint to the solver.
func (s *simulation) prepareConstraint(m *contactManifold) {
	v := &s.solver
	pair := s.pair(m.pair)
	manifold := &m.geometry
	bodyA := s.body(m.bodies[0])
	bodyB := s.body(m.bodies[1])
	colliderA := &s.fixtureDetail(pair.fixtures[0]).settings
	colliderB := &s.fixtureDetail(pair.fixtures[1]).settings

	v.constraints = append(v.constraints, contactConstraint{})
	c := &v.constraints[len(v.constraints)-1]
	c.a = s.solverBodyOf(bodyA)
	c.b = s.solverBodyOf(bodyB)
	c.count = manifold.Count
	c.manifold = m
	c.friction = math.Sqrt(float64(colliderA.Friction) * float64(colliderB.Friction))

	a := &v.bodies[c.a]
	b := &v.bodies[c.b]
	centreA := a.centre.MulAdd(bodyA.motion, m.time)
	centreB := b.centre.MulAdd(bodyB.motion, m.time)
	middle := manifold.Middle(speculativeDistance)
	typical := a.inverseMass.Add(b.inverseMass).Len()
	c.normal.set(manifold.Normal, a, b)
	for i := range c.points[:c.count] {
		p := &c.points[i]
		point := manifold.Points[i].At
		armA := point.Sub(centreA).Cross(manifold.Normal)
		armB := point.Sub(centreB).Cross(manifold.Normal)
		p.set(armA, armB, a, b)
		p.normalMass = effectiveMass(response(&c.normal, &p.angularJacobian, &c.normal, &p.angularJacobian), typical)
		p.separation = manifold.Points[i].Separation
		p.radius = point.Sub(middle).ProjectOnPlane(manifold.Normal).Len()
	}

	linearResponse := c.normal.axis.Dot(c.normal.linearA.Add(c.normal.linearB))
	if linearResponse <= 1e-9*typical {
		c.ignoreLockedOverlap()
	}
	if !bodyA.dynamic() {
		a.followArc(middle.Sub(centreA), manifold.Normal, s.dt)
	} else if !bodyB.dynamic() {
		b.followArc(middle.Sub(centreB), manifold.Normal, s.dt)
	}

	c.prepareFriction(middle.Sub(centreA), middle.Sub(centreB), a, b, typical)
	if bounce := max(colliderA.Bounce, colliderB.Bounce); bounce > 0 {
		c.prepareRestitution(float64(bounce), a, b, v.substep)
	}
	if pair.hasImpulses {
		origin := anchorOrigin(s.fixture(pair.fixtures[0]), s.fixture(pair.fixtures[1]))
		c.loadImpulses(s.warmStartOf(m), origin)
	}
}

// ignoreLockedOverlap shifts the separations of bodies whose locks keep them from moving apart.
// Otherwise their points would push against each other for ever, and friction would glue them together.
func (c *contactConstraint) ignoreLockedOverlap() {
	shallowest := -math.MaxFloat64
	for i := range c.points[:c.count] {
		shallowest = max(shallowest, c.points[i].separation)
	}
	if c.count > 1 && shallowest < touchBeginGap/2 {
		for i := range c.points[:c.count] {
			c.points[i].separation += touchBeginGap/2 - shallowest
		}
	}
}

// followArc bends the velocity of a turning platform towards the arc that its contact point travels in the step.
// Carried along the tangent alone, a body on the platform would creep outward.
func (m *solverBody) followArc(arm, normal geom.Vec, dt float64) {
	if m.spin != (geom.Vec{}) {
		centripetal := m.spin.Cross(m.spin.Cross(arm))
		m.velocity = m.velocity.MulAdd(centripetal.ProjectOnPlane(normal), dt/2)
	}
}

// prepareFriction sets up the two tangent rows, which are solved together, and the twist row.
func (c *contactConstraint) prepareFriction(armA, armB geom.Vec, a, b *solverBody, typical float64) {
	normal := c.normal.axis
	first := normal.Perpendicular()
	for i, tangent := range [2]geom.Vec{first, normal.Cross(first)} {
		c.tangents[i].set(tangent, a, b)
		c.tangentArms[i].set(armA.Cross(tangent), armB.Cross(tangent), a, b)
	}

	k00 := response(&c.tangents[0], &c.tangentArms[0], &c.tangents[0], &c.tangentArms[0])
	k01 := response(&c.tangents[0], &c.tangentArms[0], &c.tangents[1], &c.tangentArms[1])
	k11 := response(&c.tangents[1], &c.tangentArms[1], &c.tangents[1], &c.tangentArms[1])
	determinant := k00*k11 - k01*k01
	trace := k00 + k11
	if k := effectiveMass(determinant, trace*trace); k != 0 {
		c.tangentMass = symmetric2x2{first: k11 * k, second: k00 * k, cross: -k01 * k}
	} else if k := effectiveMass(trace, typical); k != 0 {
		// Locks have left only one direction to slide in, so the matrix is singular. This is its pseudo-inverse.
		c.tangentMass = symmetric2x2{first: k00 * k * k, second: k11 * k * k, cross: k01 * k * k}
	}

	c.twist.set(normal, normal, a, b)
	c.twistMass = effectiveMass(normal.Dot(c.twist.angularA.Add(c.twist.angularB)), typical*1e-6)
}

// prepareRestitution sets the speed at which each point should bounce. It goes by the speed at the moment of impact,
// which gravity may have raised since the step began.
func (c *contactConstraint) prepareRestitution(bounce float64, a, b *solverBody, substep float64) {
	acceleration := c.normal.axis.Dot(a.integrator.gain.Sub(b.integrator.gain)) / substep
	for i := range c.points[:c.count] {
		p := &c.points[i]
		closing := -relativeSpeed(&c.normal, &p.angularJacobian, a, b)
		impactSpeedSqr := closing*closing + 2*acceleration*p.separation
		if closing > 0 && impactSpeedSqr > minBounceSpeed*minBounceSpeed {
			p.restitutionSpeed = bounce * math.Sqrt(impactSpeedSqr)
		}
	}
}

// anchorOrigin returns the point that a pair's warm-start anchors are measured from: the centre of the smaller shape.
func anchorOrigin(a, b *fixture) geom.Vec {
	if a.shape.Half.LenSqr() < b.shape.Half.LenSqr() {
		return a.shape.Centre
	}
	return b.shape.Centre
}

// loadImpulses gives each of the last step's impulses to the nearest new point. Matching points by feature ids, as Box2D
// does, would lose the impulses between equal boxes, whose points come from other corners and edges after the least nudge.
func (c *contactConstraint) loadImpulses(old *warmStartImpulses, origin geom.Vec) {
	points := c.manifold.geometry.Points[:c.count]
	for i := range old.points[:old.count] {
		oldPoint := origin.Add(geom.VecOf(&old.points[i].anchor))
		nearest := 0
		least := math.MaxFloat64
		for j := range points {
			if distanceSqr := points[j].At.Sub(oldPoint).LenSqr(); distanceSqr < least {
				nearest = j
				least = distanceSqr
			}
		}
		if c.points[nearest].normalMass > 0 {
			c.points[nearest].normalImpulse += float64(old.points[i].impulse)
		}
	}

	tangent := geom.VecOf(&old.tangent)
	c.tangentImpulse = [2]float64{tangent.Dot(c.tangents[0].axis), tangent.Dot(c.tangents[1].axis)}
	c.twistImpulse = float64(old.twist)
}

// maxImpulse is the largest impulse that is stored or reported. It leaves room to add a few in a float32.
const maxImpulse = math.MaxFloat32 / 16

// finishConstraint stores a solved constraint's impulses for warm starting, and reports whether its pair touches.
func (s *simulation) finishConstraint(c *contactConstraint) {
	m := c.manifold
	pair := s.pair(m.pair)
	a := &s.solver.bodies[c.a]
	b := &s.solver.bodies[c.b]
	origin := anchorOrigin(s.fixture(pair.fixtures[0]), s.fixture(pair.fixtures[1]))

	stored := s.warmStartOf(m)
	pair.hasImpulses = true
	stored.count = int32(c.count)
	stored.twist = float32(c.twistImpulse)
	tangent := c.tangents[0].axis.Scale(c.tangentImpulse[0]).MulAdd(c.tangents[1].axis, c.tangentImpulse[1])
	tangent.Store(&stored.tangent)

	var total float64
	var weightedAnchors geom.Vec
	gap := math.MaxFloat64
	parted := c.normal.axis.Dot(b.deltaPosition.Sub(a.deltaPosition))
	wasTouching := pair.touchingSlot != 0
	aboutToStrike := false
	for i := range c.points[:c.count] {
		p := &c.points[i]
		anchor := m.geometry.Points[i].At.Sub(origin)
		anchor.Store(&stored.points[i].anchor)
		stored.points[i].impulse = float32(p.normalImpulse)
		total = total + p.totalImpulse + p.restitutionImpulse
		weightedAnchors = weightedAnchors.MulAdd(anchor, p.totalImpulse+p.restitutionImpulse)

		// The estimate of the gap is too rough to use alone for a point that began the step deep inside.
		if wasTouching && p.separation > -speculativeDistance {
			gap = min(gap, p.currentSeparation(parted, a, b))
		} else {
			gap = min(gap, p.currentSeparation(parted, a, b), p.separation)
			// A point that has only just arrived strikes in the next step, and the touch should begin with that impulse.
			aboutToStrike = aboutToStrike || relativeSpeed(&c.normal, &p.angularJacobian, a, b) < -sleepSpeed
		}
	}
	if total > maxImpulse {
		pair.hasImpulses = false
		weightedAnchors = weightedAnchors.Scale(maxImpulse / total)
		total = maxImpulse
	}

	switch {
	case total > 0:
		s.touchManifold(m, origin.MulAdd(weightedAnchors, 1/total), total, s.impactFraction(c))
	case gap <= touchBeginGap && !aboutToStrike,
		gap < -linearSlop,
		gap <= touchEndGap && wasTouching:
		s.touchManifold(m, m.geometry.Middle(linearSlop), 0, s.impactFraction(c))
	default:
		s.endManifoldTouch(m)
	}
}

// impactFraction converts a manifold's time of impact, which is a fraction of the predicted motion, into a fraction of
// the way that the faster body really went. Triggers are timed in that way, and the two must sort together.
func (s *simulation) impactFraction(c *contactConstraint) float64 {
	m := c.manifold
	time := m.time
	if time == 0 {
		if m.geometry.Separation <= touchBeginGap {
			return 0
		}
		time = 1 // The pair was not swept, because it could arrive only at the very end.
	}

	normal := c.normal.axis
	predicted := s.body(m.bodies[0]).motion.Dot(normal)
	actual := s.solver.bodies[c.a].deltaPosition.Dot(normal)
	if predictedB := -s.body(m.bodies[1]).motion.Dot(normal); predictedB > predicted {
		predicted = predictedB
		actual = -s.solver.bodies[c.b].deltaPosition.Dot(normal)
	}
	if actual <= time*predicted || actual <= 0 {
		return 1
	}
	return max(time*predicted/actual, 0)
}
