package ecs

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"runtime"
	"runtime/pprof"
	"runtime/trace"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/facet/facet/internal/sys/workers"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/internal/testutil/seeded"
	"pgregory.net/rapid"
)

func idle(*Context) {}

func scheduleOf(w *World, systems ...System) *Schedule {
	s := NewSchedule(w)
	for _, system := range systems {
		if system.Run == nil {
			system.Run = idle
		}
		s.Add(system)
	}
	return s
}

// shape writes a plan with + between systems that may run side by side, and | where commands are applied.
func shape(t *testing.T, s *Schedule) string {
	expect.NoError(t, s.Check())
	var segments []string
	for _, g := range s.segments {
		var stages []string
		for _, stage := range g.stages {
			stages = append(stages, strings.ReplaceAll(joinNames(stage, "+"), `"`, ""))
		}
		segments = append(segments, strings.Join(stages, " "))
	}
	return strings.Join(segments, " | ")
}

// meeting returns a call that waits until n goroutines have made it, so it passes only if they run side by side.
func meeting(n int) func() {
	var arrived sync.WaitGroup
	arrived.Add(n)
	return func() {
		arrived.Done()
		arrived.Wait()
	}
}

func TestPlans(t *testing.T) {
	w := NewWorld()
	read := []Term{Read[health](w)}
	write := []Term{Write[health](w)}
	other := []Term{Write[wide](w), With[health](w)}
	for want, systems := range map[string][]System{
		"a+b+c":      {{Name: "a", Access: read}, {Name: "b", Access: read}, {Name: "c", Access: other}},
		"a+d b c":    {{Name: "a", Access: read}, {Name: "b", Access: write}, {Name: "c", Access: read}, {Name: "d", Access: other}},
		"a | b | c":  {{Name: "a", Access: read}, {Name: "b"}, {Name: "c", Access: read}},
		"b | a":      {{Name: "a", Access: read}, {Name: "b", Access: read, Before: []string{"a"}}},
		"c | a b":    {{Name: "a", Access: write, After: []string{"c"}}, {Name: "b", Access: write}, {Name: "c", Access: other}},
		"changed w":  {{Name: "changed", Access: []Term{Changed[health](w)}}, {Name: "w", Access: write}},
		"r+column w": {{Name: "r", Access: []Term{ReadResource[health](w)}}, {Name: "w", Access: []Term{WriteResource[health](w)}}, {Name: "column", Access: write}},
		"send r1+r2": {{Name: "send", Access: []Term{NewSender[tag](w)}}, {Name: "r1", Access: []Term{NewReceiver[tag](w)}}, {Name: "r2", Access: []Term{NewReceiver[tag](w)}}},
	} {
		expect.Equal(t, shape(t, scheduleOf(w, systems...)), want)
	}
}

func TestRandomSchedulesKeepTheirPromises(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		w := NewWorld(WithWorkers(8))
		terms := []Term{Read[health](w), Write[health](w), Read[wide](w), Write[wide](w), Read[label](w), Write[label](w)}
		s := NewSchedule(w)
		named := rapid.Bool().Draw(t, "named")
		var lock sync.Mutex
		var log []string
		note := func(text string) {
			lock.Lock()
			defer lock.Unlock()
			log = append(log, text)
		}
		// Names always point the same way in this hidden order, so there is no cycle.
		rank := rapid.Permutation([]int{0, 1, 2, 3, 4, 5, 6, 7}).Draw(t, "rank")
		for i := range rank {
			name := fmt.Sprint(i)
			system := System{Name: name, Access: rapid.SliceOfN(rapid.SampledFrom(terms), 0, 2).Draw(t, "access"), Run: func(*Context) {
				note("start " + name)
				runtime.Gosched()
				note("end " + name)
			}}
			if j := rapid.IntRange(0, 7).Draw(t, "other"); named && rank[j] < rank[i] {
				system.After = []string{fmt.Sprint(j)}
			}
			s.Add(system)
		}
		s.Run(0)
		before := func(a, b *task) bool { return slices.Index(log, "end "+a.Name) < slices.Index(log, "start "+b.Name) }
		expect.Equal(t, len(log), 2*len(rank))
		for i, a := range s.tasks {
			for j, b := range s.tasks {
				if a.precedes(b) || i < j && a.conflicts(b) && !(named && before(b, a)) {
					expect.Same(t, before(a, b), true)
				}
			}
		}
	})
}

func TestSystemsThatDoNotConflictRunSideBySide(t *testing.T) {
	w := NewWorld(WithWorkers(2))
	w.Spawn(health(1))
	healths := Read[health](w)
	meet := meeting(2)
	seen := [2]health{}
	shared := w.Query(healths)
	reader := func(i int) System {
		return System{Access: []Term{healths}, Run: func(*Context) {
			meet()
			for table := range shared.Tables() {
				seen[i] = healths.In(table)[0]
			}
		}}
	}
	scheduleOf(w, reader(0), reader(1)).Run(0)
	expect.Equal(t, seen, [2]health{1, 1})
}

func TestLightSystemsStopWakingWorkers(t *testing.T) {
	w := NewWorld(WithWorkers(8))
	var cost workers.Estimate
	expect.Equal(t, w.workersFor(cost.Get()), 8)
	for range 20 {
		cost.Record(time.Microsecond)
	}
	expect.Equal(t, w.workersFor(cost.Get()), 1)
	cost.Record(time.Millisecond)
	expect.Equal(t, w.workersFor(cost.Get()), 8)
}

