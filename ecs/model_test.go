package ecs

import (
	"fmt"
	"maps"
	"slices"
	"testing"

	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/internal/testutil/seeded"
	"pgregory.net/rapid"
)

type (
	health int
	wide   [5]int
	label  struct {
		Number int
		Text   string
	}
	tag struct{}
)

// kind lets the model treat every component type as an int.
type kind struct {
	box       func(int) any
	set       func(Entity, int)
	remove    func(Entity)
	get       func(Entity) (int, bool)
	scan      func() map[Entity]int
	query     *Query
	setAll    func(*Query, int)
	removeAll func(*Query)
	// balance is adds less removes, as observers heard them.
	balance map[Entity]int
}

func kindOf[T any](t *rapid.T, w *World, encode func(int) T, decode func(T) int) *kind {
	column := Read[T](w)
	query := w.Query(column)
	k := &kind{balance: map[Entity]int{}, query: query, removeAll: RemoveAll[T]}
	k.setAll = func(q *Query, n int) { SetAll(q, encode(n)) }
	OnAdd(w, func(e Entity, _ T) { k.balance[e]++; expect.Equal(t, k.balance[e], 1) })
	OnRemove(w, func(e Entity, _ T) { k.balance[e]--; expect.Equal(t, k.balance[e], 0) })
	k.box = func(n int) any { return encode(n) }
	k.set = func(e Entity, n int) { Set(w, e, encode(n)) }
	k.remove = func(e Entity) { Remove[T](w, e) }
	k.get = func(e Entity) (int, bool) {
		value := Get[T](w, e)
		expect.Same(t, column.Of(e), value)
		expect.Same(t, column.Ref(e).Read(), value)
		expect.Equal(t, Has[T](w, e), value != nil)
		if value == nil {
			return 0, false
		}
		return decode(*value), true
	}
	k.scan = func() map[Entity]int {
		found := map[Entity]int{}
		for table := range query.Tables() {
			for i, value := range column.In(table) {
				found[table.Entities()[i]] = decode(value)
			}
		}
		return found
	}
	return k
}

type model struct {
	w     *World
	kinds []*kind
	live  map[Entity]map[int]int
	known []Entity

	everything *Query
	savepoints [2]savepoint
	// refs are dropped only when the tracker says so, and must be right until then.
	refs map[Entity]Ref[health]
}

func newModel(t *rapid.T) *model {
	w := NewWorld()
	m := &model{w: w, everything: w.Query(), live: map[Entity]map[int]int{}, known: []Entity{0}, refs: map[Entity]Ref[health]{}}
	m.kinds = []*kind{
		kindOf(t, w, func(n int) health { return health(n) }, func(h health) int { return int(h) }),
		kindOf(t, w, func(n int) wide { return wide{4: n} }, func(v wide) int { return v[4] }),
		kindOf(t, w, func(n int) label { return label{n, fmt.Sprint(n)} }, func(l label) int {
			expect.Equal(t, l.Text, fmt.Sprint(l.Number))
			return l.Number
		}),
		kindOf(t, w, func(n int) *int { return &n }, func(p *int) int { return *p }),
		kindOf(t, w, func(int) tag { return tag{} }, func(tag) int { return 0 }),
	}
	drop := func(e Entity) { delete(m.refs, e) }
	w.Track(Tracker{Moved: drop, Gone: drop})
	return m
}

func (m *model) drawValue(t *rapid.T, kind int) int {
	if kind == len(m.kinds)-1 {
		return 0
	}
	return rapid.IntRange(1, 999).Draw(t, "value")
}

func (m *model) step(t *rapid.T, depth int) {
	e := rapid.SampledFrom(m.known).Draw(t, "entity")
	k := rapid.IntRange(0, len(m.kinds)-1).Draw(t, "kind")
	switch rapid.SampledFrom([]string{"spawn", "set", "set", "remove", "despawn", "loop", "spawn", "batch", "rollback"}).Draw(t, "operation") {
	case "spawn":
		m.spawn(t)
	case "set":
		value := m.drawValue(t, k)
		m.kinds[k].set(e, value)
		if m.live[e] != nil {
			m.live[e][k] = value
		}
	case "remove":
		m.kinds[k].remove(e)
		delete(m.live[e], k)
	case "despawn":
		m.w.Despawn(e)
		delete(m.live, e)
	case "batch":
		m.batch(t, k)
	case "rollback":
		if depth == 0 {
			m.rollBack(t)
		}
	case "loop":
		if depth < 2 {
			m.loop(t, depth)
		}
	}
	m.checkLookups(t)
}

func (m *model) spawn(t *rapid.T) {
	values := map[int]int{}
	boxed := []any{}
	for k := range m.kinds {
		if rapid.Bool().Draw(t, "with") {
			values[k] = m.drawValue(t, k)
			boxed = append(boxed, m.kinds[k].box(values[k]))
		}
	}
	for _, e := range m.w.SpawnN(rapid.IntRange(0, 6).Draw(t, "count"), boxed...) {
		expect.Equal(t, slices.Contains(m.known, e), false)
		m.live[e] = maps.Clone(values)
		m.known = append(m.known, e)
	}
}

