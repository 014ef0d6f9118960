package facade

import (
	"runtime"
	"time"
)

// Coroutine is a function that can wait in the middle, while frames go on. It has a goroutine, but takes turns with the
// scene and never runs beside it, so it needs no locks. Only the function itself may call its Wait methods.
type Coroutine struct {
	task   task
	script *script // It is kept once the coroutine is over, to name in a panic.
	wait   wait

	// Turns are handed over a channel. iter.Pull would kill the process if it were resumed under another thread lock.
	turn    chan struct{}
	running bool // It has the turn, or has passed it to another coroutine.
	stopped bool
	waiters []*Coroutine // These have waited for it. Without any, its own wait cannot make a cycle.
	serial  uint64       // It counts up in the order started.
	exited  bool         // Its function called runtime.Goexit, as t.Fatal does.
	life    lifecycle
}

// wait is what a coroutine waits for.
type wait struct {
	after     uint64 // This frame or, if fixed is set, this fixed step must be past.
	fixed     bool
	due       time.Duration
	unscaled  bool
	condition func() bool
	other     *Coroutine
}

// StartCoroutine runs a function at once, up to its first wait. It goes on after the Update scripts of later frames,
// also while the script is disabled. It is stopped, and its deferred calls run, when the object is deactivated or
// torn down, the script is removed, or the scene is closed.
//
//	s.StartCoroutine(func(co *facade.Coroutine) {
//		co.WaitForTime(2 * time.Second)
//		s.GetGameObject().Destroy()
//	})
func (b *behaviour) StartCoroutine(run func(co *Coroutine)) *Coroutine {
	if run == nil {
		panic("facade: StartCoroutine: the function is nil")
	}
	co := &Coroutine{script: b.script}
	if !co.task.begin("StartCoroutine", b) {
		return co
	}
	co.task.coroutine = co
	b.scene.runHooks(b.script, func(life *lifecycle, s *script) {
		if !s.object.IsActiveInHierarchy() {
			co.stop(life) // The Tables loop that put off this start has deactivated the object.
		} else if co.task.due() {
			co.turn = make(chan struct{})
			b.scene.tasks.serial++
			co.serial = b.scene.tasks.serial
			b.scene.tasks.coroutines = append(b.scene.tasks.coroutines, co)
			go co.serve(run)
			co.resume(life)
		}
	})
	return co
}

// IsDone reports whether the function has returned or been stopped. It is true for nil.
func (co *Coroutine) IsDone() bool { return co == nil || co.task.over() }

// Stop ends the coroutine where it waits, and runs its deferred calls. One that is running ends at its next wait.
// One that is done, or nil, is ignored.
func (co *Coroutine) Stop() {
	if !co.IsDone() {
		co.script.object.scene.runHooks(co.script, func(life *lifecycle, _ *script) { co.stop(life) })
	}
}

// WaitForFrame waits until the next frame.
func (co *Coroutine) WaitForFrame() { co.pause("WaitForFrame", wait{}) }

// WaitForTime waits until the frame in which a span of game time has passed, and at least until the next.
func (co *Coroutine) WaitForTime(span time.Duration) {
	co.pause("WaitForTime", wait{due: after(co.schedule().clock.Elapsed(), span)})
}

// WaitForUnscaledTime is WaitForTime whatever the time scale.
func (co *Coroutine) WaitForUnscaledTime(span time.Duration) {
	co.pause("WaitForUnscaledTime", wait{due: after(co.schedule().clock.UnscaledElapsed(), span), unscaled: true})
}

// WaitForFixedUpdate waits until the next time that physics has been stepped and the contact hooks have run.
func (co *Coroutine) WaitForFixedUpdate() { co.pause("WaitForFixedUpdate", wait{fixed: true}) }

// WaitUntil waits until a condition holds, which is asked at once and then in each frame.
func (co *Coroutine) WaitUntil(condition func() bool) {
	co.mustHaveTurn("WaitUntil")
	if !condition() {
		co.pause("WaitUntil", wait{condition: condition})
	}
}

