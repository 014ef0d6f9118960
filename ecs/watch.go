package ecs

import (
	"math"
	"sync/atomic"

	"github.com/facet/facet/internal/values/grow"
)

// Watch tells whether some columns of a table have changed since it was last asked. It is what
// a Changed term uses; use one directly to visit every table and treat the changed ones differently.
//
// Restore rewinds a watch that systems use, since it is part of what they will do next.
// Any other watch is told that everything has changed.
type Watch struct {
	world      *World
	components []*component
	seen       []uint64 // by table id: the version at the last look, or 0
	unsettled  []uint64 // by table id: the World.turn of a change that may not have been whole, or 0
	simulated  bool     // a system has used it
}

// Watch returns a watch on the columns. It lasts as long as the world, so make it once.
func (w *World) Watch(columns ...Term) *Watch {
	w.mustBeAlone("making a Watch or a query with Changed", setUpFirst)
	x := &Watch{world: w}
	for _, column := range columns {
		x.components = append(x.components, w.componentTerm("Watch", column).component)
	}
	w.watches = append(w.watches, x)
	return x
}

// Changed reports whether the table has gained a row, or one of the watched columns that it has
// was marked changed, since the last call for that table.
func (x *Watch) Changed(t Table) bool {
	changed := x.due(t.table)
	x.markSeen(t.table)
	return changed
}

// MayHaveChanged is Changed for code that is called in the middle of other code's work. A mark is made when
// a slice or pointer is handed out, and the writes follow it. So this also reports true while a slice
// is out for writing, and once more after the system that left a mark has ended.
func (x *Watch) MayHaveChanged(t Table) bool {
	const lent = math.MaxUint64
	w := x.world
	changed := x.Changed(t)
	x.unsettled = grow.ToLen(x.unsettled, len(x.seen))
	since := &x.unsettled[t.table.id]
	switch {
	case changed || *since == lent:
		*since = w.turn
		for _, c := range x.components {
			if column := c.columnIn(t.table.id); column != nil && atomic.LoadUint64(&column.lent) == w.loan {
				*since = lent
			}
		}
	case *since == 0 || *since == w.turn:
		return false
	default:
		*since = 0
	}
	return true
}

func (x *Watch) due(t *table) bool {
	if guard := x.world.guard; guard != nil {
		for _, c := range x.components {
			guard.touch(&c.subject, false)
		}
	}
	if x.world.scheduled && !x.simulated {
		x.simulated = true
	}
	return int(t.id) >= len(x.seen) || x.seen[t.id] != x.version(t)
}

func (x *Watch) markSeen(t *table) {
	x.seen = grow.ToLen(x.seen, int(t.id)+1)
	x.seen[t.id] = x.version(t)
}

func (x *Watch) forget(t *table) { x.seen[t.id] = 0 }

// version grows with every change, and is never 0 for a table that has had a row.
func (x *Watch) version(t *table) uint64 {
	sum := t.arrivals
	for _, c := range x.components {
		if column := c.columnIn(t.id); column != nil {
			sum += atomic.LoadUint64(&column.writes)
		}
	}
	return sum
}