// batch changes every entity of one kind. Inside a loop that is those that have both a row of it and the value.
func (m *model) batch(t *rapid.T, k int) {
	by := rapid.IntRange(0, len(m.kinds)-1).Draw(t, "by")
	query := m.kinds[by].query
	value := m.drawValue(t, k)
	operation := rapid.IntRange(0, 4).Draw(t, "batch")
	for e := range m.kinds[by].rows() {
		switch _, has := m.live[e][by]; {
		case !has:
		case operation == 0:
			delete(m.live, e)
		case operation < 3:
			delete(m.live[e], k)
		default:
			m.live[e][k] = value
		}
	}
	switch operation {
	case 0:
		query.DespawnAll()
	case 1, 2:
		m.kinds[k].removeAll(query)
	default:
		m.kinds[k].setAll(query, value)
	}
}

func (k *kind) rows() map[Entity]bool {
	rows := map[Entity]bool{}
	for _, e := range entitiesOf(k.query) {
		rows[e] = true
	}
	return rows
}

// savepoint is a snapshot, with the model as it was then.
type savepoint struct {
	snapshot Snapshot
	hash     uint64
	order    []Entity
	live     map[Entity]map[int]int
	known    []Entity
}

func cloneLive(live map[Entity]map[int]int) map[Entity]map[int]int {
	clone := map[Entity]map[int]int{}
	for e, values := range live {
		clone[e] = maps.Clone(values)
	}
	return clone
}

// rollBack saves to or restores from one of two places, so it also jumps between futures.
func (m *model) rollBack(t *rapid.T) {
	p := &m.savepoints[rapid.IntRange(0, 1).Draw(t, "savepoint")]
	if p.live == nil || rapid.Bool().Draw(t, "save") {
		expect.NoError(t, m.w.Snapshot(&p.snapshot))
		p.hash = m.w.Hash()
		p.order = entitiesOf(m.everything)
		p.live = cloneLive(m.live)
		p.known = slices.Clone(m.known)
		return
	}
	expect.NoError(t, m.w.Restore(&p.snapshot))
	expect.Equal(t, m.w.Hash(), p.hash)
	expect.Equal(t, entitiesOf(m.everything), p.order)
	m.live = cloneLive(p.live)
	m.known = slices.Clone(p.known)
	clear(m.refs)
	for k, kind := range m.kinds {
		clear(kind.balance)
		for e, values := range m.live {
			if _, has := values[k]; has {
				kind.balance[e] = 1
			}
		}
	}
}

func (m *model) loop(t *rapid.T, depth int) {
	visited := map[Entity]bool{}
	for table := range m.w.Query().Tables() {
		before := slices.Clone(table.Entities())
		for _, e := range before {
			expect.Equal(t, visited[e], false)
			visited[e] = true
		}
		for range rapid.IntRange(0, 4).Draw(t, "steps") {
			m.step(t, depth+1)
		}
		expect.Equal(t, table.Entities(), before)
		if rapid.Bool().Draw(t, "break") {
			break
		}
	}
}

func (m *model) checkLookups(t *rapid.T) {
	expect.Same(t, m.w.Len(), len(m.live))
	healths := Read[health](m.w)
	for _, e := range m.known {
		expect.Same(t, m.w.Alive(e), m.live[e] != nil)
		for k, kind := range m.kinds {
			got, has := kind.get(e)
			want, wantHas := m.live[e][k]
			if got != want || has != wantHas {
				t.Fatalf("%v, kind %d: got %d, %t; want %d, %t", e, k, got, has, want, wantHas)
			}
		}
		if ref, ok := m.refs[e]; ok {
			expect.Same(t, ref.Read(), healths.Of(e))
		}
		m.refs[e] = healths.Ref(e)
	}
}

func (m *model) checkTables(t *rapid.T) {
	for k, kind := range m.kinds {
		want := map[Entity]int{}
		for _, e := range m.known {
			value, has := m.live[e][k]
			if has {
				want[e] = value
			}
			expect.Equal(t, kind.balance[e] == 1, has)
		}
		expect.Equal(t, kind.scan(), want)
	}
	validate(t, m.w)
}

// validate checks that slots, tables and their memory agree, and that no change is left half done.
func validate(t expect.T, w *World) {
	rows := 0
	for _, table := range w.tables[firstTable:] {
		expect.Equal(t, table.incoming, 0)
		for row, e := range table.entities {
			expect.Same(t, w.slots[e.Index()], slot{generation: e.Generation(), table: table.id, row: uint32(row)})
			rows++
		}
		validateStorage(t, w, table)
	}
	expect.Equal(t, rows, w.Len())
	expect.Equal(t, w.openLoops+len(w.pending)+len(w.staged)+len(w.dying)+len(w.notifications), 0)
}

func TestRandomOperationsAgreeWithAMap(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		m := newModel(t)
		for range 60 {
			m.step(t, 0)
			m.checkTables(t)
		}
	})
}
