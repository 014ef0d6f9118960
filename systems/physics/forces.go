package physics

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/math/geom"
)

// These need to know how the mass is spread. They work that out from the tables, and so are right before the first step too.

// CenterOfMass returns where in the world the centre of mass of e's body is.
func (s *Space) CenterOfMass(e ecs.Entity) mgl32.Vec3 {
	_, centre, _ := s.source.weigh(e)
	return centre.Vec3()
}

// AddForceAt adds a force at a point in the world to the Force and Torque of a body, which is e's.
func (s *Space) AddForceAt(e ecs.Entity, body *Body, force, point mgl32.Vec3) {
	_, centre, _ := s.source.weigh(e)
	body.AddForce(force)
	geom.VecOf(&body.Torque).Add(geom.VecOf(&point).Sub(centre).Cross(geom.VecOf(&force))).Store(&body.Torque)
}

// AddImpulseAt changes the velocities of a body, which is e's, by an impulse at a point in the world.
func (s *Space) AddImpulseAt(e ecs.Entity, body *Body, impulse, point mgl32.Vec3) {
	mass, centre, rotation := s.source.weigh(e)
	body.AddImpulse(impulse)
	if !mass.upright {
		body.spinUp(&mass, rotation, geom.VecOf(&point).Sub(centre).Cross(geom.VecOf(&impulse)))
	}
}

// AddAngularImpulse changes the AngularVelocity of a body, which is e's.
func (s *Space) AddAngularImpulse(e ecs.Entity, body *Body, impulse mgl32.Vec3) {
	mass, _, rotation := s.source.weigh(e)
	body.spinUp(&mass, rotation, geom.VecOf(&impulse))
}

func (b *Body) spinUp(mass *massShape, rotation geom.Quat, impulse geom.Vec) {
	inverse := mass.inverseInertia(b, rotation)
	geom.VecOf(&b.AngularVelocity).Add(inverse.Apply(impulse)).Store(&b.AngularVelocity)
}

func (s *source) weigh(e ecs.Entity) (mass massShape, centre geom.Vec, rotation geom.Quat) {
	var sum massSum
	pose := s.tree.WorldPose(e)
	s.tree.Walk(e, func(member ecs.Entity) bool {
		if member != e && (ecs.Has[Body](s.world, member) || !s.tree.Active(member)) {
			return false
		}
		if c := s.colliders.Of(member); c != nil {
			if shape, err := s.place(member, c, e, pose.Scale); err == nil {
				sum.add(c, &shape)
			}
		}
		return true
	})
	mass = sum.result()
	rotation = geom.QuatOf(&pose.Rotation)
	return mass, geom.VecOf(&pose.Position).Add(mass.arm(rotation)), rotation
}
