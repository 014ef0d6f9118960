package ecs

import (
	"fmt"
	"unsafe"
)

// Each calls visit for each entity that a query matches, with its component. The compiler inlines a function
// literal there, so this is nearly as fast as a loop over slices. Like In, a Write column marks whole tables as changed.
//
//	ecs.Each2(poisoned, healths, poisons, func(_ ecs.Entity, h *Health, p *Poison) { h.Points -= p.Damage })
//
// Visit must not change structure, unless Each is inside Defer or a Tables loop, where such changes wait.
// It then leaves out entities as Entities does.
func Each[A any](q *Query, a Column[A], visit func(Entity, *A)) {
	inline(func() {
		loop := q.beginEach()
		for loop.nextTable() {
			columnA := a.whole(loop.table)
			for i, e := range loop.table.entities {
				if loop.calm() || loop.admits(e) {
					visit(e, element(columnA, i))
				}
			}
		}
	})
}

// Each2 is Each for two components.
func Each2[A, B any](q *Query, a Column[A], b Column[B], visit func(Entity, *A, *B)) {
	inline(func() {
		loop := q.beginEach()
		for loop.nextTable() {
			columnA := a.whole(loop.table)
			columnB := b.whole(loop.table)
			for i, e := range loop.table.entities {
				if loop.calm() || loop.admits(e) {
					visit(e, element(columnA, i), element(columnB, i))
				}
			}
		}
	})
}

// Each3 is Each for three components.
func Each3[A, B, C any](q *Query, a Column[A], b Column[B], c Column[C], visit func(Entity, *A, *B, *C)) {
	inline(func() {
		loop := q.beginEach()
		for loop.nextTable() {
			columnA := a.whole(loop.table)
			columnB := b.whole(loop.table)
			columnC := c.whole(loop.table)
			for i, e := range loop.table.entities {
				if loop.calm() || loop.admits(e) {
					visit(e, element(columnA, i), element(columnB, i), element(columnC, i))
				}
			}
		}
	})
}

// Each4 is Each for four components.
func Each4[A, B, C, D any](q *Query, a Column[A], b Column[B], c Column[C], d Column[D], visit func(Entity, *A, *B, *C, *D)) {
	inline(func() {
		loop := q.beginEach()
		for loop.nextTable() {
			columnA := a.whole(loop.table)
			columnB := b.whole(loop.table)
			columnC := c.whole(loop.table)
			columnD := d.whole(loop.table)
			for i, e := range loop.table.entities {
				if loop.calm() || loop.admits(e) {
					visit(e, element(columnA, i), element(columnB, i), element(columnC, i), element(columnD, i))
				}
			}
		}
	})
}

// inline hides a loop from the compiler's budget, so that Each is inlined into its caller, and the loop and visit after it.
func inline(loop func()) { loop() }

// eachLoop is the state of one Each. It does not open a loop as Tables does: closing that after a panic
// would take a defer, and the compiler inlines no function that has one.
type eachLoop struct {
	world      *World
	query      *Query
	tables     []*table // These are yet to be visited.
	table      *table
	rowChanges uint64
}

func (q *Query) beginEach() eachLoop {
	q.world.mustNotBeConfined("a query")
	if !q.world.shared {
		q.world.openEaches++
	}
	return eachLoop{world: q.world, query: q, tables: q.matchingTables(), rowChanges: q.world.rowChanges}
}

func (l *eachLoop) nextTable() bool {
	l.checkRows()
	if l.table != nil {
		l.query.markSeen(l.table)
	}
	for len(l.tables) > 0 && !l.query.closed {
		l.table = l.tables[0]
		l.tables = l.tables[1:]
		if l.query.due(l.table) {
			return true
		}
	}
	if w := l.world; !w.shared {
		w.openEaches = max(w.openEaches-1, 0)
		w.endBorrowsIfIdle()
	}
	return false
}

// calm reports whether no structural change has been made or is waiting.
func (l *eachLoop) calm() bool {
	return l.world.rowChanges == l.rowChanges && len(l.world.pending) == 0
}

func (l *eachLoop) admits(e Entity) bool {
	l.checkRows()
	return l.query.accepts(l.world.tableOf(e))
}

func (l *eachLoop) checkRows() {
	if l.world.rowChanges != l.rowChanges {
		panic("ecs: entities were spawned, despawned or given other components inside Each; " +
			"call Each inside World.Defer, or record the changes with ctx.Commands()")
	}
}

// whole returns the first of a table's components.
func (c Column[T]) whole(t *table) *T {
	c.component.mustBeIn(t)
	return unsafe.SliceData(c.In(t.whole()))
}

func (c *component) mustBeIn(t *table) {
	if c.world.owns(t) && !t.mask.has(c.id) {
		panic(fmt.Sprintf("ecs: Each: table %v has no %v; add the column to the query's terms, or reach an optional one with Of", t, c.typ))
	}
}

func element[T any](first *T, i int) *T {
	return (*T)(unsafe.Add(unsafe.Pointer(first), uintptr(i)*unsafe.Sizeof(*first)))
}
