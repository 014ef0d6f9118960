package physics

import (
	"github.com/facet/facet/internal/math/geom"
)

// massShape is how a body's mass is spread, in its own space.
type massShape struct {
	centre  geom.Vec
	inertia geom.Mat // about the centre, for each kilogram
	upright bool     // it has an AABB, so contacts must not turn it
}

// massSum adds up the solid colliders of a body.
type massSum struct {
	volume  float64
	first   geom.Vec // the centre of the first, about which the sums are taken so that they stay small
	moment  geom.Vec
	inertia geom.Mat
	upright bool
}

func (m *massSum) add(c *Collider, shape *geom.Shape) {
	if c.Trigger {
		return
	}
	if m.volume == 0 {
		m.first = shape.Centre
	}
	volume := shape.Volume()
	arm := shape.Centre.Sub(m.first)
	own := shape.Inertia()
	m.volume = m.volume + volume
	m.moment = m.moment.Along(arm, volume)
	m.upright = m.upright || c.Shape == ShapeAABB
	m.inertia.AddScaled(&own, volume)
	m.inertia.AddScaled(new(pointInertia(arm)), volume)
}

func (m *massSum) result() (mass massShape) {
	if m.volume == 0 {
		mass.inertia = (&geom.Shape{Kind: geom.Sphere, Radius: 0.5}).Inertia()
		return mass
	}
	arm := m.moment.Scale(1 / m.volume)
	mass.centre, mass.upright = m.first.Add(arm), m.upright
	mass.inertia.AddScaled(&m.inertia, 1/m.volume)
	mass.inertia.AddScaled(new(pointInertia(arm)), -1)
	mass.thicken()
	return mass
}

// thicken gives a needle some inertia about its own length. With next to none, friction would whirl it past what a step can follow.
func (m *massShape) thicken() {
	inverse := m.inertia.SymmetricInverse()
	wanted := minInertiaShare * m.inertia.Trace()
	least := 0.0
	if sum := inverse.Trace(); sum > 0 {
		least = 1 / sum
	}
	if least < wanted {
		m.inertia.AddScaled(new(geom.Diagonal(geom.Splat(1))), wanted-least)
	}
}

func pointInertia(arm geom.Vec) geom.Mat {
	m := geom.Diagonal(geom.Splat(arm.Square()))
	m.AddScaled(&geom.Mat{arm.Scale(arm.X), arm.Scale(arm.Y), arm.Scale(arm.Z)}, -1)
	return m
}

// inverseInertia is in world space, and gives no turn about a locked axis.
func (m *massShape) inverseInertia(settings *Body, rotation geom.Quat) geom.Mat {
	if settings.Kinematic {
		return geom.Mat{}
	}
	var turn, inverse geom.Mat
	turn.SetRotation(rotation)
	inertia := m.inertia.Rotated(&turn)
	free := settings.Locks.turning().freedom()
	keep := func(m *geom.Mat) {
		m[0], m[1], m[2] = m[0].Mul(free).Scale(free.X), m[1].Mul(free).Scale(free.Y), m[2].Mul(free).Scale(free.Z)
	}
	// Locked axes are taken out before inverting. Doing it only afterwards would make the others too light.
	keep(&inertia)
	inertia.AddScaled(new(geom.Diagonal(geom.Splat(1).Sub(free))), 1)
	inertia = inertia.SymmetricInverse()
	keep(&inertia)
	inverse.AddScaled(&inertia, 1/float64(settings.Mass))
	return inverse
}

// precessed returns what a spin becomes as an uneven body turns. Without it a stick that has been set spinning stands up like a top.
// It is one implicit step, which loses some energy, so bodies that touch nothing go without.
func (m *massShape) precessed(spin geom.Vec, rotation geom.Quat, dt float64) geom.Vec {
	var turn, slope geom.Mat
	turn.SetRotation(rotation)
	inertia := m.inertia.Rotated(&turn)
	momentum := inertia.Apply(spin)
	for i, axis := range geom.Identity {
		slope[i] = inertia[i].Along(spin.Cross(inertia[i]).Add(axis.Cross(momentum)), dt)
	}
	drift := spin.Cross(momentum)
	k := dt / slope[0].Dot(slope[1].Cross(slope[2]))
	next := spin.Along(geom.Vec{X: drift.Dot(slope[1].Cross(slope[2])), Y: drift.Dot(slope[2].Cross(slope[0])), Z: drift.Dot(slope[0].Cross(slope[1]))}, -k)
	if next.Dot(inertia.Apply(next)) <= spin.Dot(momentum) {
		return next
	}
	return spin
}

// weigh works out a body's mass shape from its parts, and keeps its origin where it is.
func (s *simulation) weigh(b *body) {
	var sum massSum
	// A kinematic body has no use for one, and so turns about its origin.
	for at := b.firstPart; at != 0 && b.dynamic(); at = s.part(at).next {
		sum.add(&s.partDetail(at).settings, new(s.ownShape(at)))
	}
	origin := s.origin(b)
	mass := &s.bodyDetail(b).mass
	*mass = sum.result()
	b.centred = mass.centre == geom.Vec{}
	b.reach = 0
	b.round = true
	s.setOrigin(b, origin, b.rotation)
	for at := b.firstPart; at != 0; at = s.part(at).next {
		p := s.part(at)
		arm := s.partDetail(at).offset.Sub(mass.centre).Len()
		p.centred = arm == 0
		p.lever = float32(arm)
		b.reach = max(b.reach, float32(arm+p.shape.OuterRadius()))
		p.dynamic = b.dynamic()
		if p.turns {
			p.lever += float32(p.shape.Half.Len())
		}
		b.round = b.round && p.lever == 0
	}
}

// arm returns the way from the body's origin to its centre of mass.
func (m *massShape) arm(rotation geom.Quat) geom.Vec {
	var turn geom.Mat
	turn.SetRotation(rotation)
	return turn.Apply(m.centre)
}

func (s *state) origin(b *body) geom.Vec {
	if b.centred {
		return b.centre
	}
	return b.centre.Sub(s.bodyDetail(b).mass.arm(b.rotation))
}

func (s *state) setOrigin(b *body, origin geom.Vec, rotation geom.Quat) {
	b.centre = origin.Add(s.bodyDetail(b).mass.arm(rotation))
	b.rotation = rotation
}
