package ecs

import (
	"runtime"
	"strings"
	"testing"

	"github.com/facet/facet/internal/testutil/expect"
)

// journal notes the order in which systems run.
type journal []string

func (j *journal) system(name string, after ...string) System {
	return System{Name: name, After: after, Run: func(*Context) { *j = append(*j, name) }}
}

func (j *journal) of(s *Schedule) string {
	*j = nil
	s.Run(0)
	return strings.Join(*j, " ")
}

func TestASystemThatFollowsALastOneMovesAlone(t *testing.T) {
	var j journal
	s := NewSchedule(NewWorld())
	for _, name := range []string{"X", "Y", "Z"} {
		s.AddLast(j.system(name))
	}
	s.Add(j.system("a"))
	s.Add(j.system("b", "Y"))
	s.Add(j.system("c"))
	expect.Equal(t, j.of(s), "a c X Y b Z")
}

func TestALastSystemSeesTheCommandsOfTheOthers(t *testing.T) {
	w := NewWorld()
	s := NewSchedule(w)
	seen := 0
	s.AddLast(System{Access: []Term{Read[int](w)}, Run: func(*Context) { seen = w.Len() }})
	s.Add(System{Access: []Term{Read[string](w)}, Run: func(ctx *Context) { ctx.Commands().Spawn(1) }})
	s.Run(0)
	expect.Equal(t, seen, 1)
}

func TestARemovedSystemNeverStartsAgain(t *testing.T) {
	var j journal
	s := NewSchedule(NewWorld())
	s.Add(System{Name: "once", Run: func(*Context) {
		j = append(j, "once")
		s.Remove("once")
		s.Remove("b")
	}})
	s.Add(j.system("a"))
	s.AddLast(j.system("b"))
	s.Add(j.system("c", "a"))
	expect.Equal(t, j.of(s), "once a c")
	expect.Equal(t, j.of(s), "a c")
	expect.Panic(t, func() { s.Remove("b") }, `"b"`, `"a" "c"`)

	s.Remove("a")
	expect.Error(t, s.Check(), `"c" is ordered against "a"`)
	s.Add(j.system("a"))
	expect.Equal(t, j.of(s), "a c")
}

func TestAClosedObserverHearsNoMore(t *testing.T) {
	w := NewWorld()
	var heard []string
	var added, despawned *Observer
	added = ObserveAdd(w, func(Entity, int) {
		heard = append(heard, "add")
		added.Close()
	})
	removed := ObserveRemove(w, func(Entity, int) { heard = append(heard, "remove") })
	despawned = w.ObserveDespawn(func(Entity) {
		heard = append(heard, "despawn")
		despawned.Close()
	})
	w.OnDespawn(func(Entity) { heard = append(heard, "stays") })

	entities := w.SpawnN(3, 7)
	w.DespawnMany(entities[:2])
	removed.Close()
	removed.Close()
	w.Despawn(entities[2])
	expect.Equal(t, strings.Join(heard, " "), "add despawn stays stays remove remove stays")
	validate(t, w)
}

func TestSnapshotsLeaveOutQueriesThatAreNoLongerInUse(t *testing.T) {
	w := NewWorld()
	w.Spawn(1)
	used := func() *Query {
		q := w.Query(Changed[int](w))
		for range q.Tables() {
		}
		return q
	}
	var snapshot Snapshot
	savedWatches := func() int {
		expect.NoError(t, w.Snapshot(&snapshot))
		return len(snapshot.state.watches)
	}

	var held []*Query
	for range 1000 {
		held = append(held, used(), w.Query(Changed[int](w)))
	}
	expect.Equal(t, savedWatches(), 1000)
	for _, q := range held[1:] {
		q.Close()
	}
	expect.Equal(t, savedWatches(), 1)
	expect.Panic(t, func() { held[2].Count() }, "after Close")

	for range 10_000 {
		used()
	}
	runtime.GC()
	expect.Equal(t, savedWatches(), 1)
	runtime.KeepAlive(held)
}

func TestALoopMayCloseItsOwnQuery(t *testing.T) {
	w := NewWorld()
	w.SpawnN(2, 1)
	w.Spawn(1, "another table")
	var snapshot Snapshot
	expect.NoError(t, w.Snapshot(&snapshot))
	q := w.Query(Changed[int](w))
	visited := 0
	for range q.Entities() {
		visited++
		q.Close()
	}
	expect.Equal(t, visited, 2)
	expect.NoError(t, w.Restore(&snapshot))
	validate(t, w)
}
