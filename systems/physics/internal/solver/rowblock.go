package solver

import (
	"math"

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
	giving   float64 // It is the share of its impulse that an equality gives up by that.
	relaxing bool
}

func softPass(substep, softness float64) jointPass {
	return jointPass{inverseSubstep: 1 / substep, softness: softness, giving: softness / (1 + softness)}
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
	// A limit has how far its position may still fall and rise, which is negative once it has gone too far.
	// An equality has its error in below.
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
	// These are each row's response once the equalities before it hold, and the inverse of that.
	pivot, mass [maxRows]float64
}

func (b *rowBlock) reset() {
	b.count = 0
	b.equalities = 0
}

// add appends a row that has the jacobian of a linear axis and two arms. They come apart, as the compiler keeps only small values in registers.
func (b *rowBlock) add(kind rowKind, axis, armA, armB geom.Vec) *row {
	r := &b.rows[b.count%maxRows]
	b.count++
	r.axis = axis
	r.armA = armA
	r.armB = armB
	r.kind = kind
	r.compliance = 0
	if kind == equalityRow {
		b.equalities++
	}
	return r
}

func (r *row) setLimits(position, lower, upper float64) {
	r.below = position - lower
	r.above = upper - position
}

// setSpring makes a spring that is integrated implicitly, and so is stable at any stiffness.
func (r *row) setSpring(stretch, stiffness, damping, substep float64) {
	resistance := max(damping+substep*stiffness, 1e-100)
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
		b.pivot[i] = reduced[i]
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
	return geom.Clamp(room*jointCorrection*p.inverseSubstep, -maxJointCorrection, 0)
}

// solve updates the impulses, and fills in by how much.
func (b *rowBlock) solve(first, second *motion, pass *jointPass, changes *[maxRows]float64) {
	velocity := second.velocity.widened().Sub(first.velocity.widened())
	spinA := first.spin.widened()
	spinB := second.spin.widened()
	rows := b.rows[:b.count]
	equalities := rows[:b.equalities]

	// On the way down, an equality's entry is its excess of speed.
	for i := range equalities {
		r := &rows[i]
		excess := r.speedOf(velocity, spinA, spinB) + r.correction(pass)
		for j, share := range b.lower[i][:i] {
			excess -= share * changes[j]
		}
		changes[i] = excess
	}
	if !pass.relaxing {
		b.giveWay(pass.giving, changes)
	}

	var pushes [maxRows]float64 // of the later rows' changes on each equality
	for i := len(equalities); i < len(rows); i++ {
		r := &rows[i]
		lower := &b.lower[i]
		speed := r.speedOf(velocity, spinA, spinB)
		for j := range equalities {
			speed -= lower[j] * changes[j]
		}
		for j := len(equalities); j < i; j++ {
			speed += lower[j] * changes[j]
		}
		changes[i] = r.impulseFor(speed, b.mass[i], b.impulses[i], pass) - b.impulses[i]
		b.commit(i, changes[i], len(equalities), &pushes)
	}
	for i := len(equalities) - 1; i >= 0; i-- {
		changes[i] = -changes[i]*b.mass[i] - pushes[i]
		b.commit(i, changes[i], i, &pushes)
	}
}

// giveWay turns the equalities' excesses of speed into those that soft ones take away.
// Each gives way only to its own load, and not to what balances a motor or a limit.
func (b *rowBlock) giveWay(giving float64, excesses *[maxRows]float64) {
	for i := range b.equalities {
		load := b.impulses[i]
		for j := i + 1; j < b.count; j++ {
			load += b.lower[j][i] * b.impulses[j]
		}
		excesses[i] += giving * (load*b.pivot[i] - excesses[i])
	}
}

// commit changes a row's impulse, and adds what that does to the equalities before it.
func (b *rowBlock) commit(i int, change float64, equalities int, pushes *[maxRows]float64) {
	b.impulses[i] += change
	for j, share := range b.lower[i][:equalities] {
		pushes[j] += share * change
	}
}

func (j *jacobian) speedOf(velocity, spinA, spinB geom.Vec) float64 {
	return j.axis.Dot(velocity) + j.armB.Dot(spinB) - j.armA.Dot(spinA)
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

	// A limit is never in a tree, and so is always soft.
	kept := 1 / (1 + jointSoftness)
	if pass.relaxing || r.below > 0 && r.above > 0 {
		kept = 1
	}
	if up := impulse - mass*(speed+pass.allowedSpeed(r.below)); up > 0 {
		return kept * up
	}
	return kept * geom.Clamp(impulse-mass*(speed-pass.allowedSpeed(r.above)), -math.MaxFloat64, 0)
}
