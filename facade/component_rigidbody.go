package facade

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/systems/physics"
)

// Rigidbody makes an object move by physics, with its own Collider and those beneath it. Vectors are in world space.
// Setting its Transform teleports it. A method that is given a value out of range panics and names it.
type Rigidbody struct {
	proxy
	held physics.Body
}

func init() { registerBuiltin((*Rigidbody).heldValue) }

func (r *Rigidbody) heldValue() *physics.Body { return &r.held }

// NewRigidbody returns a body of 1 kg, with gravity on.
func NewRigidbody() *Rigidbody {
	r := &Rigidbody{}
	r.held = physics.NewBody()
	return r
}

// GetRigidbody returns the object's Rigidbody, or nil.
func (o *GameObject) GetRigidbody() *Rigidbody { return getBuiltin[*Rigidbody](o, TypeRigidbody) }

// GetType returns TypeRigidbody.
func (*Rigidbody) GetType() ComponentType { return TypeRigidbody }

// GetVelocity returns the velocity of the centre of mass, in metres a second.
func (r *Rigidbody) GetVelocity() mgl32.Vec3 { return read(r, "Rigidbody.GetVelocity").Velocity }

// SetVelocity sets the velocity of the centre of mass.
func (r *Rigidbody) SetVelocity(velocity mgl32.Vec3) {
	change(r, "Rigidbody.SetVelocity", func(row *physics.Body) { row.Velocity = velocity })
}

// GetAngularVelocity returns the axis of turning, times radians a second.
func (r *Rigidbody) GetAngularVelocity() mgl32.Vec3 {
	return read(r, "Rigidbody.GetAngularVelocity").AngularVelocity
}

// SetAngularVelocity sets the axis of turning, times radians a second.
func (r *Rigidbody) SetAngularVelocity(velocity mgl32.Vec3) {
	change(r, "Rigidbody.SetAngularVelocity", func(row *physics.Body) { row.AngularVelocity = velocity })
}

// GetMass returns the mass, in kilograms.
func (r *Rigidbody) GetMass() float32 { return read(r, "Rigidbody.GetMass").Mass }

// SetMass sets the mass, which is spread evenly over the body's colliders.
func (r *Rigidbody) SetMass(mass float32) {
	change(r, "Rigidbody.SetMass", func(row *physics.Body) { row.Mass = mass })
}

// GetUseGravity reports whether the scene's gravity pulls on the body.
func (r *Rigidbody) GetUseGravity() bool { return read(r, "Rigidbody.GetUseGravity").UseGravity }

// SetUseGravity sets whether the scene's gravity pulls on the body.
func (r *Rigidbody) SetUseGravity(use bool) {
	change(r, "Rigidbody.SetUseGravity", func(row *physics.Body) { row.UseGravity = use })
}

// IsKinematic reports whether the body is kinematic.
func (r *Rigidbody) IsKinematic() bool { return read(r, "Rigidbody.IsKinematic").Kinematic }

// SetKinematic sets whether the body moves only by its velocities, MovePosition and MoveRotation. Then it pushes, and nothing pushes it.
// A body that turns kinematic in a scene stops, as when it is picked up.
func (r *Rigidbody) SetKinematic(kinematic bool) {
	change(r, "Rigidbody.SetKinematic", func(row *physics.Body) {
		if kinematic && !row.Kinematic && r.object != nil {
			row.Velocity, row.AngularVelocity = mgl32.Vec3{}, mgl32.Vec3{}
		}
		row.Kinematic = kinematic
	})
}

// GetDrag returns the drag, which is 0 at first.
func (r *Rigidbody) GetDrag() float32 { return read(r, "Rigidbody.GetDrag").Drag }

// SetDrag sets the drag. At 1, a second leaves 1/e of the body's speed.
func (r *Rigidbody) SetDrag(drag float32) {
	change(r, "Rigidbody.SetDrag", func(row *physics.Body) { row.Drag = drag })
}

// GetAngularDrag returns the drag on turning, which is 0 at first.
func (r *Rigidbody) GetAngularDrag() float32 { return read(r, "Rigidbody.GetAngularDrag").AngularDrag }

// SetAngularDrag sets the drag on turning. Without any, or any rolling resistance, a ball rolls for ever.
func (r *Rigidbody) SetAngularDrag(drag float32) {
	change(r, "Rigidbody.SetAngularDrag", func(row *physics.Body) { row.AngularDrag = drag })
}

// GetMaxSpeed returns the cap on the body's speed, which is 1000 metres a second at first.
func (r *Rigidbody) GetMaxSpeed() float32 { return read(r, "Rigidbody.GetMaxSpeed").MaxSpeed }

