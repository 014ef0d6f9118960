package ecs

import "slices"

// Despawn removes e and the entities that depend on it, such as its descendants. The OnDespawn
// observers of all of them run first, then the rows go. A dead entity is ignored.
func (w *World) Despawn(e Entity) {
	w.mustBeAlone("Despawn", useCommands)
	if batch := len(w.dying); w.markDying(e) {
		w.despawnBatch(batch)
	}
}

// DespawnMany is Despawn for several entities. The OnDespawn observers of all of them run, in order, before the first row goes.
func (w *World) DespawnMany(entities []Entity) {
	w.mustBeAlone("DespawnMany", useCommands)
	batch := len(w.dying)
	for _, e := range entities {
		w.markDying(e)
	}
	w.despawnBatch(batch)
}

// despawnBatch despawns the entities from the given place in World.dying on.
func (w *World) despawnBatch(batch int) {
	w.markDependents(batch)
	if w.openLoops == 0 {
		w.finishDespawn(batch)
		return
	}
	for _, e := range w.dying[batch:] {
		w.pendingOf(e).despawned = true
		w.notePending(e)
		w.deferredDespawns = append(w.deferredDespawns, e)
		w.reportMoved(e)
	}
	w.dying = w.dying[:batch]
}

// Despawning reports whether Despawn has reached e and its row is not gone yet. That is so until the end
// of an open Tables loop, and then while the observers run. For those, e is alive so that they can read it.
func (w *World) Despawning(e Entity) bool {
	// Usually nothing is being despawned, and knowing that spares a look at the slot.
	return len(w.dying)+len(w.deferredDespawns) > 0 && w.isMarkedDying(e)
}

func (w *World) isMarkedDying(e Entity) bool {
	s := w.slotOf(e)
	return s != nil && s.generation&despawning != 0
}

// markDying adds e to the top batch unless it is dead or in a batch already.
func (w *World) markDying(e Entity) bool {
	s := w.slotOf(e)
	if s == nil || s.generation&despawning != 0 {
		return false
	}
	s.generation |= despawning
	w.dying = append(w.dying, e)
	return true
}

// markDependents grows the batch depth first, without recursion.
func (w *World) markDependents(batch int) {
	for _, root := range w.dying[batch:] {
		w.pushDependents(root)
		for last := len(w.dependents) - 1; last >= 0; last = len(w.dependents) - 1 {
			e := w.dependents[last]
			w.dependents = w.dependents[:last]
			if w.markDying(e) {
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
	if len(w.dependents) > start+1 {
		slices.Reverse(w.dependents[start:])
	}
}

// finishDeferredDespawn is for a batch that has waited for a loop to end, and may have gained dependents meanwhile.
func (w *World) finishDeferredDespawn(batch int) {
	if len(w.despawnObservers) == 0 {
		w.markDependents(batch) // With observers, finishDespawn does this.
	}
	w.finishDespawn(batch)
}

// finishDespawn calls each observer for each entity of the batch, and then deletes the rows.
func (w *World) finishDespawn(batch int) {
	observers := w.despawnObservers
	if len(observers) == 0 {
		w.deleteBatch(batch)
		return
	}
	defer w.deleteBatch(batch)

	// The two places live outside the function, so that it can go on after an observer has panicked.
	entity := batch
	nextObserver := 0
	runToEnd(func() {
		for entity < len(w.dying) {
			for nextObserver < len(observers) {
				observer := observers[nextObserver]
				nextObserver++
				observer.call(w.dying[entity], nil)
			}
			entity++
			nextObserver = 0
			if entity == len(w.dying) {
				w.markDependents(batch) // Observers may have attached more.
			}
		}
	})
}

func (w *World) deleteBatch(batch int) {
	for _, e := range w.dying[batch:] {
		s := w.slots[e.Index()]
		t := w.tables[s.table]
		if t.mask.meets(&w.watchedRemovals) {
			for _, column := range t.columns {
				w.announce(column.component.onRemove, e, column.component, column.at(s.row))
			}
		}
		w.deleteRow(t, s.row, nil, 0)
		w.freeEntity(e)
		w.reportGone(e)
	}
	for _, r := range w.looseRelations {
		r.removeFromSources(w.dying[batch:])
	}
	w.dying = w.dying[:batch]
	w.notify()
}
