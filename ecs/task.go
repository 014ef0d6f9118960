package ecs

import (
	"context"
	"runtime/pprof"
	"runtime/trace"
	"slices"
	"time"
)

// Timing is how long a system takes, with its condition and without applying its commands.
type Timing struct {
	Name string
	// Runs leaves out the times that its condition said no.
	Runs        uint64
	Last, Total time.Duration
}

// task is a system in a schedule.
type task struct {
	System
	reads, writes []*subject
	last          bool // AddLast has added it.
	removed       bool

	context Context
	loop    parallelLoop
	labels  context.Context
	failure failure

	timing Timing
	cost   estimate
}

func newTask(w *World, system System) *task {
	t := &task{System: system, timing: Timing{Name: system.Name}}
	t.Before = slices.Clone(t.Before)
	t.After = slices.Clone(t.After)
	t.context = Context{world: w, system: system.Name, loop: &t.loop}
	t.loop.exited = SystemPanic{System: system.Name, Value: "it called runtime.Goexit, as t.Fatal does, on a worker"}
	t.labels = pprof.WithLabels(context.Background(), pprof.Labels("system", system.Name))
	for _, given := range system.Access {
		access := w.ownTerm("the Access of system \""+system.Name+"\"", given)
		if access.read {
			t.reads = append(t.reads, access.subject)
		}
		if access.write {
			t.writes = append(t.writes, access.subject)
		}
	}
	return t
}

func (t *task) alone() bool { return len(t.Access) == 0 }

func (t *task) conflicts(other *task) bool {
	overlap := func(writes, reads []*subject) bool {
		return slices.ContainsFunc(writes, func(s *subject) bool { return slices.Contains(reads, s) })
	}
	return t.alone() || other.alone() || overlap(t.writes, other.reads) || overlap(other.writes, t.reads)
}

// precedes reports whether one of the two names the other so that t goes first.
func (t *task) precedes(other *task) bool {
	return slices.Contains(t.Before, other.Name) || slices.Contains(other.After, t.Name)
}

// run leaves a panic in t.failure.
func (t *task) run() {
	if t.removed {
		return
	}
	t.failure = &t.loop.exited // This stands if the system neither returns nor panics.
	defer catch(t.Name, &t.failure)
	pprof.SetGoroutineLabels(t.labels)
	defer pprof.SetGoroutineLabels(context.Background())
	defer trace.StartRegion(t.labels, t.Name).End()
	if t.context.world.checkAccess {
		t.context.world.runGuarded(t)
	} else {
		t.runTimed()
	}
	t.failure = nil
}

func (t *task) runTimed() {
	start := now()
	if t.If == nil || t.If(&t.context) {
		t.timing.Runs++
		t.Run(&t.context)
	}
	t.timing.Last = now() - start
	t.timing.Total += t.timing.Last
	t.cost.record(t.timing.Last)
}

// applyCommands drops those of a system that panicked, as they may be half of a change.
func (t *task) applyCommands() {
	defer catch(t.Name, &t.failure)
	if t.failure == nil {
		t.context.commands.apply(t.context.world)
	}
}

func (t *task) reset() {
	t.failure = nil
	t.context.commands.reset()
	t.loop.reset()
}

var programStart = time.Now()

// now reads only the monotonic clock, which takes half as long as time.Now.
func now() time.Duration { return time.Since(programStart) }

// worthSharing is the time that other workers must stand to save. Waking one takes tens of microseconds.
const worthSharing = 100 * time.Microsecond

// estimate is how long some work is expected to take. It decides only whether to wake other workers,
// never a result. It starts high and falls slowly, so work counts as heavy until it has proved light.
type estimate struct {
	expected time.Duration
	known    bool
}

func (e *estimate) get() time.Duration {
	if !e.known {
		return 10 * worthSharing
	}
	return e.expected
}

func (e *estimate) record(took time.Duration) {
	e.expected = max(took, e.get()*3/4)
	e.known = true
}
