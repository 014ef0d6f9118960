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

// addLinear adds the row of the anchors' motion along an axis that turns with the first body.
func (b *rowBlock) addLinear(kind rowKind, p *jointPose, axis geom.Vec) *row {
	return b.add(kind, axis, p.armA.Add(p.offset).Cross(axis), p.armB.Cross(axis))
}

func (b *rowBlock) addAngular(kind rowKind, axis geom.Vec) *row {
	return b.add(kind, geom.Vec{}, axis, axis)
}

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

	l.armA = p.armA
	l.armB = p.armB
	l.offset = p.offset
	block := &l.block
	block.reset()
	switch l.Kind {
	case Fixed:
		block.joinAnchors(&p)
		block.lockRotation(&p)
	case Hinge:
		block.joinAnchors(&p)
		second := p.secondAxis()
		block.addAngular(equalityRow, p.axes[1]).below = -second.Z
		block.addAngular(equalityRow, p.axes[2]).below = second.Y
		if l.MotorForce > 0 {
			l.drive(block.addAngular(motorRow, p.axes[0]), l.MotorSpeed, v.substep)
		}
		if l.Limited {
			block.addAngular(limitRow, p.axes[0]).setLimits(p.twist(l.middle()), l.Lower, l.Upper)
		}
	case Ball:
		block.joinAnchors(&p)
		if l.MotorForce > 0 {
			l.drive(block.addAngular(motorRow, p.axes[0]), l.MotorSpeed, v.substep)
			l.drive(block.addAngular(motorRow, p.axes[1]), 0, v.substep)
			l.drive(block.addAngular(motorRow, p.axes[2]), 0, v.substep)
		}
		l.limitSwingAndTwist(&p)
	case Slider:
		block.addLinear(equalityRow, &p, p.axes[1]).below = p.offset.Dot(p.axes[1])
		block.addLinear(equalityRow, &p, p.axes[2]).below = p.offset.Dot(p.axes[2])
		block.lockRotation(&p)
		l.driveAndLimit(&p, p.axes[0], v.substep)
	default:
		l.holdDistance(&p, v.substep)
	}
}

func (v *Solver) factor(l *linkage) {
	l.drift = 0
	l.block.factor(&v.bodies[l.a], &v.bodies[l.b])
}

// updateRows brings a joint's rows up to date after a substep, and reports whether it has factored them again.
// If the bodies have hardly turned, only the anchors' rows are made again: a pull that lagged would set a pendulum swinging.
func (v *Solver) updateRows(l *linkage) bool {
	a := &v.motions[l.a]
	b := &v.motions[l.b]
	l.drift += math.Sqrt(float64(a.spin.dot(a.spin)+b.spin.dot(b.spin))) * v.substep
	if l.drift > maxRowDrift || l.Kind >= Slider {
		v.makeRows(l)
		v.factor(l)
		return true
	}

	turnA := a.spin.widened().Scale(v.substep)
	turnB := b.spin.widened().Scale(v.substep)
	shiftA := turnA.Cross(l.armA)
	shiftB := turnB.Cross(l.armB)
	l.armA = l.armA.Add(shiftA)
	l.armB = l.armB.Add(shiftB)
	l.offset = l.offset.MulAdd(b.velocity.sub(a.velocity).widened(), v.substep).Add(shiftB).Sub(shiftA)
	l.block.setAnchorRows(l.armA, l.armB, l.offset)
	turn := turnB.Sub(turnA)
	for i := anchorRows; i < l.block.count; i++ {
		r := &l.block.rows[i]
		turned := r.armA.Dot(turn)
		r.below += turned
		r.above -= turned
	}
	return false
}

// anchorRows is the number of rows that hold two anchors together.
const anchorRows = 3

func (b *rowBlock) joinAnchors(p *jointPose) {
	for _, axis := range geom.Identity {
		b.add(equalityRow, axis, geom.Vec{}, geom.Vec{})
	}
	b.setAnchorRows(p.armA, p.armB, p.offset)
}

// setAnchorRows crosses the arms with each of the world's axes.
func (b *rowBlock) setAnchorRows(first, second, offset geom.Vec) {
	x := &b.rows[0]
	x.armA = geom.Vec{Y: first.Z, Z: -first.Y}
	x.armB = geom.Vec{Y: second.Z, Z: -second.Y}
	x.below = offset.X
	y := &b.rows[1]
	y.armA = geom.Vec{X: -first.Z, Z: first.X}
	y.armB = geom.Vec{X: -second.Z, Z: second.X}
	y.below = offset.Y
	z := &b.rows[2]
	z.armA = geom.Vec{X: first.Y, Y: -first.X}
	z.armB = geom.Vec{X: second.Y, Y: -second.X}
	z.below = offset.Z
}

func (b *rowBlock) lockRotation(p *jointPose) {
	b.addAngular(equalityRow, p.axes[0]).below = 2 * p.relative.X
	b.addAngular(equalityRow, p.axes[1]).below = 2 * p.relative.Y
	b.addAngular(equalityRow, p.axes[2]).below = 2 * p.relative.Z
}

func (l *linkage) drive(motor *row, speed, substep float64) {
	motor.speed = speed
	motor.maxImpulse = l.MotorForce * substep
}

// driveAndLimit adds the motor and the limits of a joint that moves along an axis.
func (l *linkage) driveAndLimit(p *jointPose, axis geom.Vec, substep float64) {
	if l.MotorForce > 0 {
		l.drive(l.block.addLinear(motorRow, p, axis), l.MotorSpeed, substep)
	}
	if l.Limited {
		l.block.addLinear(limitRow, p, axis).setLimits(p.offset.Dot(axis), l.Lower, l.Upper)
	}
}

func (l *linkage) limitSwingAndTwist(p *jointPose) {
	second := p.secondAxis()
	if l.Cone > 0 {
		axis, sin := geom.Vec{Y: -second.Z, Z: second.Y}.Unit()
		l.block.addAngular(limitRow, p.axes.Apply(axis)).setLimits(math.Atan2(sin, second.X), -math.MaxFloat32, l.Cone)
	}
	if l.Limited {
		// The twist changes with turning about the bisector of the two axes, and the faster the further they are apart.
		bisector := second.Add(geom.Vec{X: 1}).Scale(1 / geom.Clamp(1+second.X, 0.1, 2))
		l.block.addAngular(limitRow, p.axes.Apply(bisector)).setLimits(p.twist(l.middle()), l.Lower, l.Upper)
	}
}

func (l *linkage) holdDistance(p *jointPose, substep float64) {
	direction, distance := p.offset.Unit()
	if distance == 0 {
		direction = p.axes[0]
	}
	if l.Kind == Spring {
		l.block.addLinear(springRow, p, direction).setSpring(distance-l.Length, l.Stiffness, l.Damping, substep)
	} else if !l.Limited {
		l.block.addLinear(equalityRow, p, direction).below = distance - l.Length
	}
	l.driveAndLimit(p, direction, substep)
}
