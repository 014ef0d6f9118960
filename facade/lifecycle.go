package facade

import (
	"slices"

	"github.com/facet/facet/ecs"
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
	o.scene.tree.Walk(o.entity, func(e ecs.Entity) bool {
		affected = append(affected, e)
		return e == o.entity || o.scene.tree.Active(e)
	})
	for _, e := range affected {
		o.scene.activityChanged(e, ecs.Inactive{})
	}
}

// sync gives a script the Init, OnEnable or OnDisable that its flags call for.
func (l *lifecycle) sync(s *script) {
	if s.touches > 0 && (s.disabled || !s.object.IsActiveInHierarchy()) {
		s.object.scene.contacts.endScript(l, s)
	}
	if s.tasks != nil && !s.object.IsActiveInHierarchy() {
		l.stopTasks(s)
	}
	switch active := s.object.IsActiveInHierarchy(); {
	case s.stage == initialised || s.stage == started:
		l.setRunning(s, !s.disabled && active)
	case s.stage != asleep || !active:
	case s.hooks&(hasInit|hasOnEnable|hasOnDisable|hasOnDestroy) == 0 && !s.object.scene.closing && !s.object.scene.dormant:
		s.stage = initialised
		s.running = !s.disabled // with no hook to run, nothing can have changed
		s.object.scene.scripts.refresh(s)
	default:
		l.wake(s)
	}
}

func (l *lifecycle) wake(s *script) {
	scene := s.object.scene
	if s.stage != asleep || scene.closing || scene.dormant {
		return
	}
	s.stage = initialising
	if s.hooks&hasInit != 0 {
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

func (l *lifecycle) setRunning(s *script, running bool) {
	if s.running == running {
		return
	}
	s.running = running
	s.object.scene.scripts.refresh(s)
	if running && s.hooks&hasOnEnable != 0 {
		callHook(l, s, "OnEnable", enabler.OnEnable)
	} else if !running && s.hooks&hasOnDisable != 0 {
		callHook(l, s, "OnDisable", disabler.OnDisable)
	}
}

func (l *lifecycle) start(s *script) {
	if s.stage == initialised && s.running && !s.object.IsDestroyed() {
		s.stage = started
		s.object.scene.scripts.refresh(s)
		if s.hooks&hasStart != 0 {
			callHook(l, s, "Start", starter.Start)
		}
	}
}

// stop is the first half of a script's end. One that never had Init gets no hooks at all.
func (l *lifecycle) stop(s *script) {
	s.object.scene.contacts.endScript(l, s)
	switch s.stage {
	case asleep:
		s.stage = ended
		if s.tasks != nil {
			l.stopTasks(s)
		}
	case initialising, initialised, started, stopping: // a coroutine's deferred call may end a script that is half stopped
		s.stage = stopping
		if s.tasks != nil {
			l.stopTasks(s)
		}
		l.setRunning(s, false)
	}
}

func (l *lifecycle) end(s *script) {
	if s.stage == stopping {
		s.stage = ended
		if s.hooks&hasOnDestroy != 0 {
			callHook(l, s, "OnDestroy", destroyer.OnDestroy)
		}
	}
}

func (l *lifecycle) remove(s *script) {
	l.stop(s)
	l.end(s)
	s.release()
	s.object.scripts = slices.DeleteFunc(s.object.scripts, func(other *script) bool { return other == s })
}

// callHook calls the hook if the script has it.
func callHook[H any](l *lifecycle, s *script, name string, call func(H)) {
	if hook, ok := s.value.(H); ok {
		defer func() { l.note(recover(), s, name) }()
		call(hook)
	}
}
