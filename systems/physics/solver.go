package physics

import (
	"math"

	"github.com/facet/facet/internal/math/geom"
)

// solver takes one island through a step, in substeps. Each treats contacts as stiff, heavily damped springs, moves
// the bodies, and then goes over the contacts again without the springs, to take back the speed that they added.
type solver struct {
	movers      []mover // the first is immovable
	constraints []constraint

	substeps int
	substep  float64
	spring   spring
}

// mover is a body while its island is solved.
type mover struct {
	velocity, spin geom.Vec
	motion, turn   geom.Vec // since the step began
	drive          drive

	centre         geom.Vec
	inverseMass    geom.Vec
	inverseInertia geom.Mat
}

// spring is a damped spring, in the terms of an implicit step.
type spring struct {
	rate  float64 // the share of an overlap that it undoes in a second
	share float64 // how much of a rigid contact's impulse it gives
}

func newSpring(hertz, substep float64) spring {
	omega := 2 * math.Pi * hertz
	damping := 2*dampingRatio + substep*omega
	return spring{omega / damping, 1 - 1/(1+substep*omega*damping)}
}

func (v *solver) setStep(dt float64) {
	v.substeps = int(geom.Clamp(math.Ceil(dt/maxSubstep-0.01), minSubsteps, maxSubsteps))
	v.substep = dt / float64(v.substeps)
	v.spring = newSpring(stiffness/v.substep, v.substep)
}

// solveIsland reports whether a kinematic body is moving against it.
func (s *simulation) solveIsland(root int32) (driven bool) {
	v := &s.solver
	v.movers = grownTo(v.movers[:0], 0)
	v.constraints = v.constraints[:0]
	for at := root; at != 0; at = s.islands[at].next {
		s.islands[at].mover = s.addMover(s.body(s.awake[at-1]))
	}
	dynamic := len(v.movers)
	for at := s.islands[root].firstMeeting; at != 0; at = s.meetings[at-1].next {
		s.addConstraint(&s.meetings[at-1])
	}
	v.run(dynamic)
	for i := range v.constraints {
		s.finishConstraint(&v.constraints[i])
	}
	for at := root; at != 0; at = s.islands[at].next {
		b := s.body(s.awake[at-1])
		m := &v.movers[s.islands[at].mover]
		m.velocity.Capped(m.drive.maxSpeed).Store(&b.settings.Velocity)
		m.spin.Capped(m.drive.maxSpin).Store(&b.settings.AngularVelocity)
		s.advance(b, m.motion, m.turn)
	}
	return len(v.movers) > dynamic
}

func (s *simulation) addMover(b *body) int32 {
	v := &s.solver
	v.movers = append(v.movers, mover{})
	m := &v.movers[len(v.movers)-1]
	m.centre = b.centre
	if !b.dynamic() {
		m.velocity = b.motion.Scale(1 / s.dt)
		m.spin = b.turn.Scale(1 / s.dt)
		return int32(len(v.movers) - 1)
	}
	m.velocity, m.spin = b.velocities()
	s.setDrive(&m.drive, b, v.substep)
	m.inverseMass = b.settings.inverseMass()
	if mass := &s.bodyDetail(b).mass; !mass.upright {
		m.inverseInertia = mass.inverseInertia(&b.settings, b.rotation)
		if !b.round && b.settings.Locks.turning() == 0 && m.spin.Square() > 1 {
			m.spin = mass.precessed(m.spin, b.rotation, s.dt)
		}
	}
	return int32(len(v.movers) - 1)
}

// moverOf gives a moving kinematic body a mover for each meeting, as it may be in any number of islands.
func (s *simulation) moverOf(b *body) int32 {
	switch {
	case b.dynamic():
		return s.node(b).mover
	case b.motion == geom.Vec{} && b.turn == geom.Vec{}:
		return 0
	}
	return s.addMover(b)
}

// run takes the number of movers that come before the kinematic ones.
func (v *solver) run(dynamic int) {
	for range v.substeps {
		for i := 1; i < dynamic; i++ {
			m := &v.movers[i]
			m.velocity, m.spin = m.drive.apply(m.velocity, m.spin)
		}
		for i := range v.constraints {
			c := &v.constraints[i]
			c.warmStart(&v.movers[c.a], &v.movers[c.b])
		}
		for i := range v.constraints {
			c := &v.constraints[i]
			c.push(&v.movers[c.a], &v.movers[c.b], 1/v.substep, &v.spring)
		}
		for i := 1; i < len(v.movers); i++ {
			m := &v.movers[i]
			m.motion = m.motion.Along(m.velocity, v.substep)
			m.turn = m.turn.Along(m.spin, v.substep)
		}
		for i := range v.constraints {
			c := &v.constraints[i]
			c.push(&v.movers[c.a], &v.movers[c.b], 1/v.substep, nil)
			// Friction against the springs' speeds too would keep a stack swaying.
			c.grip(&v.movers[c.a], &v.movers[c.b])
		}
	}
	v.bounce()
}

// bounce goes over all of the island's contacts, so that the floor holds a box that a ball bounces off.
func (v *solver) bounce() {
	bounces := false
	for i := range v.constraints {
		bounces = bounces || v.constraints[i].bounces()
	}
	for pass := 0; bounces && pass < bouncePasses; pass++ {
		for i := range v.constraints {
			c := &v.constraints[i]
			c.rebound(&v.movers[c.a], &v.movers[c.b])
		}
	}
}
