package physics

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
	linearSlop = 0.005
	// speculativeDistance is the gap within which two shapes are held apart although they do not seem to be closing.
	speculativeDistance = 4 * linearSlop
	// A solid contact begins within touchBeginGap, and ends past touchEndGap.
	// The difference keeps a trembling contact from flickering.
	touchBeginGap = 0.1 * linearSlop
	touchEndGap   = 2 * linearSlop
	// minHalfSize is what a scale of zero leaves of a shape.
	minHalfSize = 1e-5
)

// The solver.
const (
	// A step has at least minSubsteps, and more if they would last over maxSubstep seconds.
	minSubsteps = 4
	maxSubsteps = 64
	maxSubstep  = 0.005
	// contactStiffness is a contact spring's frequency, in cycles a substep. A stiffer one cannot be followed and shakes.
	contactStiffness = 0.2
	// dampingRatio is far above 1, so that an overlap eases out and never throws a body.
	dampingRatio = 20
	// maxPushOut is the fastest that an overlap is undone, in metres a second.
	maxPushOut = 3
	// minBounceSpeed is the speed of impact, in metres a second, below which nothing bounces. It lets a ball come to rest.
	minBounceSpeed = 0.5
	// A contact gets up to impactPasses in a row, while one changes a speed by over settledSpeed, in metres a second.
	impactPasses = 8
	settledSpeed = 0.02
	// restitutionPasses is the number of times that restitution goes over an island's contacts.
	restitutionPasses = 8
	// maxSpin is the fastest that a dynamic body turns, in radians a second.
	// Turning does not move a lone ball's surface, so it may go up to maxBallSpin.
	maxSpin     = 100
	maxBallSpin = 10_000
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
)
