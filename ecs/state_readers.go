package ecs

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"weak"

	"github.com/facet/facet/internal/values/rows"
	"github.com/facet/facet/internal/values/wire"
)

// This file sends the queries and watches: those that the state points to, and what those of systems have yet to hear of.

// sentQuery is a queryKey, with types by name.
type sentQuery struct {
	Required, Excluded, Watched               []string
	IncludeInactive, ComparesSlices, NoRewind bool
	IsWatch                                   bool
	Ordinal                                   int
}

// sentReader is a query or a watch that a Restore would rewind.
type sentReader struct {
	Query sentQuery
	// Seen says for each table whether its watch has seen all changes. It is empty if no system has asked that.
	Seen []bool
	// AskedForRows says that a system has called Changes or ChangedRows, which the rest is for.
	AskedForRows bool
	Removed      []Entity
	Tables       []sentSubscription
}

type sentSubscription struct {
	Table          int
	Changed, Added []uint64 // Each is a rows.Pack.
}

func addQueryForms(forms wire.Forms, store func(*Query) (sentQuery, error), restore func(sentQuery, bool) (*Query, error)) {
	wire.Add(forms, store, func(sent sentQuery) (*Query, error) { return restore(sent, false) })
	storeWatch := func(x *Watch) (sentQuery, error) { return store(x.standIn) }
	wire.Add(forms, storeWatch, func(sent sentQuery) (*Watch, error) {
		q, err := restore(sent, true)
		if err != nil {
			return nil, err
		}
		return q.watch, nil
	})
}

func (sw *stateWriter) storeQuery(q *Query) (sentQuery, error) {
	if !q.isOpen() || q.world != sw.world {
		return sentQuery{}, errors.New("it has a query or a watch that is closed, or of another world; set it to nil")
	}
	key := q.key()
	return sentQuery{
		Required:        sw.namesIn(key.required),
		Excluded:        sw.namesIn(key.excluded),
		Watched:         sw.namesIn(key.watched),
		IncludeInactive: key.includeInactive,
		ComparesSlices:  key.comparesSlices,
		NoRewind:        key.noRewind,
		IsWatch:         key.standsIn,
		Ordinal:         key.ordinal,
	}, nil
}

func (sw *stateWriter) namesIn(types mask) (names []string) {
	for _, c := range sw.world.components {
		if types.has(c.id) {
			names = append(names, sw.nameOf(c.typ))
		}
	}
	slices.Sort(names)
	return names
}

// rowReader returns what keeps the rows or entities that a query or a watch has yet to hear of, or nil.
func (q *Query) rowReader() *readerHandle {
	if q.standsIn {
		return q.watch.reader
	}
	return q.reader
}

func (sw *stateWriter) listReaders() {
	order := sw.world.order
	for _, q := range sw.world.queries.open() {
		var sent sentReader
		if q.watch != nil && q.watch.usedBySystem {
			for _, t := range order {
				sent.Seen = append(sent.Seen, !q.watch.due(t))
			}
		}
		if r := q.rowReader(); r != nil && r.rewinds() {
			sent.AskedForRows = true
			sent.Removed = r.removed
			for i, t := range order {
				if s := r.subscriptionTo(t); s != nil {
					s.collect()
					sent.Tables = append(sent.Tables, sentSubscription{i, s.changed.Pack(nil), s.added.Pack(nil)})
				}
			}
		}
		if sent.Seen != nil || sent.AskedForRows {
			sent.Query, _ = sw.storeQuery(q)
			sw.state.Readers = append(sw.state.Readers, sent)
		}
	}
}

// keyOf returns a query's key in the real world. With register set that gains the types which it lacks, and otherwise they are an error.
func (r *stateReader) keyOf(sent *sentQuery, register bool) (key queryKey, err error) {
	maskOf := func(names []string) (types mask) {
		for _, name := range names[:min(len(names), maxComponentTypes)] {
			t, problem := r.typeNamed("component", name)
			if problem == nil && register && r.checkTypeRoom(t) == nil {
				r.world.register(t)
			}
			if problem != nil || r.world.byType.find(t) == nil {
				err = cmp.Or(problem, fmt.Errorf("the world has no room for the component %v", t))
				break
			}
			types.add(r.world.byType.find(t).id)
		}
		return types
	}
	key.filter = filter{maskOf(sent.Required), maskOf(sent.Excluded), sent.IncludeInactive}
	key.watched = maskOf(sent.Watched)
	key.comparesSlices = sent.ComparesSlices
	key.noRewind = sent.NoRewind
	key.standsIn = sent.IsWatch
	key.ordinal = sent.Ordinal
	return key, err
}

