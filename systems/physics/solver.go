package physics

import (
	"math"

	"github.com/facet/facet/internal/math/geom"
)

// solver takes one island through a step with Box2D's soft step. Each substep solves the contacts as stiff, heavily damped
// springs, moves the bodies, and then relaxes: it solves the contacts again without the springs,
// to take back the speed that they added.
type solver struct {
	// bodies starts with the immovable body. The island's dynamic bodies follow, and then the kinematic ones that it touches.
	bodies      []solverBody
	constraints []contactConstraint

	substeps int
	substep  float64
	softness softness
}

// solverBody is a body while its island is being solved.
type solverBody struct {
	velocity, spin               geom.Vec
	deltaPosition, deltaRotation geom.Vec // since the step began
	integrator                   integrator

	centre         geom.Vec
	inverseMass    geom.Vec
	inverseInertia geom.Mat
}

// softness is a damped spring, in the terms of an implicit step.
type softness struct {
	biasRate  float64 // the fraction of an overlap that it undoes in a second
	massScale float64 // the fraction of a rigid contact's impulse that it gives
}

func newSoftness(hertz, substep float64) softness {
	omega := 2 * math.Pi * hertz
	damping := 2*dampingRatio + substep*omega
	return softness{
		biasRate:  omega / damping,
		massScale: 1 - 1/(1+substep*omega*damping),
	}
}

// setStep divides a step of dt seconds into substeps.
func (v *solver) setStep(dt float64) {
	v.substeps = int(geom.Clamp(math.Ceil(dt/maxSubstep-0.01), minSubsteps, maxSubsteps))
	v.substep = dt / float64(v.substeps)
	v.softness = newSoftness(contactStiffness/v.substep, v.substep)
}

// solveIsland solves an island and moves its bodies. It reports whether a moving kinematic body is driving it.
func (s *simulation) solveIsland(root int32) (driven bool) {
	v := &s.solver
	v.bodies = grownTo(v.bodies[:0], 0)
	v.constraints = v.constraints[:0]
	for slot := root; slot != 0; slot = s.islands[slot].next {
		s.islands[slot].solverIndex = s.addSolverBody(s.body(s.awake[slot-1]))
	}
	dynamic := len(v.bodies)
	for slot := s.islands[root].firstManifold; slot != 0; slot = s.manifolds[slot-1].next {
		s.prepareConstraint(&s.manifolds[slot-1])
	}

	v.run(dynamic)

	for i := range v.constraints {
		s.finishConstraint(&v.constraints[i])
	}
	for slot := root; slot != 0; slot = s.islands[slot].next {
		b := s.body(s.awake[slot-1])
		m := &v.bodies[s.islands[slot].solverIndex]
		m.velocity.ClampLen(m.integrator.maxSpeed).Store(&b.settings.Velocity)
		m.spin.ClampLen(m.integrator.maxSpin).Store(&b.settings.AngularVelocity)
		s.finalizeBody(b, m.deltaPosition, m.deltaRotation)
	}
	return len(v.bodies) > dynamic
}

func (s *simulation) addSolverBody(b *body) int32 {
	v := &s.solver
	v.bodies = append(v.bodies, solverBody{})
	m := &v.bodies[len(v.bodies)-1]
	m.centre = b.centre
	if !b.dynamic() {
		m.velocity = b.motion.Scale(1 / s.dt)
		m.spin = b.turn.Scale(1 / s.dt)
		return int32(len(v.bodies) - 1)
	}

	m.velocity, m.spin = b.velocities()
	s.prepareIntegrator(&m.integrator, b, v.substep)
	m.inverseMass = b.settings.inverseMass()
	if mass := &s.bodyDetail(b).mass; !mass.fixedRotation {
		m.inverseInertia = mass.inverseInertia(&b.settings, b.rotation)
		if !b.round && b.settings.Locks.rotationAxes() == 0 && m.spin.LenSqr() > 1 {
			m.spin = mass.applyGyroscopicTorque(m.spin, b.rotation, s.dt)
		}
	}
	return int32(len(v.bodies) - 1)
}

// solverBodyOf returns a body's index in solver.bodies. A moving kinematic body may touch any number of islands,
// so it gets a copy for each manifold. One that stands still shares the immovable body's.
func (s *simulation) solverBodyOf(b *body) int32 {
	switch {
	case b.dynamic():
		return s.node(b).solverIndex
	case b.motion == geom.Vec{} && b.turn == geom.Vec{}:
		return 0
	}
	return s.addSolverBody(b)
}

// run does the substeps. The bodies from the index dynamic onward are kinematic.
func (v *solver) run(dynamic int) {
	inverseSubstep := 1 / v.substep
	for range v.substeps {
		// Integrate the velocities.
		for i := 1; i < dynamic; i++ {
			b := &v.bodies[i]
			b.velocity, b.spin = b.integrator.apply(b.velocity, b.spin)
		}

		for i := range v.constraints {
			c := &v.constraints[i]
			c.warmStart(&v.bodies[c.a], &v.bodies[c.b])
		}
		for i := range v.constraints {
			c := &v.constraints[i]
			c.solveNormal(&v.bodies[c.a], &v.bodies[c.b], inverseSubstep, &v.softness)
		}

		// Integrate the positions.
		for i := 1; i < len(v.bodies); i++ {
			b := &v.bodies[i]
			b.deltaPosition = b.deltaPosition.MulAdd(b.velocity, v.substep)
			b.deltaRotation = b.deltaRotation.MulAdd(b.spin, v.substep)
		}

		// Relax. Friction is solved only here, because friction against the springs' speeds would keep a stack swaying.
		for i := range v.constraints {
			c := &v.constraints[i]
			c.solveNormal(&v.bodies[c.a], &v.bodies[c.b], inverseSubstep, nil)
			c.solveFriction(&v.bodies[c.a], &v.bodies[c.b])
		}
	}
	v.applyRestitution()
}

// applyRestitution goes over all of the island's contacts, so that the floor holds a box that a ball bounces off.
func (v *solver) applyRestitution() {
	bounces := false
	for i := range v.constraints {
		bounces = bounces || v.constraints[i].needsRestitution()
	}
	if !bounces {
		return
	}
	for range restitutionPasses {
		for i := range v.constraints {
			c := &v.constraints[i]
			c.applyRestitution(&v.bodies[c.a], &v.bodies[c.b])
		}
	}
}
