package facade

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/systems/physics"
)

// AddForce pushes on the centre of mass, in newtons, through the next fixed step. For a steady push, call it in FixedUpdate.
func (r *Rigidbody) AddForce(force mgl32.Vec3) {
	change(&r.proxy, "Rigidbody.AddForce", func(row *physics.Body) { row.AddForce(force) })
}

// AddForceAtPosition is AddForce at a point in the world, which also turns the body.
func (r *Rigidbody) AddForceAtPosition(force, point mgl32.Vec3) {
	o := r.owner("Rigidbody.AddForceAtPosition")
	change(&r.proxy, "Rigidbody.AddForceAtPosition", func(row *physics.Body) { o.scene.physics.AddForceAt(o.entity, row, force, point) })
}

// AddTorque twists the body, in newton metres, through the next fixed step.
func (r *Rigidbody) AddTorque(torque mgl32.Vec3) {
	change(&r.proxy, "Rigidbody.AddTorque", func(row *physics.Body) { row.Torque = row.Torque.Add(torque) })
}

// AddImpulse changes the velocity at once, by an impulse in newton seconds through the centre of mass.
func (r *Rigidbody) AddImpulse(impulse mgl32.Vec3) {
	change(&r.proxy, "Rigidbody.AddImpulse", func(row *physics.Body) { row.AddImpulse(impulse) })
}

// AddImpulseAtPosition is AddImpulse at a point in the world, which also sets the body turning.
func (r *Rigidbody) AddImpulseAtPosition(impulse, point mgl32.Vec3) {
	o := r.owner("Rigidbody.AddImpulseAtPosition")
	change(&r.proxy, "Rigidbody.AddImpulseAtPosition", func(row *physics.Body) { o.scene.physics.AddImpulseAt(o.entity, row, impulse, point) })
}

// AddAngularImpulse changes the angular velocity at once.
func (r *Rigidbody) AddAngularImpulse(impulse mgl32.Vec3) {
	o := r.owner("Rigidbody.AddAngularImpulse")
	change(&r.proxy, "Rigidbody.AddAngularImpulse", func(row *physics.Body) { o.scene.physics.AddAngularImpulse(o.entity, row, impulse) })
}

// MovePosition has the next fixed step take the object to a position. A kinematic body travels there,
// and pushes and carries what it meets, as a lift or a moving platform should. A dynamic one sets off for it,
// is stopped by what is in the way, and keeps no velocity afterwards but that of its fall.
func (r *Rigidbody) MovePosition(position mgl32.Vec3) {
	change(&r.proxy, "Rigidbody.MovePosition", func(row *physics.Body) { row.MoveTo(position) })
}

// MoveRotation is MovePosition for the rotation.
func (r *Rigidbody) MoveRotation(rotation mgl32.Quat) {
	change(&r.proxy, "Rigidbody.MoveRotation", func(row *physics.Body) { row.TurnTo(rotation) })
}

// GetCenterOfMass returns where in the world the centre of mass is.
func (r *Rigidbody) GetCenterOfMass() mgl32.Vec3 {
	o := r.owner("Rigidbody.GetCenterOfMass")
	return o.scene.physics.CenterOfMass(o.entity)
}

// IsSleeping reports whether the body has come to rest and is left out of the work. A touch or any change wakes it.
func (r *Rigidbody) IsSleeping() bool {
	return r.object != nil && r.owner("Rigidbody.IsSleeping").scene.physics.Asleep(r.object.entity)
}

// WakeUp wakes the body, and all that it rests with.
func (r *Rigidbody) WakeUp() {
	if r.object != nil {
		r.owner("Rigidbody.WakeUp").scene.physics.Wake(r.object.entity)
	}
}
