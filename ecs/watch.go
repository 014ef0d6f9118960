package ecs

import (
	"math"
	"slices"
	"sync"
	"weak"

	"github.com/facet/facet/internal/values/grow"
)

// Watch tells whether, or in which rows, some columns of a table have changed since it was last asked. It is what
// a Changed term uses; use one directly to visit every table and treat the changed ones differently.
//
// Restore rewinds a watch that systems use, since it is part of what they will do next, unless NoRewind is among its columns.
// Any other watch is told that every table has changed, and of rows as a query is by Changes.
type Watch struct {
	world      *World
	components []*component
	// seen has each table's version at the last look, or 0, by table id.
	seen []uint64
	// unsettled has the systemEpoch of a change whose writes may have been yet to come, or 0, by table id.
	unsettled []uint64

	reader  *readerHandle // It is nil until ChangedRows is first called.
	standIn *Query        // It has the watch's place in World.queries, and is nil for the watch of a query.

	noRewind     bool
	usedBySystem bool
	closed       bool
}

// Watch returns a watch on the columns. Make it once and keep it. One that is dropped costs nothing from soon after the next
// garbage collection, or at once if it is closed.
func (w *World) Watch(columns ...Term) *Watch {
	x := w.newWatch(columns)
	x.standIn = &Query{world: w, watch: x, watched: x.components, noRewind: x.noRewind, standsIn: true}
	w.listQuery(x.standIn)
	return x
}

func (w *World) newWatch(columns []Term) *Watch {
	w.mustBeAlone("making a Watch or a query with Changed", setUpFirst)
	x := &Watch{world: w}
	for _, column := range columns {
		if w.ownTerm("Watch", column).noRewind {
			x.noRewind = true
			continue
		}
		x.components = append(x.components, w.componentTerm("Watch", column).component)
	}
	return x
}

// Close ends the watch, which must not be used again. A second Close does nothing.
func (x *Watch) Close() {
	x.world.mustBeAlone("closing a Watch or a query", useCommands)
	x.closed = true
	x.seen = nil
	x.unsettled = nil
	if x.reader != nil {
		x.reader.close()
	}
}

// Changed reports whether the table has gained a row, or one of the watched columns that it has
// was marked changed, since the last call for that table.
func (x *Watch) Changed(t Table) bool {
	x.beginVisit()
	version := x.version(t.table)
	if x.hasSeen(t.table, version) {
		return false
	}
	x.see(t.table, version)
	return true
}

// MayHaveChanged is Changed for code that is called in the middle of other code's work. A mark is made when
// a slice or pointer is handed out, and the writes follow it. So this also reports true while a slice
// is out for writing, and once more after the system that left a mark has ended.
func (x *Watch) MayHaveChanged(t Table) bool {
	const stillBorrowed = math.MaxUint64
	w := x.world
	changed := x.Changed(t)
	x.unsettled = grow.ToLen(x.unsettled, len(x.seen))
	since := &x.unsettled[t.table.id]
	switch {
	case changed || *since == stillBorrowed:
		*since = w.systemEpoch
		for _, c := range x.components {
			if column := c.columnIn(t.table.id); column != nil && column.borrowed() {
				*since = stillBorrowed
			}
		}
	case *since == 0 || *since == w.systemEpoch:
		return false
	default:
		*since = 0
	}
	return true
}

// due reports whether the table has changed since markSeen.
func (x *Watch) due(t *table) bool {
	x.beginVisit()
	return !x.hasSeen(t, x.version(t))
}

func (x *Watch) hasSeen(t *table, version uint64) bool {
	return int(t.id) < len(x.seen) && x.seen[t.id] == version
}

// beginVisit checks a visit against the running system's Access.
func (x *Watch) beginVisit() {
	x.mustBeOpen()
	if guard := x.world.guard; guard != nil {
		for _, c := range x.components {
			guard.touch(&c.subject, false)
		}
	}
	if x.world.scheduled && !x.usedBySystem && !x.noRewind {
		x.usedBySystem = true
	}
}

func (x *Watch) mustBeOpen() {
	if x.closed {
		panic("ecs: a Watch, or a query with Changed, was used after Close; make a new one")
	}
}

func (x *Watch) markSeen(t *table) { x.see(t, x.version(t)) }

func (x *Watch) see(t *table, version uint64) {
	if int(t.id) >= len(x.seen) {
		if x.closed {
			return // A loop's body has closed its own query.
		}
		if x.seen == nil {
			x.world.watches.add(x)
		}
		x.seen = grow.ToLen(x.seen, int(t.id)+1)
	}
	x.seen[t.id] = version
}

// forget makes a table that has been seen count as changed again.
func (x *Watch) forget(t *table) {
	if !x.closed {
		x.seen[t.id] = 0
	}
}

// version grows with every change, and is never 0 for a table that has had a row.
func (x *Watch) version(t *table) uint64 {
	sum := t.arrivals
	x.world.lockRecord()
	for _, c := range x.components {
		if column := c.columnIn(t.id); column != nil {
			sum += column.version()
		}
	}
	x.world.unlockRecord()
	return sum
}

// watchList has the watches that have seen a table, which are all that a snapshot needs to know of.
// It holds them weakly, so that the program can simply drop one.
type watchList struct {
	adding  sync.Mutex // Systems that run side by side may each use a watch for the first time.
	watches []weak.Pointer[Watch]
	pruneAt int
}

func (l *watchList) add(x *Watch) {
	l.adding.Lock()
	defer l.adding.Unlock()
	if len(l.watches) >= l.pruneAt {
		l.prune()
	}
	l.watches = append(l.watches, weak.Make(x))
}

// prune drops the watches that have been closed or collected.
func (l *watchList) prune() {
	l.watches = slices.DeleteFunc(l.watches, func(pointer weak.Pointer[Watch]) bool {
		x := pointer.Value()
		return x == nil || x.closed
	})
	l.pruneAt = 2*len(l.watches) + 64
}
