package physics

import (
	"slices"

	"github.com/facet/facet/internal/math/geom"
)

// solveContinuous is continuous collision for what the solver missed, since the solver knows only of what lay on a body's
// predicted path. It takes a fast body that was knocked into or through something else back to where its core first touched.
// The core is a sphere well inside the shape, so that ordinary sliding and resting contacts do not count.
//
// Surfaces come last, because a body that has been kept ahead of another may have been taken through one.
func (s *simulation) solveContinuous() {
	s.fastBodies = s.fastBodies[:0]
	for _, fixtureID := range drain(&s.fastFixtures) {
		s.stopAtConvexShapes(fixtureID)
		s.fastBodies = append(s.fastBodies, s.fixture(fixtureID).body)
	}
	s.flush(&s.crew.own)
	s.updatePairs(false)

	s.fastBodies = slices.Compact(s.fastBodies)
	for _, bodyID := range s.fastBodies {
		s.stopAtSurfaces(s.body(bodyID))
	}
}

func (f *fixture) coreBefore(motion geom.Vec) geom.Shape {
	return geom.Shape{Kind: geom.Sphere, Centre: f.shape.Centre.Sub(motion), Radius: f.innerRadius / 2}
}

func (s *simulation) stopAtConvexShapes(fixtureID id) {
	f := s.fixture(fixtureID)
	earliest := 1.0
	var back geom.Vec
	for pairID, otherID := range s.broadPhase.PairsOf(fixtureID) {
		other := s.fixture(otherID)
		if !s.broadPhase.SweepsOverlap(fixtureID, otherID) || !s.pair(pairID).solid || other.isSurface() {
			continue
		}

		motion := f.motion.Sub(other.motion)
		core := f.coreBefore(motion)
		time, hit := geom.Cast(&core, &other.shape, motion, earliest, 0)
		if hit && time == 0 {
			// The core overlapped from the start, so only its very centre is worth stopping.
			core.Radius /= 8
			time, hit = geom.Cast(&core, &other.shape, motion, earliest, 0)
		}
		if hit && time > 0 {
			earliest = time
			back = motion.Scale(time - 1)
		}
	}
	if earliest == 1 {
		return
	}

	b := s.body(f.body)
	s.rewindBody(b, back, 1)
	for member := b.firstFixture; member != 0; member = s.fixture(member).next {
		moved := s.fixture(member)
		s.setSweep(member, moved.shape.Centre.Sub(moved.motion), moved.motion, &s.crew.own)
		s.offPath = append(s.offPath, member)
	}
}

// maxRewinds is how often a body of several shapes is taken part of the way back, before it is taken all the way.
const maxRewinds = 3

// stopAtSurfaces sees to it that no shape's centre crosses a triangle, since that is what says which side of a mesh it is on.
func (s *simulation) stopAtSurfaces(b *body) {
	for rewinds := 0; rewinds <= maxRewinds; rewinds++ {
		time, carried := s.firstSurfaceImpact(b, rewinds == 0)
		if time == 1 {
			return
		}
		if rewinds == maxRewinds {
			time = 0
		}
		back := b.motion.Sub(carried).Scale(time - 1)
		if first := s.fixture(b.firstFixture); first.next == 0 && first.centred {
			s.rewindBody(b, back, 1)
			return
		}
		// Shapes that are off the centre of mass move on arcs, and so must be looked at again.
		s.rewindBody(b, back, time)
	}
}

// firstSurfaceImpact returns the fraction of its way that a body may go, and how far the surface that stops it has moved.
func (s *simulation) firstSurfaceImpact(b *body, withCores bool) (earliest float64, carried geom.Vec) {
	earliest = 1
	for fixtureID := b.firstFixture; fixtureID != 0; fixtureID = s.fixture(fixtureID).next {
		f := s.fixture(fixtureID)
		for pairID, otherID := range s.broadPhase.PairsOf(fixtureID) {
			surface := s.fixture(otherID)
			if !surface.isSurface() || !s.pair(pairID).solid {
				continue
			}
			surfaceMotion := s.body(surface.body).motionAt(f.shape.Centre)
			motion := f.motion.Sub(surfaceMotion)
			core := f.coreBefore(motion)
			time := earliest
			if withCores {
				time = castCore(&core, &surface.shape, motion, time)
			}
			time = castCentre(&core, &surface.shape, motion, time)
			if time < earliest {
				earliest = time
				carried = surfaceMotion
			}
		}
	}
	return earliest, carried
}

// castCore returns when a core first touches a triangle that it did not start in, or else the limit.
func castCore(core, surface *geom.Shape, motion geom.Vec, limit float64) float64 {
	surface.Sweep(core, motion, limit, 0, func(hit geom.SurfaceHit) float64 {
		if hit.Time > 0 {
			limit = min(limit, hit.Time)
		}
		return limit
	})
	return limit
}

// castCentre is castCore for the very centre. It looks a little further than that goes, so that it stays clear of the plane.
func castCentre(core, surface *geom.Shape, motion geom.Vec, limit float64) float64 {
	clearance := core.Radius / 4
	direction, length := motion.Unit()
	if distance, closing := surface.Crossing(core.Centre, direction, length*limit+clearance); closing > 0 {
		return geom.Clamp((distance-clearance/closing)/length, 0, limit)
	}
	return limit
}

// rewindBody moves a body back by some way, and leaves it a share of its turn.
func (s *simulation) rewindBody(b *body, by geom.Vec, turnShare float64) {
	b.centre = b.centre.Add(by)
	b.motion = b.motion.Add(by)
	b.rotation = b.rotation.Turned(b.turn.Scale(turnShare - 1))
	b.turn = b.turn.Scale(turnShare)
	for fixtureID := b.firstFixture; fixtureID != 0; fixtureID = s.fixture(fixtureID).next {
		f := s.fixture(fixtureID)
		start := f.shape.Centre.Sub(f.motion)
		s.placeFixture(fixtureID, b)
		f.motion = f.shape.Centre.Sub(start)
		f.odometer += sumOf(by.Abs()) // Taking back some of its turn only brings it nearer to where it was.
	}
}
