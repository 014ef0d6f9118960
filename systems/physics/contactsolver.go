package physics

import (
	"math"

	"github.com/facet/facet/internal/math/geom"
)

// These are the solver's inner loops. A positive impulse pushes the second body along a row's axis, and the first against it.

// relativeSpeed returns how fast the second body moves away from the first along a row.
func relativeSpeed(linear *linearJacobian, angular *angularJacobian, a, b *solverBody) float64 {
	return linear.axis.Dot(b.velocity.Sub(a.velocity)) + angular.armB.Dot(b.spin) - angular.armA.Dot(a.spin)
}

func (j *linearJacobian) apply(impulse float64, a, b *solverBody) {
	a.velocity = a.velocity.MulAdd(j.linearA, -impulse)
	b.velocity = b.velocity.MulAdd(j.linearB, impulse)
}

func (j *angularJacobian) apply(impulse float64, a, b *solverBody) {
	a.spin = a.spin.MulAdd(j.angularA, -impulse)
	b.spin = b.spin.MulAdd(j.angularB, impulse)
}

// currentSeparation estimates a point's separation, given how far the centres have moved apart along the normal in this step.
// It keeps the lever arms fixed. Rotating the anchors with the bodies would carry them up the side of a rolling ball.
func (p *constraintPoint) currentSeparation(parted float64, a, b *solverBody) float64 {
	return p.separation + parted + p.armB.Dot(b.deltaRotation) - p.armA.Dot(a.deltaRotation)
}

// warmStart applies the impulses of the previous substep again.
func (c *contactConstraint) warmStart(a, b *solverBody) {
	var sum float64
	for i := range c.points[:c.count] {
		p := &c.points[i]
		p.angularJacobian.apply(p.normalImpulse, a, b)
		sum += p.normalImpulse
	}
	c.normal.apply(sum, a, b)
	c.applyTangentImpulse(c.tangentImpulse[0], c.tangentImpulse[1], a, b)
	c.twist.apply(c.twistImpulse, a, b)
}

// solveNormal keeps the points from closing. With a softness it also pushes overlapping bodies apart; with nil it is the relax pass.
// An impact on several points gets more than one pass, or a box that lands flat would hop and spin.
func (c *contactConstraint) solveNormal(a, b *solverBody, inverseSubstep float64, soft *softness) {
	for range impactPasses {
		unsettled := c.solveNormalPass(a, b, inverseSubstep, soft)
		if !unsettled || c.count <= 1 {
			break
		}
	}
	if soft == nil {
		for i := range c.count {
			c.points[i].totalImpulse += c.points[i].normalImpulse
		}
	}
}

// solveNormalPass solves each point once, and reports whether that changed a speed by much.
// The relax pass takes the points in the opposite order, because the first point solved always bears a little too much.
func (c *contactConstraint) solveNormalPass(a, b *solverBody, inverseSubstep float64, soft *softness) (unsettled bool) {
	normal := &c.normal
	useBias := soft != nil
	parted := normal.axis.Dot(b.deltaPosition.Sub(a.deltaPosition))
	linearResponse := normal.axis.Dot(normal.linearA.Add(normal.linearB))

	// The velocities are kept in locals through the loop, and written back once.
	linearSpeed := normal.axis.Dot(b.velocity.Sub(a.velocity))
	spinA := a.spin
	spinB := b.spin
	var sum float64
	for i := range c.points[:c.count] {
		p := &c.points[i]
		if !useBias {
			p = &c.points[c.count-1-i]
		}

		gap := p.currentSeparation(parted, a, b)
		bias := 0.0
		massScale := 1.0
		if gap > 0 {
			// Relaxing would slow the body for the next substep. After the last substep, that would be a bounce off thin air.
			if !useBias && p.normalImpulse == 0 {
				continue
			}
			bias = gap * inverseSubstep // A speculative point lets the bodies close the gap, and no more.
		} else if useBias {
			bias = geom.Clamp(gap*soft.biasRate, -maxPushOut, 0)
			massScale = soft.massScale
		}

		speed := linearSpeed + bias + p.armB.Dot(spinB) - p.armA.Dot(spinA)
		impulse := massScale * (p.normalImpulse - p.normalMass*speed)
		if impulse < 0 {
			impulse = 0
		}
		change := impulse - p.normalImpulse
		p.normalImpulse = impulse
		if math.Abs(change) > settledSpeed*p.normalMass {
			unsettled = true
		}

		sum += change
		linearSpeed += change * linearResponse
		spinA = spinA.MulAdd(p.angularA, -change)
		spinB = spinB.MulAdd(p.angularB, change)
	}

	a.spin = spinA
	b.spin = spinB
	normal.apply(sum, a, b)
	return unsettled
}

