package ecs

import (
	"slices"
	"testing"

	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/internal/testutil/seeded"
	"pgregory.net/rapid"
)

type (
	owner  struct{ Entity Entity }
	target struct{ Entity Entity }
)

func relations(w *World) (owners, targets *Relation) {
	owners = NewRelation(w, func(o *owner) Entity { return o.Entity }, DespawnSource)
	targets = NewRelation(w, func(t *target) Entity { return t.Entity }, RemoveRelation)
	return owners, targets
}

func TestADespawnTakesBelongingsAlongAndFreesChasers(t *testing.T) {
	w := NewWorld()
	owners, targets := relations(w)
	hero := w.Spawn()
	bag := w.Spawn(owner{hero})
	coin := w.Spawn(owner{bag}, Inactive{})
	Set(w, hero, owner{coin}) // A cycle does no harm.
	wolf := w.Spawn(target{hero})
	thief := w.Spawn(target{coin}, health(3))
	expect.Equal(t, []any{owners.AppendSources(nil, bag), targets.Target(wolf)}, []any{[]Entity{coin}, hero})

	var lost []Entity
	OnRemove(w, func(e Entity, _ target) { lost = append(lost, e) })
	w.Despawn(hero)
	expect.Equal(t, []any{w.Len(), lost, Has[target](w, wolf), *Get[health](w, thief)}, []any{2, []Entity{wolf, thief}, false, health(3)})
}

func TestMisusedRelationsSayTheFix(t *testing.T) {
	w := NewWorld()
	relations(w)
	expect.Panic(t, func() { relations(w) }, "ecs.owner is a relation already")
	expect.Panic(t, func() { NewRelation[health](w, nil, RemoveRelation) }, "nil")
	expect.Panic(t, func() { NewRelation(w, func(*health) Entity { return 0 }, 7) }, "no CleanUp 7")
}

func TestSourcesAgreeWithASearchOfEveryEntity(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		w := NewWorld()
		owners, targets := relations(w)
		writing := Write[target](w)
		chasers := w.Query(writing)
		var saved Snapshot
		expect.NoError(t, w.Snapshot(&saved))
		all := []Entity{0}
		pick := func() Entity { return rapid.SampledFrom(all).Draw(t, "entity") }
		living := func() Entity {
			if e := pick(); w.Alive(e) {
				return e
			}
			return 0
		}
		check := func() {
			for _, relation := range []*Relation{owners, targets} {
				e := pick()
				want := slices.DeleteFunc(slices.Clone(all), func(source Entity) bool { return e == 0 || relation.Target(source) != e })
				expect.Equal(t, relation.AppendSources(nil, e), slices.Compact(slices.Sorted(slices.Values(want))))
			}
		}
		changes := []func(){
			func() { all = append(all, w.Spawn(owner{living()})) },
			func() { all = append(all, w.Spawn(target{living()})) },
			func() { Set(w, pick(), target{living()}) },
			func() { Set(w, pick(), owner{living()}) },
			func() { Remove[owner](w, pick()) },
			func() { w.Despawn(pick()) },
			func() {
				for table := range chasers.Tables() {
					writing.In(table)[0].Entity = living()
				}
			},
			check,
		}
		change := func() { rapid.SampledFrom(changes).Draw(t, "change")() }
		steps := []func(){
			change, change, change, w.Shrink,
			func() { w.Defer(func() { change(); change(); change() }) },
			func() { expect.NoError(t, w.Snapshot(&saved)) },
			func() { expect.NoError(t, w.Restore(&saved)) },
		}
		for range 80 {
			rapid.SampledFrom(steps).Draw(t, "step")()
			for _, source := range all {
				for _, pointedTo := range []Entity{owners.Target(source), targets.Target(source)} {
					expect.Same(t, pointedTo == 0 || w.Alive(pointedTo), true)
				}
			}
		}
	})
}

func TestARelationSeesWritesThatFollowALookup(t *testing.T) {
	w := NewWorld()
	owners, _ := relations(w)
	hero := w.Spawn()
	sword := w.Spawn(owner{})
	pointer := Get[owner](w, sword)
	owners.AppendSources(nil, hero)
	owners.AppendSources(nil, hero)
	pointer.Entity = hero

	column := Write[owner](w)
	w.Template(owner{}).SpawnBatch(20, func(rows Table) {
		values := column.In(rows)
		for i := 0; len(owners.AppendSources(nil, hero)) < 3; i++ {
			values[i].Entity = hero
		}
	})
	w.Despawn(hero)
	expect.Equal(t, w.Len(), 18)
}
