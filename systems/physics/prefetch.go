package physics

import "github.com/facet/facet/internal/sys/prefetch"

// A large scene does not fit in the cache, and then waiting for memory takes longer than the arithmetic.
// So each loop prefetches what it will need a few iterations on, in two stages where one record leads to another.

const (
	// prefetchFrom is the number of bodies or pairs from which prefetching pays.
	prefetchFrom = 1024
	// prefetchAhead is the number of iterations between one stage and the next.
	prefetchAhead = 8
)

func (s *simulation) prefetchAwake(i int) {
	if len(s.awake) >= prefetchFrom && i+2*prefetchAhead < len(s.awake) {
		prefetch.Value(s.body(s.awake[i+2*prefetchAhead]))
		prefetch.Value(s.fixture(s.body(s.awake[i+prefetchAhead]).firstFixture))
	}
}

func (s *simulation) prefetchNear(i int) {
	if len(s.active) < prefetchFrom || i+2*prefetchAhead >= len(s.near) {
		return
	}
	far := &s.active[s.near[i+2*prefetchAhead]]
	prefetch.Value(s.pair(far.pair))
	for side, fixtureID := range far.fixtures {
		prefetch.Value(s.fixture(fixtureID))
		soon := s.fixture(s.active[s.near[i+prefetchAhead]].fixtures[side])
		prefetch.Value(&s.body(soon.body).awakeSlot)
	}
}

// prefetchIsland covers only an island's first manifold, since most islands have only one.
func (s *simulation) prefetchIsland(i int) {
	if len(s.awake) < prefetchFrom || i+3*prefetchAhead >= len(s.awake) {
		return
	}
	if slot := s.islands[i+3*prefetchAhead].firstManifold; slot != 0 {
		prefetch.Value(&s.manifolds[slot-1])
	}
	if slot := s.islands[i+2*prefetchAhead].firstManifold; slot != 0 {
		m := &s.manifolds[slot-1]
		prefetch.Value(s.pair(m.pair))
		prefetch.Value(&s.pairs.details[m.pair])
		for side, body := range m.bodies {
			prefetch.Value(s.body(body))
			prefetch.Value(&s.bodies.details[body].mass)
			prefetch.Value(s.fixture(m.fixtures[side]))
			prefetch.Value(&s.fixtureDetail(m.fixtures[side]).settings)
		}
	}
}