func TestConditionsAndTimings(t *testing.T) {
	asked := 0
	runs := 0
	s := scheduleOf(NewWorld(), System{Name: "odd", If: func(*Context) bool { asked++; return asked%2 == 1 }, Run: func(*Context) {
		runs++
		time.Sleep(time.Millisecond)
	}})
	for range 5 {
		s.Run(0)
	}
	timing := slices.Collect(s.Timings())[0]
	expect.Equal(t, []any{runs, timing.Name, timing.Runs}, []any{3, "odd", uint64(3)})
	expect.Equal(t, timing.Last > 0 && timing.Total > timing.Last, true)
}

func TestSystemsShowInProfilesAndTraces(t *testing.T) {
	var profile, recording bytes.Buffer
	s := scheduleOf(NewWorld(), System{Name: "weather forecast", Run: func(*Context) {
		expect.NoError(t, pprof.Lookup("goroutine").WriteTo(&profile, 1))
	}})
	expect.NoError(t, trace.Start(&recording))
	s.Run(0)
	trace.Stop()
	expect.Mentions(t, profile.String(), `"system":"weather forecast"`)
	expect.Equal(t, bytes.Contains(recording.Bytes(), []byte("weather forecast")), true)
}

func TestOrderingMistakesNameTheSystems(t *testing.T) {
	s := scheduleOf(NewWorld(), System{Name: "a", Before: []string{"b"}}, System{Name: "b", Before: []string{"c"}})
	expect.Error(t, s.Check(), `"b" is ordered against "c"`, `they are "a", "b"`)
	expect.Panic(t, func() { s.Run(0) }, `"c"`)
	expect.Panic(t, func() { s.Add(System{Name: "c", Before: []string{"a"}, Run: idle}) }, `"c" before "a" before "b" before "c"`)
	expect.Panic(t, func() { s.Add(System{Name: "c", After: []string{"c"}, Run: idle}) }, `"c" before "c"`)
	s.Add(System{Name: "c", Run: idle})
	expect.Equal(t, shape(t, s), "a | b | c")
}

func TestPanicOnAWorkerReachesTheCaller(t *testing.T) {
	w := NewWorld(WithWorkers(3))
	access := []Term{Read[health](w)}
	meet := meeting(3)
	failing := true
	system := func(name string, fails bool) System {
		return System{Name: name, Access: access, Run: func(ctx *Context) {
			ctx.Commands().Spawn(label{Text: name})
			if failing {
				meet()
				if fails {
					panic(io.EOF)
				}
			}
		}}
	}
	s := scheduleOf(w, system("sound", false), system("first", true), system("second", true))
	func() {
		defer func() {
			failure := recover().(*SystemPanic)
			expect.Equal(t, []any{failure.System, errors.Is(failure, io.EOF)}, []any{"first", true})
			expect.Mentions(t, failure.Error(), `system "first"`, "schedule_test.go")
		}()
		s.Run(0)
	}()
	expect.Equal(t, w.Len(), 1)
	failing = false
	s.Run(0)
	expect.Equal(t, w.Len(), 4)
	validate(t, w)
}

func TestASystemWithAccessCannotChangeStructureItself(t *testing.T) {
	type unknown struct{}
	w := NewWorld(WithWorkers(1))
	e := w.Spawn(health(1))
	all := w.Query()
	template := w.Template()
	for _, change := range []func(){
		func() { w.Spawn() }, func() { w.SpawnN(1) }, func() { template.Spawn() }, func() { w.Despawn(e) },
		func() { Set(w, e, unknown{}) }, func() { Remove[health](w, e) }, func() { w.Defer(func() {}) },
		func() { SetAll(all, tag{}) }, func() { RemoveAll[health](all) }, all.DespawnAll,
	} {
		s := scheduleOf(w, System{Name: "rash", Access: []Term{Write[health](w)}, Run: func(*Context) {
			Set(w, e, health(2))
			change()
		}})
		expect.Panic(t, func() { s.Run(0) }, `"rash"`, "ctx.Commands()")
	}
	s := scheduleOf(w, System{Access: []Term{Write[health](w)}, Run: func(*Context) { Read[unknown](w) }})
	expect.Panic(t, func() { s.Run(0) }, "ecs.unknown", "before the system runs")
	expect.Equal(t, []any{w.Len(), *Get[health](w, e)}, []any{1, health(2)})
}

func TestATemplateOfAnotherWorldIsRefused(t *testing.T) {
	other := NewWorld()
	foreign := other.Template(0)
	s := scheduleOf(NewWorld(), System{Name: "spawn", Run: func(ctx *Context) { ctx.Commands().SpawnFrom(foreign) }})
	expect.Panic(t, func() { s.Run(0) }, "another world")
	expect.Equal(t, other.Len(), 0)
}

func TestAnIdleSystemCountsAsRunInNoTime(t *testing.T) {
	isIdle := true
	runs := 0
	s := scheduleOf(NewWorld(), System{Idle: func() bool { return isIdle }, Run: func(*Context) { runs++ }})
	s.Run(0)
	expect.Equal(t, []any{runs, slices.Collect(s.Timings())[0]}, []any{0, Timing{Runs: 1}})
	isIdle = false
	s.Run(0)
	expect.Equal(t, runs, 1)
}
