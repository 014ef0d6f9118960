package physics

import (
	"math"

	"github.com/facet/facet/internal/math/geom"
)

// foresee works out where each awake body would go by itself. A kinematic body that stands still leaves the list.
func (s *simulation) foresee() {
	kept := s.awake[:0]
	s.kinematic = s.kinematic[:0]
	for i, at := range s.awake {
		s.fetchAwake(i)
		b := s.body(at)
		s.foreseeBody(b)
		if !b.dynamic() {
			if b.motion == (geom.Vec{}) && b.turn == (geom.Vec{}) && !b.settings.hasOrders() {
				b.awakeAt = 0
				continue
			}
			s.kinematic = append(s.kinematic, at)
		}
		kept = append(kept, at)
		b.awakeAt = int32(len(kept))
	}
	s.awake = kept
}

// hasOrders reports whether the step has something to clear.
func (b *Body) hasOrders() bool {
	return b.goal.moves || b.goal.turns || geom.VecOf(&b.Force) != geom.Vec{} || geom.VecOf(&b.Torque) != geom.Vec{}
}

// foreseeBody leaves gravity to the margins: a body that slides must not seem about to hit the floor.
func (s *simulation) foreseeBody(b *body) {
	settings := &b.settings
	if b.coasting {
		b.motion = geom.VecOf(&settings.Velocity).Scale(s.dt)
		b.turn = geom.VecOf(&settings.AngularVelocity).Scale(s.dt)
	} else if b.dynamic() {
		if settings.goal.moves {
			s.steer(b)
		}
		velocity, spin := b.velocities()
		if force := geom.VecOf(&settings.Force); force != (geom.Vec{}) {
			velocity = velocity.Along(force.Mul(settings.inverseMass()), s.dt).Capped(float64(settings.MaxSpeed))
		}
		b.motion = velocity.Scale(s.dt)
		b.turn = spin.Scale(s.dt)
	} else {
		b.motion = geom.VecOf(&settings.Velocity).Capped(maxSpeedLimit).Scale(s.dt)
		b.turn = geom.VecOf(&settings.AngularVelocity).Scale(s.dt)
		origin, rotation := settings.goal.pose(b.centre, b.rotation)
		if settings.goal.moves {
			b.motion = origin.Sub(b.centre)
		}
		if settings.goal.turns {
			b.turn = b.rotation.TurnTo(rotation)
		}
	}
	for at := b.firstPart; at != 0; at = s.part(at).next {
		p := s.part(at)
		p.motion, p.swing = b.motion, p.swingBy(b.turn)
		s.stir(at)
		s.enclose(at, p.shape.Centre, b.motion)
	}
}

func (p *part) swingBy(turn geom.Vec) float64 {
	if p.lever == 0 {
		return 0
	}
	return float64(p.lever) * geom.Clamp(turn.Len(), 0, 2) // no turn takes a point further than across its circle
}

// velocities returns a dynamic body's, within its locks and caps.
func (b *body) velocities() (velocity, spin geom.Vec) {
	settings := &b.settings
	velocity = geom.VecOf(&settings.Velocity)
	spin = geom.VecOf(&settings.AngularVelocity)
	if settings.Locks != 0 {
		velocity = velocity.Mul(settings.Locks.freedom())
		spin = spin.Mul(settings.Locks.turning().freedom())
	}
	return velocity.Capped(float64(settings.MaxSpeed)), spin.Capped(b.maxSpin())
}

// drive is what changes a dynamic body's velocities over a span of time, contacts aside.
type drive struct {
	gain, spinGain    geom.Vec
	kept, spinKept    float64 // the shares that drag leaves
	maxSpeed, maxSpin float64
}

