package facade

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/systems/physics"
)

// Joint holds the nearest Rigidbody at or above its object to that of another object, or to the world. An object may have several.
//
// It takes hold in its first fixed step, as the two then stand, and its position counts from there. It does nothing while
// a side is inactive, or while neither has a dynamic Rigidbody. When it breaks, its object's scripts get OnJointBreak(*Joint).
//
// A constructor or setter that is given a value out of range, or one that the kind has no use for, panics with the fix.
type Joint struct {
	object *GameObject
	index  int // It is the joint's place in its object's physics.Joints.

	// These two stand in for the row while the joint is not attached.
	held  physics.Joint
	other *GameObject

	wasAttached bool
	// Physics knows a joint by its index in the last step. If it has been renumbered since, that is stepIndex.
	renumbered bool
	stepIndex  int
}

// NewFixedJoint returns a joint that holds its object still against another. Here and below, a nil other is the world.
func NewFixedJoint(other *GameObject) *Joint {
	return newJoint("NewFixedJoint", other, physics.FixedJoint(0))
}

// NewHingeJoint returns a joint that turns about an axis through an anchor, both in its object's own space.
func NewHingeJoint(other *GameObject, anchor, axis mgl32.Vec3) *Joint {
	return newJoint("NewHingeJoint", other, physics.Joint{Kind: physics.JointHinge, Anchor: anchor, Axis: axis})
}

// NewBallJoint returns a joint that turns any way about an anchor. Its limits and its cone are about the axis.
func NewBallJoint(other *GameObject, anchor, axis mgl32.Vec3) *Joint {
	return newJoint("NewBallJoint", other, physics.Joint{Kind: physics.JointBall, Anchor: anchor, Axis: axis})
}

// NewSliderJoint returns a joint that moves along an axis in its object's own space.
func NewSliderJoint(other *GameObject, axis mgl32.Vec3) *Joint {
	return newJoint("NewSliderJoint", other, physics.Joint{Kind: physics.JointSlider, Axis: axis})
}

// NewDistanceJoint returns a rod between an anchor in its object's own space and one in the other's. With limits it is a rope.
func NewDistanceJoint(other *GameObject, anchor, otherAnchor mgl32.Vec3) *Joint {
	return newJoint("NewDistanceJoint", other, betweenAnchors(physics.JointDistance, anchor, otherAnchor))
}

// NewSpringJoint returns a spring between two such anchors. Its stiffness is in newtons for each metre,
// and its damping in newtons for each metre a second.
func NewSpringJoint(other *GameObject, anchor, otherAnchor mgl32.Vec3, stiffness, damping float32) *Joint {
	settings := betweenAnchors(physics.JointSpring, anchor, otherAnchor)
	settings.Stiffness = stiffness
	settings.Damping = damping
	return newJoint("NewSpringJoint", other, settings)
}

func betweenAnchors(kind physics.JointKind, anchor, otherAnchor mgl32.Vec3) physics.Joint {
	settings := physics.FixedJoint(0) // This gives the default axis.
	settings.Kind = kind
	settings.Anchor = anchor
	settings.OtherAnchor = otherAnchor
	return settings
}

func newJoint(call string, other *GameObject, settings physics.Joint) *Joint {
	if err := settings.Check(); err != nil {
		panic(fmt.Sprintf("facade: %s: %v", call, err))
	}
	if problem := otherProblem(other, nil, nil); problem != "" {
		panic(fmt.Sprintf("facade: %s: %s", call, problem))
	}
	settings.Other = entityOrWorld(other)
	return &Joint{held: settings, other: other}
}

func entityOrWorld(o *GameObject) ecs.Entity {
	if o == nil {
		return 0
	}
	return o.identity
}

func (*Joint) isComponent() {}

// OutsideSnapshots lets a component or resource point to the joint.
func (*Joint) OutsideSnapshots() {}

// GetType returns TypeJoint.
func (*Joint) GetType() ComponentType { return TypeJoint }

// GetGameObject returns the owner, or nil.
func (j *Joint) GetGameObject() *GameObject {
	if j.object == nil || j.index >= len(j.object.jointRow()) {
		return nil
	}
	return j.object
}

