package nav

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/systems/transform"
)

const (
	lookEvery = 16   // frames between checks that the way is still clear, and for short cuts
	nearness  = 1e-3 // metres within which a point counts as reached
	patience  = 0.4  // seconds that an agent presses on a crowd at its goal before it settles
	stiffness = 30   // the share of an overlap that is undone in a second
	leastPush = 2    // metres a second at which even a slow agent can be pushed
	// mostHeldBack is the share of its stride that pushes can take from an agent.
	mostHeldBack = 0.7
	// jammed is how many of its own widths an agent treads on the spot before it ignores the others for one. So no narrow way stays locked.
	jammed = 6
)

// walker is an agent in the course of one step.
type walker struct {
	at             point
	radius, height float32
	// heading is the unit direction that it wants, stride how far it would go in this frame, and left how far off its waypoint is.
	heading      point
	stride, left float32
	// What its neighbours do to it. The swerve is to its right.
	push    point
	swerve  float32
	crowded bool

	child    bool
	start    point
	entity   ecs.Entity
	agent    *Agent
	position *transform.Position
	rotation *transform.Rotation
}

// aim works out where the agent would go if it were alone.
func (w *walker) aim(g *ground, dt float32) {
	a := w.agent
	if !a.going {
		return
	}
	var work int
	a.lookIn--
	if a.lookIn >= lookEvery {
		a.lookIn = lookEvery - 1
		if a.next < a.count && g.sees(w.at, a.waypoint(1), &work) {
			a.next++
		} else if !a.unplanned && !g.sees(w.at, a.waypoint(0), &work) {
			a.unplanned = true
		}
	}
	stride := a.Speed * dt
	for ; a.next < a.count; a.next++ {
		corner := a.corners[a.next]
		if w.at.within(stride+nearness, corner) {
			// The rest of the stride goes round the corner, so that the pace is even.
			stride = max(stride-corner.minus(w.at).length(), 0)
			w.at = corner
		} else if !w.at.within(2*w.radius, corner) || !g.sees(w.at, a.waypoint(1), &work) {
			break
		}
		a.unplanned = a.unplanned || a.next == maxCorners-1
	}
	way := a.waypoint(0).minus(w.at)
	w.left = way.length()
	short := w.left
	if a.next == a.count && w.left <= a.StoppingDistance+stride+nearness && g.sees(w.at, a.goal, &work) {
		short -= a.StoppingDistance
		if short <= nearness && !a.unresolved {
			a.going = false
			a.arrived = true
			return
		}
	}
	if short > nearness {
		w.heading = way.times(1 / w.left)
		w.stride = min(stride, short)
	}
}

// walk moves the agent, and returns the direction for it to face, which is zero if it stands.
func (w *walker) walk(g *ground, dt float32) (heading point) {
	a := w.agent
	if !w.crowded {
		a.jostled = max(a.jostled-dt/2, 0)
	} else if a.jostled += dt; a.arrived || a.jostled >= patience {
		a.going = false
		a.arrived = true
		a.jostled = 0
		w.stride = 0
	} else {
		w.stride /= 2
	}
	a.arrived = a.arrived && !a.going
	if room := 2 * w.radius; w.stride == 0 || w.crowded || !w.at.within(room, a.mark) {
		a.mark = w.at
		a.trodden = 0
	} else if a.trodden += w.stride; a.trodden > jammed*room {
		w.push = point{}
		w.swerve = 0
	}
	if w.stride > 0 {
		heading = w.heading
		if w.swerve != 0 {
			swerved := heading.plus(heading.right().times(min(max(w.swerve, -maxSwerve), maxSwerve)))
			// With no room on that side it presses straight on.
			swerved = swerved.times(1 / swerved.length())
			if g.regionAt(w.at.plus(swerved.times(w.stride+g.cell/2))) != 0 {
				heading = swerved
			}
		}
	}
	offset := heading.times(w.stride)
	if w.push != (point{}) {
		push := w.push.times(min(stiffness*dt, 0.5, max(a.Speed, leastPush)*dt/w.push.length()))
		if back := -push.dot(w.heading) - mostHeldBack*w.stride; back > 0 && w.stride > 0 && !w.crowded {
			push = push.plus(w.heading.times(back))
		}
		offset = offset.plus(push)
	}
	a.at = w.at
	if offset != (point{}) {
		var free bool
		a.at, free = g.slide(w.at, offset)
		if !free {
			a.lookIn = min(a.lookIn, 3)
		}
	}
	return heading
}

// turning keeps the sine and cosine of half the last angle, as most agents have the same TurnSpeed.
type turning struct{ angle, sin, cos float32 }

// towards returns an upright rotation whose -Z is at most an angle further towards a unit heading than that of from.
func (t *turning) towards(from mgl32.Quat, heading point, angle float32) mgl32.Quat {
	if angle != t.angle {
		sin, cos := math.Sincos(min(float64(angle), math.Pi) / 2)
		*t = turning{angle, float32(sin), float32(cos)}
	}
	// A turn about Y is the cosine and the sine of half its angle. Of the two forms, each is exact where the other is not.
	now := point{from.W, from.V[1]}
	want := point{1 - heading.z, -heading.x}
	if heading.z > 0 {
		want = point{-heading.x, 1 + heading.z}
	}
	if now.dot(now) < 1e-12 {
		now = point{1, 0}
	}
	now = now.times(1 / now.length())
	want = want.times(1 / want.length())
	if now.dot(want) < 0 {
		want = want.times(-1)
	}
	if side := now.right().dot(want); abs(side) > t.sin {
		want = now.times(t.cos).plus(now.right().times(t.sin * side / abs(side)))
	}
	return mgl32.Quat{W: want.x, V: mgl32.Vec3{0, want.z, 0}}
}
