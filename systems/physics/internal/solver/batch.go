package solver

import (
	"math"

	"github.com/facet/facet/internal/math/geom"
)

// contactBatch is up to Lanes contacts of one colour, prepared for the inner loops. Each point has its own normal impulse.
// Friction acts once, at the points' middle, along two tangents and as a twist about the normal.
// That takes three rows, where friction at each of four points would take eight.
//
// A positive impulse pushes the second body along a row's axis, and the first against it.
// Each lane counts mass in a unit of its own, so that any mass fits a float32. What a lane does not use is zero.
type contactBatch struct {
	a, b [Lanes]int32
	// repeats has all bits set in a lane that has several points, and so may need several passes.
	repeats    [Lanes]int32
	lanes      int32
	pointCount int32 // It is the most that any lane has.
	bounces    bool
	rolls      bool
	_          [22]byte

	inverseMassA, inverseMassB wideVec
	normal                     wideVec
	linearResponse             wide // It is the speed along the normal that a unit impulse gives, turning aside.

	friction       wide
	tangents       [2]wideVec
	tangentArms    [2]angularRow
	tangentImpulse [2]wide
	// The tangents are solved together. This is the diagonal of their mass matrix, and the element on either side of that.
	tangentMass             [2]wide
	crossMass               wide
	twistA, twistB          wideVec // These are the spins that a unit impulse about the normal gives.
	twistMass, twistImpulse wide

	points [geom.MaxPoints]widePoint
	_      wide
}

// angularRow is the angular half of a constraint's row: each body's lever arm crossed with the axis,
// and the angular velocity that a unit impulse gives each body.
type angularRow struct{ armA, armB, angularA, angularB wideVec }

type widePoint struct {
	row           angularRow
	normalMass    wide
	separation    wide // when the step began
	normalImpulse wide // in the current substep
	totalImpulse  wide // over the substeps so far
	radius        wide // from the middle of the points
}

// contactDetail is the part of a contact that the vector kernels do not use.
type contactDetail struct {
	count         int
	massUnit      float64 // in kilograms
	lockedOverlap float64 // It has been added to the separations.

	restitutionSpeed   [geom.MaxPoints]float32 // at which the bodies should separate
	restitutionImpulse [geom.MaxPoints]float32
	rolling            rollingResistance
}

// contactPass is the terms on which normal impulses are solved.
type contactPass struct {
	inverseSubstep float32
	biasRate       float32 // the fraction of an overlap that the spring undoes in a second
	massScale      float32 // the fraction of a rigid contact's impulse that it gives
	relaxes        int32   // It has all bits set in the pass that has no spring.

	// The kernels read these constants from here.
	pushOutLimit, settledSpeed float32
}

func newContactPasses(substep float64) (soft, relax contactPass) {
	inverseSubstep := min(1/substep, maxGain)
	const omega = 2 * math.Pi * contactStiffness // in radians a substep
	const damping = 2*dampingRatio + omega
	relax = contactPass{
		inverseSubstep: float32(inverseSubstep),
		massScale:      1,
		relaxes:        -1,
		pushOutLimit:   -maxPushOut,
		settledSpeed:   settledSpeed,
	}
	soft = relax
	soft.relaxes = 0
	soft.biasRate = float32(omega / damping * inverseSubstep)
	soft.massScale = 1 - 1/(1+omega*damping)
	return soft, relax
}

// runBatches does a stage for some batches.
func (v *Solver) runBatches(s stage, from, to int) {
	var bodies widePair
	for i := from; i < to; i++ {
		batch := &v.batches[i]
		if v.vector && batch.lanes > 1 {
			v.runWide(s, batch, &bodies)
		} else {
			v.runLanes(s, batch)
		}
		if batch.rolls && s != solveContacts {
			v.resistRolling(s, i)
		}
	}
}

// runLanes solves a batch's contacts one by one. Friction is solved only when relaxing,
// because friction against the springs' speeds would keep a stack swaying.
func (v *Solver) runLanes(s stage, batch *contactBatch) {
	var still motion
	for lane := range int(batch.lanes) {
		a := v.motionOf(batch.a[lane], &still)
		b := v.motionOf(batch.b[lane], &still)
		switch s {
		case warmStartContacts:
			batch.warmStart(lane, a, b)
		case solveContacts:
			batch.solveNormal(lane, a, b, &v.soft)
		default:
			batch.solveNormal(lane, a, b, &v.relax)
			batch.solveFriction(lane, a, b)
		}
	}
}

// widePair is the motions of a batch's bodies, gathered by lane.
type widePair struct{ a, b wideMotion }

//lint:ignore U1000 The kernels use the fields.
type wideMotion struct{ velocity, spin, deltaPosition, deltaRotation wideVec }

// runWide is runLanes by the vector kernels.
func (v *Solver) runWide(s stage, batch *contactBatch, bodies *widePair) {
	motions := &v.motions[0]
	gather(&bodies.a, motions, &batch.a, s != warmStartContacts)
	gather(&bodies.b, motions, &batch.b, s != warmStartContacts)
	switch s {
	case warmStartContacts:
		warmStartWide(batch, bodies)
	case solveContacts:
		solveNormalWide(batch, bodies, &v.soft)
	default:
		solveNormalWide(batch, bodies, &v.relax)
		solveFrictionWide(batch, bodies)
	}
	scatter(&bodies.a, motions, &batch.a)
	scatter(&bodies.b, motions, &batch.b)
}
