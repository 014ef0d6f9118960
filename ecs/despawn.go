package ecs

import "slices"

// Despawn removes e and the entities that depend on it, such as its descendants. The OnDespawn
// observers of all of them run first, then the rows go. A dead entity is ignored.
func (w *World) Despawn(e Entity) {
	batch := len(w.dying)
	if !w.condemn(e) {
		return
	}
	w.condemnDependents(batch)
	if w.loops == 0 {
		w.finishDespawn(batch)
		return
	}
	for _, victim := range w.dying[batch:] {
		w.pendingOf(victim).despawned = true
		w.doomed = append(w.doomed, victim)
		w.reportMoved(victim)
	}
	w.dying = w.dying[:batch]
}

// Despawning reports whether Despawn has reached e and its row is not gone yet. That is so while
// despawn observers run, when e is alive for them to read, and until the end of an open Tables loop.
func (w *World) Despawning(e Entity) bool {
	s := w.slotOf(e)
	return s != nil && s.despawning
}

// condemn adds e to the top batch unless it is dead or in a batch already.
func (w *World) condemn(e Entity) bool {
	s := w.slotOf(e)
	if s == nil || s.despawning {
		return false
	}
	s.despawning = true
	w.dying = append(w.dying, e)
	return true
}

// condemnDependents grows the batch depth first, without recursion.
func (w *World) condemnDependents(batch int) {
	for _, root := range w.dying[batch:] {
		w.pushDependents(root)
		for last := len(w.dependents) - 1; last >= 0; last = len(w.dependents) - 1 {
			e := w.dependents[last]
			if w.dependents = w.dependents[:last]; w.condemn(e) {
				w.pushDependents(e)
			}
		}
	}
}

func (w *World) pushDependents(e Entity) {
	start := len(w.dependents)
	for i := range w.trackers {
		if dependents := w.trackers[i].Dependents; dependents != nil {
			w.dependents = dependents(e, w.dependents)
		}
	}
	slices.Reverse(w.dependents[start:])
}

func (w *World) finishDespawn(batch int) {
	if len(w.despawnObservers) == 0 {
		w.deleteBatch(batch)
	} else {
		w.observeBatch(batch, w.despawnObservers, 0)
	}
}

// observeBatch calls each observer for each entity, from the given call on, and deletes the batch.
// If an observer panics, the rest is done while the panic unwinds.
func (w *World) observeBatch(batch int, observers []func(Entity), call int) {
	finished := false
	defer func() {
		if !finished {
			w.observeBatch(batch, observers, call)
		}
	}()
	for {
		if batch+call/len(observers) == len(w.dying) {
			w.condemnDependents(batch) // observers may have attached more
			if batch+call/len(observers) == len(w.dying) {
				break
			}
		}
		e, observe := w.dying[batch+call/len(observers)], observers[call%len(observers)]
		call++
		observe(e)
	}
	finished = true
	w.deleteBatch(batch)
}

func (w *World) deleteBatch(batch int) {
	for _, e := range w.dying[batch:] {
		s := w.slots[e.Index()]
		t := w.tables[s.table]
		for _, column := range t.columns {
			w.announce(column.component.onRemove, e, column.component, column.at(s.row))
		}
		w.deleteRow(t, s.row)
		w.freeEntity(e)
		w.reportGone(e)
	}
	w.dying = w.dying[:batch]
	w.notify()
}
