package ecs

import (
	"fmt"
	"iter"
	"reflect"
)

// Query finds the tables that meet a set of terms. Make it once and keep it: it remembers
// its matches, and looks only at tables that are new.
type Query struct {
	world              *World
	required, excluded mask
	watched            []*component
	includeInactive    bool

	matches []match
	scanned int // how many of the world's tables have been looked at
}

type match struct {
	table *table
	seen  uint64 // the watched columns' version after the last visit
}

// Query returns a query for the tables that meet every term.
func (w *World) Query(terms ...Term) *Query {
	q := &Query{world: w, scanned: firstTable}
	for _, t := range terms {
		q.addTerm(t.term())
	}
	return q
}

func (q *Query) addTerm(t term) {
	q.includeInactive = q.includeInactive || t.includeInactive
	c := t.component
	if c == nil {
		return
	}
	if c.world != q.world {
		panic(fmt.Sprintf("ecs: Query: the term for %v belongs to another world; make it from the world that you query", c.typ))
	}
	if t.required {
		q.required.add(c.id)
		q.includeInactive = q.includeInactive || c.typ == reflect.TypeFor[Inactive]()
	}
	if t.excluded {
		q.excluded.add(c.id)
	}
	if t.changed {
		q.watched = append(q.watched, c)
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

func (q *Query) visit(yield func(Table) bool) {
	q.matchNewTables()
	q.world.loops++
	defer q.world.endLoop()
	for i := range q.matches {
		if !q.due(i) {
			continue
		}
		more := yield(Table{q.matches[i].table})
		q.markSeen(i)
		if !more {
			return
		}
	}
}

// Count returns how many rows a Tables loop would visit now.
func (q *Query) Count() int {
	q.matchNewTables()
	rows := 0
	for i, m := range q.matches {
		if q.due(i) {
			rows += len(m.table.entities)
		}
	}
	return rows
}

func (q *Query) matchNewTables() {
	for ; q.scanned < len(q.world.tables); q.scanned++ {
		t := q.world.tables[q.scanned]
		if t.mask.intersect(&q.required) == q.required && t.mask.intersect(&q.excluded) == (mask{}) &&
			(q.includeInactive || !t.inactive) {
			q.matches = append(q.matches, match{table: t})
		}
	}
}

// due reports whether a loop should visit match i.
func (q *Query) due(i int) bool {
	m := &q.matches[i]
	return len(m.table.entities) > 0 && (len(q.watched) == 0 || q.version(m.table) != m.seen)
}

func (q *Query) markSeen(i int) {
	if len(q.watched) > 0 {
		q.matches[i].seen = q.version(q.matches[i].table)
	}
}

func (q *Query) version(t *table) uint64 {
	sum := t.arrivals
	for _, c := range q.watched {
		sum += c.columns[t.id].writes
	}
	return sum
}
