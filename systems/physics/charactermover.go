package physics

import (
	"math"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/math/geom"
)

const (
	// skin is the gap that a character keeps from everything, in metres, so that rounding never leaves it inside.
	skin = 0.01
	// overreach is how far past its goal a box looks, so that it keeps its gap from a surface that it nears at a slant.
	overreach = 25 * skin
	// maxSlides is the number of surfaces that one part of a move can glance off.
	maxSlides = 6
	// maxStrides bounds the pieces that a long move is cut into, to follow the ground.
	maxStrides = 64
)

// characterMover is one call of Move in progress. It works by collide and slide.
type characterMover struct {
	index      *queryIndex
	state      *state
	characters ecs.Column[Character]
	shape      geom.Shape
	stepHeight float64
	// minGroundNormalY is the least upward component of a normal that can be stood on.
	minGroundNormalY float64

	ground, obstacle surfaceHit
	pusher           ecs.Entity // what the character is yielding to
	hits             hitList
}

// hitList gathers the surfaces that a move meets, after those that the caller's slice had.
type hitList struct {
	wanted bool
	all    []Hit
	first  int
}

// sameSurfaceCosine is how alike two normals of one collider must be to count as one surface.
const sameSurfaceCosine = 0.95

// add leaves out a surface that is listed already, as each stride may meet it again.
func (l *hitList) add(s *surfaceHit) {
	if !l.wanted || s.entity == 0 {
		return
	}
	for i := l.first; i < len(l.all); i++ {
		if l.all[i].Entity == s.entity && geom.VecOf(&l.all[i].Normal).Dot(s.normal) > sameSurfaceCosine {
			return
		}
	}
	l.all = append(l.all, s.hit())
}

// surfaceHit is what a character has run into. Its entity is zero if that is nothing.
type surfaceHit struct {
	entity        ecs.Entity
	point, normal geom.Vec
	distance      float64
	triangle      int32
}

func (s *surfaceHit) hit() Hit {
	return Hit{Entity: s.entity, Point: s.point.Vec3(), Normal: s.normal.Vec3(), Distance: float32(s.distance), Triangle: int(s.triangle)}
}

// move takes an offset in three parts: up, across in short strides, and down.
func (cm *characterMover) move(filter *Filter, offset geom.Vec) {
	cm.depenetrate(filter)
	cm.findGround(filter, skin)
	grounded := cm.ground.entity != 0 && offset.Y <= 0
	if offset.Y > 0 {
		cm.slide(filter, geom.Vec{Y: offset.Y}, false)
	}

	across := geom.Vec{X: offset.X, Z: offset.Z}
	strides := geom.Clamp(math.Ceil(3*across.Len()/cm.shape.InnerRadius()), 0, maxStrides)
	for range int(strides) {
		grounded = cm.stride(filter, across.Scale(1/strides), grounded)
	}

	var wedge surfaceHit
	if offset.Y < 0 && !grounded {
		wedge = cm.fall(filter, -offset.Y)
	}

	// A character that is rising has left the ground, however near that still is.
	cm.ground = surfaceHit{}
	if offset.Y <= 0 {
		cm.findGround(filter, skin)
		if cm.ground.entity == 0 {
			cm.ground = wedge
		}
	}
	cm.hits.add(&cm.ground)
}

// depenetrate backs out of whatever has moved into the character, or that it was put inside.
// A dynamic body is left for the step to push out, or anything that leaned on the character would shove it along.
func (cm *characterMover) depenetrate(filter *Filter) {
	for range maxSlides {
		deepest := geom.Manifold{Separation: skin / 2}
		var pusher ecs.Entity
		cm.index.overlap(&cm.shape, skin/2, filter, func(e ecs.Entity, m geom.Manifold) {
			if cm.isDynamic(e) {
				return
			}
			if m.Separation < deepest.Separation || m.Separation == deepest.Separation && e < pusher {
				deepest = m
				pusher = e
			}
		})
		if pusher == 0 {
			return
		}
		cm.yieldTo(filter, pusher, deepest.Normal.Scale(deepest.Separation-skin))
	}
}

// yieldTo has something push or carry the character. What it meets meanwhile is no obstacle of its own move.
func (cm *characterMover) yieldTo(filter *Filter, pusher ecs.Entity, motion geom.Vec) {
	obstacle := cm.obstacle
	hits := cm.hits
	cm.pusher = pusher
	cm.slide(filter, motion, false)
	cm.pusher = 0
	cm.obstacle = obstacle
	cm.hits = hits
}

// passesThrough reports whether a character that is being pushed out of something ignores an entity.
// Only scenery that it is not already inside can stop it.
func (cm *characterMover) passesThrough(e ecs.Entity, separation float64) bool {
	if cm.pusher == 0 {
		return false
	}
	return e == cm.pusher || separation < -skin || cm.isDynamic(e) || cm.characters.Of(e) != nil
}

func (cm *characterMover) isDynamic(e ecs.Entity) bool {
	return cm.state.fixture(cm.state.recordOf(e).fixture).dynamic
}

