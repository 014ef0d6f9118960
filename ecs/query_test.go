package ecs

import (
	"testing"

	"github.com/facet/facet/internal/testutil/expect"
)

func entitiesOf(q *Query) (entities []Entity) {
	for table := range q.Tables() {
		entities = append(entities, table.Entities()...)
	}
	return entities
}

func TestTerms(t *testing.T) {
	w := NewWorld()
	plain := w.Spawn(health(1))
	tagged := w.Spawn(health(2), tag{})
	asleep := w.Spawn(health(3), Inactive{})
	other := w.Spawn(wide{})
	healths := Read[health](w)

	expect.Equal(t, entitiesOf(w.Query(healths)), []Entity{plain, tagged})
	expect.Equal(t, entitiesOf(w.Query(healths, With[tag](w))), []Entity{tagged})
	expect.Equal(t, entitiesOf(w.Query(healths, Without[tag](w))), []Entity{plain})
	expect.Equal(t, entitiesOf(w.Query(healths, IncludeInactive())), []Entity{plain, tagged, asleep})
	expect.Equal(t, entitiesOf(w.Query(With[Inactive](w))), []Entity{asleep})
	expect.Equal(t, entitiesOf(w.Query(healths.Optional())), []Entity{plain, tagged, other})
	expect.Equal(t, w.Query(healths).Count(), 2)
	for table := range w.Query(With[wide](w)).Tables() {
		expect.Equal(t, healths.Optional().In(table) == nil, true)
	}
}

func TestWhatMarksAColumnChanged(t *testing.T) {
	w := NewWorld()
	e := w.Spawn(health(1), wide{})
	w.Spawn(health(2))
	read := Read[health](w)
	write := Write[health](w)
	changed := w.Query(Changed[health](w))
	ownTable := w.Query(With[wide](w))
	expect.Equal(t, len(entitiesOf(changed)), 2)

	in := func(column Column[health]) {
		for table := range ownTable.Tables() {
			column.In(table)
		}
	}
	for name, test := range map[string]struct {
		touch func()
		marks bool
	}{
		"Read.In":        {func() { in(read) }, false},
		"Read.Of":        {func() { read.Of(e) }, false},
		"Has":            {func() { Has[health](w, e) }, false},
		"another column": {func() { Set(w, e, wide{1}) }, false},
		"Write.In":       {func() { in(write) }, true},
		"Write.Of":       {func() { write.Of(e) }, true},
		"Ref.Write":      {func() { write.Ref(e).Write() }, true},
		"Get":            {func() { Get[health](w, e) }, true},
		"Set":            {func() { Set(w, e, health(5)) }, true},
		"arrival":        {func() { Set(w, e, tag{}); Remove[tag](w, e) }, true},
		"remove and set": {func() { w.Defer(func() { Remove[health](w, e); Set(w, e, health(6)) }) }, true},
	} {
		test.touch()
		if got := entitiesOf(changed); (len(got) == 1) != test.marks || len(got) > 1 {
			t.Errorf("%s: changed entities are %v, want marked: %t", name, got, test.marks)
		}
	}
}

func TestChangedIgnoresTheLoopsOwnWrites(t *testing.T) {
	w := NewWorld()
	w.Spawn(health(1))
	healths := Write[health](w)
	changed := w.Query(healths, Changed[health](w))
	for table := range changed.Tables() {
		healths.In(table)[0]++
	}
	expect.Equal(t, changed.Count(), 0)
}

func TestEntityChangedAfterDespawnInTheSameLoop(t *testing.T) {
	w := NewWorld()
	e, bystander := w.Spawn(health(1)), w.Spawn(health(2))
	var spawned Entity
	for range w.Query(With[health](w)).Tables() {
		w.Despawn(e)
		spawned = w.Spawn(health(3))
		Set(w, e, health(99))
		Set(w, e, tag{})
		Remove[health](w, e)
		w.Despawn(e)
		expect.Equal(t, w.Alive(e), false)
	}
	expect.Equal(t, entitiesOf(w.Query()), []Entity{spawned, bystander})
	expect.Equal(t, *Get[health](w, bystander), 2)
	expect.Equal(t, *Get[health](w, spawned), 3)
	validate(t, w)
}

func TestPanicInALoopLeavesTheWorldUsable(t *testing.T) {
	w := NewWorld()
	e := w.Spawn(health(1))
	all := w.Query()
	expect.Panic(t, func() {
		for range all.Tables() {
			for range all.Tables() {
				Set(w, e, tag{})
				panic("boom")
			}
		}
	}, "boom")
	expect.Equal(t, entitiesOf(w.Query(With[tag](w))), []Entity{e})
	validate(t, w)
}

func TestSteadyWorkAllocatesNothing(t *testing.T) {
	w := NewWorld()
	w.SpawnN(100, health(1), label{})
	healths := Write[health](w)
	query := w.Query(healths)
	OnAdd(w, func(Entity, wide) {})
	expect.NoAllocations(t, 10, func() {
		for table := range query.Tables() {
			healths.In(table)[0]++
			Set(w, table.Entities()[0], wide{})
		}
		for table := range query.Tables() {
			Remove[wide](w, table.Entities()[0])
		}
	})
}

func TestResourcesKeepTheirAddress(t *testing.T) {
	w := NewWorld()
	expect.Same(t, Resource[health](w), nil)
	first := SetResource(w, health(1))
	SetResource(w, label{Text: "other"})
	expect.Same(t, SetResource(w, health(2)), first)
	expect.Equal(t, *Resource[health](w), 2)
	expect.Equal(t, Resource[label](w).Text, "other")
}
