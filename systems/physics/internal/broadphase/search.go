package broadphase

import (
	"slices"

	"github.com/facet/facet/internal/sys/workers"
	"github.com/facet/facet/internal/values/grow"
	"github.com/facet/facet/systems/physics/internal/pool"
)

// Owner is what keeps the fixtures, and its own record of each pair.
type Owner interface {
	// ShouldCollide is the filter. Several workers may call it at once.
	ShouldCollide(a, b pool.ID) bool
	PairAdded(pair, a, b pool.ID)
	// PairRefiltered is for a pair that is kept after Refilter.
	PairRefiltered(pair pool.ID)
	PairRemoved(pair pool.ID)
}

// Search is the scratch memory with which pairs are brought up to date. Workers search side by side without changing anything,
// and what they find is then applied in a fixed order.
type Search struct {
	state  *State
	owner  Owner
	prune  bool
	jobs   []searchJob
	runJob func(job, worker int)
}

type searchJob struct {
	added               [][2]pool.ID
	removed, refiltered []pool.ID
	paired, neighbours  []int32
	_                   [64]byte // It keeps two workers out of one cache line.
}

const searchesPerJob = 32

// UpdatePairs gives each fixture that has left its proxy a pair with each neighbour whose proxy overlaps its own.
// With prune, it also removes the pairs whose proxies have come apart.
func (x *Search) UpdatePairs(s *State, owner Owner, team *workers.Team, prune bool) {
	if len(s.moveBuffer) == 0 {
		return
	}
	if x.runJob == nil {
		x.runJob = x.search
	}
	x.state = s
	x.owner = owner
	x.prune = prune
	count := workers.Jobs(len(s.moveBuffer), searchesPerJob)
	x.jobs = grow.ToLen(x.jobs, count)
	s.grid.Prefetch(len(s.moveBuffer))
	team.Run(count, x.runJob)

	// All removals come first, because both sides may have found the same one, and an addition could reuse its id.
	for i := range count {
		for _, id := range x.jobs[i].refiltered {
			if s.pairs.At(id).fixtures[0] != 0 {
				owner.PairRefiltered(id)
			}
		}
		for _, id := range x.jobs[i].removed {
			if s.pairs.At(id).fixtures[0] != 0 {
				owner.PairRemoved(id)
				s.RemovePair(id)
			}
		}
	}
	for i := range count {
		for _, fixtures := range x.jobs[i].added {
			owner.PairAdded(s.addPair(fixtures), fixtures[0], fixtures[1])
		}
	}
	for _, fixture := range s.moveBuffer {
		s.proxies.Edit(fixture).bufferSlot = 0
		s.proxies.Edit(fixture).filterChanged = false
	}
	s.moveBuffer = s.moveBuffer[:0]
}

func (x *Search) search(index, _ int) {
	job := &x.jobs[index]
	job.added = job.added[:0]
	job.removed = job.removed[:0]
	job.refiltered = job.refiltered[:0]
	from, to := workers.Span(index, len(x.state.moveBuffer), searchesPerJob)
	for _, fixture := range x.state.moveBuffer[from:to] {
		// Zero has no proxy. Nor has a fixture that a step which panicked has left unplaced.
		if x.state.grid.Box(int32(fixture)) != nil {
			x.reviewPairs(job, fixture)
			x.findNewPairs(job, fixture)
		}
	}
}

// reviewPairs finds which of a fixture's pairs must go, and lists the other fixtures of all of them.
func (x *Search) reviewPairs(job *searchJob, fixture pool.ID) {
	s := x.state
	box := s.grid.Box(int32(fixture))
	filterChanged := s.proxies.At(fixture).filterChanged
	job.paired = job.paired[:0]
	for id, other := range s.PairsOf(fixture) {
		job.paired = append(job.paired, int32(other))
		switch {
		case x.prune && !box.Overlaps(s.grid.Box(int32(other))),
			filterChanged && !x.owner.ShouldCollide(fixture, other):
			job.removed = append(job.removed, id)
		case filterChanged:
			job.refiltered = append(job.refiltered, id)
		}
	}
}

// shortList is the length up to which a list is scanned. A floor's is sorted instead.
const shortList = 32

func (x *Search) findNewPairs(job *searchJob, fixture pool.ID) {
	s := x.state
	long := len(job.paired) > shortList
	if long {
		slices.Sort(job.paired)
	}
	job.neighbours = s.grid.AppendOverlapping(job.neighbours[:0], s.grid.Box(int32(fixture)))
	fresh := job.neighbours[:0]
	for _, other := range job.neighbours {
		var known bool
		if long {
			_, known = slices.BinarySearch(job.paired, other)
		} else {
			known = slices.Contains(job.paired, other)
		}
		if !known && other != int32(fixture) {
			fresh = append(fresh, other)
		}
	}

	slices.Sort(fresh)
	for _, item := range slices.Compact(fresh) {
		other := pool.ID(item)
		// If both are searching, the pair is left to the later one.
		if s.proxies.At(other).bufferSlot < s.proxies.At(fixture).bufferSlot && x.owner.ShouldCollide(fixture, other) {
			job.added = append(job.added, [2]pool.ID{fixture, other})
		}
	}
}
