package solver

import (
	"math"

	"github.com/facet/facet/internal/math/geom"
)

// rollingResistance is friction against two bodies' turning about the tangents of their contact.
type rollingResistance struct {
	lever   float64
	mass    float64
	impulse geom.Vec
}

// prepare takes the mass as that about the lighter tangent, which may slow the solver but never makes it overshoot.
func (r *rollingResistance) prepare(c *Contact, p *contactBodies) {
	var sum geom.Mat
	sum.AddScaled(&p.a.inverseInertia, p.massUnit)
	sum.AddScaled(&p.b.inverseInertia, p.massUnit)
	u := c.Manifold.Normal.Perpendicular()
	v := c.Manifold.Normal.Cross(u)
	cross := math.Abs(u.Dot(sum.Apply(v)))
	response := max(u.Dot(sum.Apply(u)), v.Dot(sum.Apply(v))) + cross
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
			speed := b.spin.sub(a.spin).widened().ProjectOnPlane(batch.normal.at(lane).widened())
			impulse := r.impulse.MulAdd(speed, -r.mass).ClampLen(r.lever * normalImpulse)
			change = impulse.Sub(r.impulse)
			r.impulse = impulse
		}
		change = change.Scale(detail.massUnit)
		a.spin = a.spin.sub(narrowed(v.bodies[batch.a[lane]].inverseInertia.Apply(change)))
		b.spin = b.spin.add(narrowed(v.bodies[batch.b[lane]].inverseInertia.Apply(change)))
	}
}
