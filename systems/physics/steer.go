package physics

import "github.com/facet/facet/internal/math/geom"

// A dynamic body obeys MoveTo by its velocity, for one step, so that what is in the way stops it. It goes on falling meanwhile.

// down returns zero for a body that gravity does not pull.
func (s *simulation) down(b *body) (down geom.Vec) {
	if b.settings.UseGravity {
		down, _ = geom.VecOf(&s.gravity).Unit()
	}
	return down
}

func (s *simulation) steer(b *body) {
	down := s.down(b)
	way := geom.VecOf(&b.settings.goal.position).Sub(s.origin(b))
	way.Scale(1/s.dt).Along(down, geom.VecOf(&b.settings.Velocity).Dot(down)).Capped(maxSpeedLimit).Store(&b.settings.Velocity)
}

// stopSteering leaves only the speed of the fall.
func (s *simulation) stopSteering(b *body) {
	down := s.down(b)
	way := geom.VecOf(&b.settings.goal.position).Sub(s.origin(b)).Add(b.motion)
	sinking := geom.VecOf(&b.settings.Velocity).Dot(down)
	// One that was steered into the floor must not come out of it rising.
	falling := max(sinking-way.Dot(down)/s.dt, min(sinking, 0))
	down.Scale(falling).Capped(float64(b.settings.MaxSpeed)).Store(&b.settings.Velocity)
}
