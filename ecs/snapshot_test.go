package ecs

import (
	"net/netip"
	"slices"
	"testing"
	"unique"

	"github.com/facet/facet/internal/testutil/expect"
)

func snapshotOf(t *testing.T, w *World) *Snapshot {
	t.Helper()
	var s Snapshot
	expect.NoError(t, w.Snapshot(&s))
	return &s
}

func TestRestoreBringsBackIdsAndOrder(t *testing.T) {
	w := NewWorld()
	entities := w.SpawnN(4, health(1))
	w.Despawn(entities[0])
	w.Despawn(entities[2])
	all := w.Query()
	snapshot := snapshotOf(t, w)
	before := entitiesOf(all)

	future := []Entity{w.Spawn(wide{}), w.Spawn(tag{}), w.Spawn(tag{})}
	w.Despawn(entities[3])
	entitiesOf(all)
	expect.NoError(t, w.Restore(snapshot))
	expect.Equal(t, entitiesOf(all), before)
	expect.Equal(t, slices.ContainsFunc(future, w.Alive), false)

	// The same ids come again, and tables take the order of this future, not of the abandoned one.
	expect.Equal(t, []Entity{w.Spawn(tag{}), w.Spawn(wide{}), w.Spawn(wide{})}, future)
	expect.Equal(t, entitiesOf(all), slices.Concat(before, future))
	validate(t, w)
}

func TestSnapshotIsDeepAndKeepsSharing(t *testing.T) {
	type owner struct{ Settings *label }
	w := NewWorld()
	settings := SetResource(w, label{Number: 1})
	twins := w.SpawnN(2, []int{1}, map[string]int{"a": 1}, owner{settings})
	snapshot := snapshotOf(t, w)
	for range 2 {
		(*Get[[]int](w, twins[0]))[0] = 2
		(*Get[map[string]int](w, twins[0]))["a"] = 2
		settings.Number = 2
		SetResource(w, health(1))
		expect.Equal(t, *Get[[]int](w, twins[1]), []int{2})
		expect.NoError(t, w.Restore(snapshot))
		expect.Equal(t, []int{(*Get[[]int](w, twins[1]))[0], (*Get[map[string]int](w, twins[1]))["a"], settings.Number}, []int{1, 1, 1})
		expect.Same(t, Get[owner](w, twins[0]).Settings, settings)
		expect.Same(t, Resource[health](w), nil)
	}
}

func TestUnreadEventsRollBack(t *testing.T) {
	w := NewWorld()
	sender := NewSender[[]int](w)
	slow := NewReceiver[[]int](w)
	quick := NewReceiver[[]int](w)
	sender.Send([]int{1})
	for range quick.Read() {
	}
	sender.Send([]int{2})
	snapshot := snapshotOf(t, w)
	for event := range slow.Read() {
		event[0] = 9
	}
	late := NewReceiver[[]int](w)
	sender.Send([]int{3})
	expect.NoError(t, w.Restore(snapshot))
	sender.Send([]int{4})
	expect.Equal(t, slices.Collect(slow.Read()), [][]int{{1}, {2}, {4}})
	expect.Equal(t, slices.Collect(quick.Read()), [][]int{{2}, {4}})
	expect.Equal(t, slices.Collect(late.Read()), [][]int{{4}})
}

func TestRestoreUndoesWhatSystemsDidToReceivers(t *testing.T) {
	w := NewWorld()
	sender := NewSender[int](w)
	old := NewReceiver[int](w)
	snapshot := snapshotOf(t, w)
	var made Receiver[int]
	scheduleOf(w, System{Run: func(*Context) {
		old.Close()
		made = NewReceiver[int](w)
	}}).Run(0)
	expect.NoError(t, w.Restore(snapshot))
	sender.Send(1)
	expect.Equal(t, []int{old.Len(), made.Len()}, []int{1, 0})
}

type reusing struct{ Values []int }

func (r *reusing) CopyFrom(from *reusing) { r.Values = append(r.Values[:0], from.Values...) }

