package physics

import (
	"slices"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/math/geom"
)

// characterPush is what a character can do to the bodies that it has walked into in one move.
type characterPush struct {
	velocity   geom.Vec
	maxImpulse float64
	// The character does not push the body that it stands on, nor the one that it belongs to.
	groundBody, ownBody ecs.Entity
}

// bodyEntity returns the entity with the nearest Body at or above another, or zero.
func (s *source) bodyEntity(e ecs.Entity) ecs.Entity {
	for e != 0 && s.bodies.Of(e) == nil {
		e = s.tree.Parent(e)
	}
	return e
}

// pushBodies pushes each dynamic body among some hits once.
func (s *spaceInternals) pushBodies(push *characterPush, hits []Hit) {
	for i := range hits {
		e := s.source.bodyEntity(hits[i].Entity)
		if e == 0 || e == push.groundBody || e == push.ownBody {
			continue
		}
		body := s.source.bodies.Of(e)
		isSameBody := func(earlier Hit) bool { return s.source.bodyEntity(earlier.Entity) == e }
		if !body.Kinematic && body.Check() == nil && !slices.ContainsFunc(hits[:i], isSameBody) {
			s.pushBody(push, e, &hits[i])
		}
	}
}

// pushBody gives a body the level impulse that makes the point of a hit keep pace with the character, or as much of that as it may.
func (s *spaceInternals) pushBody(push *characterPush, e ecs.Entity, hit *Hit) {
	direction, length := geom.VecOf(&hit.Normal).ProjectOnPlane(geom.Up).Neg().Unit()
	pace := push.velocity.Dot(direction)
	if length < 0.1 || pace <= 0 {
		return
	}

	// The push is at the height of the centre of mass, or a tall character would tip over every crate.
	mass, centre, rotation := s.source.computeMassData(e)
	lever := geom.VecOf(&hit.Point).Sub(centre).ProjectOnPlane(geom.Up).Cross(direction)
	if mass.fixedRotation {
		lever = geom.Vec{}
	}
	body := s.source.bodies.Of(e)
	inverseInertia := mass.inverseInertia(body, rotation)
	inverseMass := direction.Mul(body.inverseMass()).Dot(direction) + inverseInertia.Apply(lever).Dot(lever)
	speed := geom.VecOf(&body.Velocity).Dot(direction) + geom.VecOf(&body.AngularVelocity).Dot(lever)
	if inverseMass <= 0 || speed >= pace {
		return
	}

	impulse := min((pace-speed)/inverseMass, push.maxImpulse)
	body = s.link.writer.bodies.Of(e)
	body.AddImpulse(direction.Scale(impulse).Vec3())
	body.addAngularImpulse(&mass, rotation, lever.Scale(impulse))
}
