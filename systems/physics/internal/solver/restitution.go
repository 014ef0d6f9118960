package solver

import (
	"math"

	"github.com/facet/facet/internal/values/grow"
)

// prepareRestitution sets the speed at which each point should bounce. It goes by the speed at the moment of impact,
// which gravity may have raised since the step began.
func (c *contactBatch) prepareRestitution(detail *contactDetail, contact *Contact, p *contactBodies, substep float64) {
	acceleration := contact.Manifold.Normal.Dot(p.a.gain.sub(p.b.gain).widened()) / substep
	for i := range detail.count {
		point := &c.points[i]
		closing := -widened(relativeSpeed(p.lane, &c.normal, &point.row, p.motionA, p.motionB))
		impactSpeedSqr := closing*closing + 2*acceleration*widened(point.separation[p.lane])
		if closing > 0 && impactSpeedSqr > minBounceSpeed*minBounceSpeed {
			detail.restitutionSpeed[i] = float32(contact.Bounce * math.Sqrt(impactSpeedSqr))
			c.bounces = true
		}
	}
}

// applyRestitution goes over the contacts near each one that bounces, so that the floor holds a box that a ball bounces off.
// Each pass reaches one contact further.
func (v *Solver) applyRestitution() {
	if !v.markBouncingBodies() {
		return
	}
	for range restitutionPasses {
		for slot, contact := range v.contacts.slots {
			if contact < 0 {
				continue
			}
			if pair := v.contacts.constraints[contact]; v.bounced[pair.a] || v.bounced[pair.b] {
				v.bounce(slot)
			}
		}
	}
}

// markBouncingBodies marks the bodies of each point that should bounce and has pushed. It reports whether there is one.
func (v *Solver) markBouncingBodies() (found bool) {
	v.bounced = grow.ToLen(v.bounced[:0], len(v.bodies))
	for i := range v.batches {
		batch := &v.batches[i]
		for lane := 0; batch.bounces && lane < int(batch.lanes); lane++ {
			for point, speed := range v.details[i*Lanes+lane].restitutionSpeed {
				if speed > 0 && batch.points[point].totalImpulse[lane] > 0 {
					v.markBounced(batch, lane)
					found = true
				}
			}
		}
	}
	return found
}

func (v *Solver) markBounced(batch *contactBatch, lane int) {
	v.bounced[batch.a[lane]] = true
	v.bounced[batch.b[lane]] = true
	v.bounced[Immovable] = false
}

// bounce brings a contact's points that have pushed to the speed at which they should separate.
func (v *Solver) bounce(slot int) {
	batch := &v.batches[slot/Lanes]
	lane := slot % Lanes
	detail := &v.details[slot]
	var still motion
	a := v.motionOf(batch.a[lane], &still)
	b := v.motionOf(batch.b[lane], &still)
	for i := range detail.count {
		if p := &batch.points[i]; p.totalImpulse[lane] > 0 {
			speed := relativeSpeed(lane, &batch.normal, &p.row, a, b)
			impulse := max(detail.restitutionImpulse[i]+p.normalMass[lane]*(detail.restitutionSpeed[i]-speed), 0)
			change := impulse - detail.restitutionImpulse[i]
			batch.applyLinear(lane, &batch.normal, change, a, b)
			p.row.apply(lane, change, a, b)
			detail.restitutionImpulse[i] = impulse
			v.markBounced(batch, lane)
		}
	}
}