// solveFriction resists twisting and then sliding, each up to the limit that the normal impulses allow.
func (c *contactConstraint) solveFriction(a, b *solverBody) {
	var normalImpulse, leverage float64
	for i := range c.points[:c.count] {
		normalImpulse += c.points[i].normalImpulse
		leverage += c.points[i].normalImpulse * c.points[i].radius
	}

	maxTwist := c.friction * leverage
	if maxTwist > 0 || c.twistImpulse != 0 {
		twistSpeed := c.normal.axis.Dot(b.spin.Sub(a.spin))
		impulse := geom.Clamp(c.twistImpulse-c.twistMass*twistSpeed, -maxTwist, maxTwist)
		c.twist.apply(impulse-c.twistImpulse, a, b)
		c.twistImpulse = impulse
	}

	u := relativeSpeed(&c.tangents[0], &c.tangentArms[0], a, b)
	v := relativeSpeed(&c.tangents[1], &c.tangentArms[1], a, b)
	first := c.tangentImpulse[0] - c.tangentMass.first*u - c.tangentMass.cross*v
	second := c.tangentImpulse[1] - c.tangentMass.cross*u - c.tangentMass.second*v
	maxFriction := c.friction * normalImpulse
	lengthSqr := first*first + second*second
	if lengthSqr > maxFriction*maxFriction {
		scale := maxFriction / math.Sqrt(lengthSqr)
		first *= scale
		second *= scale
	}
	c.applyTangentImpulse(first-c.tangentImpulse[0], second-c.tangentImpulse[1], a, b)
	c.tangentImpulse[0] = first
	c.tangentImpulse[1] = second
}

func (c *contactConstraint) applyTangentImpulse(first, second float64, a, b *solverBody) {
	tangents := &c.tangents
	arms := &c.tangentArms
	a.velocity = a.velocity.MulAdd(tangents[0].linearA, -first).MulAdd(tangents[1].linearA, -second)
	b.velocity = b.velocity.MulAdd(tangents[0].linearB, first).MulAdd(tangents[1].linearB, second)
	a.spin = a.spin.MulAdd(arms[0].angularA, -first).MulAdd(arms[1].angularA, -second)
	b.spin = b.spin.MulAdd(arms[0].angularB, first).MulAdd(arms[1].angularB, second)
}

// needsRestitution reports whether a point that should bounce has pushed in this step.
func (c *contactConstraint) needsRestitution() bool {
	for i := range c.points[:c.count] {
		if c.points[i].restitutionSpeed > 0 && c.points[i].totalImpulse > 0 {
			return true
		}
	}
	return false
}

// applyRestitution brings the points that have pushed to the speed at which they should separate.
func (c *contactConstraint) applyRestitution(a, b *solverBody) {
	for i := range c.points[:c.count] {
		if p := &c.points[i]; p.totalImpulse > 0 {
			speed := relativeSpeed(&c.normal, &p.angularJacobian, a, b)
			impulse := max(p.restitutionImpulse+p.normalMass*(p.restitutionSpeed-speed), 0)
			change := impulse - p.restitutionImpulse
			c.normal.apply(change, a, b)
			p.angularJacobian.apply(change, a, b)
			p.restitutionImpulse = impulse
		}
	}
}
