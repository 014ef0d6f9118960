package physics

import (
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/math/geom"
)

// trail is the straight way that Move has taken a character since the last step. Triggers are swept against it,
// or one slow frame would drop a falling character through a thin one.
type trail struct {
	part     id
	from, to geom.Vec
}

func (t *trail) endsAt(place geom.Vec) bool { return place.Sub(t.to).Square() < skin*skin }

// extendTrail begins a new trail if the character has been teleported since its last Move.
func (s *state) extendTrail(e ecs.Entity, from, to geom.Vec) {
	at := s.recordOf(e).part
	if at == 0 {
		return
	}
	detail := s.partDetail(at)
	if detail.trailAt == 0 {
		s.trails = append(s.trails, trail{at, from, from})
		detail.trailAt = int32(len(s.trails))
	}
	t := &s.trails[detail.trailAt-1]
	if !t.endsAt(from) {
		t.from = from
	}
	t.to = to
}

// encloseTrails has each character paired with all that lies along its trail. One that a body moves in this step has that motion instead.
func (s *simulation) encloseTrails() {
	for _, at := range s.trailed {
		if s.part(at).entity != 0 {
			s.stir(at) // to end the touches of the last step's trail, even if it now stands still
		}
	}
	s.trailed = s.trailed[:0]
	for _, t := range s.trails {
		p := s.part(t.part)
		detail := s.partDetail(t.part)
		if detail.trailAt == 0 || s.body(p.body).awakeAt != 0 || !t.endsAt(p.shape.Centre) {
			detail.trailAt = 0
			continue
		}
		s.trailed = append(s.trailed, t.part)
		s.stir(t.part)
		// The motion is only lent: the solver would take it for one that is still to come.
		p.motion = t.to.Sub(t.from)
		s.enclose(t.part, p.shape.Centre.Sub(p.motion), p.motion)
		p.motion = geom.Vec{}
	}
}

// wayOf returns how far one side of a pair has come in the step.
func (s *simulation) wayOf(pair *pair, side int) geom.Vec {
	at := pair.parts[side]
	if pair.trigger && len(s.trails) > 0 && s.partDetail(at).trailAt != 0 {
		t := &s.trails[s.partDetail(at).trailAt-1]
		return t.to.Sub(t.from)
	}
	return s.part(at).motion
}

func (s *simulation) dropTrails() {
	for _, t := range s.trails {
		s.partDetail(t.part).trailAt = 0
	}
	s.trails = s.trails[:0]
}
