package ecs

import (
	"fmt"
	"testing"

	"github.com/facet/facet/internal/testutil/expect"
)

func observed(w *World) *[]string {
	var log []string
	OnAdd(w, func(_ Entity, h health) { log = append(log, fmt.Sprint("add ", h)) })
	OnRemove(w, func(_ Entity, h health) { log = append(log, fmt.Sprint("remove ", h)) })
	w.OnDespawn(func(e Entity) { log = append(log, fmt.Sprint("despawn ", *Get[health](w, e))) })
	return &log
}

func TestObserversHearEachChange(t *testing.T) {
	w := NewWorld()
	log := observed(w)
	e := w.Spawn(health(1))
	Set(w, e, health(2))
	Remove[health](w, e)
	Set(w, e, health(3))
	w.Despawn(e)
	expect.Equal(t, *log, []string{"add 1", "remove 2", "add 3", "despawn 3", "remove 3"})
}

func TestObserversWaitForTheOutermostLoop(t *testing.T) {
	w := NewWorld()
	w.Spawn()
	log := observed(w)
	for range w.Query().Tables() {
		for range w.Query().Tables() {
			e := w.Spawn(health(1))
			w.AfterLoop(func() { *log = append(*log, "after") })
			w.Despawn(e)
		}
		expect.Equal(t, *log, nil)
	}
	expect.Equal(t, *log, []string{"add 1", "after", "despawn 1", "remove 1"})
	validate(t, w)
}

func TestObserversMayChangeTheWorld(t *testing.T) {
	w := NewWorld()
	OnAdd(w, func(e Entity, h health) {
		if h < 100_000 {
			w.Spawn(h + 1)
		}
		w.Despawn(e)
	})
	w.OnDespawn(func(e Entity) {
		w.Despawn(e)
		for range w.Query().Tables() {
			Set(w, e, tag{})
		}
		expect.Same(t, w.Despawning(e) && Has[tag](w, e), true)
	})
	w.Spawn(health(0))
	expect.Equal(t, w.Len(), 0)
	validate(t, w)
}

func TestPanickingObserverDoesNotStopTheOthers(t *testing.T) {
	w := NewWorld()
	OnAdd(w, func(Entity, health) { panic("in add") })
	w.OnDespawn(func(Entity) { panic("in despawn") })
	log := observed(w)
	expect.Panic(t, func() { w.Spawn(health(1)) }, "in add")
	expect.Panic(t, func() { w.Despawn(entitiesOf(w.Query())[0]) }, "in despawn")
	expect.Equal(t, *log, []string{"add 1", "despawn 1", "remove 1"})
	expect.Equal(t, w.Len(), 0)
	validate(t, w)
}

func TestDependentsGoWithTheirOwner(t *testing.T) {
	w := NewWorld()
	owner, owned, late := w.Spawn(health(1)), w.Spawn(health(2)), w.Spawn(health(3))
	owns := map[Entity][]Entity{owner: {owned}}
	w.Track(Tracker{Dependents: func(e Entity, into []Entity) []Entity { return append(into, owns[e]...) }})
	w.OnDespawn(func(Entity) { owns[owned] = []Entity{late} })
	log := observed(w)
	w.Defer(func() {
		w.Despawn(owner)
		expect.Equal(t, w.Alive(owned), false)
	})
	expect.Equal(t, *log, []string{"despawn 1", "despawn 2", "despawn 3", "remove 1", "remove 2", "remove 3"})
	validate(t, w)
}
