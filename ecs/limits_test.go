package ecs

import (
	"math"
	"reflect"
	"testing"

	"github.com/facet/facet/internal/testutil/expect"
)

// nthType returns a value of a type that no other n gives.
func nthType(n int) any {
	return reflect.Zero(reflect.ArrayOf(n, reflect.TypeFor[byte]())).Interface()
}

func TestComponentTypeLimit(t *testing.T) {
	w := NewWorld()
	e := w.Spawn(health(7))
	for n := range maxComponentTypes - 2 {
		w.Spawn(nthType(n))
	}
	expect.Panic(t, func() { w.Spawn(wide{}, label{}) }, "ecs.label", "240")
	Set(w, e, tag{}) // the refused call did not take the last place

	expect.Panic(t, func() { Set(w, e, wide{}) }, "ecs.wide", "240")
	expect.Panic(t, func() { Read[wide](w) }, "240")
	expect.Equal(t, Has[wide](w, e), false)
	expect.Same(t, Get[wide](w, e), nil)
	Remove[wide](w, e)

	expect.Equal(t, w.Len(), maxComponentTypes-1)
	expect.Equal(t, *Get[health](w, w.Spawn(health(3), tag{}, nthType(200))), 3)
	validate(t, w)
}

func TestHugeSpawnIsRefusedBeforeMemoryIsTaken(t *testing.T) {
	w := NewWorld()
	expect.Panic(t, func() { w.SpawnN(5000, [1 << 20]byte{}) }, "at most 4096", "[1048576]uint8")
	expect.Panic(t, func() { w.SpawnN(math.MaxInt) }, "at most")
	expect.Panic(t, func() { w.SpawnN(-1) }, "negative")
	expect.Equal(t, w.Len(), 0)
}

func TestFullTableRefusesEveryWayIn(t *testing.T) {
	for name, within := range map[string]func(*World, func()){
		"at once":  func(_ *World, change func()) { change() },
		"deferred": (*World).Defer,
	} {
		t.Run(name, func(t *testing.T) {
			w := NewWorld(WithColumnLimit(3 * uint64(reflect.TypeFor[wide]().Size())))
			bare := w.Spawn()
			tagged := w.Spawn(wide{}, tag{})
			within(w, func() {
				w.SpawnN(3, wide{})
				expect.Panic(t, func() { w.Spawn(wide{}) }, "at most 3", "ecs.wide")
				expect.Panic(t, func() { Set(w, bare, wide{}) }, "at most 3")
				expect.Panic(t, func() { SetAll(w.Query(), wide{1}) }, "at most 3")
				expect.Panic(t, func() { Remove[tag](w, tagged) }, "at most 3")
			})
			expect.Equal(t, w.Len(), 5)
			expect.Equal(t, *Get[wide](w, tagged), wide{})
			expect.Equal(t, Has[wide](w, bare), false)
			expect.Equal(t, Has[tag](w, tagged), true)
			validate(t, w)
		})
	}
}

func TestMisuseNamesTheFix(t *testing.T) {
	w := NewWorld()
	other := NewWorld()
	w.Spawn(health(1))
	expect.Panic(t, func() { w.Spawn(nil) }, "nil")
	expect.Panic(t, func() { w.Spawn(health(1), health(2)) }, "two components of type ecs.health")
	expect.Panic(t, func() { w.Query(Read[health](other)) }, "another world")
	expect.Panic(t, func() { w.Query(Column[health]{}) }, "ecs.Read")
	expect.Panic(t, func() { w.Query(With[tag](w), Without[tag](w)) }, "ecs.tag", "nothing can match")
	for table := range w.Query().Tables() {
		expect.Panic(t, func() { Read[wide](w).In(table) }, "has no ecs.wide", "Optional")
		expect.Panic(t, func() { Read[health](other).In(table) }, "another world")
	}
	expect.Equal(t, w.Len(), 1)
}

func TestMadeUpEntitiesAreDead(t *testing.T) {
	w := NewWorld()
	e := w.Spawn(health(1))
	w.Despawn(e)
	for _, madeUp := range []Entity{0, e, e + 1<<32, e + 1, math.MaxUint64} {
		expect.Equal(t, w.Alive(madeUp), false)
		expect.Same(t, Get[health](w, madeUp), nil)
		w.Despawn(madeUp)
	}
	validate(t, w)
}

func TestExhaustedSlotIsRetired(t *testing.T) {
	w := NewWorld()
	w.Despawn(w.Spawn())
	w.slots[0].generation = lastGeneration
	last := w.Spawn()
	w.Despawn(last)
	expect.Equal(t, w.Spawn().Index(), 1)
	expect.Equal(t, w.Alive(last), false)
}
