// Package broadphase keeps a padded box, the proxy, for each fixture, and a pair for each two proxies that overlap.
// A fixture looks for new neighbours only when it leaves its proxy, and a pair is looked at only while a side moves.
package broadphase

import (
	"github.com/facet/facet/internal/math/bounds"
	"github.com/facet/facet/internal/math/geom"
	"github.com/facet/facet/internal/sys/prefetch"
	"github.com/facet/facet/systems/physics/internal/pool"
)

// State is all that the broad phase keeps between steps. Make one with New. A slot is an index plus one, so that 0 is none.
type State struct {
	grid    bounds.Grid
	swept   pool.Array[sweptBounds] // by fixture
	proxies pool.Array[proxy]       // by fixture

	pairIDs pool.IDs
	pairs   pool.Array[pair]
	active  []ActivePair

	moveBuffer []pool.ID // fixtures whose pairs are out of date, and zeros
	step       uint32    // the number of the current step or, between steps, of the next
}

// sweptBounds is a box and a sphere that a fixture stays inside for the whole step.
// Most pairs need nothing else, so it is kept small and in an array of its own.
type sweptBounds struct {
	box         bounds.Box
	radius      float32 // about the middle of the box
	movedInStep uint32  // the last step in which the fixture moved or changed
}

type proxy struct {
	firstPair     pool.ID
	bufferSlot    int32
	filterChanged bool // Its pairs must be filtered and classified again.
}

// New returns an empty broad phase. Steps are counted from 2, so that a new fixture's movedInStep of 0 does not look like the last step.
func New() State {
	s := State{step: 2}
	s.Add(0)
	return s
}

// CopyFrom makes s equal to from, reusing its memory.
func (s *State) CopyFrom(from *State) {
	s.step = from.step
	s.grid.CopyFrom(&from.grid)
	s.pairIDs.CopyFrom(&from.pairIDs)
	s.swept.CopyFrom(&from.swept)
	s.proxies.CopyFrom(&from.proxies)
	s.pairs.CopyFrom(&from.pairs)
	pool.Refill(&s.active, from.active)
	pool.Refill(&s.moveBuffer, from.moveBuffer)
}

// EndStep goes on to the next step.
func (s *State) EndStep() { s.step++ }

// Add makes room for a fixture.
func (s *State) Add(fixture pool.ID) {
	s.swept.Reach(fixture)
	s.proxies.Reach(fixture)
}

// Remove takes out a fixture that has no pairs left.
func (s *State) Remove(fixture pool.ID) {
	if slot := s.proxies.At(fixture).bufferSlot; slot != 0 {
		s.moveBuffer[slot-1] = 0
	}
	s.grid.Remove(int32(fixture))
	s.swept.Clear(fixture)
	s.proxies.Clear(fixture)
}

// Touch must be called for a fixture that has had SetSweep or MarkMoved, at some time before the next CopyFrom.
// Those leave it out, as several workers may call them at once.
func (s *State) Touch(fixture pool.ID) { s.swept.Touch(fixture) }

// Sweep is the way that a fixture goes in a step.
type Sweep struct {
	Start, Motion geom.Vec
	// Extent and Radius are how far the fixture reaches from its centre, margins included.
	Extent geom.Vec
	Radius float64
	// Heading is the motion that further steps are likely to have.
	Heading geom.Vec
}

// Moves is what a worker has found to need doing, as it moved fixtures beside others. Apply does it.
type Moves struct {
	refits  []refit
	stirred []pool.ID // These fixtures have begun to move.
}

type refit struct {
	fixture pool.ID
	box     bounds.Box
}

// SetSweep sets a fixture's swept bounds. If they do not fit its proxy, it is to get a new one and look for pairs.
func (s *State) SetSweep(fixture pool.ID, sweep *Sweep, moves *Moves) {
	swept := s.swept.At(fixture)
	rounding := swept.box.Set(sweep.Start, sweep.Extent, sweep.Motion)
	swept.radius = float32(sweep.Radius + sweep.Motion.Len()/2 + rounding)
	if proxy := s.grid.Box(int32(fixture)); proxy == nil || !proxy.Fits(&swept.box) {
		moves.refits = append(moves.refits, refit{fixture, bounds.Padded(sweep.Start, sweep.Extent, sweep.Motion, sweep.Heading)})
	}
}

// MarkMoved has a fixture's pairs looked at in this step.
func (s *State) MarkMoved(fixture pool.ID, moves *Moves) {
	swept := s.swept.At(fixture)
	// A pair leaves the active list only in a step in which neither side moves.
	if s.step-swept.movedInStep > 1 {
		moves.stirred = append(moves.stirred, fixture)
	}
	swept.movedInStep = s.step
}

// Apply carries out some moves, and empties them.
func (s *State) Apply(moves *Moves) {
	for _, r := range moves.refits {
		s.grid.Put(int32(r.fixture), r.box)
		s.bufferMove(r.fixture)
	}
	for _, fixture := range moves.stirred {
		s.ActivatePairs(fixture)
	}
	moves.refits = moves.refits[:0]
	moves.stirred = moves.stirred[:0]
}

// Refilter queues a fixture whose layer, body or kind has changed, since that can add, remove or reclassify its pairs.
func (s *State) Refilter(fixture pool.ID) {
	s.proxies.Edit(fixture).filterChanged = true
	s.bufferMove(fixture)
}

func (s *State) bufferMove(fixture pool.ID) {
	if s.proxies.At(fixture).bufferSlot == 0 {
		s.moveBuffer = append(s.moveBuffer, fixture)
		s.proxies.Edit(fixture).bufferSlot = int32(len(s.moveBuffer))
	}
}

// SweepsOverlap reports whether two fixtures' swept boxes overlap.
func (s *State) SweepsOverlap(a, b pool.ID) bool {
	return s.swept.At(a).box.Overlaps(&s.swept.At(b).box)
}

// PrefetchSweeps loads the swept bounds into the cache, if that pays for the given number of pairs.
func (s *State) PrefetchSweeps(pairs int) { prefetch.ForLookups(s.swept.All(), 2*pairs) }
