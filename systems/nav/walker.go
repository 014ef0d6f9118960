package nav

import (
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/systems/transform"
)

const (
	checkInterval = 16   // frames between checks that the way is still clear, and for short cuts
	tolerance     = 1e-3 // metres within which a point counts as reached
	crowdedLimit  = 0.4  // seconds that an agent presses on a crowd at its goal before it counts as arrived
	pushStiffness = 30   // the share of an overlap that is undone in a second
	minPushSpeed  = 2    // metres a second at which even a slow agent can be pushed
	// maxPushBack is the share of its stride that pushes can take from an agent.
	maxPushBack = 0.7
	// stuckWidths is how many of its own widths an agent tries to walk without headway. After that it ignores
	// the others until it has gone one width, so that no narrow way stays blocked.
	stuckWidths = 6
)

// walker is the working state of one agent during a step. Its positions are in the world.
type walker struct {
	position point
	radius   float32
	height   float32

	// These say where it would go if it were alone.
	heading   point   // a unit direction
	stride    float32 // how far it would go in this frame
	remaining float32 // how far off its waypoint is

	// These say what its neighbours do to it.
	push    point
	swerve  float32 // the tangent of an angle to its right
	crowded bool    // others keep it from its goal

	mesh          *polyMesh // nil on a grid
	hasParent     bool
	start         point // where it was before the step
	entity        ecs.Entity
	agent         *Agent
	localPosition *transform.Position
	localRotation *transform.Rotation // nil if the entity has none
}

// steer works out where the agent would go if it were alone.
func (w *walker) steer(g *ground, dt float32) {
	a := w.agent
	if !a.going || a.onLink {
		return
	}
	a.framesToCheck--
	if a.framesToCheck >= checkInterval { // It has wrapped round from 0.
		a.framesToCheck = checkInterval - 1
		w.checkPath(g)
	}

	// Pass the corners that this stride reaches, and those that are near and can be cut.
	stride := a.Speed * dt
	for a.nextCorner < a.cornerCount {
		corner := a.corners[a.nextCorner]
		if a.linkIsNext() {
			// It need not stand on the very spot, which others may be pushing for.
			if w.position.within(stride+w.radius+tolerance, corner) && w.sees(g, 0) {
				a.enterLink()
				return
			}
			break
		}
		if w.position.within(stride+tolerance, corner) {
			// The rest of the stride goes round the corner, so that the pace is even.
			stride = max(stride-corner.sub(w.position).length(), 0)
			w.stepTo(corner)
		} else if !w.position.within(2*w.radius, corner) || !w.sees(g, 1) {
			break
		}
		a.passCorner()
	}

	toWaypoint := a.waypoint(0).sub(w.position)
	w.remaining = toWaypoint.length()
	toGo := w.remaining
	nearGoal := a.nextCorner == a.cornerCount && w.remaining <= a.StoppingDistance+stride+tolerance
	if nearGoal && w.sees(g, 0) {
		toGo -= a.StoppingDistance
		if toGo <= tolerance && !a.needsGoal {
			a.going = false
			a.arrived = true
			return
		}
	}
	if toGo > tolerance {
		w.heading = toWaypoint.scale(1 / w.remaining)
		w.stride = min(stride, toGo)
	}
}

// checkPath skips the next corner if the one after it is in sight, and asks for a new path if not even the next one is.
func (w *walker) checkPath(g *ground) {
	a := w.agent
	if a.nextCorner < a.cornerCount && !a.linkIsNext() && w.sees(g, 1) {
		a.nextCorner++
	} else if !a.needsPath && !w.sees(g, 0) {
		a.needsPath = true
	}
}

// move combines the agent's own stride with what its neighbours do to it, and moves it along the ground.
// It returns the direction for the agent to face, which is zero if it stands.
func (w *walker) move(g *ground, dt float32) (heading point) {
	a := w.agent
	if w.crowded {
		w.pressOnCrowd(dt)
	} else {
		a.crowdedTime = max(a.crowdedTime-dt/2, 0)
	}
	a.arrived = a.arrived && !a.going

	// An agent that is stuck ignores its neighbours.
	width := 2 * w.radius
	if w.stride == 0 || w.crowded || !w.position.within(width, a.stuckAt) {
		a.stuckAt = w.position
		a.stuckStride = 0
	} else {
		a.stuckStride += w.stride
		if a.stuckStride > stuckWidths*width {
			w.push = point{}
			w.swerve = 0
		}
	}

	if w.stride > 0 {
		heading = w.heading
		if w.swerve != 0 {
			swerve := min(max(w.swerve, -maxSwerve), maxSwerve)
			swerved := heading.add(heading.right().scale(swerve))
			swerved = swerved.scale(1 / swerved.length())
			// With no room on that side it presses straight on.
			if w.hasRoom(g, swerved) {
				heading = swerved
			}
		}
	}

	offset := heading.scale(w.stride)
	if w.push != (point{}) {
		maxPush := max(a.Speed, minPushSpeed) * dt
		push := w.push.scale(min(pushStiffness*dt, 0.5, maxPush/w.push.length()))
		excessBack := -push.dot(w.heading) - maxPushBack*w.stride
		if excessBack > 0 && w.stride > 0 && !w.crowded {
			push = push.add(w.heading.scale(excessBack))
		}
		offset = offset.add(push)
	}

	if offset != (point{}) {
		var free bool
		if g != nil {
			w.position, free = g.slide(w.position, offset)
		} else {
			free = w.slideOnMesh(w.position.add(offset))
		}
		if !free {
			a.framesToCheck = min(a.framesToCheck, 3) // It has met a wall, so its path is checked soon.
		}
	}
	a.position = w.position
	return heading
}

// sees reports whether the way to a waypoint is straight. Like the other methods that take a ground, it has nil on a mesh.
func (w *walker) sees(g *ground, ahead uint8) bool {
	if g == nil {
		return w.seesOnMesh(ahead)
	}
	return g.lineOfSight(w.position, w.agent.waypoint(ahead), new(int))
}

// hasRoom reports whether there is ground a little more than a stride away in a direction.
func (w *walker) hasRoom(g *ground, direction point) bool {
	if g != nil {
		return g.regionAt(w.position.add(direction.scale(w.stride+g.cellSize/2))) != 0
	}
	from := w.place()
	_, free := w.mesh.slide(from, from.at.add(direction.scale(w.stride/w.mesh.CellSize+1)))
	return free
}

// stepTo puts the walker on a corner of its path that is within a stride.
func (w *walker) stepTo(corner point) {
	if w.mesh != nil {
		w.slideOnMesh(corner)
	} else {
		w.position = corner
	}
}

// isGoalsFloor reports whether a height near the walker's goal is on the same floor. A grid has only one.
func (w *walker) isGoalsFloor(height float32) bool {
	return w.mesh == nil || abs(height-w.agent.goalHeight) < w.mesh.AgentHeight
}

// pressOnCrowd slows an agent that others keep from its goal, and has it count as arrived once it has tried for long enough.
func (w *walker) pressOnCrowd(dt float32) {
	a := w.agent
	a.crowdedTime += dt
	if a.arrived || a.crowdedTime >= crowdedLimit {
		a.going = false
		a.arrived = true
		a.crowdedTime = 0
		w.stride = 0
	} else {
		w.stride /= 2
	}
}
