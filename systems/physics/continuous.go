package physics

import (
	"github.com/facet/facet/internal/math/geom"
)

// solveContinuous is continuous collision for what the solver missed, since the solver knows only of what lay on a body's
// predicted path. It takes a fast body that was knocked into or through something else back to where its core first touched.
// The core is a sphere well inside the shape, so that ordinary sliding and resting contacts do not count.
func (s *simulation) solveContinuous() {
	for _, fixtureID := range drain(&s.fastFixtures) {
		f := s.fixture(fixtureID)
		earliest := 1.0
		var back geom.Vec
		for pairID, otherID := range s.broadPhase.PairsOf(fixtureID) {
			if !s.broadPhase.SweepsOverlap(fixtureID, otherID) || !s.pair(pairID).solid {
				continue
			}

			other := s.fixture(otherID)
			motion := f.motion.Sub(other.motion)
			cast := castCore
			if other.isSurface() {
				motion = f.motion.Sub(s.body(other.body).motionAt(f.shape.Centre))
				cast = castCoreAtSurface
			}
			core := geom.Shape{Kind: geom.Sphere, Centre: f.shape.Centre.Sub(motion), Radius: f.innerRadius / 2}
			if time := cast(core, &other.shape, motion, earliest); time < earliest {
				earliest = time
				back = motion.Scale(time - 1)
			}
		}
		if earliest < 1 {
			s.rewindBody(s.body(f.body), back)
		}
	}
}

// castCore returns when a core first touches a convex shape, or else the limit.
func castCore(core geom.Shape, other *geom.Shape, motion geom.Vec, limit float64) float64 {
	time, hit := geom.Cast(&core, other, motion, limit, 0)
	if hit && time == 0 {
		// The core overlapped from the start, so only its very centre is worth stopping.
		core.Radius /= 8
		time, hit = geom.Cast(&core, other, motion, limit, 0)
	}
	if hit && time > 0 {
		return time
	}
	return limit
}

// castCoreAtSurface is castCore for triangles. However deep the core starts, its centre never crosses one,
// since that is what says which side of a mesh a body is on.
func castCoreAtSurface(core geom.Shape, surface *geom.Shape, motion geom.Vec, limit float64) float64 {
	surface.Sweep(&core, motion, limit, 0, func(hit geom.SurfaceHit) float64 {
		if hit.Time > 0 {
			limit = min(limit, hit.Time)
		}
		return limit
	})

	// The ray looks a little further than the centre goes, so that the centre stays clear of the plane.
	clearance := core.Radius / 4
	direction, length := motion.Unit()
	if distance, closing := surface.Crossing(core.Centre, direction, length*limit+clearance); closing > 0 {
		return geom.Clamp((distance-clearance/closing)/length, 0, limit)
	}
	return limit
}

// rewindBody moves a body back along its way.
func (s *simulation) rewindBody(b *body, by geom.Vec) {
	b.centre = b.centre.Add(by)
	b.motion = b.motion.Add(by)
	for fixtureID := b.firstFixture; fixtureID != 0; fixtureID = s.fixture(fixtureID).next {
		f := s.fixture(fixtureID)
		f.shape.Centre = f.shape.Centre.Add(by)
		f.motion = f.motion.Add(by)
	}
}