// WaitFor waits until another coroutine is done.
func (co *Coroutine) WaitFor(other *Coroutine) {
	// This follows the chain of waits that begins at other, which can lead back only if someone has waited for co.
	for at := other; !at.IsDone() && (len(co.waiters) > 0 || at == co); at = at.wait.other {
		if at == co {
			panic("facade: WaitFor: the coroutine would wait for itself, for ever")
		}
	}
	co.mustHaveTurn("WaitFor")
	if !other.IsDone() {
		other.waiters = append(other.waiters, co)
		co.pause("WaitFor", wait{other: other})
	}
}

// OutsideSnapshots lets a component or resource point to the coroutine.
func (*Coroutine) OutsideSnapshots() {}

func (co *Coroutine) schedule() *taskSchedule { return &co.script.object.scene.tasks }

// mustHaveTurn panics unless the caller is the coroutine's own function and may wait. It ends one that has been stopped.
func (co *Coroutine) mustHaveTurn(call string) {
	if co.turn == nil || co.schedule().current != co {
		panic("facade: " + call + ": only a coroutine's own function can wait, with the *Coroutine that it is given; to wait for another, call WaitFor on your own")
	}
	if co.script.object.scene.world.Deferring() {
		panic("facade: " + call + ": a coroutine cannot wait inside a Tables loop; wait after the loop")
	}
	if co.stopped {
		runtime.Goexit() // Unlike a panic, this cannot be swallowed by a recover.
	}
}

// pause hands the turn back to the scene, and returns when the coroutine is resumed.
func (co *Coroutine) pause(call string, w wait) {
	co.mustHaveTurn(call)
	w.after = co.schedule().clock.Frame()
	if w.fixed {
		w.after = co.schedule().fixedSteps
	}
	co.wait = w
	co.turn <- struct{}{}
	<-co.turn
	co.wait = (wait{})
	if co.stopped {
		runtime.Goexit()
	}
}

// ready reports whether what the coroutine waits for has come.
func (co *Coroutine) ready(life *lifecycle) (ready bool) {
	c := co.schedule()
	w := &co.wait
	switch {
	case w.other != nil:
		return w.other.IsDone()
	case w.fixed:
		return c.fixedSteps > w.after
	case c.clock.Frame() <= w.after:
		return false
	case w.unscaled:
		return c.clock.UnscaledElapsed() >= w.due
	case w.condition == nil:
		return c.clock.Elapsed() >= w.due
	}
	asked := false
	callHook(life, co.script, "a coroutine's condition", func(Component) {
		ready = w.condition()
		asked = true
	})
	if !asked {
		co.stop(life) // The condition has panicked, and would in every frame.
	}
	return ready && co.task.due()
}

// serve is the coroutine's goroutine.
func (co *Coroutine) serve(run func(*Coroutine)) {
	<-co.turn
	returned := false
	defer func() {
		recovered := recover()
		co.life.note(recovered, co.script, "a coroutine")
		co.exited = !returned && recovered == nil && !co.stopped
		co.task.finish()
		co.schedule().released = append(co.schedule().released, co.waiters...)
		co.waiters = nil
		co.turn <- struct{}{}
	}()
	run(co)
	returned = true
}

// resume lends the turn until the coroutine waits or ends.
func (co *Coroutine) resume(life *lifecycle) {
	c := co.schedule()
	outer := c.current
	c.current = co
	co.running = true
	co.turn <- struct{}{}
	<-co.turn
	c.current = outer
	co.running = false
	if life.failure == nil {
		life.failure = co.life.failure
	}
	if co.exited {
		runtime.Goexit()
	}
}

func (co *Coroutine) stop(life *lifecycle) {
	if co.task.over() {
		return
	}
	co.task.finish()
	if co.turn != nil {
		co.stopped = true
		if !co.running {
			co.resume(life)
		}
	}
}
