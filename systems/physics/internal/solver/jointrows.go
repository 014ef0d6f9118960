package solver

import (
	"math"

	"github.com/facet/facet/internal/math/geom"
)

// jointPose is how a joint's two frames stand at some moment of the step.
type jointPose struct {
	armA, armB geom.Vec
	offset     geom.Vec // from the first anchor to the second
	axes       geom.Mat // of the first frame
	// relative is the second frame's rotation in the first frame, with W not below 0.
	relative geom.Quat
}

func (p *jointPose) set(frames *[2]Frame, travel, turnA, turnB geom.Vec) {
	a := geom.Quat{W: 1}.Turned(turnA)
	b := geom.Quat{W: 1}.Turned(turnB)
	p.armA = a.Rotate(frames[0].Arm)
	p.armB = b.Rotate(frames[1].Arm)
	p.offset = frames[1].Centre.Sub(frames[0].Centre).Add(travel).Add(p.armB).Sub(p.armA)

	rotation := a.Mul(frames[0].Rotation)
	p.axes.SetRotation(rotation)
	q := rotation.Inverse().Mul(b.Mul(frames[1].Rotation))
	if q.W < 0 {
		q = geom.Quat{W: -q.W, X: -q.X, Y: -q.Y, Z: -q.Z}
	}
	p.relative = q
}

// secondAxis returns the second frame's X axis, in the first frame.
func (p *jointPose) secondAxis() geom.Vec { return p.relative.Rotate(geom.Vec{X: 1}) }

// twist returns the angle about the axis, within half a turn of a given one.
func (p *jointPose) twist(near float64) float64 {
	angle := 2 * math.Atan2(p.relative.X, p.relative.W)
	if angle-near > math.Pi {
		return angle - 2*math.Pi
	}
	if angle-near < -math.Pi {
		return angle + 2*math.Pi
	}
	return angle
}

// linear returns the row of the anchors' motion along an axis that turns with the first body.
func (p *jointPose) linear(axis geom.Vec) jacobian {
	return jacobian{axis: axis, armA: p.armA.Add(p.offset).Cross(axis), armB: p.armB.Cross(axis)}
}

func angular(axis geom.Vec) jacobian { return jacobian{armA: axis, armB: axis} }

// Position returns the angle, the travel or the distance that a joint's limits are about, as its frames stand.
func (j *Joint) Position() float64 {
	var p jointPose
	p.set(&j.Frames, geom.Vec{}, geom.Vec{}, geom.Vec{})
	switch j.Kind {
	case Fixed:
		return 0
	case Hinge, Ball:
		return p.twist(j.middle())
	case Slider:
		return p.offset.Dot(p.axes[0])
	}
	return p.offset.Len()
}

func (j *Joint) middle() float64 {
	if j.Limited {
		return (j.Lower + j.Upper) / 2
	}
	return 0
}

// makeRows makes a joint's rows for where its bodies are now. Each row keeps its place from substep to substep.
func (v *Solver) makeRows(l *linkage) {
	a := &v.motions[l.a]
	b := &v.motions[l.b]
	var p jointPose
	travel := b.deltaPosition.widened().Sub(a.deltaPosition.widened())
	p.set(&l.Frames, travel, a.deltaRotation.widened(), b.deltaRotation.widened())

	l.block.reset()
	switch l.Kind {
	case Fixed:
		l.joinAnchors(&p)
		l.lockRotation(&p)
	case Hinge:
		l.joinAnchors(&p)
		second := p.secondAxis()
		l.block.addEquality(angular(p.axes[1]), -second.Z)
		l.block.addEquality(angular(p.axes[2]), second.Y)
		l.addMotor(angular(p.axes[0]), l.MotorSpeed, v.substep)
		if l.Limited {
			l.block.addLimit(angular(p.axes[0]), p.twist(l.middle()), l.Lower, l.Upper)
		}
	case Ball:
		l.joinAnchors(&p)
		l.addMotor(angular(p.axes[0]), l.MotorSpeed, v.substep)
		l.addMotor(angular(p.axes[1]), 0, v.substep)
		l.addMotor(angular(p.axes[2]), 0, v.substep)
		l.limitSwingAndTwist(&p)
	case Slider:
		l.block.addEquality(p.linear(p.axes[1]), p.offset.Dot(p.axes[1]))
		l.block.addEquality(p.linear(p.axes[2]), p.offset.Dot(p.axes[2]))
		l.lockRotation(&p)
		l.addMotor(p.linear(p.axes[0]), l.MotorSpeed, v.substep)
		if l.Limited {
			l.block.addLimit(p.linear(p.axes[0]), p.offset.Dot(p.axes[0]), l.Lower, l.Upper)
		}
	default:
		l.holdDistance(&p, v.substep)
	}
}

func (v *Solver) factor(l *linkage) {
	l.drift = 0
	l.block.factor(&v.bodies[l.a], &v.bodies[l.b])
}

// refactor factors a joint's rows again unless they have hardly turned, and reports whether it did.
// Those of a joint whose anchors part turn with that motion too.
func (v *Solver) refactor(l *linkage) bool {
	a := &v.motions[l.a]
	b := &v.motions[l.b]
	l.drift += math.Sqrt(float64(max(a.spin.dot(a.spin), b.spin.dot(b.spin)))) * v.substep
	if l.drift <= maxRowDrift && l.Kind < Slider {
		return false
	}
	v.factor(l)
	return true
}

func (l *linkage) joinAnchors(p *jointPose) {
	errors := [3]float64{p.offset.X, p.offset.Y, p.offset.Z}
	for i, axis := range geom.Identity {
		l.block.addEquality(jacobian{axis: axis, armA: p.armA.Cross(axis), armB: p.armB.Cross(axis)}, errors[i])
	}
}

func (l *linkage) lockRotation(p *jointPose) {
	l.block.addEquality(angular(p.axes[0]), 2*p.relative.X)
	l.block.addEquality(angular(p.axes[1]), 2*p.relative.Y)
	l.block.addEquality(angular(p.axes[2]), 2*p.relative.Z)
}

func (l *linkage) addMotor(j jacobian, speed, substep float64) {
	if l.MotorForce > 0 {
		l.block.addMotor(j, speed, l.MotorForce*substep)
	}
}

func (l *linkage) limitSwingAndTwist(p *jointPose) {
	second := p.secondAxis()
	if l.Cone > 0 {
		axis, sin := geom.Vec{Y: -second.Z, Z: second.Y}.Unit()
		l.block.addLimit(angular(p.axes.Apply(axis)), math.Atan2(sin, second.X), -math.MaxFloat32, l.Cone)
	}
	if l.Limited {
		// The twist changes with turning about the bisector of the two axes, and the faster the further they are apart.
		bisector := second.Add(geom.Vec{X: 1}).Scale(1 / max(1+second.X, 0.1))
		l.block.addLimit(angular(p.axes.Apply(bisector)), p.twist(l.middle()), l.Lower, l.Upper)
	}
}

func (l *linkage) holdDistance(p *jointPose, substep float64) {
	direction, distance := p.offset.Unit()
	if distance == 0 {
		direction = p.axes[0]
	}
	along := p.linear(direction)
	if l.Kind == Distance && !l.Limited {
		l.block.addEquality(along, distance-l.Length)
		return
	}
	if l.Kind == Spring {
		l.block.addSpring(along, distance-l.Length, l.Stiffness, l.Damping, substep)
	}
	l.addMotor(along, l.MotorSpeed, substep)
	if l.Limited {
		l.block.addLimit(along, distance, l.Lower, l.Upper)
	}
}
