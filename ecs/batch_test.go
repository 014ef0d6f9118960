package ecs

import (
	"fmt"
	"slices"
	"testing"

	"github.com/facet/facet/internal/sys/footprint"
	"github.com/facet/facet/internal/testutil/expect"
)

func TestBatchesGiveTheWorldThatSingleCallsDo(t *testing.T) {
	run := func(spawn func(*Template, int), despawn func(*World, *Query)) uint64 {
		w := NewWorld()
		tagged := w.Template(health(7), wide{1, 2, 3}, label{1, "one"}, tag{})
		plain := w.Template(health(0), wide{})
		spawn(tagged, 700)
		spawn(plain, 5)
		despawn(w, w.Query(With[tag](w)))
		spawn(plain, 300)
		spawn(tagged, 1000)
		validate(t, w)
		return w.Hash()
	}
	single := run(
		func(template *Template, n int) {
			for range n {
				template.Spawn()
			}
		},
		func(w *World, q *Query) { w.DespawnMany(entitiesOf(q)) },
	)
	batched := run(
		func(template *Template, n int) { template.SpawnBatch(n, nil) },
		func(_ *World, q *Query) { q.DespawnAll() },
	)
	expect.Equal(t, batched, single)
}

func TestObserversSeeWhatTheInitialiserWroteAndOldRowsStayUnchanged(t *testing.T) {
	w := NewWorld()
	healths := Write[health](w)
	template := w.Template(health(0))
	template.Spawn()
	q := w.Query(Changed[health](w))
	q.Changes()
	var heard []string
	OnAdd(w, func(_ Entity, h health) { heard = append(heard, fmt.Sprint(h)) })
	OnAdd(w, func(Entity, tag) { heard = append(heard, "tag") })

	template.SpawnBatch(3, func(rows Table) {
		copy(healths.In(rows), []health{4, 5, 6})
		Set(w, rows.Entities()[0], tag{})
	})
	changes := q.Changes()
	expect.Equal(t, []any{heard, len(changes.Added), len(changes.Changed)}, []any{[]string{"4", "5", "6", "tag"}, 3, 0})
}

func TestABatchInsideALoopWaitsAndKeepsItsValues(t *testing.T) {
	w := NewWorld()
	template := w.Template(health(1))
	w.Defer(func() {
		template.SpawnBatch(2, nil)
		*template.Value(0).(*health) = 9
		expect.Equal(t, w.Len(), 0)
	})
	var values []health
	Each(w.Query(With[health](w)), Read[health](w), func(_ Entity, h *health) { values = append(values, *h) })
	expect.Equal(t, values, []health{1, 1})
	expect.Panic(t, func() { template.SpawnBatch(-1, nil) }, "SpawnBatch(-1)")
	expect.Panic(t, func() { template.Reserve(1 << 30) }, "cannot add")
}

func TestSpawningIntoReservedRoomAllocatesNothing(t *testing.T) {
	template := NewWorld().Template(health(1), label{})
	template.Reserve(100_000)
	expect.NoAllocations(t, 10, func() {
		template.SpawnBatch(1000, nil)
		for range 1000 {
			template.Spawn()
		}
	})
}

func TestEachVisitsWhatEntitiesDoes(t *testing.T) {
	w := NewWorld()
	for i := range 6 {
		e := w.Spawn(health(i), wide{10 * i}, label{Number: 100 * i}, 1000*i)
		if i%2 == 0 {
			Set(w, e, tag{})
		}
	}
	w.Spawn(health(99))
	healths := Write[health](w)
	q := w.Query(healths, With[wide](w))
	var visited []Entity
	var sums []int
	Each4(q, healths, Read[wide](w), Read[label](w), Read[int](w), func(e Entity, h *health, v *wide, l *label, n *int) {
		visited = append(visited, e)
		sums = append(sums, int(*h)+v[0]+l.Number+*n)
	})
	slices.Sort(sums)
	expect.Equal(t, []any{visited, sums}, []any{entitiesOf(q), []int{0, 1111, 2222, 3333, 4444, 5555}})

	changed := w.Query(Changed[health](w), With[wide](w))
	count := 0
	for range 2 {
		Each(changed, healths, func(Entity, *health) { count++ })
	}
	expect.Equal(t, count, 6)
	expect.Panic(t, func() { Each(q, Read[tag](w).Optional(), func(Entity, *tag) {}) }, "Each: table", "has no ecs.tag")
}

func TestEachRefusesStructuralChangesUnlessTheyWait(t *testing.T) {
	w := NewWorld()
	entities := w.SpawnN(4, health(0))
	healths := Read[health](w)
	q := w.Query(healths)
	var visited []Entity
	w.Defer(func() {
		Each(q, healths, func(e Entity, _ *health) {
			visited = append(visited, e)
			w.Despawn(entities[2])
		})
	})
	expect.Equal(t, visited, []Entity{entities[0], entities[1], entities[3]})
	expect.Panic(t, func() { Each(q, healths, func(e Entity, _ *health) { w.Despawn(e) }) }, "inside Each", "Defer")
	expect.Equal(t, w.Len(), 2)
}

func TestShrinkGivesMemoryBackAndKeepsTheRest(t *testing.T) {
	const n = 100_000
	w := NewWorld()
	before := footprint.LiveHeap()
	w.SpawnN(n, wide{}, label{1, "gone"}, tag{})
	survivor := w.Spawn(wide{5}, label{2, "kept"})
	w.Query(With[tag](w)).DespawnAll()
	expect.Greater(t, footprint.LiveHeap()-before, 80*n)

	w.Shrink()
	expect.Between(t, footprint.LiveHeap()-before, 12*n, 16*n)
	expect.Equal(t, []any{*Get[wide](w, survivor), *Get[label](w, survivor)}, []any{wide{5}, label{2, "kept"}})
	validate(t, w)
}
