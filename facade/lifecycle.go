package facade

import (
	"slices"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/facade/internal/scripts"
)

// lifecycle runs the hooks that one operation causes. Each step looks at a script's state afresh and
// records its hook before calling it, so hooks may do anything and none runs twice. A panic is held
// back until the operation is whole: otherwise other scripts would be left half woken or half ended.
type lifecycle struct{ failure *HookPanic }

// raise passes on the first panic.
func (l *lifecycle) raise() {
	if l.failure != nil {
		panic(l.failure)
	}
}

// runHooks does one step for one script, now or once the open Tables loop has ended.
func (s *Scene) runHooks(script *script, step func(*lifecycle, *script)) {
	s.mustBeSerial("a call that runs hooks or stops coroutines")
	if s.world.Deferring() {
		s.world.AfterLoop(func() { s.runHooks(script, step) })
		return
	}
	var life lifecycle
	step(&life, script)
	life.raise()
}

// runHooks does one step for each of the object's scripts, now or once the open Tables loop has ended.
func (o *GameObject) runHooks(step func(*lifecycle, *script)) {
	o.scene.mustBeSerial("a call that runs hooks")
	if len(o.scripts) == 0 {
		return
	}
	if o.scene.world.Deferring() {
		o.scene.world.AfterLoop(func() { o.runHooks(step) })
		return
	}
	var life lifecycle
	var buffer scriptBuffer
	for _, script := range o.orderedScripts(&buffer) {
		step(&life, script)
	}
	life.raise()
}

// activityChanged hears of every change, whether it came through the facade or from a system.
func (s *Scene) activityChanged(e ecs.Entity, _ ecs.Inactive) {
	if o := s.objects.of(e); o != nil {
		o.runHooks((*lifecycle).sync)
	}
}

// wakeSubtree makes sure that the hooks of a change of activity have run before the facade returns.
// Observers do not nest, so activityChanged comes too late for a change made inside another's hook.
func (o *GameObject) wakeSubtree(wasActive bool) {
	if o.IsActiveInHierarchy() == wasActive || o.scene.world.Deferring() {
		return
	}
	var buffer [16]ecs.Entity
	affected := buffer[:0]
	treeOf(o.scene).Walk(o.entity, func(e ecs.Entity) bool {
		affected = append(affected, e)
		return e == o.entity || treeOf(o.scene).Active(e)
	})
	for _, e := range affected {
		o.scene.activityChanged(e, ecs.Inactive{})
	}
}

// sync gives a script the Init, OnEnable or OnDisable that its flags call for.
// It asks each time whether the object is active, as any hook may change that.
func (l *lifecycle) sync(s *script) {
	scene := s.object.scene
	if s.openContacts > 0 && (s.disabled || !s.object.IsActiveInHierarchy()) {
		scene.contacts.endScript(l, s)
	}
	if s.tasks != nil && !s.object.IsActiveInHierarchy() {
		l.stopTasks(s)
	}

	const wakingHooks = scripts.Init | scripts.OnEnable | scripts.OnDisable | scripts.OnDestroy
	active := s.object.IsActiveInHierarchy()
	switch {
	case s.stage == initialised || s.stage == started:
		l.setRunning(s, !s.disabled && active)
	case s.stage != uninitialised || !active:
		// The script is inside its Init, is on its way out, or waits for its object to become active.
	case !s.Hooks.Has(wakingHooks) && scene.wakesScripts():
		// With no hook to run, nothing can change on the way, so this is wake in one step.
		s.stage = initialised
		s.running = !s.disabled
		scene.scripts.refresh(s)
	default:
		l.wake(s)
	}
}

func (s *Scene) wakesScripts() bool { return !s.closing && !s.isWorkbench && !s.editing }

// wake gives a script its Init, and then OnEnable if that is due.
func (l *lifecycle) wake(s *script) {
	scene := s.object.scene
	if s.stage != uninitialised || !scene.wakesScripts() {
		return
	}
	s.stage = initialising
	if s.Hooks.Has(scripts.Init) {
		callHook(l, s, "Init", initer.Init)
	}
	if s.stage == initialising {
		s.stage = initialised
		l.sync(s)
	}
	if scene.world.Despawning(s.object.entity) {
		// The object's last hooks may have run already, and nothing else would end this script.
		l.stop(s)
		l.end(s)
	}
}

// setRunning gives a script OnEnable or OnDisable, unless it is in that state already.
func (l *lifecycle) setRunning(s *script, running bool) {
	if s.running == running {
		return
	}
	s.running = running
	s.object.scene.scripts.refresh(s)
	if running && s.Hooks.Has(scripts.OnEnable) {
		callHook(l, s, "OnEnable", enabler.OnEnable)
	} else if !running && s.Hooks.Has(scripts.OnDisable) {
		callHook(l, s, "OnDisable", disabler.OnDisable)
	}
}

// start gives Start to a running script that has not had it, whose update hooks are called from then on.
func (l *lifecycle) start(s *script) {
	if s.stage == initialised && s.running && !s.object.IsDestroyed() {
		s.stage = started
		s.object.scene.scripts.refresh(s)
		if s.Hooks.Has(scripts.Start) {
			callHook(l, s, "Start", starter.Start)
		}
	}
}

// stop is the first half of a script's end: its Exit hooks, the end of its coroutines, and OnDisable.
// One that never had Init gets no hooks at all.
func (l *lifecycle) stop(s *script) {
	s.object.scene.contacts.endScript(l, s)
	switch s.stage {
	case uninitialised:
		s.stage = ended
		if s.tasks != nil {
			l.stopTasks(s)
		}
	case initialising, initialised, started, stopping: // A coroutine's deferred call may end a script that is half stopped.
		s.stage = stopping
		if s.tasks != nil {
			l.stopTasks(s)
		}
		l.setRunning(s, false)
	}
}

// end is the second half, which gives OnDestroy.
func (l *lifecycle) end(s *script) {
	if s.stage == stopping {
		s.stage = ended
		if s.Hooks.Has(scripts.OnDestroy) {
			callHook(l, s, "OnDestroy", destroyer.OnDestroy)
		}
	}
}

// remove ends a script and takes it off its object.
func (l *lifecycle) remove(s *script) {
	l.stop(s)
	l.end(s)
	s.release()
	s.object.scripts = slices.DeleteFunc(s.object.scripts, func(other *script) bool { return other == s })
	s.object.findFirstScript()
}

// callHook calls the hook if the script has it.
func callHook[H any](l *lifecycle, s *script, name string, call func(H)) {
	if hook, ok := s.value.(H); ok {
		scene := s.object.scene
		scene.openHooks++
		defer func() {
			scene.openHooks--
			l.note(recover(), s, name)
		}()
		call(hook)
	}
}

// notify calls a hook of the object's running scripts that have it. One that is owed Start gets that first, so that no call is lost.
func notify[H any](l *lifecycle, o *GameObject, name string, call func(H)) {
	var buffer scriptBuffer
	for _, s := range o.orderedScripts(&buffer) {
		if _, listens := s.value.(H); !listens {
			continue
		}
		l.start(s)
		if s.Active() {
			callHook(l, s, name, call)
		}
	}
}
