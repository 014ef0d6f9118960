package physics

import (
	"math"

	"github.com/facet/facet/internal/math/geom"
	"github.com/facet/facet/systems/physics/internal/solver"
)

// velocities returns a dynamic body's linear and angular velocity, within its locks and speed limits.
func (b *body) velocities() (velocity, spin geom.Vec) {
	settings := &b.settings
	velocity = geom.VecOf(&settings.Velocity)
	spin = geom.VecOf(&settings.AngularVelocity)
	if settings.Locks != 0 {
		velocity = velocity.Mul(settings.Locks.freeAxes())
		spin = spin.Mul(settings.Locks.rotationAxes().freeAxes())
	}
	return velocity.ClampLen(float64(settings.MaxSpeed)), spin.ClampLen(b.maxSpin())
}

// prepareIntegrator fills d for a body and a span of seconds.
func (s *simulation) prepareIntegrator(d *solver.Integrator, b *body, span float64) {
	settings := &b.settings
	acceleration := geom.VecOf(&settings.Force)
	if acceleration != (geom.Vec{}) {
		acceleration = acceleration.Scale(1 / float64(settings.Mass))
	}
	if settings.UseGravity {
		acceleration = acceleration.Add(geom.VecOf(&s.gravity))
	}
	if settings.Locks != 0 {
		acceleration = acceleration.Mul(settings.Locks.freeAxes())
	}

	effect := span
	spinEffect := span
	d.Damping = 1
	d.SpinDamping = 1
	if settings.Drag != 0 || settings.AngularDrag != 0 {
		d.Damping, effect = dragFactors(float64(settings.Drag), span)
		d.SpinDamping, spinEffect = dragFactors(float64(settings.AngularDrag), span)
	}

	d.Gain = acceleration.Scale(effect)
	d.SpinGain = geom.Vec{}
	d.MaxSpeed = float64(settings.MaxSpeed)
	d.MaxSpin = b.maxSpin()
	if torque := geom.VecOf(&settings.Torque); torque != (geom.Vec{}) {
		inverse := s.bodyDetail(b).mass.inverseInertia(settings, b.rotation)
		d.SpinGain = inverse.Apply(torque).Scale(spinEffect)
	}
}

// dragFactors returns the fraction of a speed that drag leaves after a span of seconds,
// and the speed that an acceleration of 1 has added by then.
func dragFactors(drag, span float64) (damping, effect float64) {
	if drag == 0 {
		return 1, span
	}
	lost := -math.Expm1(-drag * span)
	return 1 - lost, lost / drag
}

// integrateFree moves a dynamic body that has no contacts.
// It needs no substeps, because the mean of the velocities before and after gives the exact parabola.
func (s *simulation) integrateFree(b *body, out *outbox) {
	if !b.coasting {
		s.integrateWithForces(b, out)
		return
	}
	motion := b.motion
	gravity := geom.VecOf(&s.gravity)
	b.accelerated = b.settings.UseGravity && gravity != (geom.Vec{})
	if b.accelerated {
		velocity := geom.VecOf(&b.settings.Velocity).MulAdd(gravity, s.dt).ClampLen(float64(b.settings.MaxSpeed))
		velocity.Store(&b.settings.Velocity)
		motion = motion.MulAdd(velocity, s.dt).Scale(0.5)
	}
	s.moveBody(b, motion, b.turn, false, out)
}

// integrateWithForces is integrateFree for a body that may have forces, drag or locks.
func (s *simulation) integrateWithForces(b *body, out *outbox) {
	var d solver.Integrator
	s.prepareIntegrator(&d, b, s.dt)
	velocity, spin := b.velocities()
	newVelocity, newSpin := d.Apply(velocity, spin)
	newVelocity.Store(&b.settings.Velocity)
	newSpin.Store(&b.settings.AngularVelocity)
	s.finalizeBody(b, velocity.Add(newVelocity).Scale(s.dt/2), spin.Add(newSpin).Scale(s.dt/2), out)
}

// finalizeBody moves a body by a motion and a turn that may differ from the predicted ones.
func (s *simulation) finalizeBody(b *body, motion, turn geom.Vec, out *outbox) {
	allowed := s.gravityMargin + speculativeDistance/8
	extent := float64(b.maxExtent)
	offPath := motion.Sub(b.motion).LenSqr() > allowed*allowed ||
		turn.Sub(b.turn).LenSqr()*extent*extent > speculativeDistance*speculativeDistance/64
	s.moveBody(b, motion, turn, offPath, out)
}

// moveBody moves a body and its fixtures, and lists the fast ones for solveContinuous.
// If the body has left its predicted path, their proxies are updated to cover the way that they really went.
func (s *simulation) moveBody(b *body, motion, turn geom.Vec, offPath bool, out *outbox) {
	b.centre = b.centre.Add(motion)
	b.motion = motion
	b.turn = turn
	if turn != (geom.Vec{}) {
		b.rotation = b.rotation.Turned(turn)
	}

	for fixtureID := b.firstFixture; fixtureID != 0; fixtureID = s.fixture(fixtureID).next {
		f := s.fixture(fixtureID)
		start := f.shape.Centre
		f.shape.Centre = b.centre
		if f.rotates || !f.centred {
			s.placeFixture(fixtureID, b)
		}
		f.motion = f.shape.Centre.Sub(start)
		f.odometer += f.travel(turn)
		if offPath {
			f.angularTravel = f.angularTravelBy(turn)
			out.offPath = append(out.offPath, fixtureID)
			s.setSweep(fixtureID, start, motion, out)
		}
		coreRadius := f.innerRadius / 2
		if (f.motion.LenSqr() > coreRadius*coreRadius || f.squeezed) && f.dynamic && !f.trigger {
			f.squeezed = false
			out.fast = append(out.fast, fixtureID)
		}
	}
}
