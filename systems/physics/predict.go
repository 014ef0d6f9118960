package physics

import (
	"github.com/facet/facet/internal/math/geom"
)

// predictMotion works out where each awake body would go if it met nothing.
// A kinematic body that stands still leaves the awake list.
func (s *simulation) predictMotion() {
	s.kinematic = s.kinematic[:0]
	s.jointed = s.jointed[:0]
	s.spread(len(s.awake), bodiesPerJob, func(s *simulation, j job) {
		for i := j.from; i < j.to; i++ {
			s.prefetchAwake(i, j.to)
			b := s.body(s.awake[i])
			s.predictBodyMotion(b, j.out)
			switch {
			case b.dynamic():
			case b.motion == geom.Vec{} && b.turn == geom.Vec{} && !b.settings.hasRequests():
				j.out.stopped = append(j.out.stopped, b.id)
			default:
				j.out.kinematic = append(j.out.kinematic, b.id)
			}
		}
	})

	for _, bodyID := range s.kinematic {
		for _, j := range s.jointsOf(s.body(bodyID)) {
			s.wakeInStep(j.bodies[1-j.side(bodyID)], &s.crew.own)
		}
	}
	s.flush(&s.crew.own)
}

// hasRequests reports whether the game has asked for a move or a force, which the step must clear.
func (b *Body) hasRequests() bool {
	return b.target.hasPosition || b.target.hasRotation ||
		geom.VecOf(&b.Force) != geom.Vec{} || geom.VecOf(&b.Torque) != geom.Vec{}
}

// predictBodyMotion sets a body's motion and turn, and updates its fixtures' proxies. It leaves gravity out, and the
// collision margins allow for that instead. Otherwise a body that slides would always seem about to hit the floor.
func (s *simulation) predictBodyMotion(b *body, out *outbox) {
	settings := &b.settings
	if b.firstJoint != 0 && b.dynamic() {
		out.jointed = append(out.jointed, b.id)
	}
	switch {
	case b.coasting:
		b.motion = geom.VecOf(&settings.Velocity).Scale(s.dt)
		b.turn = geom.VecOf(&settings.AngularVelocity).Scale(s.dt)
	case b.dynamic():
		if settings.target.hasPosition {
			s.steerToTarget(b)
		}
		velocity, spin := b.velocities()
		if force := geom.VecOf(&settings.Force); force != (geom.Vec{}) {
			velocity = velocity.MulAdd(force.Mul(settings.inverseMass()), s.dt).ClampLen(float64(settings.MaxSpeed))
		}
		b.motion = velocity.Scale(s.dt)
		b.turn = spin.Scale(s.dt)
	default:
		b.motion = geom.VecOf(&settings.Velocity).ClampLen(maxSpeedLimit).Scale(s.dt)
		b.turn = geom.VecOf(&settings.AngularVelocity).Scale(s.dt)
		origin, rotation := settings.target.pose(b.centre, b.rotation)
		if settings.target.hasPosition {
			b.motion = origin.Sub(b.centre)
		}
		if settings.target.hasRotation {
			b.turn = b.rotation.TurnTo(rotation)
		}
	}

	for fixtureID := b.firstFixture; fixtureID != 0; fixtureID = s.fixture(fixtureID).next {
		f := s.fixture(fixtureID)
		f.motion = b.motion
		f.angularTravel = f.angularTravelBy(b.turn)
		s.broadPhase.MarkMoved(fixtureID, &out.moves)
		s.setSweep(fixtureID, f.shape.Centre, b.motion, out)
	}
}

// angularTravelBy returns the furthest that a turn of its body can move the fixture's surface.
func (f *fixture) angularTravelBy(turn geom.Vec) float64 {
	if f.sweepRadius == 0 {
		return 0
	}
	// No turn takes a point further than across its circle, which is two radii.
	return float64(f.sweepRadius) * geom.Clamp(turn.Len(), 0, 2)
}
