package physics

import (
	"github.com/facet/facet/internal/sys/prefetch"
	"github.com/facet/facet/systems/physics/internal/broadphase"
)

// A large scene does not fit in the cache, and then waiting for memory takes longer than the arithmetic.
// So each loop prefetches what it will need a few iterations on, in two stages where one record leads to another.

const (
	// prefetchFrom is the number of awake bodies from which prefetching pays.
	prefetchFrom = 256
	// prefetchAhead is the number of iterations between one stage and the next.
	prefetchAhead = 8
)

func (s *simulation) prefetchAwake(i, end int) {
	if len(s.awake) >= prefetchFrom && i+2*prefetchAhead < end {
		prefetch.Value(s.body(s.awake[i+2*prefetchAhead]))
		prefetch.Value(s.fixture(s.body(s.awake[i+prefetchAhead]).firstFixture))
	}
}

func (s *simulation) prefetchRow(i, end int) {
	if len(s.awake) >= prefetchFrom && i+prefetchAhead < end {
		prefetch.Value(s.body(s.awake[i+prefetchAhead]))
	}
}

func (s *simulation) prefetchPair(near []broadphase.ActivePair, i int) {
	if len(s.awake) >= prefetchFrom && i < len(near) {
		prefetch.Value(s.pair(near[i].Pair))
		prefetch.Value(s.fixture(near[i].Fixtures[0]))
		prefetch.Value(s.fixture(near[i].Fixtures[1]))
	}
}

func (s *simulation) prefetchContact(g *islandGroup, slot, end int) {
	if len(s.awake) < prefetchFrom {
		return
	}
	if far := slot + prefetchAhead; far < end && g.contactSlots[far] >= 0 {
		prefetch.Value(g.manifolds[g.contactSlots[far]])
	}
	if soon := slot + prefetchAhead/2; soon < end && g.contactSlots[soon] >= 0 {
		prefetch.Value(g.manifolds[g.contactSlots[soon]].warmStart)
	}
}
