package physics

import (
	"iter"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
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

	id, firstFixture, firstJoint id
	jointCount                   int32
	awakeSlot                    int32   // in state.awake
	nextInIsland                 id      // The bodies of a sleeping island form a ring. It is 0 while awake.
	sleepTime                    float32 // how long it has been slow enough to sleep
	maxExtent                    float32 // from the centre of mass to the furthest surface
	centred                      bool    // Its centre of mass is its origin.
	parented                     bool
	nested                       bool // It is beneath another body.
	accelerated                  bool // The step may have changed its velocities.
	round                        bool // Turning does not move its surface.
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
	entity      ecs.Entity
	body        id
	next        id // the same body's next fixture
	layer       transform.Layer
	dynamic     bool // Its body is dynamic.
	trigger     bool
	static      bool
	rotates     bool    // Its axes follow its body's.
	squeezed    bool    // It is so deep in a surface, or that moves so fast, that any step could take it through.
	centred     bool    // Its centre is its body's centre of mass.
	sweepRadius float32 // the furthest that its surface moves when its body turns by a radian
	material    material
	// These are the shape's, which take long to work out for a hull.
	innerRadius, outerRadius float64

	// odometer adds up how far its surface has moved, or more.
	odometer float64

	motion        geom.Vec // of its centre, in the step
	angularTravel float64  // the furthest that turning can move its surface in the step
	shape         geom.Shape
}

type material struct{ friction, bounce, rollingResistance float32 }

func (c *Collider) material() material {
	return material{friction: c.Friction, bounce: c.Bounce, rollingResistance: c.RollingResistance}
}

func (f *fixture) rollingRadius() float64 {
	if f.shape.Kind == geom.Cylinder {
		return f.shape.Half.X
	}
	return f.innerRadius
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

// pair is two fixtures whose proxies overlap. The first has the lower entity.
type pair struct {
	fixtures [2]id
	// Its manifolds, or its lack of one, can be reused until its fixtures' odometers add up to this. With 0 they cannot.
	reusableUntil     float64
	touchingSlot      int32 // in state.touching
	surfaceWarmStarts id    // A pair with a surface keeps its impulses there.
	hasImpulses       bool  // It has impulses to warm start from.
	solid             bool  // The two push each other.
	trigger           bool
	regrouped         bool // A side may have another body than its contact says.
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

// pairsOf visits a fixture's pairs. The loop may remove the pair that it is visiting.
func (s *state) pairsOf(fixtureID id) iter.Seq2[id, *pair] {
	return func(yield func(id, *pair) bool) {
		for pairID := range s.broadPhase.PairsOf(fixtureID) {
			if !yield(pairID, s.pair(pairID)) {
				return
			}
		}
	}
}
