package solver

// Lengths, in metres.
const (
	// LinearSlop is the overlap that does not matter.
	LinearSlop = 0.005
	// SpeculativeDistance is the gap within which two shapes are held apart although they do not seem to be closing.
	SpeculativeDistance = 4 * LinearSlop
	// TouchGap is the gap within which two shapes count as touching.
	TouchGap = 0.1 * LinearSlop
)

// A step has at least minSubsteps, and more if they would last over maxSubstep seconds.
const (
	minSubsteps = 4
	maxSubsteps = 64
	maxSubstep  = 0.005
)

// Contacts.
const (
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
)

// Joints.
const (
	// jointCorrection is the share of a joint's error that a substep undoes.
	jointCorrection = 0.4
	// maxJointCorrection is the fastest that it does so, in metres or radians a second.
	maxJointCorrection = 20
	// A joint's rows are factored again within a step once a body has turned by maxRowDrift radians.
	maxRowDrift = 0.0005
	// Joints that are solved one by one need jointSoftness to be stable. See jointPass.
	jointSoftness = 0.15
	// If that would have an assembly give way by over a share of its size, it is solved as a tree,
	// which needs only treeSoftness. That little keeps the tension finite in a chain that is pulled taut.
	maxSoftStretch = 0.01
	treeSoftness   = 0.0005
	// It is also if it would bend by over maxSoftBend radians in all.
	maxSoftBend = 0.2
	// It stays so for minTreeTime seconds, since the load swings through zero as the sag is taken up.
	minTreeTime = 0.2
)

// A job is a few microseconds of work.
const (
	bodiesPerJob     = 256
	assembliesPerJob = 2
	batchesPerJob    = 8
)
