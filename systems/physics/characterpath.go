package physics

import (
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/math/geom"
)

// characterPath is the straight line along which Move has taken a character since the last step. Triggers are swept against it,
// or one slow frame would drop a falling character through a thin one.
type characterPath struct {
	fixture  id
	from, to geom.Vec
}

func (t *characterPath) endsAt(place geom.Vec) bool { return place.Sub(t.to).LenSqr() < skin*skin }

// extendPath adds a Move to a character's path. It starts the path again if the character has been teleported since its last Move.
func (s *state) extendPath(e ecs.Entity, from, to geom.Vec) {
	fixtureID := s.recordOf(e).fixture
	if fixtureID == 0 {
		return
	}
	detail := s.fixtureDetails.Edit(fixtureID)
	if detail.pathSlot == 0 {
		s.paths = append(s.paths, characterPath{fixture: fixtureID, from: from, to: from})
		detail.pathSlot = int32(len(s.paths))
	}
	t := &s.paths[detail.pathSlot-1]
	if !t.endsAt(from) {
		t.from = from
	}
	t.to = to
}

// updatePathProxies stretches each character's proxy over its path, so that it is paired with all that lies along it.
// A character that a body moves in this step, or that has been teleported, loses its path.
func (s *simulation) updatePathProxies() {
	for _, fixtureID := range s.previousPaths {
		if s.fixture(fixtureID).entity != 0 {
			// The touches of the last step's path must end, even if the character stands still in this one.
			s.markMoved(fixtureID)
		}
	}
	s.previousPaths = s.previousPaths[:0]

	for _, t := range s.paths {
		f := s.fixture(t.fixture)
		detail := s.fixtureDetails.Edit(t.fixture)
		if detail.pathSlot == 0 || s.body(f.body).awakeSlot != 0 || !t.endsAt(f.shape.Centre) {
			detail.pathSlot = 0
			continue
		}
		s.previousPaths = append(s.previousPaths, t.fixture)
		// The motion is set only for moveProxy. If it stayed, the solver would take it for a motion that is still to come.
		f.motion = t.to.Sub(t.from)
		s.moveProxy(t.fixture, f.shape.Centre.Sub(f.motion), f.motion)
		f.motion = geom.Vec{}
	}
}

// travelOf returns how far one side of a pair has come in the step. Against a trigger, a character's path counts.
func (s *simulation) travelOf(pair *pair, side int) geom.Vec {
	fixtureID := pair.fixtures[side]
	if pair.trigger && len(s.paths) > 0 && s.fixtureDetail(fixtureID).pathSlot != 0 {
		t := &s.paths[s.fixtureDetail(fixtureID).pathSlot-1]
		return t.to.Sub(t.from)
	}
	return s.fixture(fixtureID).motion
}

func (s *simulation) clearPaths() {
	for _, t := range s.paths {
		s.fixtureDetails.Edit(t.fixture).pathSlot = 0
	}
	s.paths = s.paths[:0]
}