func (s *simulation) setDrive(d *drive, b *body, span float64) {
	settings := &b.settings
	acceleration := geom.VecOf(&settings.Force)
	if acceleration != (geom.Vec{}) {
		acceleration = acceleration.Scale(1 / float64(settings.Mass))
	}
	if settings.UseGravity {
		acceleration = acceleration.Add(geom.VecOf(&s.gravity))
	}
	if settings.Locks != 0 {
		acceleration = acceleration.Mul(settings.Locks.freedom())
	}
	effect := span
	spinEffect := span
	d.kept = 1
	d.spinKept = 1
	if settings.Drag != 0 || settings.AngularDrag != 0 {
		d.kept, effect = decay(float64(settings.Drag), span)
		d.spinKept, spinEffect = decay(float64(settings.AngularDrag), span)
	}
	d.gain, d.spinGain, d.maxSpeed, d.maxSpin = acceleration.Scale(effect), geom.Vec{}, float64(settings.MaxSpeed), b.maxSpin()
	if torque := geom.VecOf(&settings.Torque); torque != (geom.Vec{}) {
		inverse := s.bodyDetail(b).mass.inverseInertia(settings, b.rotation)
		d.spinGain = inverse.Apply(torque).Scale(spinEffect)
	}
}

// decay returns the share of a speed that drag leaves after a span, and the speed that a unit of acceleration has added by then.
func decay(drag, span float64) (kept, effect float64) {
	if drag == 0 {
		return 1, span
	}
	lost := -math.Expm1(-drag * span)
	return 1 - lost, lost / drag
}

func (d *drive) apply(velocity, spin geom.Vec) (geom.Vec, geom.Vec) {
	return d.gain.Along(velocity, d.kept).Capped(d.maxSpeed), d.spinGain.Along(spin, d.spinKept).Capped(d.maxSpin)
}

// fly moves a dynamic body that meets nothing, and reports whether its velocities may have changed.
// It needs no substeps, as the mean of its speeds gives the exact parabola.
func (s *simulation) fly(b *body) (changed bool) {
	if !b.coasting {
		s.flyDriven(b)
		return true
	}
	motion := b.motion
	gravity := geom.VecOf(&s.gravity)
	changed = b.settings.UseGravity && gravity != (geom.Vec{})
	if changed {
		velocity := geom.VecOf(&b.settings.Velocity).Along(gravity, s.dt).Capped(float64(b.settings.MaxSpeed))
		velocity.Store(&b.settings.Velocity)
		motion = motion.Along(velocity, s.dt).Scale(0.5)
	}
	s.move(b, motion, b.turn, false)
	return changed
}

func (s *simulation) flyDriven(b *body) {
	var d drive
	s.setDrive(&d, b, s.dt)
	velocity, spin := b.velocities()
	newVelocity, newSpin := d.apply(velocity, spin)
	newVelocity.Store(&b.settings.Velocity)
	newSpin.Store(&b.settings.AngularVelocity)
	s.advance(b, velocity.Add(newVelocity).Scale(s.dt/2), spin.Add(newSpin).Scale(s.dt/2))
}

// advance moves a body by what may not be the motion that was foreseen.
func (s *simulation) advance(b *body, motion, turn geom.Vec) {
	allowed := s.fall + nearby/8
	reach := float64(b.reach)
	s.move(b, motion, turn, motion.Sub(b.motion).Square() > allowed*allowed || turn.Sub(b.turn).Square()*reach*reach > nearby*nearby/64)
}

// move moves a body and its parts. If it has strayed, their envelopes are made to hold the way that they really went.
func (s *simulation) move(b *body, motion, turn geom.Vec, strayed bool) {
	b.centre = b.centre.Add(motion)
	b.motion = motion
	b.turn = turn
	if turn != (geom.Vec{}) {
		b.rotation = b.rotation.Turned(turn)
	}
	for at := b.firstPart; at != 0; at = s.part(at).next {
		p := s.part(at)
		start := p.shape.Centre
		p.shape.Centre = b.centre
		if p.turns || !p.centred {
			s.placePart(at, b)
		}
		p.motion = p.shape.Centre.Sub(start)
		if strayed {
			p.swing = p.swingBy(turn)
			s.strays = append(s.strays, at)
			s.enclose(at, start, motion)
		}
		if core := p.shape.InnerRadius() / 2; p.motion.Square() > core*core && p.dynamic && !p.trigger {
			s.runaways = append(s.runaways, at)
		}
	}
}
