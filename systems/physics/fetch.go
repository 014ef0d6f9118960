package physics

import "github.com/facet/facet/internal/sys/prefetch"

// A large scene does not fit in the cache, and then waiting for memory takes longer than the arithmetic.
// So each loop asks for what it will need a few turns on, in two stages where one record leads to another.

const (
	fetchFrom  = 1024 // bodies or pairs
	fetchAhead = 8
)

func (s *simulation) fetchAwake(i int) {
	if len(s.awake) >= fetchFrom && i+2*fetchAhead < len(s.awake) {
		prefetch.Value(s.body(s.awake[i+2*fetchAhead]))
		prefetch.Value(s.part(s.body(s.awake[i+fetchAhead]).firstPart))
	}
}

func (s *simulation) fetchNear(i int) {
	if len(s.active) < fetchFrom || i+2*fetchAhead >= len(s.near) {
		return
	}
	far := &s.active[s.near[i+2*fetchAhead]]
	prefetch.Value(s.pair(far.pair))
	for side, part := range far.parts {
		prefetch.Value(s.part(part))
		prefetch.Value(&s.body(s.part(s.active[s.near[i+fetchAhead]].parts[side]).body).awakeAt)
	}
}

// fetchIsland is for an island's first meeting, which is the only one of most.
func (s *simulation) fetchIsland(i int) {
	if len(s.awake) < fetchFrom || i+3*fetchAhead >= len(s.awake) {
		return
	}
	if at := s.islands[i+3*fetchAhead].firstMeeting; at != 0 {
		prefetch.Value(&s.meetings[at-1])
	}
	if at := s.islands[i+2*fetchAhead].firstMeeting; at != 0 {
		m := &s.meetings[at-1]
		prefetch.Value(s.pair(m.pair))
		prefetch.Value(&s.pairs.details[m.pair])
		for side, body := range m.bodies {
			prefetch.Value(s.body(body))
			prefetch.Value(&s.bodies.details[body].mass)
			prefetch.Value(s.part(m.parts[side]))
			prefetch.Value(&s.partDetail(m.parts[side]).settings)
		}
	}
}