func TestRestoreDoesNotWriteIntoMemoryThatHasComeToBeShared(t *testing.T) {
	type holder struct{ Part reusing }
	w := NewWorld()
	whole := SetResource(w, reusing{[]int{1}})
	other := SetResource(w, holder{reusing{[]int{2}}})
	e := w.Spawn(reusing{[]int{3}})
	snapshot := snapshotOf(t, w)
	other.Part = *whole
	Set(w, e, *whole)
	expect.NoError(t, w.Restore(snapshot))
	expect.Equal(t, slices.Concat(whole.Values, other.Part.Values, Get[reusing](w, e).Values), []int{1, 2, 3})
}

func TestRestoreRewindsASystemsChangedQueryAndAlertsOthers(t *testing.T) {
	w := NewWorld()
	e := w.Spawn(health(1))
	w.Spawn(health(1), tag{})
	inside, outside := w.Query(Changed[health](w)), w.Query(Changed[health](w))
	scheduleOf(w, System{Run: func(*Context) { entitiesOf(inside) }}).Run(0)
	Set(w, e, health(2))
	entitiesOf(outside)
	snapshot := snapshotOf(t, w)
	entitiesOf(inside)
	expect.NoError(t, w.Restore(snapshot))
	expect.Equal(t, entitiesOf(inside), []Entity{e})
	expect.Equal(t, outside.Count(), 2)
}

func TestHashSeesEachPartOfTheStateAndNothingElse(t *testing.T) {
	build := func(change func(*World, []Entity)) uint64 {
		w := NewWorld()
		entities := w.SpawnN(4, health(1), label{Text: "a"})
		NewReceiver[health](w)
		SetResource(w, wide{})
		change(w, entities)
		return w.Hash()
	}
	hashes := map[uint64]string{}
	for name, change := range map[string]func(*World, []Entity){
		"nothing":         func(*World, []Entity) {},
		"value":           func(w *World, e []Entity) { Set(w, e[1], health(2)) },
		"text":            func(w *World, e []Entity) { Set(w, e[1], label{Text: "b"}) },
		"tag":             func(w *World, e []Entity) { Set(w, e[1], tag{}) },
		"another tag":     func(w *World, e []Entity) { Set(w, e[1], Inactive{}) },
		"resource":        func(w *World, _ []Entity) { Resource[wide](w)[4]++ },
		"event":           func(w *World, _ []Entity) { NewSender[health](w).Send(1) },
		"another event":   func(w *World, _ []Entity) { NewSender[health](w).Send(2) },
		"free list":       func(w *World, e []Entity) { w.Despawn(e[2]); w.Despawn(e[3]) },
		"free list order": func(w *World, e []Entity) { w.Despawn(e[3]); w.Despawn(e[2]) },
		"generation":      func(w *World, e []Entity) { w.Despawn(e[3]); w.Spawn(health(1), label{Text: "a"}) },
		"row order":       func(w *World, e []Entity) { Set(w, e[0], tag{}); Remove[tag](w, e[0]) },
		"table only":      func(w *World, e []Entity) { Set(w, e[3], tag{}); Remove[tag](w, e[3]) },
	} {
		if other, clash := hashes[build(change)]; clash {
			t.Errorf("%q and %q have one hash", name, other)
		}
		hashes[build(change)] = name
	}
	expect.Equal(t, hashes[build(func(w *World, _ []Entity) {
		w.Template(tag{})
		NewReceiver[health](w)
		ReadResource[tag](w)
		entitiesOf(w.Query(Changed[health](w)))
	})], "nothing")
}

type scratch struct{ Notify func() }

func (*scratch) OutsideSnapshots() {}

type alarm struct{ Ring func() }

func (a *alarm) CopyFrom(from *alarm) { *a = *from }

