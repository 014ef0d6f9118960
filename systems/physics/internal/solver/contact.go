package solver

import (
	"math"

	"github.com/facet/facet/internal/math/geom"
)

// Contact is two bodies that must be held apart. The manifold's normal points from the first to the second.
type Contact struct {
	Manifold *geom.Manifold
	// CentreA and CentreB are the centres of mass at the moment that the manifold's points are for.
	CentreA, CentreB geom.Vec
	Friction, Bounce float64
	// Rolling is the lever arm with which the normal force resists rolling, in metres.
	Rolling float64
	// WarmStart is read by SetContact and written by FinishContact. Its anchors are measured from Origin.
	WarmStart *WarmStart
	Origin    geom.Vec
	// Reused says that the manifold is the warm start's own.
	Reused bool
}

// contactBodies is the two bodies of a contact that is being prepared, with their inverse masses in the contact's unit.
type contactBodies struct {
	lane                   int
	a, b                   *bodyData
	inverseMass            geom.Vec // It is the sum of the two.
	massUnit               float64
	negligibleResponse     float64
	motionA, motionB       *motion
	middle                 geom.Vec
	middleArmA, middleArmB geom.Vec
}

// SetContact fills in a slot. The slots of one run of Lanes must be set in order.
func (v *Solver) SetContact(slot int, c *Contact) {
	batch := &v.batches[slot/Lanes]
	lane := slot % Lanes
	if lane == 0 {
		*batch = contactBatch{}
	}
	pair := v.contacts.inSlot(slot)
	manifold := c.Manifold
	batch.lanes++
	batch.a[lane] = pair.a
	batch.b[lane] = pair.b
	batch.pointCount = max(batch.pointCount, int32(manifold.Count))
	if manifold.Count > 1 {
		batch.repeats[lane] = -1
	}

	bodies := contactBodies{lane: lane, a: &v.bodies[pair.a], b: &v.bodies[pair.b]}
	bodies.motionA = &v.motions[pair.a]
	bodies.motionB = &v.motions[pair.b]
	bodies.chooseUnit()
	bodies.middle = manifold.Middle(SpeculativeDistance)
	bodies.middleArmA = bodies.middle.Sub(c.CentreA)
	bodies.middleArmB = bodies.middle.Sub(c.CentreB)
	if !bodies.a.dynamic {
		bodies.motionA.followArc(bodies.middleArmA, manifold.Normal, v.dt)
	} else if !bodies.b.dynamic {
		bodies.motionB.followArc(bodies.middleArmB, manifold.Normal, v.dt)
	}

	detail := &v.details[slot]
	*detail = contactDetail{count: manifold.Count, massUnit: bodies.massUnit}
	batch.prepareNormal(detail, c, &bodies)
	batch.prepareFriction(c, &bodies)
	if c.Bounce > 0 {
		batch.prepareRestitution(detail, c, &bodies, v.substep)
	}
	if c.Rolling > 0 {
		batch.rolls = true
		detail.rolling.prepare(c, &bodies)
	}
	batch.loadImpulses(lane, detail, c)
}

// chooseUnit picks a unit of mass that is near the lighter body's.
func (p *contactBodies) chooseUnit() {
	inverseMass := p.a.inverseMass.Add(p.b.inverseMass)
	typical := inverseMass.X + inverseMass.Y + inverseMass.Z
	if typical > 0 {
		p.negligibleResponse = 1e-9
	} else {
		typical = p.a.inverseInertia.Trace() + p.b.inverseInertia.Trace()
		p.negligibleResponse = 1e-20
	}
	p.massUnit = 1
	if typical > 0 {
		p.massUnit = 1 / typical
	}
	p.inverseMass = inverseMass.Scale(p.massUnit)
}

// effectiveMass inverts a response. It returns 0 if that is negligible, as happens along locked axes.
func effectiveMass(response, negligible float64) float64 {
	if response <= negligible {
		return 0
	}
	return 1 / response
}

// setRow fills a lane of a row. It returns the spins that a unit impulse along the row gives.
func (p *contactBodies) setRow(row *angularRow, armA, armB geom.Vec) (angularA, angularB geom.Vec) {
	if p.a.dynamic {
		angularA = p.a.inverseInertia.Apply(armA.Scale(p.massUnit))
		row.angularA.put(p.lane, angularA)
	}
	if p.b.dynamic {
		angularB = p.b.inverseInertia.Apply(armB.Scale(p.massUnit))
		row.angularB.put(p.lane, angularB)
	}
	row.armA.put(p.lane, armA)
	row.armB.put(p.lane, armB)
	return angularA, angularB
}

