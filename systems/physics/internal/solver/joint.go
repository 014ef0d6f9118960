package solver

import (
	"math"

	"github.com/facet/facet/internal/math/geom"
)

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

// JointWarmStart is how a joint's last substep ended, from which the next step starts.
type JointWarmStart struct {
	impulses [maxRows]float32
	treeTime float32
}

// linkage is a joint that has been prepared for the solver.
type linkage struct {
	Joint
	a, b     int32
	parent   int8    // as in its jointEdge
	treeTime float64 // for which its assembly is still to be solved as a tree
	block    rowBlock
	size     float64 // It is the length of its arms and of what lies between them.
	// These are as in its last jointPose, and then kept up to date.
	armA, armB, offset geom.Vec
	// drift is how far, in radians, the rows may have turned since they were factored.
	drift float64
	// These add up what has acted on the second body, about its anchor.
	linearImpulse, angularImpulse geom.Vec
}

// SetJoint fills in a slot.
func (v *Solver) SetJoint(slot int, j *Joint, warmStart *JointWarmStart) {
	edge := &v.joints.edges[v.joints.slots[slot]]
	l := &v.linkages[slot]
	l.Joint = *j
	l.a = edge.bodies[0]
	l.b = edge.bodies[1]
	l.parent = edge.parent
	l.treeTime = float64(warmStart.treeTime)
	l.size = j.Frames[0].Arm.Len() + j.Frames[1].Arm.Len() + j.Length
	l.linearImpulse = geom.Vec{}
	l.angularImpulse = geom.Vec{}
	for i, impulse := range warmStart.impulses {
		l.block.impulses[i] = float64(impulse)
	}
	v.makeRows(l)
	v.factor(l)
	for i := range l.block.count {
		// An impulse is out of all proportion if a mass has just been changed by as much, or if the last step diverged.
		if !(math.Abs(l.block.impulses[i])*l.block.rows[i].response <= maxGain) {
			l.block.impulses[i] = 0
		}
	}
}

// FinishJoint stores a solved joint's impulses, and returns the mean force and torque that it put on its second body.
func (v *Solver) FinishJoint(slot int, warmStart *JointWarmStart) (force, torque geom.Vec) {
	l := &v.linkages[slot]
	for i, impulse := range l.block.impulses {
		warmStart.impulses[i] = float32(geom.Clamp(impulse, -MaxImpulse, MaxImpulse))
	}
	warmStart.treeTime = float32(l.treeTime)
	return l.linearImpulse.Scale(1 / v.dt), l.angularImpulse.Scale(1 / v.dt)
}

// applyRows gives a joint's bodies an impulse along each row.
func (v *Solver) applyRows(l *linkage, impulses *[maxRows]float64) {
	var linear, angularA, angularB geom.Vec
	for i, impulse := range impulses[:l.block.count] {
		r := &l.block.rows[i]
		linear = linear.MulAdd(r.axis, impulse)
		angularA = angularA.MulAdd(r.armA, impulse)
		angularB = angularB.MulAdd(r.armB, impulse)
	}
	if data := &v.bodies[l.a]; data.dynamic {
		m := &v.motions[l.a]
		m.velocity = m.velocity.sub(narrowed(linear.Mul(data.inverseMass)))
		m.spin = m.spin.sub(narrowed(data.inverseInertia.Apply(angularA)))
	}
	if data := &v.bodies[l.b]; data.dynamic {
		m := &v.motions[l.b]
		m.velocity = m.velocity.add(narrowed(linear.Mul(data.inverseMass)))
		m.spin = m.spin.add(narrowed(data.inverseInertia.Apply(angularB)))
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
