package ecs

import (
	"fmt"
	"iter"
	"math"
	"reflect"
	"sync"
	"sync/atomic"
)

// Query finds the tables that meet a set of terms, in the order in which they got their first row.
// Make it once and keep it: it remembers its matches, and looks only at tables that are new.
type Query struct {
	world *World
	filter
	watch  *Watch // It is nil without a Changed term.
	closed bool
	// ordinal counts from 1 among the queries that were made with the same terms. It is 0 for one that is not in World.queries.
	ordinal int
	// standsIn says that it was made only to list its watch.
	standsIn bool

	// These are for Changes.
	watched        []*component
	comparesSlices bool
	noRewind       bool
	reader         *readerHandle // It is nil until the first call.
	changes        Changes

	// Systems that run side by side may share a query, and the first to use it brings it up to date.
	matching sync.Mutex
	current  atomic.Uint64 // It is the World.orderVersion that matches is for.
	matches  []*table
	scanned  int // This much of World.order has been looked at.
}

// filter says which tables match.
type filter struct {
	required, excluded mask
	includeInactive    bool
}

// Query returns a query for the tables that meet every term.
func (w *World) Query(terms ...Term) *Query {
	q := &Query{world: w}
	var watched []Term
	for _, given := range terms {
		if option := w.ownTerm("Query", given); option.subject == nil {
			q.includeInactive = q.includeInactive || option.includeInactive
			q.comparesSlices = q.comparesSlices || option.comparesSlices
			q.noRewind = q.noRewind || option.noRewind
			continue
		}
		t := w.componentTerm("Query", given)
		q.addTerm(t)
		if t.changed {
			watched = append(watched, t)
			q.watched = append(q.watched, t.component)
		}
	}
	if len(watched) > 0 {
		q.watch = w.newWatch(watched)
	}
	w.listQuery(q)
	return q
}

// Close ends a query that has a Changed term or is asked for its Changes. The world would keep track for it until
// the garbage collector finds the query unused. It must not be used again. Other queries need no closing.
func (q *Query) Close() {
	q.world.mustBeAlone("closing a Watch or a query", useCommands)
	if q.watch != nil {
		q.watch.Close()
	}
	if q.reader != nil {
		q.reader.close()
	}
	q.closed = true
	q.current.Store(math.MaxUint64) // No world has this version, so the next use comes to matchNewTables.
}

// ownTerm checks that a term can be used with w.
func (w *World) ownTerm(call string, given Term) term {
	if given == nil {
		panic(fmt.Sprintf("ecs: %s: a term is nil; make it with ecs.Read, ecs.Write or the like", call))
	}
	t := given.term()
	if t.subject != nil && t.subject.world != w {
		panic(fmt.Sprintf("ecs: %s: the term for the %v belongs to another world; make it from this one", call, t.subject))
	}
	return t
}

func (w *World) componentTerm(call string, given Term) term {
	t := w.ownTerm(call, given)
	if t.component == nil {
		panic(fmt.Sprintf("ecs: %s takes terms for components; list resources and events in the system's Access", call))
	}
	return t
}

func (q *Query) addTerm(t term) {
	c := t.component
	if t.required {
		q.required.add(c.id)
		q.includeInactive = q.includeInactive || c.typ == reflect.TypeFor[Inactive]()
	}
	if t.excluded {
		q.excluded.add(c.id)
	}
	if q.required.has(c.id) && q.excluded.has(c.id) {
		panic(fmt.Sprintf("ecs: Query: %v is both asked for and excluded, so nothing can match; drop one of the terms", c.typ))
	}
}

// Tables visits each matching table that has rows.
//
// Inside the loop Spawn, Despawn, Set and Remove take effect at once for Get, Has and Alive, but rows
// stay where they are, and observers wait, until the outermost loop ends.
func (q *Query) Tables() iter.Seq[Table] {
	return func(yield func(Table) bool) { q.visit(yield) }
}

// Entities visits each matching entity. It is a Tables loop; to reach components, Each is several times as fast. It leaves out an entity that the loop has despawned or made stop matching.
// With a Changed term, a table that a break leaves unfinished is visited again, from its start.
func (q *Query) Entities() iter.Seq[Entity] {
	return func(yield func(Entity) bool) { q.visitEntities(yield) }
}

// Count returns how many rows a Tables loop would visit now.
func (q *Query) Count() int {
	rows := 0
	for _, t := range q.matchingTables() {
		if q.due(t) {
			rows += len(t.entities)
		}
	}
	return rows
}

func (q *Query) visit(yield func(Table) bool) {
	q.world.mustNotBeConfined("a query")
	tables := q.matchingTables()
	if len(tables) == 0 {
		return
	}
	if w := q.world; !w.shared {
		w.openLoops++
		defer w.endLoop()
	}
	for _, t := range tables {
		if !q.due(t) {
			continue
		}
		more := yield(t.whole())
		q.markSeen(t)
		if !more || q.closed {
			return
		}
	}
}

func (q *Query) visitEntities(yield func(Entity) bool) {
	w := q.world
	var unfinished *table
	q.visit(func(t Table) bool {
		for row, e := range t.Entities() {
			if (len(w.pending) == 0 || q.accepts(w.tableOf(e))) && !yield(e) {
				if row < t.Len()-1 {
					unfinished = t.table
				}
				return false
			}
		}
		return true
	})
	if unfinished != nil && q.watch != nil {
		q.watch.forget(unfinished)
	}
}

func (q *Query) matchingTables() []*table {
	if q.current.Load() != q.world.orderVersion {
		q.matchNewTables()
	}
	return q.matches
}

func (q *Query) matchNewTables() {
	q.matching.Lock()
	defer q.matching.Unlock()
	if q.closed {
		panic("ecs: a query was used after Close; make a new one")
	}
	w := q.world
	if q.current.Load() == w.orderVersion {
		return
	}
	if q.current.Load() < w.orderRewound {
		q.matches = q.matches[:0]
		q.scanned = 0
	}
	for _, t := range w.order[q.scanned:] {
		if q.accepts(t) {
			q.matches = append(q.matches, t)
		}
	}
	q.scanned = len(w.order)
	q.current.Store(w.orderVersion)
}

func (f *filter) accepts(t *table) bool {
	return t != nil && t.mask.intersect(&f.required) == f.required && t.mask.intersect(&f.excluded) == (mask{}) &&
		(f.includeInactive || !t.inactive)
}

// due reports whether a loop should visit a matching table.
func (q *Query) due(t *table) bool { return len(t.entities) > 0 && (q.watch == nil || q.watch.due(t)) }

func (q *Query) markSeen(t *table) {
	if q.watch != nil {
		q.watch.markSeen(t)
	}
}
