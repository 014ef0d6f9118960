package ecs

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/internal/testutil/seeded"
	"github.com/facet/facet/internal/values/paged"
	"pgregory.net/rapid"
)

// satchel is a component that refers to memory outside its row, or else to nothing.
type satchel struct{ Items []int }

// fullCopy is a world's entities, made without the help of stamps.
type fullCopy struct {
	hash   uint64
	slots  []slot
	order  []Entity
	values map[Entity][2]int
}

// ringModel writes to a world of several pages in every way that is allowed, among snapshots and restores in any order.
type ringModel struct {
	*rand.Rand
	t       *rapid.T
	w       *World
	all     *Query
	healths Column[health]
	watch   *Watch
	last    int

	pointers []*health // They are dropped at each structural change.

	ring   [4]Snapshot
	copies [4]*fullCopy

	changes *Query
	mirror  map[Entity][2]int // It is kept up to date from changes alone.
}

func newRingModel(t *rapid.T) *ringModel {
	w := NewWorld()
	m := &ringModel{t: t, w: w, all: w.Query(), healths: Write[health](w), mirror: map[Entity][2]int{}}
	m.Rand = rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
	m.watch = w.Watch(m.healths)
	m.changes = w.Query(Changed[health](w), Read[satchel](w).Optional().Changed(), NoRewind())
	w.SpawnN(640, health(0), satchel{})
	w.SpawnN(254, health(0))
	return m
}

func (m *ringModel) fresh() int {
	m.last++
	return m.last
}

func (m *ringModel) entity() Entity {
	if m.w.Len() == 0 {
		m.restructure(func() { m.w.Spawn(health(0)) })
	}
	return entitiesOf(m.all)[m.IntN(m.w.Len())]
}

func (m *ringModel) valuesOf(e Entity) (values [2]int) {
	values[0] = int(*Read[health](m.w).Of(e))
	if s := Read[satchel](m.w).Of(e); s != nil && s.Items != nil {
		values[1] = s.Items[0]
	}
	return values
}

func (m *ringModel) copyAll() *fullCopy {
	c := &fullCopy{hash: m.w.Hash(), slots: slices.Clone(m.w.slots), order: entitiesOf(m.all), values: map[Entity][2]int{}}
	for _, e := range c.order {
		c.values[e] = m.valuesOf(e)
	}
	return c
}

func (m *ringModel) restructure(change func()) {
	before := m.w.rowChanges
	change()
	if m.w.rowChanges != before {
		m.pointers = nil
	}
}

func (m *ringModel) changeStructure() {
	w := m.w
	e := m.entity()
	changes := []func(){
		func() { w.Spawn(health(m.fresh()), satchel{}) },
		func() { w.SpawnN(m.IntN(100), health(m.fresh())) },
		func() { w.SpawnN(m.IntN(100), health(m.fresh()), tag{}) },
		func() { w.Despawn(e) },
		func() { w.Defer(func() { w.Despawn(w.Spawn(health(0))) }) },
		func() { toggle(w, e, tag{}) },
		func() { toggle(w, e, label{Text: fmt.Sprint(m.fresh())}) },
		func() { RemoveAll[tag](m.all) },
		func() { w.Query(With[tag](w)).DespawnAll() },
		w.Shrink,
		func() { w.sortRows(func(yield func(uint64) bool) { yield(uint64(e)) }) },
	}
	m.restructure(changes[m.IntN(len(changes))])
}

func (m *ringModel) keep(pointer *health) {
	*pointer = health(m.fresh())
	m.pointers = append(m.pointers, pointer)
}

func (m *ringModel) write() {
	w := m.w
	e := m.entity()
	writes := []func(){
		func() { Set(w, e, health(m.fresh())) },
		func() { m.keep(Get[health](w, e)) },
		func() { m.keep(m.healths.Of(e)) },
		func() { SetAll(w.Query(With[tag](w)), health(m.fresh())) },
		func() {
			for table := range w.Query(Without[satchel](w)).Tables() {
				m.healths.In(table)[m.IntN(table.Len())] = health(m.fresh())
			}
		},
		func() {
			for table := range m.all.Tables() {
				rows := m.watch.ChangedRows(table)
				values := m.healths.InRows(rows)
				for row := range rows.All() {
					values[row]++
				}
			}
		},
		func() {
			if Has[satchel](w, e) {
				Set(w, e, satchel{[]int{m.fresh()}})
			}
		},
	}
	writes[m.IntN(len(writes))]()
}

// writeUnmarked writes where the record of changes cannot see it, and so tells the mirror itself.
func (m *ringModel) writeUnmarked() {
	m.checkChanges()
	for _, pointer := range m.pointers {
		*pointer = health(m.fresh())
	}
	for e := range m.mirror {
		if s := Read[satchel](m.w).Of(e); s != nil && s.Items != nil {
			s.Items[0] = m.fresh()
		}
		m.mirror[e] = m.valuesOf(e)
	}
}

