package render

import (
	"math"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/math/spatial"
	"github.com/facet/facet/systems"
)

// maxDebugLines is how many lines a world keeps. Further ones are dropped.
const maxDebugLines = 1 << 20

// Debug draws lines, to show what a game is doing. It is a resource, and not part of hashes or snapshots.
// A line shows in the frame that it is made in, and then for as long as its Pen says.
type Debug struct {
	world *ecs.World
	frame uint64
	lines []debugLine
}

// Pen is how debug lines are drawn.
type Pen struct {
	// Color is white if zero.
	Color mgl32.Vec3
	// Duration is in game time.
	Duration time.Duration
}

type debugLine struct {
	from, to, color mgl32.Vec3
	until           time.Duration
}

// DebugOf returns the world's debug lines, making them on first use.
func DebugOf(w *ecs.World) *Debug {
	if d := ecs.Resource[Debug](w); d != nil {
		return d
	}
	return ecs.SetResource(w, Debug{world: w})
}

// OutsideSnapshots says that debug lines are not part of the game's state.
func (*Debug) OutsideSnapshots() {}

// Line draws a line.
func (d *Debug) Line(from, to mgl32.Vec3, pen Pen) {
	now := d.expire()
	if pen.Color == (mgl32.Vec3{}) {
		pen.Color = white
	}
	if len(d.lines) < maxDebugLines {
		duration := min(pen.Duration, math.MaxInt64-now) // so that the sum cannot overflow
		d.lines = append(d.lines, debugLine{from: from, to: to, color: pen.Color, until: now + duration})
	}
}

// Clear takes away every line, however long it was to last.
func (d *Debug) Clear() { d.lines = d.lines[:0] }

// Box draws the edges of a box of a full size. A zero rotation is none.
func (d *Debug) Box(center, size mgl32.Vec3, rotation mgl32.Quat, pen Pen) {
	// A corner's number has a bit for each axis, and an edge joins two corners that differ in one bit.
	corner := func(bits int) mgl32.Vec3 {
		var offset mgl32.Vec3
		for axis := range offset {
			offset[axis] = size[axis] * (float32(bits>>axis&1) - 0.5)
		}
		return center.Add(spatial.Rotate(rotation, offset))
	}
	for bits := range 8 {
		for axis := range 3 {
			if bits>>axis&1 == 0 {
				d.Line(corner(bits), corner(bits|1<<axis), pen)
			}
		}
	}
}

// Sphere draws three circles.
func (d *Debug) Sphere(center mgl32.Vec3, radius float32, pen Pen) {
	const segments = 24
	for axis := range 3 {
		point := func(segment int) mgl32.Vec3 {
			sin, cos := math.Sincos(2 * math.Pi * float64(segment) / segments)
			p := center
			p[axis] += radius * float32(sin)
			p[(axis+1)%3] += radius * float32(cos)
			return p
		}
		for segment := range segments {
			d.Line(point(segment), point(segment+1), pen)
		}
	}
}

// expire drops the lines of earlier frames whose time is up, and returns the time. Every call does that,
// so that lines do not pile up in a game that is never drawn.
func (d *Debug) expire() (now time.Duration) {
	clock := ecs.Resource[systems.Clock](d.world)
	if clock == nil {
		return 0
	}
	now = clock.Elapsed()
	if d.frame != clock.Frame() {
		d.frame = clock.Frame()
		d.lines = slices.DeleteFunc(d.lines, func(l debugLine) bool { return l.until <= now })
	}
	return now
}

// appendEnds appends both ends of each line that shows in this frame.
func (d *Debug) appendEnds(into []LineEnd) []LineEnd {
	d.expire()
	for i := range d.lines {
		l := &d.lines[i]
		into = append(into, LineEnd{Position: l.from, Color: l.color}, LineEnd{Position: l.to, Color: l.color})
	}
	return into
}
