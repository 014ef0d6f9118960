package physics

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/math/bounds"
	"github.com/facet/facet/internal/math/geom"
	"github.com/facet/facet/systems/transform"
)

// body is a Body in the simulation.
type body struct {
	entity   ecs.Entity
	centre   geom.Vec // of mass
	rotation geom.Quat
	motion   geom.Vec // through the step in hand: as foreseen, and then as it came out
	turn     geom.Vec // likewise

	// What the entity's row held when last read or written. A difference is the game's doing.
	settings    Body
	rowPosition transform.Position
	rowRotation transform.Rotation

	id, firstPart id
	awakeAt       int32 // its place in state.awake, plus one
	nextInIsland  id    // while asleep: a ring
	rested        float32
	reach         float32 // from the centre of mass to the furthest surface
	centred       bool    // its centre of mass is its origin
	parented      bool
	round         bool // no turn moves its surface
	coasting      bool // it is dynamic, its row is as a step left it, and it has no drag or lock
}

type bodyDetail struct {
	mass  massShape
	world transform.Pose // as last read or, if it has a parent, written
	scale mgl32.Vec3     // its colliders were placed with this
	depth int32          // in the hierarchy
}

func (b *body) dynamic() bool { return !b.settings.Kinematic }

func (b *body) maxSpin() float64 {
	if b.round {
		return maxBallSpin
	}
	return maxSpin
}

// part is a Collider in the simulation.
type part struct {
	entity    ecs.Entity
	body      id
	next      id // of the same body
	firstPair id
	layer     transform.Layer
	dynamic   bool // its body is
	trigger   bool
	static    bool
	turns     bool    // its axes follow its body's
	centred   bool    // on its body's centre of mass
	searching bool    // it is in state.searchers
	changed   bool    // in more than its place, since it last searched
	lever     float32 // the most that a radian of its body's turning can move its surface

	motion geom.Vec // of its centre, through the step in hand
	swing  float64  // the most that turning can move its surface in that step
	shape  geom.Shape
}

type partDetail struct {
	settings Collider
	// About the body's origin, or the world's.
	offset geom.Vec
	axes   geom.Mat

	trailAt int32 // its place in state.trails, plus one
}

// envelope is what a part stays inside all through the step. It settles most pairs, so it is kept small and apart.
type envelope struct {
	box     bounds.Box
	radius  float32 // about the middle of the box
	stirred uint32  // the last step in which the part moved or changed
}

// pair is two parts whose padded boxes overlap. The first has the lower entity.
type pair struct {
	parts          [2]id
	next, previous [2]id // in each part's list
	activeAt       int32 // its place in state.active, plus one
	touchingAt     int32 // likewise in state.touching
	loaded         bool  // its load is not zero
	solid          bool  // they push each other
	trigger        bool
}

// side returns which of the pair's parts this is.
func (p *pair) side(part id) int {
	if p.parts[0] == part {
		return 0
	}
	return 1
}

// activePair is a pair with a side that moves. It has enough to pass over one that is apart without looking at it.
type activePair struct {
	pair  id
	parts [2]id
	near  bool // when last looked at, so it may have a touch to end
}
