package ecs

import (
	"slices"
	"weak"

	"github.com/facet/facet/internal/values/grow"
	"github.com/facet/facet/internal/values/rows"
)

// reader is one user of the record of changes: a Watch that is asked for rows, or a Query that is asked for entities.
type reader struct {
	world          *World
	components     []*component
	watched        mask
	comparesSlices bool
	noRewind       bool
	subscriptions  []*subscription // They go by table id.

	// filter is set for a reader that follows entities from table to table.
	filter      *filter
	removed     []Entity // These matched at the last visit, and have stopped matching at least once since.
	recentEpoch uint64   // It is the World.systemEpoch in which the rows in recent were reported.

	// These are the pending entities that PossibleChanges has reported in a World.pendingRound, from the start of its log.
	reportedPending []Entity
	pendingRound    uint64

	oversized    bool // World.Shrink has asked for the memory of the lists, which the next visit gives back.
	usedBySystem bool
	closed       bool
	handle       weak.Pointer[readerHandle]
}

// readerHandle is how a Watch or a Query holds its reader. The world holds the handle only weakly,
// and so learns when the program has dropped it.
type readerHandle struct{ *reader }

// pruneReadersEvery is the number of systems that run between two searches for dropped readers.
const pruneReadersEvery = 256

func (w *World) newReader(components []*component) *readerHandle {
	h := &readerHandle{&reader{world: w, components: components}}
	h.handle = weak.Make(h)
	for _, c := range components {
		h.watched.add(c.id)
	}
	w.readers = append(w.readers, h.reader)
	return h
}

// pruneReaders cancels the subscriptions of readers that have been closed or collected.
func (w *World) pruneReaders() {
	w.readers = slices.DeleteFunc(w.readers, func(r *reader) bool {
		if r.closed || r.handle.Value() == nil {
			r.close()
		}
		return r.closed
	})
}

func (r *reader) close() {
	for _, s := range r.subscriptions {
		if s != nil {
			s.cancel()
		}
	}
	r.subscriptions = nil
	r.removed = nil
	r.filter = nil
	r.closed = true
}

// beginVisit checks a visit against the running system's Access.
func (r *reader) beginVisit() {
	if guard := r.world.guard; guard != nil {
		for _, c := range r.components {
			guard.touch(&c.subject, false)
		}
	}
	if r.world.scheduled && !r.usedBySystem {
		r.usedBySystem = true
	}
}

// subscriptionTo returns nil for no table, and for one that the reader does not follow.
func (r *reader) subscriptionTo(t *table) *subscription {
	if t == nil || int(t.id) >= len(r.subscriptions) {
		return nil
	}
	return r.subscriptions[t.id]
}

func (r *reader) follow(t *table) *subscription {
	r.subscriptions = grow.ToLen(r.subscriptions, int(t.id)+1)
	r.subscriptions[t.id] = r.subscribe(t)
	return r.subscriptions[t.id]
}

// offerToReaders subscribes to a new table those readers that follow entities into it.
func (w *World) offerToReaders(t *table) {
	for _, r := range w.readers {
		if r.filter != nil && r.filter.accepts(t) {
			r.follow(t)
		}
	}
}

// savedReader is what a reader had yet to hear of at a snapshot.
type savedReader struct {
	reader  *reader
	tables  []savedSubscription // They go by table id.
	removed []Entity
}

type savedSubscription struct {
	existed        bool
	changed, added rows.Pack
}

func (saved *savedReader) fill(r *reader) {
	saved.reader = r
	saved.removed = append(saved.removed[:0], r.removed...)
	saved.tables = resized(saved.tables, len(r.subscriptions))
	for id, s := range r.subscriptions {
		into := &saved.tables[id]
		into.existed = s != nil && !r.noRewind
		if into.existed {
			s.collect()
			into.changed = s.changed.Pack(into.changed)
			into.added = s.added.Pack(into.added)
		}
	}
}

func (r *reader) beforeRestore() {
	for _, s := range r.subscriptions {
		if s != nil {
			s.collect()
		}
	}
}

// rewinds reports whether what the reader has seen is part of the game's state.
func (r *reader) rewinds() bool { return r.usedBySystem && !r.noRewind }

// afterRestore is given what the snapshot holds of the reader, which may be nothing.
// A reader that does not rewind has been told already of the rows that differ.
func (r *reader) afterRestore(saved *savedReader) {
	if r.rewinds() {
		r.removed = append(r.removed[:0], saved.removed...)
	}
	for id, s := range r.subscriptions {
		if s == nil || r.noRewind {
			continue
		}
		var then savedSubscription
		if id < len(saved.tables) {
			then = saved.tables[id]
		}
		s.cause = nil
		if r.rewinds() {
			s.rewind(&then)
		} else {
			s.repeat(&then)
		}
	}
}

func (s *subscription) rewind(then *savedSubscription) {
	s.changed.Clear()
	s.added.Clear()
	if then.existed {
		s.changed.AddPack(then.changed)
		s.added.AddPack(then.added)
	} else {
		s.arrive(0, len(s.table.entities))
	}
}

// repeat reports again what was unread at the snapshot, since the Restore may have undone what the reader did about it.
func (s *subscription) repeat(then *savedSubscription) {
	if then.existed {
		s.changed.AddPack(then.changed)
		s.changed.AddPack(then.added)
	} else {
		s.changed.AddRange(0, len(s.table.entities))
	}
}
