package physics

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/math/geom"
)

// The methods here need to know how a body's mass is spread. They work that out from the tables
// rather than from the simulation, so they are right before the first step too.

// CenterOfMass returns where in the world the centre of mass of e's body is.
func (s *Space) CenterOfMass(e ecs.Entity) mgl32.Vec3 {
	_, centre, _ := internalsOf(s).source.computeMassData(e)
	return centre.Vec3()
}

// AddForceAt adds a force at a point in the world to the Force and Torque of a body, which is e's.
func (s *Space) AddForceAt(e ecs.Entity, body *Body, force, point mgl32.Vec3) {
	_, centre, _ := internalsOf(s).source.computeMassData(e)
	body.AddForce(force)
	torque := geom.VecOf(&point).Sub(centre).Cross(geom.VecOf(&force))
	geom.VecOf(&body.Torque).Add(torque).Store(&body.Torque)
}

// AddImpulseAt changes the velocities of a body, which is e's, by an impulse at a point in the world.
func (s *Space) AddImpulseAt(e ecs.Entity, body *Body, impulse, point mgl32.Vec3) {
	mass, centre, rotation := internalsOf(s).source.computeMassData(e)
	body.AddImpulse(impulse)
	if !mass.fixedRotation {
		angularImpulse := geom.VecOf(&point).Sub(centre).Cross(geom.VecOf(&impulse))
		body.addAngularImpulse(&mass, rotation, angularImpulse)
	}
}

// AddAngularImpulse changes the AngularVelocity of a body, which is e's.
func (s *Space) AddAngularImpulse(e ecs.Entity, body *Body, impulse mgl32.Vec3) {
	mass, _, rotation := internalsOf(s).source.computeMassData(e)
	body.addAngularImpulse(&mass, rotation, geom.VecOf(&impulse))
}

func (b *Body) addAngularImpulse(mass *massData, rotation geom.Quat, impulse geom.Vec) {
	inverse := mass.inverseInertia(b, rotation)
	geom.VecOf(&b.AngularVelocity).Add(inverse.Apply(impulse)).Store(&b.AngularVelocity)
}

// computeMassData returns the mass data of e's body, with its centre of mass and its rotation in the world.
func (s *source) computeMassData(e ecs.Entity) (mass massData, centre geom.Vec, rotation geom.Quat) {
	var sum massAccumulator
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
	return mass, geom.VecOf(&pose.Position).Add(mass.worldOffset(rotation)), rotation
}
