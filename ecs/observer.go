package ecs

import (
	"slices"
	"unsafe"
)

// Observer is a function that hears of changes to a world until it is closed.
type Observer struct {
	world  *World
	list   *[]*Observer // It is nil once the observer is closed.
	notify func(e Entity, value unsafe.Pointer)
}

// notification is one call that is owed to an observer, with a copy of the component.
type notification struct {
	observer  *Observer
	entity    Entity
	component *component
	value     unsafe.Pointer
}

// OnAdd calls observe after an entity gains a T, by Set or by being spawned, with the value that
// it was given. Overwriting a component is not adding it.
//
// Add and remove observers run one at a time, in the order of the changes, and never inside a Tables
// loop. They may change anything, so the entity may have changed again by the time one is called.
func OnAdd[T any](w *World, observe func(Entity, T)) { ObserveAdd(w, observe) }

// OnRemove calls observe after an entity loses its T, by Remove or by being despawned, with the
// value that it had. See OnAdd for when observers run.
func OnRemove[T any](w *World, observe func(Entity, T)) { ObserveRemove(w, observe) }

// OnDespawn calls observe just before an entity's row goes, while all of its data can be read.
// It never runs inside a Tables loop, and may change anything.
func (w *World) OnDespawn(observe func(Entity)) { w.ObserveDespawn(observe) }

// ObserveAdd is OnAdd for an observer that is to be closed.
func ObserveAdd[T any](w *World, observe func(Entity, T)) *Observer {
	return w.addObserver(&componentOf[T](w).onAdd, withValue(observe))
}

// ObserveRemove is OnRemove for an observer that is to be closed.
func ObserveRemove[T any](w *World, observe func(Entity, T)) *Observer {
	c := componentOf[T](w)
	w.watchedRemovals.add(c.id)
	return w.addObserver(&c.onRemove, withValue(observe))
}

// ObserveDespawn is OnDespawn for an observer that is to be closed.
func (w *World) ObserveDespawn(observe func(Entity)) *Observer {
	return w.addObserver(&w.despawnObservers, func(e Entity, _ unsafe.Pointer) { observe(e) })
}

// Close removes the observer. It gets no further call, not even for a change that has been made already.
// An observer may close itself or another, and a second Close does nothing.
func (o *Observer) Close() {
	o.world.mustBeAlone("Observer.Close", useCommands)
	if o.list == nil {
		return
	}
	// The list is copied, as a despawn may be going through it.
	*o.list = slices.DeleteFunc(slices.Clone(*o.list), func(other *Observer) bool { return other == o })
	o.list = nil
	o.notify = nil
}

func (w *World) addObserver(list *[]*Observer, notify func(Entity, unsafe.Pointer)) *Observer {
	o := &Observer{world: w, list: list, notify: notify}
	*list = append(*list, o)
	return o
}

func withValue[T any](observe func(Entity, T)) func(Entity, unsafe.Pointer) {
	return func(e Entity, value unsafe.Pointer) { observe(e, *(*T)(value)) }
}

func (o *Observer) call(e Entity, value unsafe.Pointer) {
	if o.notify != nil {
		o.notify(e, value)
	}
}

// announce queues a copy of the value for each observer.
func (w *World) announce(observers []*Observer, e Entity, c *component, value unsafe.Pointer) {
	for _, observer := range observers {
		w.queueNotification(observer, e, c, value)
	}
}

func (w *World) queueNotification(observer *Observer, e Entity, c *component, value unsafe.Pointer) {
	cell := c.newCell()
	c.copy(cell, value)
	w.notifications = append(w.notifications, notification{observer, e, c, cell})
}

// notify delivers the queued notifications, unless a loop or another delivery is under way and will do so.
func (w *World) notify() {
	if len(w.notifications) > 0 && w.openLoops == 0 && !w.notifying {
		w.deliverNotifications()
	}
}

func (w *World) deliverNotifications() {
	w.notifying = true
	next := 0
	runToEnd(func() {
		for next < len(w.notifications) {
			n := w.notifications[next]
			next++
			n.observer.call(n.entity, n.value)
			n.component.freeCell(n.value)
		}
		clear(w.notifications)
		w.notifications = w.notifications[:0]
		w.notifying = false
	})
}

// runToEnd calls work, which must go on from where it stopped, until it returns. The first panic reaches
// the caller with its stack, once the rest is done. Later ones are dropped: nesting them takes quadratic time.
func runToEnd(work func()) {
	done := false
	defer func() {
		for !done {
			func() {
				defer func() { _ = recover() }()
				work()
				done = true
			}()
		}
	}()
	work()
	done = true
}
