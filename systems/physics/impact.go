package physics

import "github.com/facet/facet/internal/math/geom"

// impact is where two shapes touch, or are about to.
type impact struct {
	geometry geom.Manifold
	// clearance is the smallest that the gap can be after the predicted motions.
	clearance float64
	// time is the time of impact, as a fraction of the step. The geometry's points and normal
	// are those of that moment, but its points' separations are those at the start of the step.
	time float64
}

// pairSweep is two convex shapes and their predicted motions.
type pairSweep struct {
	a, b             *geom.Shape
	motionA, motionB geom.Vec
	// These are how much further turning and gravity can take their surfaces.
	angularTravel, gravityMargin float64
	// tolerance is how deep one may clip the other unhindered.
	tolerance float64
}

func (p *pairSweep) margin() float64 { return speculativeDistance + p.gravityMargin + p.angularTravel }

// collide fills in the geometry at the start of the step.
func (p *pairSweep) collide(m *impact) {
	geom.Collide(p.a, p.b, p.margin()+p.motionA.Sub(p.motionB).Len(), &m.geometry)
}

// refine completes what collide has found, and reports whether the solver needs it. Pressed says that the pair pushed in the last step.
//
// The contact is speculative: the solver keeps the shapes on their own sides of the manifold's plane. That stops a body of any
// speed at the surface, but a plane has no edge, and would also stop a body that is going past. So shapes that are
// about to cross the plane are swept first, and get the manifold of their real impact or none.
func (p *pairSweep) refine(m *impact, pressed bool) bool {
	manifold := &m.geometry
	motion := p.motionA.Sub(p.motionB)
	closing := manifold.Normal.Dot(motion)
	gap := manifold.Separation
	if gap > p.margin()+max(closing, 0) || manifold.Count == 0 {
		return false
	}
	m.clearance = gap - closing - p.angularTravel

	resting := pressed && manifold.Overlap >= p.tolerance/2
	if resting || closing <= max(gap-p.gravityMargin, p.tolerance/10) || motion.LenSqr() < p.tolerance*p.tolerance {
		return true // The shapes rest on each other or will not cross the plane, so they need no sweep.
	}

	time, hit := geom.Cast(p.a, p.b, motion, 1, -p.tolerance)
	if !hit {
		return gap < p.angularTravel || p.keepsNormal(manifold.Normal) // Turning or gravity may yet bring them together.
	}

	a := *p.a
	b := *p.b
	a.Centre = a.Centre.MulAdd(p.motionA, time)
	b.Centre = b.Centre.MulAdd(p.motionB, time)
	geom.Collide(&a, &b, p.margin()+motion.Len()*(1-time), manifold)
	m.time = time
	m.backdate(motion)
	return manifold.Count > 0
}

// backdate turns the points' separations at the time of impact into those at the start of the step.
func (m *impact) backdate(motion geom.Vec) {
	closed := m.geometry.Normal.Dot(motion) * m.time
	for i := range m.geometry.Points[:m.geometry.Count] {
		m.geometry.Points[i].Separation += closed
	}
}

// shift moves the points.
func (m *impact) shift(by geom.Vec) {
	for i := range m.geometry.Points[:m.geometry.Count] {
		m.geometry.Points[i].At = m.geometry.Points[i].At.Add(by)
	}
}

// keepsNormal reports whether the shapes still face each other in the same way at the end of their predicted motions.
func (p *pairSweep) keepsNormal(normal geom.Vec) bool {
	var last geom.Manifold
	moved := *p.a
	moved.Centre = moved.Centre.Add(p.motionA.Sub(p.motionB))
	geom.Collide(&moved, p.b, geom.NoPoints, &last)
	return last.Normal.Dot(normal) > 0.999
}
