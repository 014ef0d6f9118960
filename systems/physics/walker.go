package physics

import (
	"math"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/math/geom"
)

const (
	// skin is the gap that a character keeps from everything, in metres, so that rounding never leaves it inside.
	skin = 0.01
	// overreach is how far past its goal a box looks, so that it keeps its gap from what it nears at a slant.
	overreach = 25 * skin
	// slides is how many surfaces one part of a move can glance off.
	slides = 6
	// maxStrides bounds the pieces that a long move is cut into, to follow the ground.
	maxStrides = 64
)

// walker is one Move in progress.
type walker struct {
	index      *index
	state      *state
	characters ecs.Column[Character]
	shape      geom.Shape
	stepHeight float64
	level      float64 // the least upward part of a normal that can be stood on

	ground, obstacle surface
	pusher           ecs.Entity // what it is backing out of
}

// surface is what a walker has run into. Its entity is zero for nothing.
type surface struct {
	entity        ecs.Entity
	point, normal geom.Vec
	distance      float64
}

func (s *surface) hit() Hit {
	return Hit{s.entity, s.point.Vec3(), s.normal.Vec3(), float32(s.distance)}
}

func (w *walker) move(filter *Filter, offset geom.Vec) {
	w.getClear(filter)
	w.findGround(filter, skin)
	stuck := w.ground.entity != 0 && offset.Y <= 0 // to the ground
	if offset.Y > 0 {
		w.slide(filter, geom.Vec{Y: offset.Y}, false)
	}
	across := geom.Vec{X: offset.X, Z: offset.Z}
	strides := geom.Clamp(math.Ceil(3*across.Len()/w.shape.InnerRadius()), 0, maxStrides)
	for range int(strides) {
		stuck = w.stride(filter, across.Scale(1/strides), stuck)
	}
	var wedge surface
	if offset.Y < 0 && !stuck {
		wedge = w.fall(filter, -offset.Y)
	}
	// One that is rising has left the ground, however near that still is.
	w.ground = (surface{})
	if offset.Y <= 0 {
		w.findGround(filter, skin)
		if w.ground.entity == 0 {
			w.ground = wedge
		}
	}
}

// getClear backs out of whatever has moved into the character, or that it was put inside.
// A dynamic body is left for the step to push out, or anything that leaned on the character would shove it along.
func (w *walker) getClear(filter *Filter) {
	for range slides {
		deepest := geom.Manifold{Separation: skin / 2}
		by := ecs.Entity(0)
		w.index.overlap(&w.shape, skin/2, filter, func(e ecs.Entity, m geom.Manifold) {
			if w.isDynamic(e) {
				return
			}
			if m.Separation < deepest.Separation || m.Separation == deepest.Separation && e < by {
				deepest = m
				by = e
			}
		})
		if by == 0 {
			return
		}
		obstacle := w.obstacle
		w.pusher = by
		w.slide(filter, deepest.Normal.Scale(deepest.Separation-skin), false)
		w.pusher = 0
		w.obstacle = obstacle
	}
}

// yields reports whether a walker that is being pushed goes on through something. Only scenery that it is clear of stops it.
func (w *walker) yields(e ecs.Entity, separation float64) bool {
	return w.pusher != 0 && (e == w.pusher || separation < -skin || w.isDynamic(e) || w.characters.Of(e) != nil)
}

func (w *walker) isDynamic(e ecs.Entity) bool { return w.state.part(w.state.recordOf(e).part).dynamic }

// cast returns the first surface that a shape comes within a gap of. It overlooks one that it only runs along.
func (w *walker) cast(filter *Filter, shape *geom.Shape, direction geom.Vec, distance, gap float64) surface {
	if shape.Kind != geom.Box {
		return w.sweep(filter, shape, direction, distance, gap)
	}
	// The gap about a box has square corners, which would catch on each seam of a wall. So it looks for what it would come nearer to.
	first := w.sweep(filter, shape, direction, distance+overreach, gap/2)
	first.distance = max(first.distance-gap/2/max(-first.normal.Dot(direction), gap/overreach/2), 0)
	if first.entity == 0 || first.distance > distance {
		return surface{distance: distance}
	}
	return first
}

func (w *walker) sweep(filter *Filter, shape *geom.Shape, direction geom.Vec, distance, gap float64) (first surface) {
	first.distance = distance
	w.index.cast(shape, direction, distance, gap, filter, func(e ecs.Entity, at float64, m geom.Manifold) float64 {
		along := m.Normal.Dot(direction)*(distance-at) < min(m.Separation-0.75*gap, 0.01*distance)
		if m.Count > 0 && !along && !w.yields(e, m.Separation) && (first.entity == 0 || at < first.distance || at == first.distance && e < first.entity) {
			deepest := m.Deepest()
			first = surface{e, deepest.At.Along(m.Normal, deepest.Separation/2), m.Normal.Neg(), at}
		}
		return first.distance
	})
	return first
}

// advance goes along a motion as far as it can, and returns what stopped it and what is left.
func (w *walker) advance(filter *Filter, motion geom.Vec) (surface, geom.Vec) {
	direction, length := motion.Unit()
	if length < geom.Arrived {
		return surface{}, geom.Vec{}
	}
	s := w.cast(filter, &w.shape, direction, length, skin)
	w.shape.Centre = w.shape.Centre.Along(direction, s.distance)
	return s, direction.Scale(length - s.distance)
}

