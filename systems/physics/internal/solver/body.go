package solver

import "github.com/facet/facet/internal/math/geom"

// Body is a dynamic body as a step finds it. Its vectors and its tensor are in world space.
type Body struct {
	Velocity, Spin geom.Vec
	// InverseMass is given for each axis, and is 0 along a locked one.
	InverseMass    geom.Vec
	InverseInertia geom.Mat
	// Integrator is for the length of a substep.
	Integrator Integrator
}

// Integrator applies gravity, forces, drag and the speed limits to a dynamic body's velocities, over one span of time.
type Integrator struct {
	Gain, SpinGain       geom.Vec // Gravity and forces add these velocities.
	Damping, SpinDamping float64  // Drag leaves these fractions of the velocities.
	MaxSpeed, MaxSpin    float64
}

// Apply returns the linear and angular velocity at the end of the span.
func (d *Integrator) Apply(velocity, spin geom.Vec) (geom.Vec, geom.Vec) {
	velocity = d.Gain.MulAdd(velocity, d.Damping).ClampLen(d.MaxSpeed)
	spin = d.SpinGain.MulAdd(spin, d.SpinDamping).ClampLen(d.MaxSpin)
	return velocity, spin
}

// bodyData is what stays the same about a body through the step.
type bodyData struct {
	gain, spinGain       vec
	damping, spinDamping float32
	maxSpeed, maxSpin    float32
	dynamic              bool

	inverseMass    geom.Vec
	inverseInertia geom.Mat
}

// motion is what the constraints change. It is padded so that a kernel can load each vector whole, and fills a cache line.
type motion struct {
	velocity vec
	_        float32
	spin     vec
	_        float32
	// These are how far the body has moved and turned since the step began.
	deltaPosition vec
	_             float32
	deltaRotation vec
	_             float32
}

// maxGain keeps any force from overflowing a float32. It is far above every speed limit.
const maxGain = 1e12

// SetDynamic fills in a body that the constraints move.
func (v *Solver) SetDynamic(index int32, b *Body) {
	v.motions[index] = motion{velocity: narrowed(b.Velocity), spin: narrowed(b.Spin)}
	data := &v.bodies[index]
	data.gain = narrowed(b.Integrator.Gain.ClampLen(maxGain))
	data.spinGain = narrowed(b.Integrator.SpinGain.ClampLen(maxGain))
	data.damping = float32(b.Integrator.Damping)
	data.spinDamping = float32(b.Integrator.SpinDamping)
	data.maxSpeed = float32(b.Integrator.MaxSpeed)
	data.maxSpin = float32(b.Integrator.MaxSpin)
	data.dynamic = true
	data.inverseMass = b.InverseMass
	data.inverseInertia = b.InverseInertia
}

// SetKinematic fills in a body that keeps its velocities. Only one constraint may have it.
func (v *Solver) SetKinematic(index int32, velocity, spin geom.Vec) {
	v.motions[index] = motion{velocity: narrowed(velocity.ClampLen(maxGain)), spin: narrowed(spin.ClampLen(maxGain))}
	v.bodies[index] = bodyData{}
}

// Velocities returns a dynamic body's linear and angular velocity after Run, within its limits.
func (v *Solver) Velocities(index int32) (velocity, spin geom.Vec) {
	m := &v.motions[index]
	data := &v.bodies[index]
	return m.velocity.clampLen(data.maxSpeed).widened(), m.spin.clampLen(data.maxSpin).widened()
}

// Travel returns how far Run has moved and turned a body.
func (v *Solver) Travel(index int32) (motion, turn geom.Vec) {
	return v.motions[index].deltaPosition.widened(), v.motions[index].deltaRotation.widened()
}

// motionOf returns a body's motion for writing. All workers read the immovable body's, so it gets a stand-in that must be zero.
func (v *Solver) motionOf(index int32, standIn *motion) *motion {
	if index == Immovable {
		return standIn
	}
	return &v.motions[index]
}

func (v *Solver) integrateVelocities(from, to int) {
	for i := from; i < to; i++ {
		if b := &v.bodies[i]; b.dynamic {
			m := &v.motions[i]
			m.velocity = b.gain.add(m.velocity.scale(b.damping)).clampLen(b.maxSpeed)
			m.spin = b.spinGain.add(m.spin.scale(b.spinDamping)).clampLen(b.maxSpin)
		}
	}
}

func (v *Solver) integratePositions(from, to int) {
	substep := float32(v.substep)
	for i := from; i < to; i++ {
		m := &v.motions[i]
		m.deltaPosition = m.deltaPosition.add(m.velocity.scale(substep))
		m.deltaRotation = m.deltaRotation.add(m.spin.scale(substep))
	}
}