func (r *stateReader) queryWith(key queryKey) *Query {
	if r.queries == nil {
		r.queries = map[queryKey]*Query{}
		for _, q := range r.world.queries.open() {
			r.queries[q.key()] = q
		}
	}
	return r.queries[key]
}

// maxOrdinal leaves the count room to go on.
const maxOrdinal = 1 << 30

// restoreQuery returns the world's own twin of a query, or else makes one.
func (r *stateReader) restoreQuery(sent sentQuery, isWatch bool) (*Query, error) {
	key, err := r.keyOf(&sent, true)
	switch {
	case err != nil:
		return nil, err
	case isWatch != sent.IsWatch || sent.Ordinal < 0 || sent.Ordinal > maxOrdinal:
		return nil, damaged("a query is out of range")
	case r.queryWith(key) != nil:
		return r.queryWith(key), nil
	}
	w := r.world
	q := &Query{world: w, filter: key.filter, comparesSlices: key.comparesSlices, noRewind: key.noRewind, standsIn: isWatch, ordinal: key.ordinal}
	for _, c := range w.components {
		if key.watched.has(c.id) {
			q.watched = append(q.watched, c)
		}
	}
	if isWatch || len(q.watched) > 0 {
		q.watch = &Watch{world: w, components: q.watched, noRewind: isWatch && key.noRewind, standIn: q}
	}
	if q.ordinal > 0 {
		r.queries[key] = q
		r.madeQueries = append(r.madeQueries, q)
	}
	return q, nil
}

type arrivingReader struct {
	*sentReader
	query *Query
}

// matchReaders passes over those that the world lacks, such as the reader of a system that only a server has.
func (r *stateReader) matchReaders() error {
	matched := map[*Query]bool{}
	for i := range r.state.Readers {
		sent := &r.state.Readers[i]
		key, err := r.keyOf(&sent.Query, false)
		q := r.queryWith(key)
		if err != nil || q == nil {
			continue
		}
		if matched[q] || !r.fits(sent, q) {
			return damaged("what a query has yet to hear of is out of range")
		}
		// A reader has a subscription to each table, and lists may be shared.
		if err := r.decoder.Spend(int64(len(r.bare.order) + 8*len(sent.Removed))); err != nil {
			return err
		}
		matched[q] = true
		r.readers = append(r.readers, arrivingReader{sent, q})
	}
	return nil
}

func (r *stateReader) fits(sent *sentReader, q *Query) bool {
	order := r.bare.order
	if len(sent.Seen) > 0 && (q.watch == nil || q.watch.noRewind || len(sent.Seen) != len(order)) || sent.AskedForRows && q.noRewind {
		return false
	}
	previous := -1
	for _, s := range sent.Tables {
		if s.Table <= previous || s.Table >= len(order) || q.standsIn && len(s.Added) > 0 {
			return false
		}
		previous = s.Table
		n := len(order[s.Table].entities)
		if !rows.Pack(s.Changed).Fits(n) || !rows.Pack(s.Added).Fits(n) {
			return false
		}
	}
	return !slices.ContainsFunc(sent.Removed, func(e Entity) bool { return uint64(uint32(e)) >= uint64(len(r.bare.slots)) })
}

func (r *stateReader) saveReaders(saved *savedState) {
	w := r.world
	for _, q := range r.madeQueries {
		w.queries.add(q)
	}
	byReader := map[*reader]savedReader{}
	for _, arriving := range r.readers {
		if watch := arriving.query.watch; len(arriving.Seen) > 0 {
			watch.usedBySystem = true
			saved.watches = append(saved.watches, savedWatch{weak.Make(watch), arriving.Seen})
		}
		if arriving.AskedForRows {
			then := arriving.save(saved.order)
			byReader[then.reader] = then
		}
	}
	for _, reader := range w.readers {
		if then, sent := byReader[reader]; sent {
			saved.readers = append(saved.readers, then)
		}
	}
}

func (a *arrivingReader) save(order []*table) savedReader {
	q := a.query
	saved := savedReader{removed: a.Removed, tables: make([]savedSubscription, len(q.world.tables))}
	if q.standsIn {
		saved.reader = q.watch.ensureReader()
	} else {
		saved.reader = q.ensureReader()
	}
	saved.reader.usedBySystem = true
	for _, s := range a.Tables {
		t := order[s.Table]
		if q.standsIn && saved.reader.subscriptionTo(t) == nil {
			saved.reader.follow(t)
		}
		saved.tables[t.id] = savedSubscription{true, s.Changed, s.Added}
	}
	return saved
}
