package ecs

import (
	"context"
	"fmt"
	"iter"
	"runtime/pprof"
	"slices"
	"time"

	"github.com/facet/facet/internal/format/naming"
	"github.com/facet/facet/internal/sys/workers"
)

// Schedule runs a set of systems, side by side where their Access allows. The result is that of running
// them one after another. A systems.Engine has a schedule for each phase.
type Schedule struct {
	world    *World
	tasks    []*task    // Those of AddLast are at the end.
	segments []*segment // They are nil after Add or Remove, until Check works them out.

	pool    workers.Pool
	stage   []*task
	runTask func(int)
	now     time.Duration // It is the time at which the last system ended, or 0 if anything has happened since.
}

// NewSchedule returns an empty schedule for w.
func NewSchedule(w *World) *Schedule {
	s := &Schedule{world: w}
	s.runTask = func(i int) { s.stage[i].run(0) }
	return s
}

// Add puts a system after those added so far, but before those of AddLast. One added while the schedule runs
// starts with the next Run. It panics, and adds nothing, if Before and After would make a cycle.
func (s *Schedule) Add(system System) { s.add(system, false) }

// AddLast is Add for a system that comes after all those of Add, whenever they are added, and sees their commands applied.
// Before and After outweigh that too.
func (s *Schedule) AddLast(system System) { s.add(system, true) }

func (s *Schedule) add(system System, last bool) {
	s.world.mustBeAlone("adding a system", useCommands)
	if system.Run == nil {
		panic(fmt.Sprintf("ecs: system %q has no Run function; set System.Run", system.Name))
	}
	t := newTask(s.world, system)
	t.last = last
	place := len(s.tasks)
	if !last {
		place = firstOfLast(s.tasks)
	}
	tasks := slices.Insert(slices.Clone(s.tasks), place, t)
	if cycle := cycleThrough(t, tasks); cycle != nil {
		panic(fmt.Sprintf("ecs: system %q would make an ordering cycle: %s; drop one of those Before or After entries",
			t.Name, joinNames(cycle, " before ")))
	}
	s.tasks = tasks
	s.segments = nil
}

// Remove takes out the systems that have a name. They do not start again, even in a Run that is under way.
// It panics if there are none. A system that is still ordered against the name makes Check fail.
func (s *Schedule) Remove(name string) {
	s.world.mustBeAlone("removing a system", useCommands)
	var remaining []*task
	for _, t := range s.tasks {
		if t.Name == name {
			t.removed = true
		} else {
			remaining = append(remaining, t)
		}
	}
	if len(remaining) == len(s.tasks) {
		panic(fmt.Sprintf("ecs: Remove: no system of this phase has the name %q%s", name, naming.Choices(name, namesOf(s.tasks))))
	}
	s.tasks = remaining
	s.segments = nil
}

// Check returns an error if a system is ordered against a name that none has. Run panics with that error.
func (s *Schedule) Check() (err error) {
	if s.segments == nil && len(s.tasks) > 0 {
		s.segments, err = segmentsOf(s.tasks)
	}
	return err
}

// Timings visits each system's timing, in the order added, with those of AddLast at the end.
func (s *Schedule) Timings() iter.Seq[Timing] {
	s.world.mustBeAlone("reading timings", "give the system no Access")
	return func(yield func(Timing) bool) {
		for _, t := range s.tasks {
			if !yield(t.timing) {
				return
			}
		}
	}
}

// Run runs every system once, for a step of the given seconds. If one panics, those beside it finish,
// the rest are skipped, and Run panics with a *SystemPanic.
func (s *Schedule) Run(deltaTime float32) {
	w := s.world
	if err := s.Check(); err != nil {
		panic(fmt.Errorf("ecs: %w", err))
	}
	if w.scheduled || w.openLoops > 0 {
		panic("ecs: a Schedule was run inside a system or a Tables loop; run it from the main loop")
	}
	w.scheduled = true
	s.now = 0
	defer s.finishRun()
	for _, g := range s.segments {
		s.runSegment(g, deltaTime)
	}
}

func (s *Schedule) finishRun() {
	s.world.scheduled = false
	s.world.nextEpoch()
	for _, c := range s.world.channels {
		c.releaseRead()
	}
	pprof.SetGoroutineLabels(context.Background())
}

// runSegment runs a segment's stages, and then applies the commands of its systems.
func (s *Schedule) runSegment(g *segment, deltaTime float32) {
	defer g.reset()
	for _, t := range g.tasks {
		t.context.delta = deltaTime
	}
	for _, stage := range g.stages {
		s.runStage(stage)
		if firstFailure(stage) != nil {
			break
		}
	}
	for _, t := range g.tasks {
		if len(t.context.commands.list) > 0 {
			t.applyCommands()
			s.now = 0
		}
	}
	if failure := firstFailure(g.tasks); failure != nil {
		panic(failure)
	}
}

// runStage runs systems that do not conflict, on as many workers as their recent timings make worthwhile.
func (s *Schedule) runStage(stage []*task) {
	w := s.world
	w.nextEpoch()
	if stage[0].alone() {
		s.now = stage[0].run(s.now)
		return
	}
	var sum, longest time.Duration
	for _, t := range stage {
		sum = sum + t.cost.Get()
		longest = max(longest, t.cost.Get())
	}
	workers := w.workersFor(sum - longest)
	w.shared = true
	w.concurrent = workers > 1
	defer func() {
		w.shared = false
		w.concurrent = false
	}()
	if workers == 1 {
		for _, t := range stage {
			s.now = t.run(s.now)
		}
		return
	}
	s.now = 0
	s.stage = stage
	s.pool.Run(workers, len(stage), s.runTask)
}

func (w *World) nextEpoch() {
	w.openEaches = 0
	w.systemEpoch++
	w.borrowEpoch++
	if w.systemEpoch%pruneReadersEvery == 0 {
		w.pruneReaders()
	}
}

// workersFor returns how many workers to use for work of which others could take this much.
func (w *World) workersFor(shareable time.Duration) int {
	if w.checkAccess {
		return 1
	}
	return workers.Worthwhile(w.workers, shareable)
}

func (g *segment) reset() {
	for _, t := range g.tasks {
		t.reset()
	}
}

func firstFailure(tasks []*task) failure {
	for _, t := range tasks {
		if t.failure != nil {
			return t.failure
		}
	}
	return nil
}
