package physics

import "github.com/facet/facet/internal/math/geom"

// A dynamic body obeys MoveTo by taking on a velocity for one step, so that what is in the way stops it. It goes on falling meanwhile.

// gravityDirection returns the unit vector in which a body falls, or zero if gravity does not pull it.
func (s *simulation) gravityDirection(b *body) (down geom.Vec) {
	if b.settings.UseGravity {
		down, _ = geom.VecOf(&s.gravity).Unit()
	}
	return down
}

// steerToTarget gives a body the velocity that reaches its target in one step, plus that of its fall.
func (s *simulation) steerToTarget(b *body) {
	down := s.gravityDirection(b)
	toTarget := geom.VecOf(&b.settings.target.position).Sub(s.origin(b))
	fallSpeed := geom.VecOf(&b.settings.Velocity).Dot(down)
	velocity := toTarget.Scale(1/s.dt).MulAdd(down, fallSpeed)
	velocity.ClampLen(maxSpeedLimit).Store(&b.settings.Velocity)
}

// stopSteering takes the steering out of a body's velocity after the step, which leaves only its fall.
func (s *simulation) stopSteering(b *body) {
	down := s.gravityDirection(b)
	steered := geom.VecOf(&b.settings.target.position).Sub(s.origin(b)).Add(b.motion)
	downSpeed := geom.VecOf(&b.settings.Velocity).Dot(down)
	// A body that was steered into the floor, and stopped by it, must not be left rising.
	fallSpeed := max(downSpeed-steered.Dot(down)/s.dt, min(downSpeed, 0))
	down.Scale(fallSpeed).ClampLen(float64(b.settings.MaxSpeed)).Store(&b.settings.Velocity)
}
