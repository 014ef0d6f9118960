package ecs

import (
	"maps"
	"slices"
	"testing"

	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/internal/testutil/seeded"
	"pgregory.net/rapid"
)

// watchedValues is an entity's health, and its wide or else 0. Each write stores a number that was never used before.
type watchedValues [2]int

// auditor holds a query's Changes against a full comparison with what it saw last.
type auditor struct {
	query          *Query
	comparesSlices bool
	known          map[Entity]watchedValues
	// excused may be reported although their values are as they were.
	excused map[Entity]bool
}

// recordModel does random things to a world, and audits several readers at times of their own.
type recordModel struct {
	t        *rapid.T
	w        *World
	healths  Column[health]
	matching *Query
	entities []Entity
	last     int
	saved    Snapshot

	auditors []*auditor
	watch    *Watch
	mirror   map[Entity]health // It is kept up to date from ChangedRows alone.
}

func newRecordModel(t *rapid.T) *recordModel {
	w := NewWorld()
	m := &recordModel{t: t, w: w, healths: Write[health](w), entities: []Entity{0}, mirror: map[Entity]health{}}
	m.matching = w.Query(m.healths, Without[label](w))
	m.watch = w.Watch(m.healths)
	terms := []Term{Changed[health](w), Read[wide](w).Optional().Changed(), Without[label](w)}
	m.auditors = []*auditor{
		{query: w.Query(terms...)},
		{query: w.Query(terms...)},
		{query: w.Query(append(terms, CompareSlices())...), comparesSlices: true},
	}
	for _, a := range m.auditors {
		a.excused = map[Entity]bool{}
	}
	expect.NoError(t, w.Snapshot(&m.saved))
	return m
}

func (m *recordModel) fresh() int {
	m.last++
	return m.last
}

func (m *recordModel) draw(n int) int { return rapid.IntRange(0, n-1).Draw(m.t, "number") }

func (m *recordModel) excuse(entities ...Entity) {
	for _, a := range m.auditors {
		for _, e := range entities {
			a.excused[e] = true
		}
	}
}

// toggle adds a component or removes it.
func toggle[T any](w *World, e Entity, value T) {
	if Has[T](w, e) {
		Remove[T](w, e)
	} else {
		Set(w, e, value)
	}
}

// change is something that may be done inside a loop.
func (m *recordModel) change() {
	w := m.w
	e := m.entities[m.draw(len(m.entities))]
	changes := []func(){
		func() { m.entities = append(m.entities, w.Spawn(health(m.fresh()))) },
		func() { m.entities = append(m.entities, w.Spawn(health(m.fresh()), wide{m.fresh()}, tag{})) },
		func() {
			batch := w.SpawnN(1+m.draw(150), health(m.fresh()))
			m.entities = append(m.entities, batch[0], batch[len(batch)/2], batch[len(batch)-1])
		},
		func() { w.Despawn(e) },
		func() { Set(w, e, health(m.fresh())) },
		func() { Set(w, e, wide{m.fresh()}) },
		func() {
			if ref := m.healths.Ref(e); ref.Valid() {
				*ref.Write() = health(m.fresh())
			}
		},
		func() {
			if value := m.healths.Of(e); value != nil {
				*value = health(m.fresh())
			}
		},
		func() { Read[health](w).Of(e) },
		func() { toggle(w, e, tag{}) },
		func() { toggle(w, e, tag{}) },
		func() { Remove[health](w, e) },
		func() { Remove[wide](w, e); m.excuse(e) },
		func() { toggle(w, e, label{}); m.excuse(e) },
		func() { toggle(w, e, Inactive{}); m.excuse(e) },
	}
	changes[m.draw(len(changes))]()
}

func (m *recordModel) step() {
	w := m.w
	steps := []func(){
		m.change, m.change, m.change, m.change, m.change, m.change,
		func() {
			w.Defer(func() {
				for range 4 {
					m.change()
				}
			})
		},
		m.writeThroughSlice,
		func() { SetAll(w.Query(With[wide](w)), tag{}) },
		func() { RemoveAll[tag](m.matching) },
		func() { SetAll(w.Query(With[tag](w)), health(m.fresh())) },
		func() { w.Query(With[tag](w), With[wide](w)).DespawnAll() },
		w.Shrink,
		func() {
			w.sortRows(func(yield func(uint64) bool) {
				for _, e := range slices.Backward(slices.Compact(slices.Sorted(slices.Values(m.entities)))) {
					yield(uint64(e))
				}
			})
		},
		func() { expect.NoError(m.t, w.Snapshot(&m.saved)) },
		func() {
			expect.NoError(m.t, w.Restore(&m.saved))
			for _, a := range m.auditors {
				m.excuse(slices.Collect(maps.Keys(a.known))...)
			}
		},
		func() { m.audit(m.auditors[m.draw(len(m.auditors))]) },
		func() { m.audit(m.auditors[0]) },
		func() { m.audit(m.auditors[2]) },
		m.auditRows,
	}
	steps[m.draw(len(steps))]()
}

func (m *recordModel) writeThroughSlice() {
	for table := range m.matching.Tables() {
		if m.draw(2) == 0 {
			continue
		}
		m.healths.In(table)[m.draw(table.Len())] = health(m.fresh())
		for _, a := range m.auditors {
			for _, e := range table.Entities() {
				a.excused[e] = a.excused[e] || !a.comparesSlices
			}
		}
	}
}

func (m *recordModel) audit(a *auditor) {
	now := map[Entity]watchedValues{}
	for e := range m.matching.Entities() {
		now[e] = watchedValues{int(*Read[health](m.w).Of(e))}
		if value := Read[wide](m.w).Of(e); value != nil {
			now[e] = watchedValues{now[e][0], value[0]}
		}
	}
	got := a.query.Changes()

	var added, changed, removed []Entity
	for e, values := range now {
		switch before, known := a.known[e]; {
		case !known:
			added = append(added, e)
		case before != values || a.excused[e] && slices.Contains(got.Changed, e):
			changed = append(changed, e)
		}
	}
	for e := range a.known {
		if _, matches := now[e]; !matches {
			removed = append(removed, e)
		}
	}
	sorted := func(entities []Entity) []Entity { return slices.Sorted(slices.Values(entities)) }
	expect.Equal(m.t, sorted(got.Added), sorted(added))
	expect.Equal(m.t, sorted(got.Changed), sorted(changed))
	expect.Equal(m.t, sorted(got.Removed), sorted(removed))
	a.known = now
	clear(a.excused)
}

func (m *recordModel) auditRows() {
	reading := Read[health](m.w)
	for table := range m.matching.Tables() {
		values := reading.In(table)
		for row := range m.watch.ChangedRows(table).All() {
			m.mirror[table.Entities()[row]] = values[row]
		}
		for row, e := range table.Entities() {
			expect.Same(m.t, m.mirror[e], values[row])
		}
		expect.Same(m.t, m.watch.ChangedRows(table).Len(), 0)
	}
}

func TestTheRecordOfChangesAgreesWithAFullComparison(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		m := newRecordModel(t)
		for range 150 {
			m.step()
		}
		validate(t, m.w)
	})
}