// slide goes along a motion and glances off what it meets. On foot it keeps its pace up a slope, and takes what is too
// steep for an upright wall. It reports whether it met an obstacle.
func (w *walker) slide(filter *Filter, motion geom.Vec, onFoot bool) (blocked bool) {
	wanted := motion
	previous := geom.Vec{}
	for range slides {
		s, rest := w.advance(filter, motion)
		if s.entity == 0 {
			break
		}
		normal := s.normal
		if onFoot && normal.Y >= w.level {
			motion = rest.Along(geom.Up, -rest.Dot(normal)/normal.Y)
		} else {
			if flat, length := normal.Across(geom.Up).Unit(); onFoot && length > 1e-3 {
				normal = flat
			}
			motion = rest.Across(normal)
			blocked = true
			w.obstacle = s
		}
		if motion.Dot(previous) < -geom.Arrived {
			crease, _ := normal.Cross(previous).Unit()
			motion = crease.Scale(crease.Dot(rest))
		}
		previous = normal
		if motion.Dot(wanted) <= 0 {
			break
		}
	}
	return blocked
}

// stride walks a level motion, and reports whether the walker is still on the ground.
func (w *walker) stride(filter *Filter, motion geom.Vec, grounded bool) bool {
	before := *w
	blocked := w.slide(filter, motion, true)
	if !grounded {
		return false
	}
	if blocked && w.stepHeight > 0 {
		if over := before; over.stepOver(filter, motion) && over.shape.Centre.Sub(w.shape.Centre).Dot(motion) > 1e-3*motion.Square() {
			*w = over
			return true
		}
	}
	downhill := motion.Len() * math.Sqrt(1-w.level*w.level) / w.level
	w.findGround(filter, max(w.stepHeight, downhill)+skin)
	if w.ground.entity != 0 {
		w.shape.Centre.Y -= w.ground.distance
	}
	return w.ground.entity != 0
}

// stepOver goes up, along and down, and reports whether that ends on ground that is no more than a step higher.
// Heights are those of the places stood on, as a round foot can be lower than the ledge that it hangs from.
func (w *walker) stepOver(filter *Filter, motion geom.Vec) bool {
	base := w.ground.point.Y
	start := w.shape.Centre.Y
	w.advance(filter, geom.Vec{Y: w.stepHeight + skin})
	w.slide(filter, motion, true)
	w.findGround(filter, w.shape.Centre.Y-start+skin)
	w.shape.Centre.Y -= w.ground.distance
	return w.ground.entity != 0 && w.ground.point.Y-base <= w.stepHeight+skin/2+motion.Len()*w.slopeOf(w.ground.normal)
}

func (w *walker) slopeOf(normal geom.Vec) float64 { return normal.Across(geom.Up).Len() / normal.Y }

// fall stops on ground, and slides down what is too steep. If steep surfaces hold it fast between them, it returns one.
func (w *walker) fall(filter *Filter, depth float64) (wedge surface) {
	start := w.shape.Centre.Y
	s, rest := w.advance(filter, geom.Vec{Y: -depth})
	if s.entity == 0 || w.bears(filter, &s) {
		return surface{}
	}
	w.slide(filter, rest, false)
	if start-w.shape.Centre.Y < 0.01*depth {
		wedge = surface{s.entity, s.point, geom.Up, 0}
	}
	return wedge
}

// findGround sets the ground to what can be stood on within a depth, if anything.
func (w *walker) findGround(filter *Filter, depth float64) {
	w.ground = w.cast(filter, &w.shape, geom.Up.Neg(), depth, skin)
	if w.ground.entity == 0 || w.bears(filter, &w.ground) {
		return
	}
	// At the foot of something steep that is met first, though the floor is as near.
	steep := w.ground
	thinner := w.cast(filter, &w.shape, geom.Up.Neg(), w.ground.distance+skin, skin/2)
	w.ground = surface{}
	if thinner.entity != 0 && w.bears(filter, &thinner) {
		w.ground, w.ground.distance = thinner, steep.distance
	}
}

// bears reports whether a surface can be stood on. A round foot meets the edge of a ledge at a steep angle,
// so there it is the top of the ledge that counts, and the surface takes that normal.
func (w *walker) bears(filter *Filter, s *surface) bool {
	sole := w.shape.Centre.Y - s.distance - w.shape.Extent().Y
	if s.normal.Y < w.level && (s.normal.Y <= 0 || s.point.Y-sole > w.stepHeight+2*skin) {
		return false
	}
	if inward, length := s.normal.Across(geom.Up).Neg().Unit(); length > 1e-6 {
		probe := geom.Shape{Kind: geom.Sphere, Centre: s.point.Along(inward, skin/10).Along(geom.Up, skin)}
		if top := w.cast(filter, &probe, geom.Up.Neg(), 2*skin, 0); top.entity != 0 && top.normal.Y > s.normal.Y {
			s.normal = top.normal
		}
		// The flank of a low rock or a bevelled kerb has its top further in.
		for share := 0.125; share <= 1 && s.normal.Y < w.level; share *= 2 {
			probe.Centre = s.point.Along(inward, share*w.shape.InnerRadius()).Along(geom.Up, w.stepHeight)
			if top := w.cast(filter, &probe, geom.Up.Neg(), w.stepHeight, 0); top.entity != 0 && top.distance > 0 && top.normal.Y >= w.level {
				s.point = top.point
				s.normal = top.normal
			}
		}
	}
	return s.normal.Y >= w.level
}
