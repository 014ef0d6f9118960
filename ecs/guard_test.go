package ecs

import (
	"testing"

	"github.com/facet/facet/internal/testutil/expect"
)

func TestAccessChecksNameTheSystemAndTheType(t *testing.T) {
	type settings struct{ Level int }
	w := NewWorld(WithAccessChecks())
	e := w.Spawn(health(1), wide{}, []int{1})
	stranger := w.Spawn(wide{})
	kept := SetResource(w, settings{})
	healths := Read[health](w)
	wides := Write[wide](w)
	lists := Read[[]int](w)
	reading := ReadResource[settings](w)
	sender := NewSender[tag](w)
	receiver := NewReceiver[label](w)
	query := w.Query(healths)
	changed := w.Query(Changed[label](w))
	w.Spawn(label{})
	inTable := func(body func(Table)) func(*Context) {
		return func(*Context) {
			for table := range query.Tables() {
				body(table)
			}
		}
	}
	inChunk := func(body func()) func(*Context) {
		return func(ctx *Context) { query.Parallel(ctx, func(*Context, Table) { body() }) }
	}
	counter := WriteResource[int](w)
	w.Spawn(SetResource(w, 0))
	access := []Term{healths, wides, lists, reading, sender, counter}

	for _, test := range []struct {
		run  func(*Context)
		want string
	}{
		{func(*Context) { Read[label](w).Of(e) }, "undeclared access to the component ecs.label"},
		{func(*Context) { changed.Count() }, "undeclared access to the component ecs.label"},
		{func(*Context) { receiver.Len() }, "undeclared access to the event ecs.label"},
		{func(*Context) { Get[health](w, e) }, "undeclared write access to the component ecs.health"},
		{inTable(func(table Table) { Write[health](w).In(table) }), "undeclared write access to the component ecs.health"},
		{func(*Context) { WriteResource[settings](w).Get() }, "undeclared write access to the resource ecs.settings"},
		{inTable(func(table Table) { healths.In(table)[0]++ }), "component ecs.health was written through Read"},
		{func(*Context) { (*lists.Of(e))[0]++ }, "component []int was written through Read"},
		{func(*Context) { Read[wide](w).Of(e)[0]++ }, "component ecs.wide was written through Read"},
		{func(*Context) { kept.Level++ }, "resource ecs.settings was written through Read"},
		{inChunk(func() { wides.Of(stranger) }), "outside the parallel loop's chunk"},
		{inChunk(func() { counter.Get() }), "resource int inside a parallel loop"},
		{inChunk(func() { sender.Send(tag{}) }), "SendLater"},
	} {
		s := scheduleOf(w, System{Name: "sloppy", Access: access, Run: test.run})
		expect.Panic(t, func() { s.Run(0) }, `system "sloppy"`, test.want)
	}

	lone := scheduleOf(w, System{Name: "lone", Run: func(*Context) { *healths.Of(e)++ }})
	expect.Panic(t, func() { lone.Run(0) }, `system "lone"`, "written through Read")

	scheduleOf(w,
		System{Access: access, Run: inChunk(func() { wides.Of(e)[0] = int(*healths.Of(e)) + reading.Get().Level })},
		System{Access: access, Run: func(*Context) { *counter.Get()++; sender.Send(tag{}); Has[label](w, e) }},
		System{Run: func(*Context) { kept.Level++; *Get[health](w, e) = 0; w.Despawn(stranger) }},
	).Run(0)
	expect.Equal(t, Get[wide](w, e)[0], 4)
}