// GetTransform returns the owner's Transform.
func (j *Joint) GetTransform() *Transform {
	return mustHaveOwner(j.object, "GetTransform").GetTransform()
}

// GetKind returns what the joint leaves free.
func (j *Joint) GetKind() physics.JointKind { return j.read("Joint.GetKind").Kind }

// GetOther returns the other side. It is nil for the world, and for an object that has been torn down.
func (j *Joint) GetOther() *GameObject {
	if j.object != nil {
		return j.object.scene.ObjectOf(j.read("Joint.GetOther").Other)
	}
	if j.other == nil || j.other.gone() {
		return nil
	}
	return j.other
}

// SetOther joins the object to another, or to the world for nil. Like Reattach it mends the joint, which takes hold anew.
func (j *Joint) SetOther(other *GameObject) {
	const call = "Joint.SetOther"
	var scene *Scene
	if j.object != nil {
		scene = j.object.scene
	}
	if problem := otherProblem(other, j.object, scene); problem != "" {
		j.refuse(call, problem)
	}
	j.change(call, func(row *physics.Joint) {
		row.Other = entityOrWorld(other)
		takeHoldAnew(row)
	})
	if j.object == nil {
		j.other = other
	}
}

// Reattach mends the joint if it is broken, and has it take hold anew in the next fixed step, as the two sides then stand.
func (j *Joint) Reattach() {
	const call = "Joint.Reattach"
	if j.read(call).Other != 0 && j.GetOther().IsDestroyed() {
		j.refuse(call, otherIsGone)
	}
	j.change(call, takeHoldAnew)
}

func takeHoldAnew(row *physics.Joint) {
	row.Broken = false
	row.Rest = physics.JointRest{}
}

// IsBroken reports whether the joint has let go, under its load or because the other side has been torn down.
func (j *Joint) IsBroken() bool {
	row := j.read("Joint.IsBroken")
	return row.Broken || j.object != nil && row.Other != 0 && !j.object.scene.world.Alive(row.Other)
}

// GetAnchor returns the anchor, in the object's own space.
func (j *Joint) GetAnchor() mgl32.Vec3 { return j.read("Joint.GetAnchor").Anchor }

// SetAnchor sets the anchor, in the object's own space. If that is a change, the joint takes hold anew.
func (j *Joint) SetAnchor(anchor mgl32.Vec3) {
	j.change("Joint.SetAnchor", func(row *physics.Joint) { moveFrame(row, &row.Anchor, anchor) })
}

// GetOtherAnchor returns a distance joint's or a spring's anchor in the other's space.
func (j *Joint) GetOtherAnchor() mgl32.Vec3 { return j.read("Joint.GetOtherAnchor").OtherAnchor }

// SetOtherAnchor is SetAnchor for a distance joint's or a spring's anchor in the other's space.
func (j *Joint) SetOtherAnchor(anchor mgl32.Vec3) {
	j.change("Joint.SetOtherAnchor", func(row *physics.Joint) { moveFrame(row, &row.OtherAnchor, anchor) })
}

// GetAxis returns the axis, in the object's own space.
func (j *Joint) GetAxis() mgl32.Vec3 { return j.read("Joint.GetAxis").Axis }

// SetAxis is SetAnchor for the axis of a hinge, a ball joint or a slider.
func (j *Joint) SetAxis(axis mgl32.Vec3) {
	const call = "Joint.SetAxis"
	if kind := j.read(call).Kind; kind != physics.JointHinge && kind != physics.JointBall && kind != physics.JointSlider {
		j.refuse(call, "only a hinge, a ball joint or a slider has an axis; use one of those")
	}
	j.change(call, func(row *physics.Joint) { moveFrame(row, &row.Axis, axis) })
}

// moveFrame sets a field that the joint's rest depends on.
func moveFrame(row *physics.Joint, field *mgl32.Vec3, value mgl32.Vec3) {
	if *field != value {
		*field = value
		row.Rest = physics.JointRest{}
	}
}

// HasLimits reports whether the joint's position is bounded.
func (j *Joint) HasLimits() bool { return j.read("Joint.HasLimits").Limited }

// GetLimits returns the bounds of the joint's position, if it has any.
func (j *Joint) GetLimits() (lower, upper float32) {
	row := j.read("Joint.GetLimits")
	return row.Lower, row.Upper
}

