package ecs

import (
	"fmt"
	"iter"
	"time"

	"github.com/facet/facet/internal/sys/workers"
)

// Schedule runs a set of systems, side by side where their Access allows. The result is that of running
// them one after another. A systems.Engine has a schedule for each phase.
type Schedule struct {
	world *World
	tasks []*task
	plan  []*segment // nil after Add

	pool    workers.Pool
	stage   []*task
	runTask func(int)
}

// NewSchedule returns an empty schedule for w.
func NewSchedule(w *World) *Schedule {
	s := &Schedule{world: w}
	s.runTask = func(i int) { s.stage[i].run() }
	return s
}

// Add appends a system. One added while the schedule runs starts with the next Run.
// It panics, and adds nothing, if Before and After would make a cycle.
func (s *Schedule) Add(system System) {
	s.world.mustBeAlone("adding a system", useCommands)
	if system.Run == nil {
		panic(fmt.Sprintf("ecs: system %q has no Run function; set System.Run", system.Name))
	}
	t := newTask(s.world, system)
	if cycle := cycleThrough(t, append(s.tasks, t)); cycle != nil {
		panic(fmt.Sprintf("ecs: system %q would make an ordering cycle: %s; drop one of those Before or After entries", t.Name, joinNames(cycle, " before ")))
	}
	s.tasks = append(s.tasks, t)
	s.plan = nil
}

// Check returns an error if a system is ordered against a name that none has. Run panics with that error.
func (s *Schedule) Check() (err error) {
	if s.plan == nil && len(s.tasks) > 0 {
		s.plan, err = planOf(s.tasks)
	}
	return err
}

// Timings visits each system's timing, in the order added.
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
	if w.scheduled || w.loops > 0 {
		panic("ecs: a Schedule was run inside a system or a Tables loop; run it from the main loop")
	}
	w.scheduled = true
	defer func() { w.scheduled = false; w.nextTurn() }()
	for _, g := range s.plan {
		s.runSegment(g, deltaTime)
	}
}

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
		}
	}
	if failure := firstFailure(g.tasks); failure != nil {
		panic(failure)
	}
}

func (s *Schedule) runStage(stage []*task) {
	w := s.world
	w.nextTurn()
	if stage[0].alone() {
		stage[0].run()
		return
	}
	var sum, longest time.Duration
	for _, t := range stage {
		sum = sum + t.cost.get()
		longest = max(longest, t.cost.get())
	}
	workers := w.workersFor(sum - longest)
	w.shared = true
	w.concurrent = workers > 1
	defer func() {
		w.shared = false
		w.concurrent = false
	}()
	s.stage = stage
	s.pool.Run(workers, len(stage), s.runTask)
}

func (w *World) nextTurn() {
	w.turn = w.turn + 1
	w.loan = w.loan + 1
}

// workersFor returns how many workers to use for work of which others could take this much.
func (w *World) workersFor(shareable time.Duration) int {
	if w.checkAccess {
		return 1
	}
	return min(w.workers, 1+int(shareable/worthSharing))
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