// cast returns the first surface that a shape comes within a gap of. It ignores one that the shape only runs along.
func (cm *characterMover) cast(filter *Filter, shape *geom.Shape, direction geom.Vec, distance, gap float64) surfaceHit {
	if shape.Kind != geom.Box {
		return cm.sweep(filter, shape, direction, distance, gap)
	}

	// The gap around a box has square corners, which would catch on each seam of a wall.
	// So a box sweeps further with half the gap, and then backs off until it has the whole gap.
	first := cm.sweep(filter, shape, direction, distance+overreach, gap/2)
	approach := max(-first.normal.Dot(direction), gap/overreach/2)
	first.distance = max(first.distance-gap/2/approach, 0)
	if first.entity == 0 || first.distance > distance {
		return surfaceHit{distance: distance}
	}
	return first
}

// sweep is cast without the allowance for a box's corners. A tie goes to the lower entity.
func (cm *characterMover) sweep(filter *Filter, shape *geom.Shape, direction geom.Vec, distance, gap float64) (first surfaceHit) {
	first.distance = distance
	consider := func(target *queryEntry, hit *geom.SurfaceHit) {
		e := target.entity
		m := &hit.Manifold
		closingToCome := m.Normal.Dot(direction) * (distance - hit.Time)
		runsAlong := closingToCome < min(m.Separation-0.75*gap, 0.01*distance)
		if m.Count == 0 || runsAlong || cm.passesThrough(e, m.Separation) {
			return
		}
		if first.entity == 0 || hit.Time < first.distance || hit.Time == first.distance && e < first.entity {
			deepest := m.Deepest()
			first = surfaceHit{
				entity:   e,
				point:    deepest.At.MulAdd(m.Normal, deepest.Separation/2),
				normal:   m.Normal.Neg(),
				distance: hit.Time,
				triangle: hit.Triangle,
			}
		}
	}

	cm.index.along(shape.Centre, shape.Extent().Add(geom.Splat(gap)), direction, distance, filter, func(target *queryEntry) float64 {
		if target.shape.Kind != geom.Triangles || gap == 0 {
			if hit, found := firstHit(shape, &target.shape, direction, first.distance, gap); found && !filter.skips(target) {
				consider(target, &hit)
			}
		} else if !filter.skips(target) {
			// Each triangle is looked at, and not just the first, because the shape may only run along that.
			target.shape.Sweep(shape, direction, first.distance, gap, func(hit geom.SurfaceHit) float64 {
				consider(target, &hit)
				return first.distance
			})
		}
		return first.distance
	})
	return first
}

// advance goes along a motion as far as it can, and returns what stopped it and what is left of the motion.
func (cm *characterMover) advance(filter *Filter, motion geom.Vec) (surfaceHit, geom.Vec) {
	direction, length := motion.Unit()
	if length < geom.CastTolerance {
		return surfaceHit{}, geom.Vec{}
	}
	hit := cm.cast(filter, &cm.shape, direction, length, skin)
	cm.shape.Centre = cm.shape.Centre.MulAdd(direction, hit.distance)
	return hit, direction.Scale(length - hit.distance)
}

// slide goes along a motion and glances off what it meets. On foot it keeps its pace up a slope, and treats a slope that is too
// steep as an upright wall. It reports whether it met an obstacle.
func (cm *characterMover) slide(filter *Filter, motion geom.Vec, onFoot bool) (blocked bool) {
	wanted := motion
	var previousNormal geom.Vec
	for range maxSlides {
		hit, rest := cm.advance(filter, motion)
		if hit.entity == 0 {
			break
		}
		cm.hits.add(&hit)

		normal := hit.normal
		if onFoot && normal.Y >= cm.minGroundNormalY {
			motion = rest.MulAdd(geom.Up, -rest.Dot(normal)/normal.Y)
		} else {
			flat, length := normal.ProjectOnPlane(geom.Up).Unit()
			if onFoot && length > 1e-3 {
				normal = flat
			}
			motion = rest.ProjectOnPlane(normal)
			blocked = true
			cm.obstacle = hit
		}

		// A slide that leads back into the previous surface follows the crease between the two.
		if motion.Dot(previousNormal) < -geom.CastTolerance {
			crease, _ := normal.Cross(previousNormal).Unit()
			motion = crease.Scale(crease.Dot(rest))
		}
		previousNormal = normal
		if motion.Dot(wanted) <= 0 {
			break
		}
	}
	return blocked
}

// stride walks a level motion, and reports whether the character is still on the ground.
func (cm *characterMover) stride(filter *Filter, motion geom.Vec, grounded bool) bool {
	before := *cm
	blocked := cm.slide(filter, motion, true)
	if !grounded {
		return false
	}

	// A blocked stride is tried again as a step up, which is kept if it gets further.
	if blocked && cm.stepHeight > 0 {
		stepped := before
		stepped.hits = cm.hits // The two share their memory, and the step itself has been met either way.
		landed := stepped.stepUp(filter, motion)
		gain := stepped.shape.Centre.Sub(cm.shape.Centre).Dot(motion)
		if landed && gain > 1e-3*motion.LenSqr() {
			*cm = stepped
			return true
		}
	}

	// The character snaps down to ground that is within a step, or within the drop of the steepest slope.
	cos := cm.minGroundNormalY
	steepestDrop := motion.Len() * math.Sqrt(1-cos*cos) / cos
	cm.findGround(filter, max(cm.stepHeight, steepestDrop)+skin)
	if cm.ground.entity != 0 {
		cm.shape.Centre.Y -= cm.ground.distance
	}
	return cm.ground.entity != 0
}

