package ecs

import (
	"context"
	"runtime/pprof"
	"runtime/trace"
	"slices"
	"time"

	"github.com/facet/facet/internal/sys/workers"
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
	cost   workers.Estimate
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

// run leaves a panic in t.failure, and the system's profiler label on the goroutine. Reading the clock takes as long as
// an idle system does, so run is given the time if that has just been read, or else 0, and returns it in the same way.
func (t *task) run(start time.Duration) (end time.Duration) {
	if t.removed {
		return start
	}
	t.failure = &t.loop.exited // This stands if the system neither returns nor panics.
	defer catch(t.Name, &t.failure)
	if t.Idle != nil && t.Idle() {
		t.timing.Runs++
		t.timing.Last = 0
		t.cost.Record(0)
		t.failure = nil
		return start
	}
	pprof.SetGoroutineLabels(t.labels)
	if trace.IsEnabled() {
		defer trace.StartRegion(t.labels, t.Name).End()
	}
	if t.context.world.checkAccess {
		t.context.world.runGuarded(t)
	} else {
		end = t.runTimed(start)
	}
	t.failure = nil
	return end
}

func (t *task) runTimed(start time.Duration) (end time.Duration) {
	if start == 0 {
		start = workers.Now()
	}
	if t.If == nil || t.If(&t.context) {
		t.timing.Runs++
		t.Run(&t.context)
	}
	end = workers.Now()
	t.timing.Last = end - start
	t.timing.Total += t.timing.Last
	t.cost.Record(t.timing.Last)
	return end
}

// applyCommands drops those of a system that panicked, as they may be half of a change.
func (t *task) applyCommands() {
	defer catch(t.Name, &t.failure)
	pprof.SetGoroutineLabels(context.Background())
	if t.failure == nil {
		t.context.commands.apply(t.context.world)
	}
}

func (t *task) reset() {
	t.failure = nil
	if len(t.context.commands.list) > 0 {
		t.context.commands.reset()
	}
	if t.loop.loops > 0 {
		t.loop.reset()
	}
}
