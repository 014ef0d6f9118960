package nav

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/math/spatial"
)

// maxCorners is how much of its path an agent keeps, so that its row is plain data. It plans again for the rest.
const maxCorners = 12

// Agent walks its entity, whose Position is at its feet, to a destination and around other agents. Make one with NewAgent.
// Its methods touch only the row, so a parallel loop may call them.
type Agent struct {
	// Speed is in metres a second.
	Speed float32
	// Radius is the room that it takes among other agents. The AgentRadius of its Grid or Mesh keeps it from walls.
	// Of several meshes, it walks on the one with the least AgentRadius that is no less than this.
	Radius float32
	// StoppingDistance is how far short of its destination it stops.
	StoppingDistance float32
	// TurnSpeed is how fast it turns its -Z along its way, in radians a second. At 0 it leaves the Rotation alone.
	TurnSpeed float32

	requested   mgl32.Vec3 // the destination as SetDestination was given it
	goal        point      // the reachable point that is nearest to the destination
	plannedGoal point      // the goal as it was when the corners were found
	position    point      // where the last step left the agent
	height      float32    // of that place, or NaN if that is to be looked up
	velocity    mgl32.Vec3

	crowdedTime float32 // seconds spent pressing against a crowd at the goal
	stuckAt     point   // where the agent last made headway
	stuckStride float32 // the metres that it has tried to walk since then
	checksum    uint64  // of the ground that it last walked on

	corners       [maxCorners]point // the path, without its start and its goal
	nextCorner    uint8
	cornerCount   uint8
	framesToCheck uint8 // frames until it checks that its path is still clear

	// Both of these are set for one step when an agent that has arrived gets the same order again.
	// That step finds out whether it has to move.
	going   bool
	arrived bool

	needsGoal bool // goal has yet to be worked out from requested
	needsPath bool // it waits for a path, and meanwhile follows the one that it has

	meshWalk
}

// NewAgent returns an agent with a Speed of 3.5, a Radius of 0.4 and a TurnSpeed of 12, which stops right at its destination.
func NewAgent() Agent { return Agent{Speed: 3.5, Radius: 0.4, TurnSpeed: 12} }

// Check returns an error that names the first field that is out of range.
func (a *Agent) Check() error {
	if a.valid() {
		return nil
	}
	switch {
	case !inRange(a.Speed):
		return rangeError("Speed", a.Speed)
	case !inRange(a.Radius):
		return rangeError("Radius", a.Radius)
	case !inRange(a.StoppingDistance):
		return rangeError("StoppingDistance", a.StoppingDistance)
	}
	return rangeError("TurnSpeed", a.TurnSpeed)
}

func (a *Agent) valid() bool {
	return inRange(a.Speed) && inRange(a.Radius) && inRange(a.StoppingDistance) && inRange(a.TurnSpeed)
}

func inRange(value float32) bool { return value >= 0 && value <= maxLength }

func rangeError(field string, value float32) error {
	return fmt.Errorf("%s is %v; give a number from 0 to 1e6", field, value)
}

// SetDestination sends the agent to the reachable point that is nearest to a point. On a Grid that is as seen from above.
// It is cheap enough to call in every frame. It panics if the point is not finite.
func (a *Agent) SetDestination(to mgl32.Vec3) {
	if !spatial.FiniteVector(to) {
		panic(fmt.Sprintf("nav: SetDestination(%v): the point is NaN or infinite; "+
			"look for a division by zero, or Normalize of a zero vector", to))
	}
	hasDestination := a.going || a.arrived
	if !hasDestination || !flat(to).within(a.replanDistance(), flat(a.requested)) {
		// The old path is of no use, so the agent heads straight for the point until it has a new one.
		a.goal = flat(to).clamped()
		a.arrived = false
		a.needsGoal = true
		a.needsPath = true
		a.nextCorner = 0
		a.cornerCount = 0
		a.crowdedTime = 0
	} else if to != a.requested {
		a.needsGoal = true
		sameFloor := !a.onMesh || abs(to[1]-a.requested[1]) <= a.Radius
		a.arrived = a.arrived && sameFloor && flat(to).within(a.Radius, flat(a.requested))
	}
	a.requested = to
	a.going = true
}

// replanDistance is how far the goal can move before the path to it is out of date. A distant goal may move further.
func (a *Agent) replanDistance() float32 { return 1 + a.goal.sub(a.position).length()/5 }

// Stop ends the agent's walk where it is.
func (a *Agent) Stop() {
	a.going = false
	a.arrived = false
	a.needsGoal = false
	a.needsPath = false
	a.velocity = mgl32.Vec3{}
}

// Moving reports whether the agent has somewhere to go and has not arrived.
func (a *Agent) Moving() bool { return a.going && !a.arrived || a.onLink }

// Planning reports whether the agent is waiting its turn for a path. It does not stand still for that.
func (a *Agent) Planning() bool { return a.going && (a.needsGoal || a.needsPath) }

// Velocity returns how it moved in the last frame, pushes included, in metres a second.
func (a *Agent) Velocity() mgl32.Vec3 { return a.velocity }

// Requested returns the point that SetDestination was last given. Navigator.Destination has the one that it will reach.
func (a *Agent) Requested() mgl32.Vec3 { return a.requested }

// waypoint returns the corner that is some places after the next one, or the goal if there are not that many.
func (a *Agent) waypoint(ahead uint8) point {
	if i := a.nextCorner + ahead; i < a.cornerCount {
		return a.corners[i]
	}
	return a.goal
}

// passCorner makes the corner after the next one the next.
func (a *Agent) passCorner() {
	if a.nextCorner == maxCorners-1 {
		a.needsPath = true // The path may have had more corners than were kept.
	}
	a.nextCorner = min(a.nextCorner+1, a.cornerCount)
}

// startPath sets the agent off along some corners that have just been found.
func (a *Agent) startPath(corners int) {
	a.nextCorner = 0
	a.cornerCount = uint8(corners)
	a.plannedGoal = a.goal
	a.needsPath = false
}

func (a *Agent) dropPath(e ecs.Entity) {
	a.nextCorner = 0
	a.cornerCount = 0
	a.linkStarts = 0
	a.framesToCheck = uint8(e.Index() % checkInterval) // This spreads a crowd's checks over the frames.
}

// setGoal takes the reachable point for the destination, and asks for a new path if that is far from the old path's end.
func (a *Agent) setGoal(goal point) {
	a.goal = goal
	a.needsGoal = false
	if !goal.within(a.replanDistance(), a.plannedGoal) {
		a.needsPath = true
		a.crowdedTime = 0
	}
}
