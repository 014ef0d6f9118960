package solver

import (
	"github.com/facet/facet/internal/math/geom"
)

const (
	// maxRows is what a ball joint has: three for its anchors, three for its motor, its cone and its twist.
	maxRows = 8
	// maxEqualities is what a fixed joint has.
	maxEqualities = 6
)

// jointPass is the terms on which joints are solved.
type jointPass struct {
	inverseSubstep float64
	// softness is the speed at which an equality gives way, as a share of the speed that its impulse would give free bodies.
	softness float64
	relaxing bool
}

// jacobian says how the bodies' velocities make a row's speed. A row about turning alone has no axis.
type jacobian struct{ axis, armA, armB geom.Vec }

type rowKind uint8

const (
	equalityRow rowKind = iota
	limitRow
	motorRow
	springRow
)

// row is one thing that a joint asks of its bodies.
type row struct {
	jacobian
	kind rowKind
	// response is the speed that a unit impulse along it would give, with no other row.
	response float64
	// An equality and a limit have how far their position may still fall and rise, which is negative once it has gone too far.
	below, above float64
	// A motor and a spring have the speed that they ask for. A spring gives way by compliance for each unit of impulse.
	speed, maxImpulse, compliance float64
}

// rowBlock solves a joint's rows together. Its equalities come first, and are solved exactly by Gaussian elimination.
// The other rows follow one by one, and each feels the mass that the equalities leave it.
// Solved apart, a hinge's motor would turn a door about its middle, and take many steps to find the hinge.
type rowBlock struct {
	rows              [maxRows]row
	count, equalities int
	impulses          [maxRows]float64
	// Left of the diagonal, this has the multipliers of the elimination for the equalities, and then the coupling to other rows.
	lower [maxRows][maxRows]float64
	mass  [maxRows]float64
}

func (b *rowBlock) reset() {
	b.count = 0
	b.equalities = 0
}

func (b *rowBlock) add(j jacobian, kind rowKind) *row {
	r := &b.rows[b.count]
	b.count++
	r.jacobian = j
	r.kind = kind
	r.compliance = 0
	return r
}

func (b *rowBlock) addEquality(j jacobian, positionError float64) {
	b.add(j, equalityRow).below = positionError
	b.equalities++
}

func (b *rowBlock) addLimit(j jacobian, position, lower, upper float64) {
	r := b.add(j, limitRow)
	r.below = position - lower
	r.above = upper - position
}

func (b *rowBlock) addMotor(j jacobian, speed, maxImpulse float64) {
	r := b.add(j, motorRow)
	r.speed = speed
	r.maxImpulse = maxImpulse
}

// addSpring adds a spring that is integrated implicitly, and so is stable at any stiffness.
func (b *rowBlock) addSpring(j jacobian, stretch, stiffness, damping, substep float64) {
	resistance := max(damping+substep*stiffness, 1e-100)
	r := b.add(j, springRow)
	r.speed = -stretch * stiffness / resistance
	r.compliance = 1 / (substep * resistance)
}

// factor eliminates the equalities. A row that adds nothing to those before it, as along a locked axis, gets no mass.
func (b *rowBlock) factor(first, second *bodyData) {
	inverseMass := first.inverseMass.Add(second.inverseMass)
	for i := range b.count {
		r := &b.rows[i]
		linear := r.axis.Mul(inverseMass)
		angularA := first.inverseInertia.Apply(r.armA)
		angularB := second.inverseInertia.Apply(r.armB)

		var reduced [maxRows]float64
		var whole float64
		for j := 0; j <= i; j++ {
			other := &b.rows[j]
			whole = other.axis.Dot(linear) + other.armA.Dot(angularA) + other.armB.Dot(angularB)
			response := whole
			for k := range min(j, b.equalities) {
				response -= reduced[k] * b.lower[j][k]
			}
			reduced[j] = response
			b.lower[i][j] = response
			if j < min(i, b.equalities) {
				b.lower[i][j] *= b.mass[j]
			}
		}
		r.response = whole
		b.mass[i] = effectiveMass(reduced[i]+r.compliance, 1e-12*whole)
		if b.mass[i] == 0 {
			b.impulses[i] = 0
		}
	}
}

// allowedSpeed returns how fast a position may move towards a bound that is some way off.
// Past the bound it must come back, except when relaxing.
func (p *jointPass) allowedSpeed(room float64) float64 {
	switch {
	case room > 0:
		return room * p.inverseSubstep
	case p.relaxing:
		return 0
	}
	return max(room*jointCorrection*p.inverseSubstep, -maxJointCorrection)
}

// solve updates the impulses, and returns by how much.
func (b *rowBlock) solve(first, second *motion, pass *jointPass) (changes [maxRows]float64) {
	velocity := second.velocity.widened().Sub(first.velocity.widened())
	spinA := first.spin.widened()
	spinB := second.spin.widened()

	// On the way down, an equality's entry is its excess of speed, and another row's is its change of impulse.
	for i := range b.count {
		r := &b.rows[i]
		speed := r.axis.Dot(velocity) + r.armB.Dot(spinB) - r.armA.Dot(spinA)
		for j := range min(i, b.equalities) {
			speed -= b.lower[i][j] * changes[j]
		}
		for j := b.equalities; j < i; j++ {
			speed += b.lower[i][j] * changes[j]
		}
		if r.kind == equalityRow {
			changes[i] = speed + r.correction(pass)
		} else {
			changes[i] = r.impulseFor(speed, b.mass[i], b.impulses[i], pass) - b.impulses[i]
		}
	}

	for i := b.equalities - 1; i >= 0; i-- {
		change := -changes[i] * b.mass[i]
		for j := i + 1; j < b.count; j++ {
			change -= b.lower[j][i] * changes[j]
		}
		changes[i] = change
	}
	giving := pass.softness / (1 + pass.softness)
	for i := range b.count {
		if i < b.equalities {
			changes[i] -= giving * (b.impulses[i] + changes[i])
		}
		b.impulses[i] += changes[i]
	}
	return changes
}

// correction returns the speed at which an equality's error is to be undone.
func (r *row) correction(pass *jointPass) float64 {
	if pass.relaxing {
		return 0
	}
	return geom.Clamp(r.below*jointCorrection*pass.inverseSubstep, -maxJointCorrection, maxJointCorrection)
}

// impulseFor returns the impulse that a row which is no equality should have, given its speed with the impulse that it has.
func (r *row) impulseFor(speed, mass, impulse float64, pass *jointPass) float64 {
	switch r.kind {
	case motorRow:
		return geom.Clamp(impulse+mass*(r.speed-speed), -r.maxImpulse, r.maxImpulse)
	case springRow:
		if pass.relaxing {
			return impulse
		}
		return impulse + mass*(r.speed-speed-r.compliance*impulse)
	}
	if up := impulse - mass*(speed+pass.allowedSpeed(r.below)); up > 0 {
		return up
	}
	return min(impulse-mass*(speed-pass.allowedSpeed(r.above)), 0)
}
