package ecs

import "github.com/facet/facet/internal/values/grow"

// Changes is what has happened to a query's entities between two calls of Query.Changes.
// No entity is in two of the lists. They are valid until the next call, and must not be written to.
type Changes struct {
	// Added match now and did not before. Like Changed, they are in the order of tables and rows.
	Added []Entity
	// Changed matched before and match now. A component that a Changed term names was written, gained or lost,
	// or they stopped matching for a while.
	Changed []Entity
	// Removed matched before and do not now: they are dead, inactive or have other components. They are in the order in which they left.
	Removed []Entity
}

// Changes returns the entities that were added, changed or removed since the last call. In the first call all are added.
// It takes time by the number of those, not by the number that match.
//
// It is exact for writes to single entities: Set, Get, Column.Of, Ref.Write and the facade's setters. Those count when
// the pointer is handed out, whatever is then written. A slice from Column.In, or a loop with Each, counts for all rows of its table, unless the
// query has CompareSlices. A structural change inside a loop counts once the loop has ended.
//
// Restore rewinds a query that systems ask, unless it has NoRewind. Any other is told which entities have come and gone, and which
// have other values or another row. Without NoRewind it also hears again of what it had yet to read at the snapshot.
func (q *Query) Changes() Changes { return q.takeChanges(false) }

// PossibleChanges is Changes for code that is called in the middle of other code's work, and keeps an index that is not part
// of snapshots. A mark is made when a pointer is handed out, and the writes follow it. So this reports each entity
// once more after the running system has ended. Inside a loop, Changed also has the entities whose structural changes wait,
// whether they match or not, and some twice. It implies NoRewind.
func (q *Query) PossibleChanges() Changes { return q.takeChanges(true) }

func (q *Query) takeChanges(onceMore bool) Changes {
	w := q.world
	w.mustNotBeConfined("a query")
	tables := q.matchingTables()
	if len(tables) == 0 && q.reader != nil && len(q.reader.removed)+len(q.reader.reportedPending)+len(w.pendingLog) == 0 && w.guard == nil {
		return Changes{}
	}
	w.lockRecord()
	defer w.unlockRecord()
	r := q.ensureReader()
	r.beginVisit()

	found := &q.changes
	found.Added = found.Added[:0]
	found.Changed = found.Changed[:0]
	found.Removed = r.takeRemoved(found.Removed[:0])
	recentIsDue := r.recentEpoch != w.systemEpoch
	if onceMore {
		r.noRewind = true
		r.recentEpoch = w.systemEpoch
		found.Changed = r.takePending(found.Changed)
	}
	for _, t := range tables {
		s := r.subscriptions[t.id]
		s.collect()
		if s.changed.Used() || s.added.Used() || recentIsDue && s.recent.Used() {
			s.take(found, recentIsDue, onceMore)
		}
	}
	if len(found.Added)+len(found.Changed)+len(found.Removed) == 0 && !r.oversized {
		return Changes{}
	}
	changes := *found
	if r.oversized {
		r.oversized = false
		r.removed = nil
		r.reportedPending = grow.Tight(r.reportedPending)
		*found = Changes{}
	}
	return changes
}

func (q *Query) ensureReader() *reader {
	if q.reader == nil {
		w := q.world
		q.reader = w.newReader(q.watched)
		q.reader.filter = new(q.filter)
		q.reader.comparesSlices = q.comparesSlices
		q.reader.noRewind = q.noRewind
		for _, t := range w.tables[firstTable:] {
			if q.accepts(t) {
				q.reader.follow(t)
			}
		}
	}
	return q.reader.reader
}

// takePending appends the pending entities that have changed since the last call. After their loop it appends them
// once more, as a change may have been undone and left no trace in the rows.
func (r *reader) takePending(into []Entity) []Entity {
	w := r.world
	if r.pendingRound != w.pendingRound {
		r.pendingRound = w.pendingRound
		into = append(into, r.reportedPending...)
		r.reportedPending = r.reportedPending[:0]
	}
	news := w.pendingLog[len(r.reportedPending):]
	r.reportedPending = append(r.reportedPending, news...)
	w.pendingLogRead = len(w.pendingLog)
	return append(into, news...)
}

// takeRemoved appends the entities that have left for good, and has those that came back count as changed.
func (r *reader) takeRemoved(into []Entity) []Entity {
	for _, e := range r.removed {
		t, row := r.world.rowOf(e)
		if s := r.subscriptionTo(t); s != nil {
			s.added.Remove(row)
			s.changed.Add(row)
		} else {
			into = append(into, e)
		}
	}
	r.removed = r.removed[:0]
	return into
}

// take appends the table's added and changed entities, and clears them from the record.
func (s *subscription) take(into *Changes, recentIsDue, onceMore bool) {
	entities := s.table.entities
	for row := range s.added.All() {
		into.Added = append(into.Added, entities[row])
	}

	reported := &s.changed
	if recentIsDue && s.recent.Used() {
		s.recent.AddAll(&s.changed)
		reported = &s.recent
	}
	for row := range reported.All() {
		if !s.added.Has(uint32(row)) {
			into.Changed = append(into.Changed, entities[row])
		}
	}

	if recentIsDue {
		s.recent.Clear()
	}
	if onceMore {
		s.recent.AddAll(&s.changed)
		s.recent.AddAll(&s.added)
	}
	s.changed.Clear()
	s.added.Clear()
}
