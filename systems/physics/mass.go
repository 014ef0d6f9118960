package physics

import (
	"github.com/facet/facet/internal/math/geom"
)

// massData is how a body's mass is spread, in its own space.
type massData struct {
	centre        geom.Vec
	inertia       geom.Mat // about the centre, for each kilogram
	fixedRotation bool     // The body has an AABB, so contacts must not turn it.
}

// massAccumulator adds up the solid colliders of a body.
type massAccumulator struct {
	volume        float64
	origin        geom.Vec // The sums are taken about the first collider's centre, so that they stay small.
	moment        geom.Vec
	inertia       geom.Mat
	fixedRotation bool
}

func (m *massAccumulator) add(c *Collider, shape *geom.Shape) {
	if c.Trigger || c.Shape == ShapeMesh {
		return
	}
	if m.volume == 0 {
		m.origin = shape.Centre
	}
	volume := shape.Volume()
	arm := shape.Centre.Sub(m.origin)
	own := shape.Inertia()
	m.volume += volume
	m.moment = m.moment.MulAdd(arm, volume)
	m.fixedRotation = m.fixedRotation || c.Shape == ShapeAABB
	m.inertia.AddScaled(&own, volume)
	m.inertia.AddScaled(new(pointInertia(arm)), volume)
}

// result returns the mass data of what was added. A body with no solid collider turns like a ball that is 1 metre across.
func (m *massAccumulator) result() (mass massData) {
	if m.volume == 0 {
		mass.inertia = (&geom.Shape{Kind: geom.Sphere, Radius: 0.5}).Inertia()
		return mass
	}
	arm := m.moment.Scale(1 / m.volume)
	mass.centre = m.origin.Add(arm)
	mass.fixedRotation = m.fixedRotation
	mass.inertia.AddScaled(&m.inertia, 1/m.volume)
	mass.inertia.AddScaled(new(pointInertia(arm)), -1)
	mass.enforceMinInertia()
	return mass
}

// enforceMinInertia gives a needle some inertia about its own length.
// With next to none, friction would spin it faster than a step can follow.
func (m *massData) enforceMinInertia() {
	inverse := m.inertia.SymmetricInverse()
	wanted := minInertiaShare * m.inertia.Trace()
	var least float64
	if sum := inverse.Trace(); sum > 0 {
		least = 1 / sum
	}
	if least < wanted {
		m.inertia.AddScaled(new(geom.Diagonal(geom.Splat(1))), wanted-least)
	}
}

// pointInertia returns the inertia of a unit mass at an arm, which is the term of the parallel axis theorem.
func pointInertia(arm geom.Vec) geom.Mat {
	m := geom.Diagonal(geom.Splat(arm.LenSqr()))
	m.AddScaled(&geom.Mat{arm.Scale(arm.X), arm.Scale(arm.Y), arm.Scale(arm.Z)}, -1)
	return m
}

// inverseInertia returns the inverse inertia tensor in world space. It allows no turn about a locked axis.
func (m *massData) inverseInertia(settings *Body, rotation geom.Quat) geom.Mat {
	if settings.Kinematic {
		return geom.Mat{}
	}
	var turn, inverse geom.Mat
	turn.SetRotation(rotation)
	inertia := m.inertia.Rotated(&turn)
	if settings.Locks.rotationAxes() == 0 {
		inertia = inertia.SymmetricInverse()
		inverse.AddScaled(&inertia, 1/float64(settings.Mass))
		return inverse
	}

	free := settings.Locks.rotationAxes().freeAxes()
	zeroLockedAxes := func(m *geom.Mat) {
		m[0] = m[0].Mul(free).Scale(free.X)
		m[1] = m[1].Mul(free).Scale(free.Y)
		m[2] = m[2].Mul(free).Scale(free.Z)
	}

	// Locked axes are taken out before inverting. Doing it only afterwards would make the others too light.
	zeroLockedAxes(&inertia)
	lockedAxes := geom.Diagonal(geom.Splat(1).Sub(free))
	inertia.AddScaled(&lockedAxes, 1)
	inertia = inertia.SymmetricInverse()
	zeroLockedAxes(&inertia)
	inverse.AddScaled(&inertia, 1/float64(settings.Mass))
	return inverse
}

