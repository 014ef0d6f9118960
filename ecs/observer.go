package ecs

import "unsafe"

type observer func(e Entity, value unsafe.Pointer)

// notice is one call that is owed to an observer.
type notice struct {
	observe   observer
	entity    Entity
	component *component
	value     unsafe.Pointer
}

// OnAdd calls observe after an entity gains a T, by Set or by being spawned, with the value that
// it was given. Overwriting a component is not adding it.
//
// Add and remove observers run one at a time, in the order of the changes, and never inside a Tables
// loop. They may change anything, so the entity may have changed again by the time one is called.
func OnAdd[T any](w *World, observe func(Entity, T)) {
	c := componentOf[T](w)
	c.onAdd = append(c.onAdd, typedObserver(observe))
}

// OnRemove calls observe after an entity loses its T, by Remove or by being despawned, with the
// value that it had. See OnAdd for when observers run.
func OnRemove[T any](w *World, observe func(Entity, T)) {
	c := componentOf[T](w)
	w.watchedRemovals.add(c.id)
	c.onRemove = append(c.onRemove, typedObserver(observe))
}

func typedObserver[T any](observe func(Entity, T)) observer {
	return func(e Entity, value unsafe.Pointer) { observe(e, *(*T)(value)) }
}

// OnDespawn calls observe just before an entity's row goes, while all of its data can be read.
// It never runs inside a Tables loop, and may change anything.
func (w *World) OnDespawn(observe func(Entity)) {
	w.despawnObservers = append(w.despawnObservers, observe)
}

// announce queues a copy of the value for each observer.
func (w *World) announce(observers []observer, e Entity, c *component, value unsafe.Pointer) {
	for _, observe := range observers {
		w.queueNotice(observe, e, c, value)
	}
}

func (w *World) queueNotice(observe observer, e Entity, c *component, value unsafe.Pointer) {
	cell := c.newCell()
	c.copy(cell, value)
	w.notices = append(w.notices, notice{observe, e, c, cell})
}

func (w *World) notify() {
	if len(w.notices) > 0 && w.loops == 0 && !w.notifying {
		w.deliverNotices()
	}
}

func (w *World) deliverNotices() {
	w.notifying = true
	next := 0
	runToEnd(func() {
		for next < len(w.notices) {
			n := w.notices[next]
			next++
			n.observe(n.entity, n.value)
			n.component.freeCell(n.value)
		}
		clear(w.notices)
		w.notices = w.notices[:0]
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