func TestWhatCannotBeCopiedIsNamedAndTheOldSnapshotKept(t *testing.T) {
	type timer struct{ OnEnd func() }
	w := NewWorld()
	e := w.Spawn(health(1), alarm{func() {}})
	outside := SetResource(w, scratch{})
	snapshot := snapshotOf(t, w)
	hash := w.Hash()
	outside.Notify = func() {}
	for want, spoil := range map[string]func(){
		"component ecs.timer: ecs.timer.OnEnd is a func": func() { Set(w, e, timer{}) },
		"component []interface {}: chan int is a chan":   func() { Set(w, e, []any{make(chan int)}) },
		"resource ecs.timer":                             func() { SetResource(w, timer{}) },
		"event ecs.timer":                                func() { NewReceiver[timer](w); NewSender[timer](w).Send(timer{}) },
	} {
		Set(w, e, health(2))
		spoil()
		expect.Error(t, w.Snapshot(snapshot), want)
		expect.NoError(t, w.Restore(snapshot))
		expect.Equal(t, []any{w.Hash(), outside.Notify != nil}, []any{hash, true})
	}
}

func TestFailedRestoreChangesNothing(t *testing.T) {
	w := NewWorld()
	snapshot := snapshotOf(t, w)
	w.Spawn(health(1))
	hash := w.Hash()
	expect.Error(t, w.Restore(nil), "empty")
	expect.Error(t, w.Restore(&Snapshot{}), "empty")
	expect.Error(t, w.Restore(snapshotOf(t, NewWorld())), "another world")
	w.Defer(func() { expect.Error(t, w.Restore(snapshot), "between steps") })
	scheduleOf(w, System{Run: func(*Context) {
		expect.Error(t, w.Restore(snapshot), "between steps")
		expect.Error(t, w.Snapshot(snapshot), "between steps")
	}}).Run(0)
	expect.Error(t, w.Snapshot(nil), "nil")
	overwritten := *snapshot
	expect.NoError(t, w.Snapshot(snapshot))
	expect.Error(t, w.Restore(&overwritten), "filled again")
	expect.Equal(t, w.Hash(), hash)
}

// Under -race this fails if the refused call looks at what the other system is writing.
func TestRefusedSnapshotDoesNotTouchTheWorld(t *testing.T) {
	w := NewWorld(WithWorkers(2))
	e := w.Spawn(new(int))
	pointers := Write[*int](w)
	meet := meeting(2)
	var err error
	scheduleOf(w,
		System{Access: []Term{pointers}, Run: func(*Context) { meet(); *pointers.Of(e) = nil }},
		System{Access: []Term{Read[tag](w)}, Run: func(*Context) { meet(); err = w.Snapshot(&Snapshot{}) }},
	).Run(0)
	expect.Error(t, err, "between steps")
}

func TestValuesThatAreComparedByAddressStayEqual(t *testing.T) {
	type client struct {
		Address netip.AddrPort
		Kind    unique.Handle[string]
	}
	w := NewWorld()
	original := client{netip.MustParseAddrPort("192.0.2.7:4000"), unique.Make("orc")}
	e := w.Spawn(original, map[client]int{original: 9})
	var snapshot Snapshot
	expect.NoError(t, w.Snapshot(&snapshot))
	hash := w.Hash()
	Get[client](w, e).Kind = unique.Make("elf")
	expect.NotEqual(t, w.Hash(), hash)
	expect.NoError(t, w.Restore(&snapshot))
	expect.Same(t, *Get[client](w, e), original)
	expect.Equal(t, (*Get[map[client]int](w, e))[original], 9)
}

func TestAChainOfReferencesHasALimit(t *testing.T) {
	type link struct{ next *link }
	w := NewWorld()
	head := Get[link](w, w.Spawn(link{}))
	for range 100_000 {
		head.next = &link{head.next}
	}
	var snapshot Snapshot
	expect.NoError(t, w.Snapshot(&snapshot))
	hash := w.Hash()
	head.next = &link{head.next}
	expect.Error(t, w.Snapshot(&snapshot), "over 100000 long")
	expect.Panic(t, func() { w.Hash() }, "over 100000 long")
	expect.NoError(t, w.Restore(&snapshot))
	expect.Equal(t, w.Hash(), hash)
}
