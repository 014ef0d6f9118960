package physics

const (
	// MaxDistance is the largest size, and the furthest place from the origin, that a collider may have, in metres.
	MaxDistance = 1e12
	// maxSpeedLimit is the highest that a body's MaxSpeed may be, in metres a second.
	maxSpeedLimit = 1e6
)

// Lengths, in metres.
const (
	// slop is the overlap that does not matter. A shape may clip an edge by this much unhindered, so seams in a floor do not trip it.
	slop = 0.005
	// nearby is the gap within which two shapes are held apart although they do not seem to be closing.
	nearby = 4 * slop
	// A push begins to count as a touch within touchGap, and stops past partGap. The difference keeps a trembling contact from flickering.
	touchGap = 0.1 * slop
	partGap  = 2 * slop
	// minHalfSize is what a scale of zero leaves of a shape.
	minHalfSize = 1e-5
)

// The solver.
const (
	// A step has at least minSubsteps, and more if they would last over maxSubstep seconds.
	minSubsteps = 4
	maxSubsteps = 64
	maxSubstep  = 0.005
	// stiffness is a contact spring's frequency, in cycles a substep. A stiffer one cannot be followed and shakes.
	stiffness = 0.2
	// dampingRatio is far above 1, so that an overlap eases out and never throws a body.
	dampingRatio = 20
	// maxPushOut is the fastest that an overlap is undone, in metres a second.
	maxPushOut = 3
	// minBounceSpeed is the speed of impact, in metres a second, below which nothing bounces. It lets a ball come to rest.
	minBounceSpeed = 0.5
	// A contact gets up to impactPasses in a row, while one changes a speed by over settledSpeed, in metres a second.
	impactPasses = 8
	settledSpeed = 0.02
	// bouncePasses is how often a bounce goes round an island's contacts.
	bouncePasses = 8
	// maxSpin is the fastest that a dynamic body turns, in radians a second. Turning does not move a lone ball's surface, so it may go faster.
	maxSpin     = 100
	maxBallSpin = 10_000
	// minInertiaShare is the least of a body's inertia about three axes that any one has.
	minInertiaShare = 0.002
)

// An island falls asleep when all of it has been slower than restSpeed, in metres a second, for restTime seconds.
const (
	restSpeed = 0.05
	restTime  = 0.5
)
