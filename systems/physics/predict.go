package physics

import (
	"github.com/facet/facet/internal/math/geom"
)

// predictMotion works out where each awake body would go if it met nothing.
// A kinematic body that stands still leaves the awake list.
func (s *simulation) predictMotion() {
	kept := s.awake[:0]
	s.kinematic = s.kinematic[:0]
	for i, bodyID := range s.awake {
		s.prefetchAwake(i)
		b := s.body(bodyID)
		s.predictBodyMotion(b)
		if !b.dynamic() {
			if b.motion == (geom.Vec{}) && b.turn == (geom.Vec{}) && !b.settings.hasRequests() {
				b.awakeSlot = 0
				continue
			}
			s.kinematic = append(s.kinematic, bodyID)
		}
		kept = append(kept, bodyID)
		b.awakeSlot = int32(len(kept))
	}
	s.awake = kept
}

// hasRequests reports whether the game has asked for a move or a force, which the step must clear.
func (b *Body) hasRequests() bool {
	return b.target.hasPosition || b.target.hasRotation ||
		geom.VecOf(&b.Force) != geom.Vec{} || geom.VecOf(&b.Torque) != geom.Vec{}
}

// predictBodyMotion sets a body's motion and turn, and updates its fixtures' proxies. It leaves gravity out, and the
// collision margins allow for that instead. Otherwise a body that slides would always seem about to hit the floor.
func (s *simulation) predictBodyMotion(b *body) {
	settings := &b.settings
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
		s.markMoved(fixtureID)
		s.updateProxy(fixtureID, f.shape.Centre, b.motion)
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
