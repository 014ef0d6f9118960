package physics

import "github.com/facet/facet/systems/physics/internal/solver"

const (
	// MaxDistance is the largest size, and the furthest place from the origin, that a collider may have, in metres.
	MaxDistance = 1e12
	// maxSpeedLimit is the highest that a body's MaxSpeed may be, in metres a second.
	maxSpeedLimit = 1e6
)

// Lengths, in metres.
const (
	// linearSlop is the overlap that does not matter. A shape may clip an edge by this much unhindered,
	// so that the seams in a floor do not trip it.
	linearSlop          = solver.LinearSlop
	speculativeDistance = solver.SpeculativeDistance
	// A solid contact begins within touchBeginGap, and ends past touchEndGap.
	// The difference keeps a trembling contact from flickering.
	touchBeginGap = solver.TouchGap
	touchEndGap   = 2 * linearSlop
	// A pair keeps its manifolds until its two surfaces have moved by maxReuseTravel between them, or less for a thin shape.
	maxReuseTravel = 0.004
	// minHalfSize is what a scale of zero leaves of a shape.
	minHalfSize = 1e-5
)

// Bodies.
const (
	// maxSpin is the fastest that a dynamic body turns, in radians a second.
	// Turning does not move a lone ball's surface, so it may go up to maxBallSpin.
	maxSpin     = 100
	maxBallSpin = 10_000
	// divergedSpeed is the speed, in metres or radians a second, past which the solver's result is not used.
	divergedSpeed = 2 * maxSpeedLimit
	// minInertiaShare is the least inertia that a body has about any axis, as a fraction of the sum over three axes.
	minInertiaShare = 0.002
)

// An island falls asleep when all of it has been slower than sleepSpeed, in metres a second, for timeToSleep seconds.
const (
	sleepSpeed  = 0.05
	timeToSleep = 0.5
	// In that time no velocity may have changed by more than gravity would make it on a slope of sleepSlope radians, which is 0.1 degrees.
	// With little or no gravity the limit is minSleepChange, in metres a second.
	sleepSlope     = 0.00175
	minSleepChange = 1e-5
	// A change that lasts no longer than maxJitterSteps is a contact's trembling, and does not count.
	maxJitterSteps = 4
	// A pile of minPileBodies or more sways on its contacts' springs, and a thin stack buckles if it is kept awake. It has pileSleepSlope.
	minPileBodies  = 3
	pileSleepSlope = 0.01
	// With a motor, it must also be slower than this share of the motor's speed, so that only one that has stalled sleeps.
	motorSleepShare = 0.05
)

// A state that is written or read keeps well within what a step can take, so that it does not soon move out of range.
const (
	maxSentDistance     = MaxDistance / 10
	maxSentSpeed        = maxSpeedLimit
	maxSentAcceleration = 1e9
	maxSentScale        = 1e12
	// maxStoredLength bounds the lengths that a step works out from those, in metres.
	maxStoredLength = 10 * MaxDistance
)