// SetLimits bounds the joint's position: radians for a hinge or a ball joint's twist, and otherwise metres.
func (j *Joint) SetLimits(lower, upper float32) {
	j.change("Joint.SetLimits", func(row *physics.Joint) {
		row.Limited = true
		row.Lower = lower
		row.Upper = upper
	})
}

// ClearLimits takes the limits away.
func (j *Joint) ClearLimits() {
	j.change("Joint.ClearLimits", func(row *physics.Joint) {
		row.Limited = false
		row.Lower = 0
		row.Upper = 0
	})
}

// GetCone returns how far a ball joint's axis may swing, in radians.
func (j *Joint) GetCone() float32 { return j.read("Joint.GetCone").Cone }

// SetCone sets how far a ball joint's axis may swing, in radians. With 0, as at first, it is free.
func (j *Joint) SetCone(angle float32) {
	j.change("Joint.SetCone", func(row *physics.Joint) { row.Cone = angle })
}

// GetMotor returns the motor's speed, and the most force or torque that it has.
func (j *Joint) GetMotor() (speed, force float32) {
	motor := j.read("Joint.GetMotor").Motor
	return motor.Speed, motor.Force
}

// SetMotor drives the joint's position at a speed, with up to a force or, for an angle, a torque.
// With no force it is off, and with no speed it is a brake.
func (j *Joint) SetMotor(speed, force float32) {
	j.change("Joint.SetMotor", func(row *physics.Joint) { row.Motor = physics.Motor{Speed: speed, Force: force} })
}

// GetLength returns what SetLength has set.
func (j *Joint) GetLength() float32 { return j.read("Joint.GetLength").Length }

// SetLength sets the length of a rod, or of a spring at rest. With 0, as at first, it is the distance at which the joint took hold.
func (j *Joint) SetLength(length float32) {
	j.change("Joint.SetLength", func(row *physics.Joint) { row.Length = length })
}

// GetSpring returns a spring's stiffness and damping.
func (j *Joint) GetSpring() (stiffness, damping float32) {
	row := j.read("Joint.GetSpring")
	return row.Stiffness, row.Damping
}

// SetSpring sets a spring's stiffness and damping.
func (j *Joint) SetSpring(stiffness, damping float32) {
	j.change("Joint.SetSpring", func(row *physics.Joint) {
		row.Stiffness = stiffness
		row.Damping = damping
	})
}

// GetBreakForce returns the force past which the joint breaks.
func (j *Joint) GetBreakForce() float32 { return j.read("Joint.GetBreakForce").BreakForce }

// SetBreakForce sets the force past which the joint breaks, in newtons. With 0, as at first, no force breaks it.
func (j *Joint) SetBreakForce(force float32) {
	j.change("Joint.SetBreakForce", func(row *physics.Joint) { row.BreakForce = force })
}

// GetBreakTorque returns the torque past which the joint breaks.
func (j *Joint) GetBreakTorque() float32 { return j.read("Joint.GetBreakTorque").BreakTorque }

// SetBreakTorque is SetBreakForce for a torque, in newton metres.
func (j *Joint) SetBreakTorque(torque float32) {
	j.change("Joint.SetBreakTorque", func(row *physics.Joint) { row.BreakTorque = torque })
}

// GetCollide reports whether the two sides have contacts with each other.
func (j *Joint) GetCollide() bool { return j.read("Joint.GetCollide").Collide }

// SetCollide sets whether the two sides have contacts with each other. At first they do not.
func (j *Joint) SetCollide(collide bool) {
	j.change("Joint.SetCollide", func(row *physics.Joint) { row.Collide = collide })
}

// GetPosition returns the joint's angle, travel or distance after the last fixed step. It is 0 unless the joint was holding.
func (j *Joint) GetPosition() float32 { return j.state("Joint.GetPosition").Position }

// GetForce returns the force that the joint put on its object's side, in the last fixed step in which that was awake.
func (j *Joint) GetForce() mgl32.Vec3 { return j.state("Joint.GetForce").Force }

// GetTorque is GetForce for the torque about the anchor.
func (j *Joint) GetTorque() mgl32.Vec3 { return j.state("Joint.GetTorque").Torque }