// SetMaxSpeed sets the cap on the body's speed.
func (r *Rigidbody) SetMaxSpeed(speed float32) {
	change(r, "Rigidbody.SetMaxSpeed", func(row *physics.Body) { row.MaxSpeed = speed })
}

// GetLocks returns the axes that the body cannot move along or turn about.
func (r *Rigidbody) GetLocks() physics.Axes { return read(r, "Rigidbody.GetLocks").Locks }

// SetLocks keeps the body from moving along or turning about some of the world's axes, such as physics.AllRotation.
func (r *Rigidbody) SetLocks(locks physics.Axes) {
	change(r, "Rigidbody.SetLocks", func(row *physics.Body) { row.Locks = locks })
}

// GetInterpolate reports whether the body is drawn between its last two steps, as it is at first.
func (r *Rigidbody) GetInterpolate() bool { return read(r, "Rigidbody.GetInterpolate").Interpolate }

// SetInterpolate sets whether the body is drawn between its last two steps, or where the last one left it.
func (r *Rigidbody) SetInterpolate(interpolate bool) {
	change(r, "Rigidbody.SetInterpolate", func(row *physics.Body) { row.Interpolate = interpolate })
}

// AddForce pushes on the centre of mass, in newtons, through the next fixed step. For a steady push, call it in FixedUpdate.
func (r *Rigidbody) AddForce(force mgl32.Vec3) {
	change(r, "Rigidbody.AddForce", func(row *physics.Body) { row.AddForce(force) })
}

// AddForceAtPosition is AddForce at a point in the world, which also turns the body.
func (r *Rigidbody) AddForceAtPosition(force, point mgl32.Vec3) {
	o := r.owner("Rigidbody.AddForceAtPosition")
	change(r, "Rigidbody.AddForceAtPosition", func(row *physics.Body) { o.scene.physics.AddForceAt(o.entity, row, force, point) })
}

// AddTorque twists the body, in newton metres, through the next fixed step.
func (r *Rigidbody) AddTorque(torque mgl32.Vec3) {
	change(r, "Rigidbody.AddTorque", func(row *physics.Body) { row.Torque = row.Torque.Add(torque) })
}

// AddImpulse changes the velocity at once, by an impulse in newton seconds through the centre of mass.
func (r *Rigidbody) AddImpulse(impulse mgl32.Vec3) {
	change(r, "Rigidbody.AddImpulse", func(row *physics.Body) { row.AddImpulse(impulse) })
}

// AddImpulseAtPosition is AddImpulse at a point in the world, which also sets the body turning.
func (r *Rigidbody) AddImpulseAtPosition(impulse, point mgl32.Vec3) {
	o := r.owner("Rigidbody.AddImpulseAtPosition")
	change(r, "Rigidbody.AddImpulseAtPosition", func(row *physics.Body) { o.scene.physics.AddImpulseAt(o.entity, row, impulse, point) })
}

// AddAngularImpulse changes the angular velocity at once.
func (r *Rigidbody) AddAngularImpulse(impulse mgl32.Vec3) {
	o := r.owner("Rigidbody.AddAngularImpulse")
	change(r, "Rigidbody.AddAngularImpulse", func(row *physics.Body) { o.scene.physics.AddAngularImpulse(o.entity, row, impulse) })
}

// MovePosition has the next fixed step take the object to a position. A kinematic body travels there,
// and pushes and carries what it meets, as a lift or a moving platform should. A dynamic one sets off for it,
// is stopped by what is in the way, and keeps no velocity afterwards but that of its fall.
func (r *Rigidbody) MovePosition(position mgl32.Vec3) {
	change(r, "Rigidbody.MovePosition", func(row *physics.Body) { row.MoveTo(position) })
}

// MoveRotation is MovePosition for the rotation.
func (r *Rigidbody) MoveRotation(rotation mgl32.Quat) {
	change(r, "Rigidbody.MoveRotation", func(row *physics.Body) { row.TurnTo(rotation) })
}

// GetCenterOfMass returns where in the world the centre of mass is.
func (r *Rigidbody) GetCenterOfMass() mgl32.Vec3 {
	o := r.owner("Rigidbody.GetCenterOfMass")
	return o.scene.physics.CenterOfMass(o.entity)
}

// IsSleeping reports whether the body has come to rest and is left out of the work. A touch or any change wakes it.
func (r *Rigidbody) IsSleeping() bool {
	return r.object != nil && r.ownerToRead("Rigidbody.IsSleeping").scene.physics.Asleep(r.object.entity)
}

// WakeUp wakes the body, and all that it rests with.
func (r *Rigidbody) WakeUp() {
	if r.object != nil {
		r.owner("Rigidbody.WakeUp").scene.physics.Wake(r.object.entity)
	}
}
