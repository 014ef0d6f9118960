package solver

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// These are the inner loops for one lane. contact_amd64.s does the same sums in the same order for all lanes,
// and a test holds the two to the same bits. mgl32.Clamp is several times as fast as min and max, which take care over NaN.

func (r *angularRow) apply(lane int, impulse float32, a, b *motion) {
	a.spin = a.spin.sub(r.angularA.at(lane).scale(impulse))
	b.spin = b.spin.add(r.angularB.at(lane).scale(impulse))
}

// added adds what two rotations or spins do along the row to what their centres do.
func (r *angularRow) added(lane int, linear float32, a, b vec) float32 {
	return linear + r.armB.at(lane).dot(b) - r.armA.at(lane).dot(a)
}

func (c *contactBatch) applyLinear(lane int, axis *wideVec, impulse float32, a, b *motion) {
	push := axis.at(lane).scale(impulse)
	a.velocity = a.velocity.sub(c.inverseMassA.at(lane).mul(push))
	b.velocity = b.velocity.add(c.inverseMassB.at(lane).mul(push))
}

func (c *contactBatch) applyTangent(lane, tangent int, impulse float32, a, b *motion) {
	c.applyLinear(lane, &c.tangents[tangent], impulse, a, b)
	c.tangentArms[tangent].apply(lane, impulse, a, b)
}

func (c *contactBatch) applyTwist(lane int, impulse float32, a, b *motion) {
	a.spin = a.spin.sub(c.twistA.at(lane).scale(impulse))
	b.spin = b.spin.add(c.twistB.at(lane).scale(impulse))
}

// relativeSpeed returns how fast the second body moves away from the first along a row.
func relativeSpeed(lane int, axis *wideVec, row *angularRow, a, b *motion) float32 {
	return row.added(lane, axis.at(lane).dot(b.velocity.sub(a.velocity)), a.spin, b.spin)
}

// currentSeparation estimates a point's separation, given how far the centres have moved apart along the normal in this step.
// It keeps the lever arms fixed. Rotating the anchors with the bodies would carry them up the side of a rolling ball.
func (p *widePoint) currentSeparation(lane int, parted float32, a, b *motion) float32 {
	return p.row.added(lane, p.separation[lane]+parted, a.deltaRotation, b.deltaRotation)
}

// warmStart applies the impulses of the previous substep again.
func (c *contactBatch) warmStart(lane int, a, b *motion) {
	var sum float32
	for i := range c.pointCount {
		p := &c.points[i]
		p.row.apply(lane, p.normalImpulse[lane], a, b)
		sum += p.normalImpulse[lane]
	}
	c.applyLinear(lane, &c.normal, sum, a, b)
	c.applyTangent(lane, 0, c.tangentImpulse[0][lane], a, b)
	c.applyTangent(lane, 1, c.tangentImpulse[1][lane], a, b)
	c.applyTwist(lane, c.twistImpulse[lane], a, b)
}

// solveNormal keeps the points from closing. A soft pass also pushes overlapping bodies apart.
// An impact on several points gets more than one pass, or a box that lands flat would hop and spin.
func (c *contactBatch) solveNormal(lane int, a, b *motion, pass *contactPass) {
	for range impactPasses {
		unsettled := c.solveNormalOnce(lane, a, b, pass)
		if !unsettled || c.repeats[lane] == 0 {
			break
		}
	}
}

// solveNormalOnce solves each point, and reports whether that changed a speed by much.
// Relaxing takes the points in the opposite order, because the first point solved always bears a little too much.
func (c *contactBatch) solveNormalOnce(lane int, a, b *motion, pass *contactPass) (unsettled bool) {
	normal := c.normal.at(lane)
	parted := normal.dot(b.deltaPosition.sub(a.deltaPosition))
	linearSpeed := normal.dot(b.velocity.sub(a.velocity))
	var sum float32
	for i := range c.pointCount {
		p := &c.points[i]
		if pass.relaxes != 0 {
			p = &c.points[c.pointCount-1-i]
		}
		before := p.normalImpulse[lane]
		gap := p.currentSeparation(lane, parted, a, b)
		bias := mgl32.Clamp(float32(gap*pass.biasRate), pass.pushOutLimit, 0)
		massScale := pass.massScale
		if gap > 0 {
			// Relaxing would slow the body for the next substep. After the last substep, that would be a bounce off thin air.
			if pass.relaxes != 0 && before == 0 {
				continue
			}
			bias = float32(gap * pass.inverseSubstep) // A speculative point lets the bodies close the gap, and no more.
			massScale = 1
		}

		speed := p.row.added(lane, linearSpeed+bias, a.spin, b.spin)
		impulse := float32(massScale * (before - float32(p.normalMass[lane]*speed)))
		if impulse < 0 {
			impulse = 0
		}
		change := impulse - before
		p.normalImpulse[lane] = impulse
		if limit := pass.settledSpeed * p.normalMass[lane]; change > limit || change < -limit {
			unsettled = true
		}

		sum += change
		linearSpeed += float32(change * c.linearResponse[lane])
		p.row.apply(lane, change, a, b)
	}
	c.applyLinear(lane, &c.normal, sum, a, b)
	return unsettled
}

// solveFriction resists twisting and then sliding, each up to the limit that the normal impulses allow.
// As the last to see those in a substep, it also adds them to the totals.
func (c *contactBatch) solveFriction(lane int, a, b *motion) {
	var normalImpulse, leverage float32
	for i := range c.pointCount {
		p := &c.points[i]
		p.totalImpulse[lane] += p.normalImpulse[lane]
		normalImpulse += p.normalImpulse[lane]
		leverage += float32(p.normalImpulse[lane] * p.radius[lane])
	}

	maxTwist := float32(c.friction[lane] * leverage)
	twistSpeed := c.normal.at(lane).dot(b.spin.sub(a.spin))
	twist := mgl32.Clamp(c.twistImpulse[lane]-float32(c.twistMass[lane]*twistSpeed), -maxTwist, maxTwist)
	c.applyTwist(lane, twist-c.twistImpulse[lane], a, b)
	c.twistImpulse[lane] = twist

	u := relativeSpeed(lane, &c.tangents[0], &c.tangentArms[0], a, b)
	v := relativeSpeed(lane, &c.tangents[1], &c.tangentArms[1], a, b)
	first := c.tangentImpulse[0][lane] - float32(c.tangentMass[0][lane]*u) - float32(c.crossMass[lane]*v)
	second := c.tangentImpulse[1][lane] - float32(c.crossMass[lane]*u) - float32(c.tangentMass[1][lane]*v)
	maxFriction := float32(c.friction[lane] * normalImpulse)
	lengthSqr := float32(first*first) + float32(second*second)
	if lengthSqr > maxFriction*maxFriction {
		scale := maxFriction / float32(math.Sqrt(float64(lengthSqr)))
		first = float32(first * scale)
		second = float32(second * scale)
	}
	c.applyTangent(lane, 0, first-c.tangentImpulse[0][lane], a, b)
	c.applyTangent(lane, 1, second-c.tangentImpulse[1][lane], a, b)
	c.tangentImpulse[0][lane] = first
	c.tangentImpulse[1][lane] = second
}
