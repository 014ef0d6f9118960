package solver

import "github.com/facet/facet/internal/math/geom"

// JointKind is what a joint leaves free.
type JointKind uint8

// The kinds.
const (
	Fixed JointKind = iota
	Hinge
	Ball
	Slider
	Distance
	Spring
)

// Joint holds a second body to a first. Angles and travels are the second's, about and along the X axis of the first's frame.
type Joint struct {
	Kind   JointKind
	Frames [2]Frame
	// Lower and Upper bound the angle, the travel or the distance, if Limited. Cone bounds a ball's swing, unless it is 0.
	Limited            bool
	Lower, Upper, Cone float64
	// A motor drives towards its speed with up to its force, or torque.
	MotorSpeed, MotorForce float64
	// Length is a spring's at rest, or that of a distance joint with no limits.
	Length, Stiffness, Damping float64
}

// Frame is where a joint is on one of its bodies when the step begins, in world space.
type Frame struct {
	Centre   geom.Vec // of mass
	Arm      geom.Vec // from there to the anchor
	Rotation geom.Quat
}

// JointImpulses is the impulses of a joint's last substep, from which the next step starts.
type JointImpulses [maxRows]float32

// linkage is a joint that has been prepared for the solver.
type linkage struct {
	Joint
	a, b  int32
	block rowBlock
	// These add up what has acted on the second body, about its anchor.
	linearImpulse, angularImpulse geom.Vec
}

// SetJoint fills in a slot.
func (v *Solver) SetJoint(slot int, j *Joint, warmStart *JointImpulses) {
	pair := v.joints.inSlot(slot)
	l := &v.linkages[slot]
	l.Joint = *j
	l.a = pair.a
	l.b = pair.b
	l.linearImpulse = geom.Vec{}
	l.angularImpulse = geom.Vec{}
	for i, impulse := range warmStart {
		l.block.impulses[i] = float64(impulse)
	}
	v.updateRows(l)
}

// FinishJoint stores a solved joint's impulses, and returns the mean force and torque that it put on its second body.
func (v *Solver) FinishJoint(slot int, warmStart *JointImpulses) (force, torque geom.Vec) {
	l := &v.linkages[slot]
	for i, impulse := range l.block.impulses {
		warmStart[i] = float32(geom.Clamp(impulse, -maxImpulse, maxImpulse))
	}
	return l.linearImpulse.Scale(1 / v.dt), l.angularImpulse.Scale(1 / v.dt)
}

func (v *Solver) runJoint(s stage, l *linkage) {
	var still motion
	a := v.motionOf(l.a, &still)
	b := v.motionOf(l.b, &still)
	block := &l.block
	switch s {
	case warmStartJoints:
		block.apply(&block.impulses, &v.bodies[l.a], &v.bodies[l.b], a, b)
	case solveJoints:
		changes := block.solve(a, b, 1/v.substep, false)
		block.apply(&changes, &v.bodies[l.a], &v.bodies[l.b], a, b)
	default:
		// The bodies have moved since the rows were made. The new ones serve the next substep too.
		v.updateRows(l)
		changes := block.solve(a, b, 1/v.substep, true)
		block.apply(&changes, &v.bodies[l.a], &v.bodies[l.b], a, b)
		l.addLoad()
	}
}

func (l *linkage) addLoad() {
	for i := range l.block.rows[:l.block.count] {
		r := &l.block.rows[i]
		if r.axis == (geom.Vec{}) {
			l.angularImpulse = l.angularImpulse.MulAdd(r.armB, l.block.impulses[i])
		} else {
			l.linearImpulse = l.linearImpulse.MulAdd(r.axis, l.block.impulses[i])
		}
	}
}
