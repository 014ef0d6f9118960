package physics

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/math/bounds"
	"github.com/facet/facet/internal/math/geom"
	"github.com/facet/facet/systems/transform"
)

// Lists in this package are often referred to by slot. A slot is an index plus one, so that 0 means "not in the list".

// body is a Body in the simulation.
type body struct {
	entity   ecs.Entity
	centre   geom.Vec // of mass
	rotation geom.Quat
	// motion and turn are how far the body moves and rotates in the step: first as predicted, and then as solved.
	motion geom.Vec
	turn   geom.Vec

	// These are what the entity's row held when it was last read or written. A difference means that the game has changed it.
	settings    Body
	rowPosition transform.Position
	rowRotation transform.Rotation

	id, firstFixture id
	awakeSlot        int32   // in state.awake
	nextInIsland     id      // The bodies of a sleeping island form a ring. It is 0 while awake.
	sleepTime        float32 // how long it has been slow enough to sleep
	maxExtent        float32 // from the centre of mass to the furthest surface
	centred          bool    // Its centre of mass is its origin.
	parented         bool
	round            bool // Turning does not move its surface.
	// coasting allows the fast paths: the body is dynamic, has no drag or locks, and its row is as the last step left it.
	coasting bool
}

// bodyDetail is the data of a body that most steps do not need.
type bodyDetail struct {
	mass  massData
	world transform.Pose // as last read or, if it has a parent, written
	scale mgl32.Vec3     // with which its colliders were placed
	depth int32          // in the hierarchy
	// These are its velocities when its sleepTime began.
	restingVelocity, restingSpin mgl32.Vec3
	changedSteps                 int32 // It has differed from those for this many steps in a row.
}

func (b *body) dynamic() bool { return !b.settings.Kinematic }

func (b *body) maxSpin() float64 {
	if b.round {
		return maxBallSpin
	}
	return maxSpin
}

// fixture is a Collider or a Terrain in the simulation: a shape that is attached to a body.
type fixture struct {
	entity        ecs.Entity
	body          id
	next          id // the same body's next fixture
	firstPair     id
	layer         transform.Layer
	dynamic       bool // Its body is dynamic.
	trigger       bool
	static        bool
	rotates       bool // Its axes follow its body's.
	centred       bool // Its centre is its body's centre of mass.
	inMoveBuffer  bool
	filterChanged bool    // Its pairs must be filtered and classified again.
	sweepRadius   float32 // the furthest that its surface moves when its body turns by a radian

	motion        geom.Vec // of its centre, in the step
	angularTravel float64  // the furthest that turning can move its surface in the step
	shape         geom.Shape
}

// fixtureDetail is the data of a fixture that most steps do not need.
type fixtureDetail struct {
	settings Collider
	// offset and axes are relative to the body's origin, or to the world's if there is no body.
	offset geom.Vec
	axes   geom.Mat

	pathSlot int32 // in state.paths
	previous id    // the fixture before it in its body's list
}

// sweptBounds is a box and a sphere that a fixture stays inside for the whole step.
// Most pairs need nothing else, so it is kept small and in an array of its own.
type sweptBounds struct {
	box         bounds.Box
	radius      float32 // about the middle of the box
	movedInStep uint32  // the last step in which the fixture moved or changed
}

// pair is two fixtures whose proxies overlap. The first has the lower entity.
type pair struct {
	fixtures       [2]id
	next, previous [2]id // in each fixture's list of pairs
	activeSlot     int32 // in state.active
	touchingSlot   int32 // in state.touching
	hasImpulses    bool  // It has impulses to warm start from.
	solid          bool  // The two push each other.
	trigger        bool
}

// side returns 0 for the pair's first fixture, and 1 for its second.
func (p *pair) side(fixtureID id) int {
	if p.fixtures[0] == fixtureID {
		return 0
	}
	return 1
}

// other returns the pair's fixture that is not the given one.
func (p *pair) other(fixtureID id) id { return p.fixtures[1-p.side(fixtureID)] }

// activePair is a pair with a side that moves. It repeats the fixtures, so that a pair that is apart can be skipped without loading it.
type activePair struct {
	pair     id
	fixtures [2]id
	near     bool // The swept bounds overlapped when last tested, so there may be a touch to end.
}
