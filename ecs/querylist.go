package ecs

import (
	"slices"
	"weak"
)

// queryList has the queries and watches that a state may speak of. Another run of the program has no other way to tell
// which is which than by their terms, and the order in which those with the same terms were made.
// It holds them weakly, so that the program can simply drop one.
type queryList struct {
	queries []weak.Pointer[Query]
	made    map[queryTerms]int
	pruneAt int
}

type queryTerms struct {
	filter
	watched                            mask
	comparesSlices, noRewind, standsIn bool
}

// queryKey is the same for a query and its twin in another run.
type queryKey struct {
	queryTerms
	ordinal int
}

func (q *Query) key() queryKey {
	key := queryKey{queryTerms{q.filter, mask{}, q.comparesSlices, q.noRewind, q.standsIn}, q.ordinal}
	for _, c := range q.watched {
		key.watched.add(c.id)
	}
	return key
}

// listQuery leaves out one that is made while systems run side by side, whose order would not be the same in each run.
func (w *World) listQuery(q *Query) {
	if w.shared {
		return
	}
	q.ordinal = w.queries.made[q.key().queryTerms] + 1
	w.queries.add(q)
}

func (l *queryList) add(q *Query) {
	if l.made == nil {
		l.made = map[queryTerms]int{}
	}
	terms := q.key().queryTerms
	l.made[terms] = max(l.made[terms], q.ordinal)
	if len(l.queries) >= l.pruneAt {
		l.queries = slices.DeleteFunc(l.queries, func(pointer weak.Pointer[Query]) bool { return !pointer.Value().isOpen() })
		l.pruneAt = 2*len(l.queries) + 256
	}
	l.queries = append(l.queries, weak.Make(q))
}

func (q *Query) isOpen() bool { return q != nil && !q.closed && (q.watch == nil || !q.watch.closed) }

// open returns those that are still in use, in the order made.
func (l *queryList) open() (queries []*Query) {
	for _, pointer := range l.queries {
		if q := pointer.Value(); q.isOpen() {
			queries = append(queries, q)
		}
	}
	return queries
}
