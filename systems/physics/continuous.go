package physics

import (
	"github.com/facet/facet/internal/math/geom"
)

// solveContinuous is continuous collision for what the solver missed, since the solver knows only of what lay on a body's
// predicted path. It takes a fast body that was knocked into or through something else back to where its core first touched.
// The core is a sphere well inside the shape, so that ordinary sliding and resting contacts do not count.
func (s *simulation) solveContinuous() {
	for _, fixtureID := range s.fastFixtures {
		f := s.fixture(fixtureID)
		earliest := 1.0
		var back geom.Vec
		for _, pair := range s.pairsOf(fixtureID) {
			otherID := pair.other(fixtureID)
			if !pair.solid || !s.sweptBounds[fixtureID].box.Overlaps(&s.sweptBounds[otherID].box) {
				continue
			}

			motion := f.motion.Sub(s.fixture(otherID).motion)
			core := geom.Shape{Kind: geom.Sphere, Centre: f.shape.Centre.Sub(motion), Radius: f.shape.InnerRadius() / 2}
			time, hit := s.castAt(&core, otherID, motion, earliest)
			if hit && time == 0 {
				// The core overlapped from the start, so only its very centre is worth stopping.
				core.Radius /= 8
				time, hit = s.castAt(&core, otherID, motion, earliest)
			}
			if hit && time > 0 {
				earliest = time
				back = motion.Scale(time - 1)
			}
		}
		if earliest < 1 {
			s.rewindBody(s.body(f.body), back)
		}
	}
	s.fastFixtures = s.fastFixtures[:0]
}

// rewindBody moves a body that has already been written back along its way, and writes it again.
func (s *simulation) rewindBody(b *body, by geom.Vec) {
	b.centre = b.centre.Add(by)
	b.motion = b.motion.Add(by)
	for fixtureID := b.firstFixture; fixtureID != 0; fixtureID = s.fixture(fixtureID).next {
		f := s.fixture(fixtureID)
		f.shape.Centre = f.shape.Centre.Add(by)
		f.motion = f.motion.Add(by)
	}
	s.writeBody(b, false)
}