func (m *ringModel) checkChanges() {
	changes := m.changes.Changes()
	for i, entities := range [][]Entity{changes.Added, changes.Changed, changes.Removed} {
		for _, e := range entities {
			_, known := m.mirror[e]
			expect.Same(m.t, known, i > 0)
			delete(m.mirror, e)
			if i < 2 {
				m.mirror[e] = m.valuesOf(e)
			}
		}
	}
	expect.Same(m.t, maps.Equal(m.mirror, m.copyAll().values), true)
}

func (m *ringModel) save() {
	i := m.IntN(len(m.ring))
	expect.NoError(m.t, m.w.Snapshot(&m.ring[i]))
	m.copies[i] = m.copyAll()
}

func (m *ringModel) restore() {
	i := m.IntN(len(m.ring))
	want := m.copies[i]
	if want == nil {
		return
	}
	before := entitiesOf(m.all)
	expect.NoError(m.t, m.w.Restore(&m.ring[i]))
	got := m.copyAll()
	expect.Same(m.t, got.hash, want.hash)
	expect.Same(m.t, slices.Equal(got.slots, want.slots), true)
	expect.Same(m.t, slices.Equal(got.order, want.order), true)
	expect.Same(m.t, maps.Equal(got.values, want.values), true)
	if !slices.Equal(before, got.order) {
		m.pointers = nil
	}
}

func TestARingOfSnapshotsAgreesWithFullCopies(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		m := newRingModel(t)
		steps := []func(){m.write, m.write, m.write, m.writeUnmarked, m.changeStructure, m.save, m.save, m.restore, m.restore, m.checkChanges}
		for range 100 {
			steps[m.IntN(len(steps))]()
		}
		validate(t, m.w)
	})
}

// pagesToCopy counts the pages of slots, entities and components that filling a snapshot again would copy.
func pagesToCopy(w *World, s *Snapshot) (pages int) {
	count := func(saved, live *paged.Stamps) {
		for from, to := range saved.Differing(live) {
			pages += (to - from + paged.PageLen - 1) / paged.PageLen
		}
	}
	w.touchWritten()
	w.slotStamps.SetLen(len(w.slots))
	count(&s.state.slotStamps, &w.slotStamps)
	for _, t := range w.order {
		saved := &s.state.tables[t.id]
		count(&saved.stamps, &t.stamps)
		for i, column := range t.columns {
			count(&saved.columns[i].stamps, &column.stamps)
		}
	}
	return pages
}

func TestSnapshotsCopyByWhatChangesAndNotByTheSizeOfTheWorld(t *testing.T) {
	for _, n := range []int{2000, 20_000} {
		w := NewWorld()
		entities := w.SpawnN(n, health(0), satchel{})
		for _, e := range entities {
			Set(w, e, health(1))
		}
		saved := snapshotOf(t, w)
		expect.Equal(t, pagesToCopy(w, saved), 0)

		*Get[health](w, entities[1000]) = 2
		expect.Equal(t, pagesToCopy(w, saved), 1)
		expect.NoError(t, w.Snapshot(saved))
		expect.Equal(t, pagesToCopy(w, saved), 1) // The pointer is still valid.

		w.Despawn(entities[0])
		expect.NoError(t, w.Snapshot(saved))
		expect.Equal(t, pagesToCopy(w, saved), 0)

		w.Despawn(entities[500])
		expect.Equal(t, pagesToCopy(w, saved), 2*4) // Its page and the last, in the slots, the entities and two columns.
		expect.NoError(t, w.Restore(saved))
		expect.Equal(t, pagesToCopy(w, saved), 0)
	}
}

func TestAPointerFromARefIsSeenWhileItsRowStays(t *testing.T) {
	w := NewWorld()
	pointer := Write[health](w).Ref(w.Spawn(health(1))).Write()
	w.Spawn(tag{})
	saved := snapshotOf(t, w)
	*pointer = 2
	expect.NoError(t, w.Restore(saved))
	expect.Equal(t, *pointer, 1)
}

func TestAfterARestoreReadersHearOfWhatDiffersOrWasUnread(t *testing.T) {
	w := NewWorld()
	entities := w.SpawnN(1000, health(0))
	plain := w.Query(Changed[health](w))
	cache := w.Query(Changed[health](w), NoRewind())
	read := func() [][]Entity {
		return [][]Entity{slices.Clone(plain.Changes().Changed), slices.Clone(cache.Changes().Changed)}
	}
	read()
	Set(w, entities[3], health(1))
	saved := snapshotOf(t, w)
	Set(w, entities[4], health(1))
	Set(w, entities[5], health(0))
	read()
	expect.NoError(t, w.Restore(saved))
	expect.Equal(t, read(), [][]Entity{entities[3:5], entities[4:5]})
}

func TestSnapshotsDoNotKeepPossibleChangesComingBack(t *testing.T) {
	w := NewWorld()
	w.SpawnN(100, health(0))
	q := w.Query(Changed[health](w))
	var heard []int
	s := scheduleOf(w, System{Run: func(*Context) { heard = append(heard, len(q.PossibleChanges().Changed)) }})
	for range 4 {
		s.Run(0)
		expect.NoError(t, w.Restore(snapshotOf(t, w)))
	}
	expect.Equal(t, heard, []int{0, 100, 0, 0})
}