// applyGyroscopicTorque returns what the spin of an uneven body becomes over a step. Without it, a stick that has been
// set spinning stands up like a top. It takes one implicit Newton step, which loses some energy, so bodies in free flight go without.
func (m *massData) applyGyroscopicTorque(spin geom.Vec, rotation geom.Quat, dt float64) geom.Vec {
	var turn, jacobian geom.Mat
	turn.SetRotation(rotation)
	inertia := m.inertia.Rotated(&turn)
	momentum := inertia.Apply(spin)
	for i, axis := range geom.Identity {
		jacobian[i] = inertia[i].MulAdd(spin.Cross(inertia[i]).Add(axis.Cross(momentum)), dt)
	}

	// Cramer's rule solves for the change in spin.
	torque := spin.Cross(momentum)
	determinant := jacobian[0].Dot(jacobian[1].Cross(jacobian[2]))
	numerators := geom.Vec{
		X: torque.Dot(jacobian[1].Cross(jacobian[2])),
		Y: torque.Dot(jacobian[2].Cross(jacobian[0])),
		Z: torque.Dot(jacobian[0].Cross(jacobian[1])),
	}
	next := spin.MulAdd(numerators, -(dt / determinant))

	// A result that gains energy, or is NaN, is not used.
	if next.Dot(inertia.Apply(next)) <= spin.Dot(momentum) {
		return next
	}
	return spin
}

// updateMassData works out a body's mass data and extents from its fixtures. Its origin stays where it is.
func (s *simulation) updateMassData(b *body) {
	var sum massAccumulator
	// A kinematic body has no use for a centre of mass, and so turns about its origin.
	if b.dynamic() {
		for fixtureID := b.firstFixture; fixtureID != 0; fixtureID = s.fixture(fixtureID).next {
			shape := s.localShape(fixtureID)
			sum.add(&s.fixtureDetail(fixtureID).settings, &shape)
		}
	}
	origin := s.origin(b)
	mass := &s.bodyDetail(b).mass
	*mass = sum.result()
	b.centred = mass.centre == geom.Vec{}
	s.setOrigin(b, origin, b.rotation)

	b.maxExtent = 0
	b.round = true
	for fixtureID := b.firstFixture; fixtureID != 0; fixtureID = s.fixture(fixtureID).next {
		f := s.fixture(fixtureID)
		arm := s.fixtureDetail(fixtureID).offset.Sub(mass.centre).Len()
		f.centred = arm == 0
		f.sweepRadius = float32(arm)
		b.maxExtent = max(b.maxExtent, float32(arm+f.outerRadius))
		f.dynamic = b.dynamic()
		if f.rotates {
			f.sweepRadius += float32(f.outerRadius - f.shape.Radius)
		}
		b.round = b.round && f.sweepRadius == 0
	}
}

// worldOffset returns the vector from the body's origin to its centre of mass, at a rotation.
func (m *massData) worldOffset(rotation geom.Quat) geom.Vec {
	var turn geom.Mat
	turn.SetRotation(rotation)
	return turn.Apply(m.centre)
}

// origin returns where the body's entity is in the world.
func (s *state) origin(b *body) geom.Vec {
	if b.centred {
		return b.centre
	}
	return b.centre.Sub(s.bodyDetail(b).mass.worldOffset(b.rotation))
}

func (s *state) setOrigin(b *body, origin geom.Vec, rotation geom.Quat) {
	b.centre = origin.Add(s.bodyDetail(b).mass.worldOffset(rotation))
	b.rotation = rotation
}
