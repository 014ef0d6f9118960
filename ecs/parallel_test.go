package ecs

import (
	"slices"
	"sync/atomic"
	"testing"

	"github.com/facet/facet/internal/testutil/expect"
)

func numbered(w *World, n int, extra ...any) {
	for range n {
		w.Spawn(append(extra, health(w.Len()))...)
	}
}

func TestCommandsApplyInSystemTableRowOrder(t *testing.T) {
	const n = 3*chunkRows + 5
	for _, workers := range []int{1, 2, 8} {
		w := NewWorld(WithWorkers(workers))
		numbered(w, n)
		numbered(w, n, tag{})
		healths := Read[health](w)
		heard := NewReceiver[int](w)
		template := w.Template(label{})
		query := w.Query(healths)
		echo := func(offset int) func(*Context) {
			return func(ctx *Context) {
				query.Parallel(ctx, func(ctx *Context, chunk Table) {
					for _, h := range healths.In(chunk) {
						SetLater(ctx.Commands(), ctx.Commands().SpawnFrom(template), label{Number: offset + int(h)})
						SendLater(ctx.Commands(), offset+int(h))
					}
				})
			}
		}
		// The third shares a stage with the first, and so runs before the second.
		scheduleOf(w,
			System{Access: []Term{healths, Write[wide](w)}, Run: echo(0)},
			System{Access: []Term{healths, Write[wide](w)}, Run: echo(2 * n)},
			System{Access: []Term{healths}, Run: func(ctx *Context) { echo(4 * n)(ctx); echo(6 * n)(ctx) }},
		).Run(0)

		events := slices.Collect(heard.Read())
		spawned := entitiesOf(w.Query(With[label](w)))
		expect.Equal(t, []int{len(events), len(spawned)}, []int{8 * n, 8 * n})
		for i, e := range spawned {
			expect.Same(t, [3]int{e.Index(), Get[label](w, e).Number, events[i]}, [3]int{2*n + i, i, i})
		}
	}
}

func TestEveryCommand(t *testing.T) {
	w := NewWorld()
	kept := w.Spawn(health(1), tag{})
	dropped := w.Spawn()
	var stale Spawned
	var lengths []int
	access := []Term{Read[health](w)}
	count := func(*Context) { lengths = append(lengths, w.Len()) }
	s := scheduleOf(w,
		System{Name: "change", Access: access, Run: func(ctx *Context) {
			c := ctx.Commands()
			if stale != (Spawned{}) {
				SetLater(c, stale, tag{})
			}
			stale = c.Spawn(health(2))
			SetLater(c, stale, "a type that is new")
			c.Despawn(dropped)
			SetLater(c, dropped, health(9))
			SetLater(c, kept, health(3))
			RemoveLater[tag](c, kept)
			c.Do(func(w *World) { w.Spawn() })
		}},
		System{Access: []Term{Write[health](w)}, Run: count},
		System{Access: access, After: []string{"change"}, Run: count},
	)
	s.Run(0)
	expect.Equal(t, lengths, []int{2, 3})
	expect.Equal(t, []any{*Get[health](w, kept), Has[tag](w, kept), w.Alive(dropped)}, []any{health(3), false, false})
	expect.Equal(t, w.Query(With[health](w), With[string](w)).Count(), 1)
	expect.Panic(t, func() { s.Run(0) }, "earlier run")
}

func TestChunksRunSideBySideAndCoverEachRowOnce(t *testing.T) {
	w := NewWorld(WithWorkers(2))
	w.SpawnN(2*chunkRows+1, health(0))
	healths := Write[health](w)
	meet := meeting(2)
	query := w.Query(healths)
	changed := w.Query(Changed[health](w))
	entitiesOf(changed)
	var chunks atomic.Int32
	scheduleOf(w, System{Run: func(ctx *Context) {
		query.Parallel(ctx, func(ctx *Context, chunk Table) {
			if chunks.Add(1) <= 2 {
				meet()
			}
			for i, e := range chunk.Entities() {
				healths.In(chunk)[i] += health(ctx.DeltaTime())
				*healths.Of(e) += health(e.Index())
			}
		})
	}}).Run(5)
	expect.Equal(t, []int{int(chunks.Load()), changed.Count()}, []int{3, w.Len()})
	for e := range query.Entities() {
		expect.Same(t, *healths.Of(e), health(5+e.Index()))
	}
}

func TestMistakesInAParallelLoop(t *testing.T) {
	w := NewWorld(WithWorkers(1))
	numbered(w, 3*chunkRows)
	all := w.Query()
	for want, mistake := range map[string]func(outer, inner *Context){
		"boom":                 func(_, _ *Context) { panic("boom") },
		"comes with the chunk": func(outer, _ *Context) { outer.Commands().Spawn() },
		"use Tables":           func(_, inner *Context) { all.Parallel(inner, nil) },
		"ctx.Commands()":       func(_, _ *Context) { w.Spawn() },
	} {
		s := scheduleOf(w, System{Name: "sweep", Run: func(outer *Context) {
			all.Parallel(outer, func(inner *Context, _ Table) {
				inner.Commands().Spawn()
				mistake(outer, inner)
			})
		}})
		expect.Panic(t, func() { s.Run(0) }, `"sweep"`, want)
	}
	w.Despawn(w.Spawn())
	expect.Equal(t, w.Len(), 3*chunkRows)
}

func TestSteadySpawningEventsAndChunksAllocateNothing(t *testing.T) {
	w := NewWorld(WithWorkers(1))
	numbered(w, 2*chunkRows)
	template := w.Template(health(0), label{})
	healths := Write[health](w)
	send := NewSender[wide](w)
	receive := NewReceiver[wide](w)
	query := w.Query(healths)
	replaceOne := func(ctx *Context, chunk Table) {
		ctx.Commands().Despawn(chunk.Entities()[0])
		SetLater(ctx.Commands(), ctx.Commands().SpawnFrom(template), health(1000))
	}
	s := scheduleOf(w, System{Access: []Term{healths, send, receive}, Run: func(ctx *Context) {
		query.Parallel(ctx, replaceOne)
		for e := range query.Entities() {
			send.Send(wide{int(*healths.Of(e))})
		}
		for range receive.Read() {
		}
	}})
	for range 1100 {
		s.Run(0)
	}
	expect.NoAllocations(t, 20, func() {
		s.Run(0)
		w.Despawn(template.Spawn())
	})
}
