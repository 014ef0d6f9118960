package nav

import (
	"cmp"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/internal/math/spatial"
)

// maxCorners is how much of its path an agent keeps, so that its row is plain data. It plans again for the rest.
const maxCorners = 12

// Agent walks its entity, whose Position is at its feet, to a destination and around other agents. Make one with NewAgent.
// Its methods touch only the row, so a parallel loop may call them.
type Agent struct {
	// Speed is in metres a second.
	Speed float32
	// Radius is the room that it takes among other agents. The Grid's AgentRadius keeps it from walls.
	Radius float32
	// StoppingDistance is how far short of its destination it stops.
	StoppingDistance float32
	// TurnSpeed is how fast it turns its -Z along its way, in radians a second. At 0 it leaves the Rotation alone.
	TurnSpeed float32

	asked    mgl32.Vec3 // as it was given
	goal     point      // the reachable point that is nearest to that
	planned  point      // the goal as it was when the corners were found
	at       point      // where the last step left it
	velocity mgl32.Vec3
	jostled  float32 // seconds spent against the crowd at its goal
	mark     point   // where it last made headway
	trodden  float32 // metres of stride since then
	checksum uint64  // of the ground that it last walked on

	corners     [maxCorners]point
	next, count uint8
	lookIn      uint8 // frames until it checks its way

	going, arrived bool // both, while it is seen whether a repeated order needs it to move
	unresolved     bool // the goal is yet to be worked out
	unplanned      bool // it waits for a path, and meanwhile goes by what it has
}

// NewAgent returns an agent with a Speed of 3.5, a Radius of 0.4 and a TurnSpeed of 12, which stops right at its destination.
func NewAgent() Agent { return Agent{Speed: 3.5, Radius: 0.4, TurnSpeed: 12} }

// Check returns an error that names the first field that is out of range.
func (a *Agent) Check() error {
	if a.valid() {
		return nil
	}
	return cmp.Or(checkAmount("Speed", a.Speed), checkAmount("Radius", a.Radius), checkAmount("StoppingDistance", a.StoppingDistance), checkAmount("TurnSpeed", a.TurnSpeed))
}

func (a *Agent) valid() bool {
	return inRange(a.Speed) && inRange(a.Radius) && inRange(a.StoppingDistance) && inRange(a.TurnSpeed)
}

func inRange(value float32) bool { return value >= 0 && value <= maxLength }

func checkAmount(field string, value float32) error {
	if !inRange(value) {
		return fmt.Errorf("%s is %v; give a number from 0 to 1e6", field, value)
	}
	return nil
}

// SetDestination sends the agent to the reachable point that is nearest to a point, seen from above.
// It is cheap enough to call in every frame. It panics if the point is not finite.
func (a *Agent) SetDestination(to mgl32.Vec3) {
	if !spatial.FiniteVector(to) {
		panic(fmt.Sprintf("nav: SetDestination(%v): the point is NaN or infinite; look for a division by zero, or Normalize of a zero vector", to))
	}
	if !(a.going || a.arrived) || !flat(to).within(a.leeway(), flat(a.asked)) {
		a.goal = point{min(max(to[0], -1e9), 1e9), min(max(to[2], -1e9), 1e9)}
		a.arrived = false
		a.unresolved = true
		a.unplanned = true
		a.next = 0
		a.count = 0
		a.jostled = 0
	} else if to != a.asked {
		a.unresolved = true
		a.arrived = a.arrived && flat(to).within(a.Radius, flat(a.asked))
	}
	a.asked = to
	a.going = true
}

// leeway is how far the goal can move before the path to it is out of date.
func (a *Agent) leeway() float32 { return 1 + a.goal.minus(a.at).length()/5 }

// Stop ends the agent's walk where it is.
func (a *Agent) Stop() {
	a.going = false
	a.arrived = false
	a.unresolved = false
	a.unplanned = false
	a.velocity = mgl32.Vec3{}
}

// Moving reports whether the agent has somewhere to go and has not arrived.
func (a *Agent) Moving() bool { return a.going && !a.arrived }

// Planning reports whether the agent is waiting its turn for a path. It does not stand still for that.
func (a *Agent) Planning() bool { return a.going && (a.unresolved || a.unplanned) }

// Velocity returns how it moved in the last frame, pushes included, in metres a second.
func (a *Agent) Velocity() mgl32.Vec3 { return a.velocity }

// Requested returns the point that SetDestination was last given. Navigator.Destination has the one that it will reach.
func (a *Agent) Requested() mgl32.Vec3 { return a.asked }

// waypoint returns the corner that is some places ahead, or else the goal.
func (a *Agent) waypoint(ahead uint8) point {
	if i := a.next + ahead; i < a.count {
		return a.corners[i]
	}
	return a.goal
}

func (a *Agent) setGoal(goal point) {
	a.goal = goal
	a.unresolved = false
	if !goal.within(a.leeway(), a.planned) {
		a.unplanned = true
		a.jostled = 0
	}
}
