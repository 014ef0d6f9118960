package ecs

import (
	"fmt"
	"reflect"
	"runtime"
	"slices"
	"testing"

	"github.com/facet/facet/internal/testutil/expect"
)

func TestScatteredWritesInAParallelLoopAreExact(t *testing.T) {
	w := NewWorld(WithWorkers(4))
	entities := w.SpawnN(5000, health(0), wide{})
	healths := Write[health](w)
	wides := Write[wide](w)
	byPointer := w.Query(Changed[health](w))
	bySlice := w.Query(Changed[wide](w), CompareSlices())
	byPointer.Changes()
	bySlice.Changes()

	all := w.Query(healths, wides)
	each := func(_ *Context, chunk Table) {
		*healths.Of(chunk.Entities()[3]) = 1
		wides.In(chunk)[3][0] = 1
	}
	var got [2][]Entity
	reader := func(i int, q *Query, access Term) System {
		return System{Access: []Term{access}, Run: func(*Context) { got[i] = q.Changes().Changed }}
	}
	scheduleOf(w,
		System{Access: []Term{healths, wides}, Run: func(ctx *Context) { all.Parallel(ctx, each) }},
		reader(0, byPointer, Changed[health](w)),
		reader(1, bySlice, Changed[wide](w)),
	).Run(0)
	want := []Entity{entities[3], entities[1027], entities[2051], entities[3075], entities[4099]}
	expect.Equal(t, got, [2][]Entity{want, want})
}

func TestRestoreRewindsTheChangesThatASystemIsOwed(t *testing.T) {
	w := NewWorld()
	entities := w.SpawnN(4, health(0))
	q := w.Query(Changed[health](w))
	var heard string
	s := scheduleOf(w, System{Run: func(*Context) { heard = fmt.Sprint(q.Changes()) }})
	s.Run(0)

	Set(w, entities[1], health(1))
	w.Despawn(entities[2])
	late := w.Spawn(health(0))
	saved := snapshotOf(t, w)
	want := fmt.Sprint(Changes{Added: []Entity{late}, Changed: entities[1:2], Removed: entities[2:3]})
	for range 2 {
		s.Run(0)
		expect.Equal(t, heard, want)
		Set(w, entities[0], health(2))
		w.Despawn(entities[3])
		expect.NoError(t, w.Restore(saved))
	}
}

func TestPossibleChangesSeesWritesThatFollowAVisit(t *testing.T) {
	w := NewWorld()
	entities := w.SpawnN(3, health(0))
	healths := Write[health](w)
	all := w.Query(healths)
	q := w.Query(Changed[health](w), CompareSlices())
	var heard [][]Entity
	listen := func(*Context) { heard = append(heard, slices.Clone(q.PossibleChanges().Changed)) }
	scheduleOf(w, System{Run: listen}, System{Run: listen}).Run(0)

	heard = nil
	byPointer := func(*Context) {
		healths.Of(entities[0])
		listen(nil)
		listen(nil)
	}
	bySlice := func(*Context) {
		for table := range all.Tables() {
			values := healths.In(table)
			listen(nil)
			values[2] = 5
			listen(nil)
		}
	}
	scheduleOf(w, System{Run: byPointer}, System{Run: listen}, System{Run: bySlice}).Run(0)
	counts := fmt.Sprint(len(heard[0]), len(heard[1]), len(heard[2]), len(heard[3]))
	expect.Equal(t, []any{counts, heard[2], heard[4]}, []any{"1 0 1 0", entities[:1], entities[2:]})
}

func TestInRowsMarksOnlyItsRowsAndNotForItsOwnWatch(t *testing.T) {
	w := NewWorld()
	entities := w.SpawnN(200, health(0), wide{})
	healths := Read[health](w)
	wides := Write[wide](w)
	all := w.Query(healths)
	watch := w.Watch(healths, wides)
	follow := func() (rows []int, healthAlone bool) {
		for table := range all.Tables() {
			changed := watch.ChangedRows(table)
			wides.InRows(changed)
			return slices.Collect(changed.All()), (*internals)(w).OnlyWritten(changed, reflect.TypeFor[health]())
		}
		return nil, false
	}
	_, healthAlone := follow()
	expect.Equal(t, healthAlone, false)
	downstream := w.Query(Changed[wide](w))
	downstream.Changes()

	Set(w, entities[130], health(1))
	rows, healthAlone := follow()
	expect.Equal(t, []any{rows, healthAlone, downstream.Changes().Changed}, []any{[]int{130}, true, entities[130:131]})
	Set(w, entities[7], health(1))
	Set(w, entities[9], wide{})
	rows, healthAlone = follow()
	expect.Equal(t, []any{rows, healthAlone}, []any{[]int{7, 9}, false})
}

func TestReadersThatAreClosedOrDroppedAreForgotten(t *testing.T) {
	w := NewWorld()
	w.Spawn(health(0))
	closed := w.Query(Changed[health](w))
	closed.Changes()
	for range 100 {
		w.Query(Changed[health](w)).Changes()
	}
	table := w.order[0]
	closed.Close()
	expect.Between(t, len(table.subscriptions), 1, 100)
	expect.Panic(t, func() { closed.Changes() }, "after Close")

	runtime.GC()
	s := scheduleOf(w, System{Run: idle})
	for range pruneReadersEvery {
		s.Run(0)
	}
	expect.Equal(t, []int{len(w.readers), len(table.subscriptions), len(table.columns[0].subscribers)}, []int{0, 0, 0})
}

func TestAskingForChangesAllocatesNothing(t *testing.T) {
	w := NewWorld()
	entities := w.SpawnN(1000, health(0))
	q := w.Query(Changed[health](w), CompareSlices())
	expect.Equal(t, len(q.Changes().Added), 1000)
	expect.NoAllocations(t, 10, func() {
		Set(w, entities[500], health(1))
		if len(q.Changes().Changed) != 1 {
			panic("the write was missed")
		}
	})
}

func TestWritesInsideEachAreSeenThoughOtherLoopsEndMeanwhile(t *testing.T) {
	w := NewWorld()
	w.SpawnN(5, health(0))
	healths := Write[health](w)
	all := w.Query(healths)
	q := w.Query(Changed[health](w), CompareSlices())
	q.Changes()
	heard := 0
	Each(all, healths, func(_ Entity, h *health) {
		entitiesOf(all)
		heard += len(q.Changes().Changed)
		*h = 1
	})
	expect.Equal(t, []int{heard, len(q.Changes().Changed)}, []int{4, 1})
}

func TestAQueryWithNoRewindIsToldWhatARestoreDid(t *testing.T) {
	w := NewWorld()
	old := w.SpawnN(3, health(0))[1]
	q := w.Query(Changed[health](w), NoRewind())
	var heard string
	s := scheduleOf(w, System{Run: func(*Context) { heard = fmt.Sprint(q.Changes()) }})
	s.Run(0)
	saved := snapshotOf(t, w)
	late := w.Spawn(health(0))
	Set(w, old, health(1))
	s.Run(0)
	expect.NoError(t, w.Restore(saved))
	s.Run(0)
	expect.Equal(t, heard, fmt.Sprint(Changes{Changed: []Entity{old}, Removed: []Entity{late}}))
}

func TestEachChangeInsideALoopIsReportedOnceAndOnceMoreAfterIt(t *testing.T) {
	w := NewWorld()
	q := w.Query(Changed[health](w))
	w.Defer(func() {
		for range 100 {
			e := w.Spawn(health(0))
			expect.Equal(t, q.PossibleChanges().Changed, []Entity{e})
		}
	})
	expect.Equal(t, len(q.PossibleChanges().Added), 100)
}
