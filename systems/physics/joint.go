package physics

import (
	"errors"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/math/geom"
	"github.com/facet/facet/internal/math/spatial"
)

// JointKind is what a Joint leaves free.
type JointKind uint8

// The kinds. A joint's position is what its limits bound and its motor drives.
const (
	// JointFixed leaves nothing free.
	JointFixed JointKind = iota
	// JointHinge turns about its axis. Its position is that angle, in radians.
	JointHinge
	// JointBall turns any way about its anchor. Its position is the twist about its axis, and its Cone bounds how far that swings.
	JointBall
	// JointSlider moves along its axis. Its position is how far, in metres.
	JointSlider
	// JointDistance keeps its two anchors a Length apart or, with limits, anywhere between those. Its position is that distance.
	JointDistance
	// JointSpring pulls or pushes its two anchors towards a Length apart. Its position is that distance.
	JointSpring
)

// Joints is an entity's joints. Each holds the nearest Body at or above the entity to that of another.
//
// Physics replaces the list when it writes to a joint, so entities may be spawned with the same one.
type Joints struct{ List []Joint }

// Joint holds an entity to another, or to the world. Make one with a function such as HingeJoint.
//
// It takes hold in its first step, as the two then stand, and its position counts from there.
// It does nothing while a side is inactive, or while neither has a dynamic body.
type Joint struct {
	// Other is zero for the world. If it has no Body at or above it, its end follows its transform.
	Other ecs.Entity
	// Anchor and Axis are in the entity's own space. The anchor takes its scale, and the axis only its rotation and any mirroring.
	Anchor, Axis mgl32.Vec3
	// OtherAnchor is for a distance joint or a spring, and is in the other's space.
	OtherAnchor mgl32.Vec3

	// Lower and Upper bound the position, if Limited. An angle's are at most 6.2 apart, just short of a turn.
	Lower, Upper float32
	// Cone is how far a ball joint's axis may swing, in radians. With 0 it is free.
	Cone  float32
	Motor Motor
	// Length is in metres. With 0 it is the distance at which the joint took hold.
	Length float32
	// Stiffness and Damping are a spring's, in newtons for each metre, and for each metre a second.
	Stiffness, Damping float32
	// BreakForce and BreakTorque are the loads past which it breaks, in newtons and newton metres. With 0 it never does.
	BreakForce, BreakTorque float32

	Kind    JointKind
	Limited bool
	// Collide lets the two sides have contacts with each other.
	Collide bool
	// Broken says that it has let go, under its load or because the other is gone. Clear it to join the two again.
	Broken bool

	// Rest is set when the joint takes hold. Zero it after changing the other, an anchor or the axis, and it takes hold anew.
	Rest JointRest
}

// Motor drives a joint's position at a speed, with up to a force or, for an angle, a torque. With no force it is off.
// With no speed it is a brake, and a ball joint's then brakes any turn.
type Motor struct{ Speed, Force float32 }

// JointRest is how a joint stood when it took hold, in the other's space.
type JointRest struct {
	Anchor mgl32.Vec3
	// Rotation takes +X to the axis. It is zero until the joint has taken hold.
	Rotation mgl32.Quat
	Distance float32
}

// JointRef names a joint by its entity and its index in that entity's Joints.
type JointRef struct {
	Entity ecs.Entity
	Index  int
}

var defaultAxis = mgl32.Vec3{0, 1, 0}

// FixedJoint returns a joint that holds an entity still against another. Like the five below, it panics if a value is out of range.
func FixedJoint(other ecs.Entity) Joint {
	return Joint{Kind: JointFixed, Other: other, Axis: defaultAxis}
}

// HingeJoint returns a joint that turns about an axis through an anchor.
func HingeJoint(other ecs.Entity, anchor, axis mgl32.Vec3) Joint {
	return mustBeValidJoint("HingeJoint", Joint{Kind: JointHinge, Other: other, Anchor: anchor, Axis: axis})
}

// BallJoint returns a joint that turns any way about an anchor. Its limits are about the axis.
func BallJoint(other ecs.Entity, anchor, axis mgl32.Vec3) Joint {
	return mustBeValidJoint("BallJoint", Joint{Kind: JointBall, Other: other, Anchor: anchor, Axis: axis})
}

// SliderJoint returns a joint that moves along an axis.
func SliderJoint(other ecs.Entity, axis mgl32.Vec3) Joint {
	return mustBeValidJoint("SliderJoint", Joint{Kind: JointSlider, Other: other, Axis: axis})
}

// DistanceJoint returns a rod between two anchors.
func DistanceJoint(other ecs.Entity, anchor, otherAnchor mgl32.Vec3) Joint {
	return mustBeValidJoint("DistanceJoint", Joint{Kind: JointDistance, Other: other, Anchor: anchor, OtherAnchor: otherAnchor, Axis: defaultAxis})
}

// SpringJoint returns a spring between two anchors.
func SpringJoint(other ecs.Entity, anchor, otherAnchor mgl32.Vec3, stiffness, damping float32) Joint {
	j := Joint{Kind: JointSpring, Other: other, Anchor: anchor, OtherAnchor: otherAnchor, Axis: defaultAxis}
	j.Stiffness = stiffness
	j.Damping = damping
	return mustBeValidJoint("SpringJoint", j)
}

func mustBeValidJoint(call string, j Joint) Joint {
	if err := j.Check(); err != nil {
		panic(fmt.Errorf("physics: %s: %w", call, err))
	}
	return j
}

