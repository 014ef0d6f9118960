package facade

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/systems/physics"
)

// Rigidbody makes an object move by physics, with its own Collider and those beneath it. Vectors are in world space.
// Setting its Transform teleports it. A method that is given a value out of range panics and names it.
type Rigidbody struct{ proxy[physics.Body] }

// NewRigidbody returns a body of 1 kg, with gravity on.
func NewRigidbody() *Rigidbody {
	r := &Rigidbody{}
	r.held = physics.NewBody()
	return r
}

// GetType returns TypeRigidbody.
func (*Rigidbody) GetType() ComponentType { return TypeRigidbody }

func (r *Rigidbody) attach(o *GameObject) { r.attachAs(r, o) }

// GetVelocity returns the velocity of the centre of mass, in metres a second.
func (r *Rigidbody) GetVelocity() mgl32.Vec3 { return r.read("Rigidbody.GetVelocity").Velocity }

// SetVelocity sets the velocity of the centre of mass.
func (r *Rigidbody) SetVelocity(velocity mgl32.Vec3) {
	change(&r.proxy, "Rigidbody.SetVelocity", func(row *physics.Body) { row.Velocity = velocity })
}

// GetAngularVelocity returns the axis of turning, times radians a second.
func (r *Rigidbody) GetAngularVelocity() mgl32.Vec3 {
	return r.read("Rigidbody.GetAngularVelocity").AngularVelocity
}

// SetAngularVelocity sets the axis of turning, times radians a second.
func (r *Rigidbody) SetAngularVelocity(velocity mgl32.Vec3) {
	change(&r.proxy, "Rigidbody.SetAngularVelocity", func(row *physics.Body) { row.AngularVelocity = velocity })
}

// GetMass returns the mass, in kilograms.
func (r *Rigidbody) GetMass() float32 { return r.read("Rigidbody.GetMass").Mass }

// SetMass sets the mass, which is spread evenly over the body's colliders.
func (r *Rigidbody) SetMass(mass float32) {
	change(&r.proxy, "Rigidbody.SetMass", func(row *physics.Body) { row.Mass = mass })
}

// GetUseGravity reports whether the scene's gravity pulls on the body.
func (r *Rigidbody) GetUseGravity() bool { return r.read("Rigidbody.GetUseGravity").UseGravity }

// SetUseGravity sets whether the scene's gravity pulls on the body.
func (r *Rigidbody) SetUseGravity(use bool) {
	change(&r.proxy, "Rigidbody.SetUseGravity", func(row *physics.Body) { row.UseGravity = use })
}

// IsKinematic reports whether the body is kinematic.
func (r *Rigidbody) IsKinematic() bool { return r.read("Rigidbody.IsKinematic").Kinematic }

// SetKinematic sets whether the body moves only by its velocities, MovePosition and MoveRotation. Then it pushes, and nothing pushes it.
// A body that turns kinematic in a scene stops, as when it is picked up.
func (r *Rigidbody) SetKinematic(kinematic bool) {
	change(&r.proxy, "Rigidbody.SetKinematic", func(row *physics.Body) {
		if kinematic && !row.Kinematic && r.object != nil {
			row.Velocity, row.AngularVelocity = mgl32.Vec3{}, mgl32.Vec3{}
		}
		row.Kinematic = kinematic
	})
}

// GetDrag returns the drag, which is 0 at first.
func (r *Rigidbody) GetDrag() float32 { return r.read("Rigidbody.GetDrag").Drag }

// SetDrag sets the drag. At 1, a second leaves 1/e of the body's speed.
func (r *Rigidbody) SetDrag(drag float32) {
	change(&r.proxy, "Rigidbody.SetDrag", func(row *physics.Body) { row.Drag = drag })
}

// GetAngularDrag returns the drag on turning, which is 0 at first.
func (r *Rigidbody) GetAngularDrag() float32 { return r.read("Rigidbody.GetAngularDrag").AngularDrag }

// SetAngularDrag sets the drag on turning. Without any, a ball rolls for ever.
func (r *Rigidbody) SetAngularDrag(drag float32) {
	change(&r.proxy, "Rigidbody.SetAngularDrag", func(row *physics.Body) { row.AngularDrag = drag })
}

// GetMaxSpeed returns the cap on the body's speed, which is 1000 metres a second at first.
func (r *Rigidbody) GetMaxSpeed() float32 { return r.read("Rigidbody.GetMaxSpeed").MaxSpeed }

// SetMaxSpeed sets the cap on the body's speed.
func (r *Rigidbody) SetMaxSpeed(speed float32) {
	change(&r.proxy, "Rigidbody.SetMaxSpeed", func(row *physics.Body) { row.MaxSpeed = speed })
}

// GetLocks returns the axes that the body cannot move along or turn about.
func (r *Rigidbody) GetLocks() physics.Axes { return r.read("Rigidbody.GetLocks").Locks }

// SetLocks keeps the body from moving along or turning about some of the world's axes, such as physics.AllRotation.
func (r *Rigidbody) SetLocks(locks physics.Axes) {
	change(&r.proxy, "Rigidbody.SetLocks", func(row *physics.Body) { row.Locks = locks })
}

// GetInterpolate reports whether the body is drawn between its last two steps, as it is at first.
func (r *Rigidbody) GetInterpolate() bool { return r.read("Rigidbody.GetInterpolate").Interpolate }

// SetInterpolate sets whether the body is drawn between its last two steps, or where the last one left it.
func (r *Rigidbody) SetInterpolate(interpolate bool) {
	change(&r.proxy, "Rigidbody.SetInterpolate", func(row *physics.Body) { row.Interpolate = interpolate })
}
