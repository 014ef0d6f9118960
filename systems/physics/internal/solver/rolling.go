package solver

import (
	"github.com/facet/facet/internal/math/geom"
)

// rollingResistance is friction against two bodies' turning on each other. It also stops a ball that spins on the spot.
type rollingResistance struct {
	lever   float64
	mass    float64
	impulse geom.Vec
}

// prepare takes the mass as no more than that about the lightest axis, which may slow the solver but never makes it overshoot.
func (r *rollingResistance) prepare(c *Contact, p *contactBodies) {
	var response float64
	for axis := range 3 {
		sum := p.a.inverseInertia[axis].Add(p.b.inverseInertia[axis]).Abs()
		response = max(response, (sum.X+sum.Y+sum.Z)*p.massUnit)
	}
	r.lever = c.Rolling
	r.mass = effectiveMass(response, 1e-6*p.negligibleResponse)
}

// resistRolling warm starts or solves the rolling resistance of a batch's contacts that have any.
func (v *Solver) resistRolling(s stage, batchIndex int) {
	batch := &v.batches[batchIndex]
	var still motion
	for lane := range int(batch.lanes) {
		detail := &v.details[batchIndex*Lanes+lane]
		r := &detail.rolling
		if r.lever == 0 {
			continue
		}
		a := v.motionOf(batch.a[lane], &still)
		b := v.motionOf(batch.b[lane], &still)
		change := r.impulse
		if s == relaxContacts {
			var normalImpulse float64
			for i := range detail.count {
				normalImpulse += widened(batch.points[i].normalImpulse[lane])
			}
			speed := b.spin.sub(a.spin).widened()
			impulse := r.impulse.MulAdd(speed, -r.mass).ClampLen(r.lever * normalImpulse)
			change = impulse.Sub(r.impulse)
			r.impulse = impulse
		}
		change = change.Scale(detail.massUnit)
		a.spin = a.spin.sub(narrowed(v.bodies[batch.a[lane]].inverseInertia.Apply(change)))
		b.spin = b.spin.add(narrowed(v.bodies[batch.b[lane]].inverseInertia.Apply(change)))
	}
}