// Check returns an error that names the first joint and field that is out of range.
func (j *Joints) Check() error {
	for i := range j.List {
		if err := j.List[i].Check(); err != nil {
			return fmt.Errorf("joint %d: %w", i, err)
		}
	}
	return nil
}

// Check returns an error that names the first field that is out of range, or that the joint's kind has no use for.
func (j *Joint) Check() error {
	switch {
	case j.Kind > JointSpring:
		return outOfRange("joint's kind", j.Kind, "use a constant such as physics.JointHinge")
	case !inRange(geom.VecOf(&j.Anchor)):
		return outOfRange("joint's anchor", j.Anchor, giveFinite)
	case !inRange(geom.VecOf(&j.OtherAnchor)):
		return outOfRange("joint's other anchor", j.OtherAnchor, giveFinite)
	case !spatial.FiniteVector(j.Axis) || j.Axis == mgl32.Vec3{}:
		return outOfRange("joint's axis", j.Axis, "give a direction, such as {0, 1, 0}")
	case !isAmount(j.Motor.Force) || !(math.Abs(float64(j.Motor.Speed)) <= maxSpeedLimit):
		return outOfRange("joint's motor", j.Motor, "give a speed within 1e6 of 0, and a finite force of 0 or more")
	case !isAmount(j.BreakForce):
		return outOfRange("joint's break force", j.BreakForce, giveAmount)
	case !isAmount(j.BreakTorque):
		return outOfRange("joint's break torque", j.BreakTorque, giveAmount)
	case j.Length != 0 && !isLength(j.Length):
		return outOfRange("joint's length", j.Length, giveAmount)
	case !isAmount(j.Stiffness):
		return outOfRange("joint's stiffness", j.Stiffness, giveAmount)
	case !isAmount(j.Damping):
		return outOfRange("joint's damping", j.Damping, giveAmount)
	case !(j.Cone >= 0 && j.Cone <= math.Pi):
		return outOfRange("joint's cone", j.Cone, "give radians from 0 to pi; mgl32.DegToRad converts")
	case !inRange(geom.VecOf(&j.Rest.Anchor)) || !spatial.FiniteRotation(j.Rest.Rotation) || !isAmount(j.Rest.Distance):
		return outOfRange("joint's rest", j.Rest, "zero it, and the joint takes hold anew")
	}
	if err := j.checkLimits(); err != nil {
		return err
	}
	return j.checkKind()
}

func (j *Joint) checkLimits() error {
	limits := [2]float32{j.Lower, j.Upper}
	turns := j.Kind == JointHinge || j.Kind == JointBall
	// An angle is known only within a turn, so the two limits need a gap between them.
	const turn, widest = 2 * math.Pi, 6.2 + 1e-6
	switch {
	case !(-MaxDistance <= j.Lower && j.Lower <= j.Upper && j.Upper <= MaxDistance):
		return outOfRange("joint's range", limits, "give finite limits, the lower first")
	case turns && (j.Upper-j.Lower > widest || j.Lower < -turn || j.Upper > turn):
		return outOfRange("joint's range", limits, "give radians, at most 6.2 apart and within a turn of 0, or no limits; mgl32.DegToRad converts")
	case j.hasTwoAnchors() && j.Lower < 0:
		return outOfRange("joint's range", limits, "give distances of 0 or more")
	}
	return nil
}

func (j *Joint) checkKind() error {
	switch {
	case j.Kind == JointFixed && (j.Limited || j.Motor.Force > 0):
		return errors.New("a fixed joint has no limits and no motor; use a hinge or a slider")
	case j.Kind == JointDistance && !j.Limited && j.Motor.Force > 0:
		return errors.New("a distance joint with no limits is a rod, which a motor cannot move; give it limits first")
	case j.Kind != JointBall && j.Cone != 0:
		return errors.New("only a ball joint has a cone; give this one limits")
	case j.Kind != JointSpring && (j.Stiffness != 0 || j.Damping != 0):
		return errors.New("only a spring has a stiffness and a damping; add one beside this joint")
	case !j.hasTwoAnchors() && (j.Length != 0 || j.OtherAnchor != mgl32.Vec3{}):
		return errors.New("only a distance joint or a spring has a length and another anchor; place the two sides before it takes hold")
	}
	return nil
}

func (j *Joint) hasTwoAnchors() bool { return j.Kind == JointDistance || j.Kind == JointSpring }

// JointState is what the last step left of a joint.
type JointState struct {
	// Position is its angle, its travel or its distance.
	Position float32
	// Force and Torque are what it put on its entity's side in the last step in which that was awake, about the anchor.
	Force, Torque mgl32.Vec3
}

// JointState returns a joint's state, and false if it was not holding in the last step.
func (s *Space) JointState(ref JointRef) (JointState, bool) {
	sim := &internalsOf(s).simulation
	for jointID := sim.recordOf(ref.Entity).firstJoint; jointID != 0; jointID = sim.joints.At(jointID).nextOfOwner {
		if j := sim.joints.At(jointID); j.ref == ref && j.linked {
			definition := sim.defineJoint(j)
			return JointState{Position: float32(definition.Position()), Force: j.force, Torque: j.torque}, true
		}
	}
	return JointState{}, false
}

// BrokenJoints returns the joints that broke under their loads in the last step. It is valid until the next, and must not be written to.
//
//go:noinline
func (s *Space) BrokenJoints() []JointRef { return internalsOf(s).simulation.broken }
