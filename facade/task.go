package facade

import (
	"cmp"
	"container/heap"
	"fmt"
	"slices"
	"time"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/systems"
)

// task is a coroutine or a timer, as its script holds it.
type task struct {
	script         *script // It is nil once the task is over.
	next, previous *task
	// One of these has the task. A func in their place would put every lifecycle on the heap.
	coroutine *Coroutine
	timer     *Timer
}

// begin adds the task to its script's list. It reports false for a script that is on its way out, whose task is over at once.
func (t *task) begin(call string, b *behaviour) bool {
	if b.isCopy() {
		panic(fmt.Sprintf("facade: %s was called on a copy of a script; give its methods pointer receivers", call))
	}
	s := b.script
	if s != nil && s.object != nil && (s.stage >= stopping || s.removed || s.object.IsDestroyed() || s.object.scene.tasks.closed) {
		return false
	}
	if o := mustHaveOwner(b.GetGameObject(), call); !o.IsActiveInHierarchy() {
		panic(fmt.Sprintf("facade: %s on %q: the object is inactive, which stops coroutines and timers; call it in OnEnable, or on another object", call, o.name))
	}
	b.scene.mustBeSerial(call)
	t.join(s)
	return true
}

func (t *task) join(s *script) {
	t.script = s
	t.next = s.tasks
	s.tasks = t
	if t.next != nil {
		t.next.previous = t
	}
}

func (t *task) over() bool { return t.script == nil }

// finish takes the task off its script's list.
func (t *task) finish() {
	if t.over() {
		return
	}
	if t.previous == nil {
		t.script.tasks = t.next
	} else {
		t.previous.next = t.next
	}
	if t.next != nil {
		t.next.previous = t.previous
	}
	t.script = nil
	t.next = nil
	t.previous = nil
}

// due reports whether the task may run. One whose object is destroyed only waits to be stopped.
func (t *task) due() bool { return !t.over() && !t.script.object.destroyed }

// stopTasks stops the newest first, as deferred calls run. One that those start in turn is left alone.
func (l *lifecycle) stopTasks(s *script) {
	var buffer [8]*task
	tasks := buffer[:0]
	for t := s.tasks; t != nil; t = t.next {
		tasks = append(tasks, t)
	}
	for _, t := range tasks {
		t.timer.Stop()
		if t.coroutine != nil {
			t.coroutine.stop(l)
		}
	}
}

// StopCoroutinesAndTimers stops all that this script has started.
func (b *behaviour) StopCoroutinesAndTimers() {
	if b.GetGameObject() != nil {
		b.scene.runHooks(b.script, (*lifecycle).stopTasks)
	}
}

// taskSchedule runs a scene's timers and coroutines.
type taskSchedule struct {
	clock      *systems.Clock
	coroutines []*Coroutine // They are in the order started, and some may be over.
	current    *Coroutine   // This one has the turn.
	released   []*Coroutine // What these waited for has ended.
	timers     timerHeap
	serial     uint64
	fixedSteps uint64
	closed     bool // A rollback is stopping the coroutines, whose deferred calls must start no more.
}

func (c *taskSchedule) install(s *Scene) {
	c.clock = s.clock
	s.engine.Add(systems.Contacts, ecs.System{Name: "facade.Coroutines", Idle: c.idle, Run: func(*ecs.Context) {
		var life lifecycle
		c.resume(&life, true)
		life.raise()
	}})
}

func (c *taskSchedule) idle() bool { return len(c.coroutines) == 0 && len(c.timers) == 0 }

// stopCoroutines stops them all, newest first.
func (c *taskSchedule) stopCoroutines() {
	c.closed = true
	var life lifecycle
	for _, co := range slices.Backward(c.coroutines) {
		co.stop(&life)
	}
	c.closed = false
	c.coroutines = slices.Delete(c.coroutines, 0, len(c.coroutines))
	c.released = nil
	life.raise()
}

// after returns the time that is a delay from now, and never overflows.
func after(now, delay time.Duration) time.Duration { return now + min(max(delay, 0), never-now) }

// afterUpdate fires the timers that are due, and resumes coroutines.
func (c *taskSchedule) afterUpdate() {
	var life lifecycle
	// A timer that another sets with no delay comes last in the heap, and waits for the next frame.
	newest := c.serial
	for len(c.timers) > 0 && c.timers[0].due <= c.clock.Elapsed() && c.timers[0].serial <= newest {
		heap.Pop(&c.timers).(*Timer).fire(&life)
	}
	c.resume(&life, false)
	c.coroutines = slices.DeleteFunc(c.coroutines, (*Coroutine).IsDone)
	life.raise()
}

// resume runs the coroutines whose wait is over: those that wait for a fixed step if fixed is set, and otherwise the rest.
// Then come those that were waiting for one that has ended meanwhile, and so on.
func (c *taskSchedule) resume(life *lifecycle, fixed bool) {
	resumeIfReady := func(co *Coroutine) {
		if co.task.due() && !co.running && co.ready(life) {
			co.resume(life)
		}
	}
	c.released = nil
	for _, co := range c.coroutines {
		if co.wait.other != nil || co.wait.fixed == fixed {
			resumeIfReady(co)
		}
	}
	for len(c.released) > 0 {
		round := c.released
		c.released = nil
		slices.SortFunc(round, func(a, b *Coroutine) int { return cmp.Compare(a.serial, b.serial) })
		for _, co := range round {
			if co.wait.other != nil {
				resumeIfReady(co)
			}
		}
	}
}