// stepUp goes up, along and down, and reports whether that ends on ground that is no more than a step higher.
// It compares the heights of the points stood on, because a round foot can be lower than the ledge that it hangs from.
func (cm *characterMover) stepUp(filter *Filter, motion geom.Vec) bool {
	base := cm.ground.point.Y
	start := cm.shape.Centre.Y
	cm.advance(filter, geom.Vec{Y: cm.stepHeight + skin})
	cm.slide(filter, motion, true)
	cm.findGround(filter, cm.shape.Centre.Y-start+skin)
	cm.shape.Centre.Y -= cm.ground.distance
	if cm.ground.entity == 0 {
		return false
	}
	rise := cm.ground.point.Y - base
	return rise <= cm.stepHeight+skin/2+motion.Len()*slopeOf(cm.ground.normal)
}

// slopeOf returns the rise over the run of a surface.
func slopeOf(normal geom.Vec) float64 { return normal.ProjectOnPlane(geom.Up).Len() / normal.Y }

// fall stops on ground, and slides down what is too steep. If the character is wedged between steep surfaces, it returns one of them.
func (cm *characterMover) fall(filter *Filter, depth float64) (wedge surfaceHit) {
	start := cm.shape.Centre.Y
	hit, rest := cm.advance(filter, geom.Vec{Y: -depth})
	if hit.entity == 0 || cm.isWalkable(filter, &hit) {
		return surfaceHit{}
	}
	cm.hits.add(&hit)
	cm.slide(filter, rest, false)
	if start-cm.shape.Centre.Y < 0.01*depth {
		wedge = surfaceHit{entity: hit.entity, point: hit.point, normal: geom.Up}
	}
	return wedge
}

// findGround sets the ground to what can be stood on within a depth, if anything.
func (cm *characterMover) findGround(filter *Filter, depth float64) {
	cm.ground = cm.cast(filter, &cm.shape, geom.Up.Neg(), depth, skin)
	if cm.ground.entity == 0 || cm.isWalkable(filter, &cm.ground) {
		return
	}

	// At the foot of a steep surface the cast meets that first, though the floor is as near. A thinner skin slips past it.
	steepDistance := cm.ground.distance
	thinner := cm.cast(filter, &cm.shape, geom.Up.Neg(), steepDistance+skin, skin/2)
	cm.ground = surfaceHit{}
	if thinner.entity != 0 && cm.isWalkable(filter, &thinner) {
		cm.ground = thinner
		cm.ground.distance = steepDistance
	}
}

// isWalkable reports whether a surface can be stood on. A round foot meets the edge of a ledge at a steep angle,
// so there it is the top of the ledge that counts, and s is given that normal.
func (cm *characterMover) isWalkable(filter *Filter, s *surfaceHit) bool {
	sole := cm.shape.Centre.Y - s.distance - cm.shape.Extent().Y
	steep := s.normal.Y < cm.minGroundNormalY
	aboveStep := s.point.Y-sole > cm.stepHeight+2*skin
	if steep && (s.normal.Y <= 0 || aboveStep) {
		return false
	}

	if inward, length := s.normal.ProjectOnPlane(geom.Up).Neg().Unit(); length > 1e-6 {
		cm.probeLedgeTop(filter, s, inward)
	}
	return s.normal.Y >= cm.minGroundNormalY
}

// probeLedgeTop casts rays down behind a hit, in a level direction, and gives the hit the flatter surface that they find.
func (cm *characterMover) probeLedgeTop(filter *Filter, s *surfaceHit, inward geom.Vec) {
	down := geom.Up.Neg()
	probe := geom.Shape{Kind: geom.Sphere, Centre: s.point.MulAdd(inward, skin/10).MulAdd(geom.Up, skin)}
	top := cm.cast(filter, &probe, down, 2*skin, 0)
	if top.entity != 0 && top.normal.Y > s.normal.Y {
		s.normal = top.normal
	}

	// The flank of a low rock or a bevelled kerb has its top further in.
	for share := 0.125; share <= 1 && s.normal.Y < cm.minGroundNormalY; share *= 2 {
		probe.Centre = s.point.MulAdd(inward, share*cm.shape.InnerRadius()).MulAdd(geom.Up, cm.stepHeight)
		top := cm.cast(filter, &probe, down, cm.stepHeight, 0)
		if top.entity != 0 && top.distance > 0 && top.normal.Y >= cm.minGroundNormalY {
			s.point = top.point
			s.normal = top.normal
		}
	}
}
