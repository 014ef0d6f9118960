package physics

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/internal/math/geom"
	"github.com/facet/facet/internal/math/spatial"
)

// Body makes an entity move by physics. Make one with NewBody. Its vectors are in world space.
//
// Each step writes its velocities and the entity's Position and Rotation. Writing any of them
// yourself wakes it, and writing the pose teleports it.
type Body struct {
	// Velocity is that of the centre of mass, in metres a second. AngularVelocity is an axis times radians a second.
	Velocity, AngularVelocity mgl32.Vec3
	// Force and Torque act through the next step, which clears them.
	Force, Torque mgl32.Vec3
	// Mass is in kilograms, and is spread evenly over the body's colliders, triggers aside.
	Mass float32
	// Drag and AngularDrag slow the body: at 1, a second leaves 1/e of its speed.
	Drag, AngularDrag float32
	// MaxSpeed caps a dynamic body's speed.
	MaxSpeed float32
	// Locks keeps a dynamic body from moving along, or turning about, some of the world's axes.
	Locks      Axes
	UseGravity bool
	// Kinematic makes the body move only by its velocities, or by MoveTo and TurnTo. It pushes, and nothing pushes it.
	Kinematic bool
	// Interpolate has the body drawn between its last two steps.
	Interpolate bool

	target moveTarget `save:"-"`
}

// moveTarget is the pose that MoveTo and TurnTo have asked for. The step that acts on it clears it.
type moveTarget struct {
	position                 mgl32.Vec3
	rotation                 mgl32.Quat
	hasPosition, hasRotation bool
}

// Axes is a set of the ways in which a body can move.
type Axes uint8

// The axes. Join them with |.
const (
	PositionX Axes = 1 << iota
	PositionY
	PositionZ
	RotationX
	RotationY
	RotationZ

	AllPosition = PositionX | PositionY | PositionZ
	AllRotation = RotationX | RotationY | RotationZ
)

// NewBody returns a dynamic body of 1 kg with gravity on, no drag, a MaxSpeed of 1000, and interpolation on.
func NewBody() Body { return Body{Mass: 1, MaxSpeed: 1000, UseGravity: true, Interpolate: true} }

// AddForce adds to Force.
func (b *Body) AddForce(force mgl32.Vec3) { b.Force = b.Force.Add(force) }

// AddImpulse changes a dynamic body's Velocity at once, by an impulse through its centre of mass.
func (b *Body) AddImpulse(impulse mgl32.Vec3) {
	geom.VecOf(&b.Velocity).Add(geom.VecOf(&impulse).Mul(b.inverseMass())).Store(&b.Velocity)
}

// MoveTo has the next step take the entity to a position in the world. A kinematic body travels there,
// and pushes and carries what it meets. A dynamic one sets off for it, is stopped by what is in the way,
// and keeps no velocity afterwards but that of its fall.
func (b *Body) MoveTo(position mgl32.Vec3) {
	b.target.position = position
	b.target.hasPosition = true
}

// TurnTo is MoveTo for the rotation. A dynamic body takes it at once.
func (b *Body) TurnTo(rotation mgl32.Quat) {
	b.target.rotation = rotation
	b.target.hasRotation = true
}

// Check returns an error that names the first field that is out of range.
func (b *Body) Check() error {
	switch {
	case !isAmount(b.Mass) || b.Mass == 0:
		return outOfRange("body's mass", b.Mass, "give a finite mass above 0, or make the body kinematic")
	case !(b.MaxSpeed > 0 && b.MaxSpeed <= maxSpeedLimit):
		return outOfRange("body's max speed", b.MaxSpeed, "give a speed above 0 and at most 1e6")
	case !isAmount(b.Drag):
		return outOfRange("body's drag", b.Drag, giveAmount)
	case !isAmount(b.AngularDrag):
		return outOfRange("body's angular drag", b.AngularDrag, giveAmount)
	case !spatial.FiniteVector(b.Velocity):
		return outOfRange("body's velocity", b.Velocity, giveFinite)
	case !spatial.FiniteVector(b.AngularVelocity):
		return outOfRange("body's angular velocity", b.AngularVelocity, giveFinite)
	case !spatial.FiniteVector(b.Force):
		return outOfRange("body's force", b.Force, giveFinite)
	case !spatial.FiniteVector(b.Torque):
		return outOfRange("body's torque", b.Torque, giveFinite)
	case !inRange(geom.VecOf(&b.target.position)):
		return outOfRange("position to move to", b.target.position, giveFinite)
	case !spatial.FiniteRotation(b.target.rotation):
		return outOfRange("rotation to turn to", b.target.rotation, giveFinite)
	}
	return nil
}

// freeAxes returns a vector with a 0 for each position axis that is in the set, and a 1 for the others.
func (a Axes) freeAxes() geom.Vec {
	return geom.Vec{X: float64(^a & 1), Y: float64(^a >> 1 & 1), Z: float64(^a >> 2 & 1)}
}

// rotationAxes shifts the set's rotation axes into the place of its position axes, for freeAxes.
func (a Axes) rotationAxes() Axes { return a >> 3 }

// inverseMass returns the inverse mass along each axis. It is 0 along a locked one.
func (b *Body) inverseMass() geom.Vec {
	if b.Kinematic {
		return geom.Vec{}
	}
	return b.Locks.freeAxes().Scale(1 / float64(b.Mass))
}

// pose returns the given pose, with whichever parts the target has put in their place.
func (t *moveTarget) pose(origin geom.Vec, rotation geom.Quat) (geom.Vec, geom.Quat) {
	if t.hasPosition {
		origin = geom.VecOf(&t.position)
	}
	if t.hasRotation {
		rotation = geom.QuatOf(&t.rotation)
	}
	return origin, rotation
}