func (c *contactBatch) prepareNormal(detail *contactDetail, contact *Contact, p *contactBodies) {
	lane := p.lane
	manifold := contact.Manifold
	normal := manifold.Normal
	linearResponse := normal.Dot(normal.Mul(p.inverseMass))
	c.normal.put(lane, normal)
	c.linearResponse[lane] = float32(linearResponse)
	c.inverseMassA.put(lane, p.a.inverseMass.Scale(p.massUnit))
	c.inverseMassB.put(lane, p.b.inverseMass.Scale(p.massUnit))

	if linearResponse <= p.negligibleResponse {
		detail.lockedOverlap = lockedOverlap(manifold)
	}
	for i := range manifold.Points[:manifold.Count] {
		point := &c.points[i]
		at := manifold.Points[i].At
		armA := at.Sub(contact.CentreA).Cross(normal)
		armB := at.Sub(contact.CentreB).Cross(normal)
		angularA, angularB := p.setRow(&point.row, armA, armB)
		response := linearResponse + armA.Dot(angularA) + armB.Dot(angularB)
		point.normalMass[lane] = float32(effectiveMass(response, p.negligibleResponse))
		point.separation[lane] = float32(manifold.Points[i].Separation + detail.lockedOverlap)
		point.radius[lane] = float32(at.Sub(p.middle).ProjectOnPlane(normal).Len())
	}
}

// lockedOverlap returns the overlap to ignore between bodies whose locks keep them from moving apart.
// Otherwise their points would push against each other for ever, and friction would glue them together.
func lockedOverlap(manifold *geom.Manifold) float64 {
	if manifold.Count == 1 {
		return 0
	}
	shallowest := -math.MaxFloat64
	for _, p := range manifold.Points[:manifold.Count] {
		shallowest = max(shallowest, p.Separation)
	}
	return max(TouchGap/2-shallowest, 0)
}

// followArc bends the velocity of a turning platform towards the arc that its contact point travels in the step.
// Carried along the tangent alone, a body on the platform would creep outward.
func (m *motion) followArc(arm, normal geom.Vec, dt float64) {
	if m.spin != (vec{}) {
		spin := m.spin.widened()
		centripetal := spin.Cross(spin.Cross(arm))
		m.velocity = narrowed(m.velocity.widened().MulAdd(centripetal.ProjectOnPlane(normal), dt/2).ClampLen(maxGain))
	}
}

// prepareFriction sets up the two tangent rows, which are solved together, and the twist row.
func (c *contactBatch) prepareFriction(contact *Contact, p *contactBodies) {
	lane := p.lane
	normal := contact.Manifold.Normal
	u := normal.Perpendicular()
	v := normal.Cross(u)
	c.friction[lane] = float32(contact.Friction)
	c.tangents[0].put(lane, u)
	c.tangents[1].put(lane, v)

	armAU := p.middleArmA.Cross(u)
	armBU := p.middleArmB.Cross(u)
	armAV := p.middleArmA.Cross(v)
	armBV := p.middleArmB.Cross(v)
	angularAU, angularBU := p.setRow(&c.tangentArms[0], armAU, armBU)
	angularAV, angularBV := p.setRow(&c.tangentArms[1], armAV, armBV)
	uu := u.Dot(u.Mul(p.inverseMass)) + armAU.Dot(angularAU) + armBU.Dot(angularBU)
	uv := u.Dot(v.Mul(p.inverseMass)) + armAU.Dot(angularAV) + armBU.Dot(angularBV)
	vv := v.Dot(v.Mul(p.inverseMass)) + armAV.Dot(angularAV) + armBV.Dot(angularBV)
	trace := uu + vv
	if k := effectiveMass(uu*vv-uv*uv, 1e-9*trace*trace); k != 0 && trace > p.negligibleResponse {
		c.setTangentMass(lane, vv*k, uu*k, -uv*k)
	} else if k := effectiveMass(trace, p.negligibleResponse); k != 0 {
		// Locks have left only one direction to slide in, so the matrix is singular. This is its pseudo-inverse.
		c.setTangentMass(lane, uu*k*k, vv*k*k, uv*k*k)
	}

	twistA := p.a.inverseInertia.Apply(normal.Scale(p.massUnit))
	twistB := p.b.inverseInertia.Apply(normal.Scale(p.massUnit))
	c.twistA.put(lane, twistA)
	c.twistB.put(lane, twistB)
	c.twistMass[lane] = float32(effectiveMass(normal.Dot(twistA.Add(twistB)), 1e-6*p.negligibleResponse))
}

func (c *contactBatch) setTangentMass(lane int, first, second, cross float64) {
	c.tangentMass[0][lane] = float32(first)
	c.tangentMass[1][lane] = float32(second)
	c.crossMass[lane] = float32(cross)
}
