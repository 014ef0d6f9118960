package ecs

import "slices"

// Despawn removes e and the entities that depend on it, such as its descendants. The OnDespawn
// observers of all of them run first, then the rows go. A dead entity is ignored.
func (w *World) Despawn(e Entity) {
	w.mustBeAlone("Despawn", useCommands)
	if batch := len(w.dying); w.condemn(e) {
		w.despawnBatch(batch)
	}
}

// DespawnMany is Despawn for several entities. The OnDespawn observers of all of them run, in order, before the first row goes.
func (w *World) DespawnMany(entities []Entity) {
	w.mustBeAlone("DespawnMany", useCommands)
	batch := len(w.dying)
	for _, e := range entities {
		w.condemn(e)
	}
	w.despawnBatch(batch)
}

// despawnBatch despawns what has been condemned from the given place in World.dying on.
func (w *World) despawnBatch(batch int) {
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

// Despawning reports whether Despawn has reached e and its row is not gone yet. That is so until the end
// of an open Tables loop, and then while the observers run. For those, e is alive so that they can read it.
func (w *World) Despawning(e Entity) bool {
	return len(w.dying)+len(w.doomed) > 0 && w.isCondemned(e) // mostly nothing is, which spares a look at the slot
}

func (w *World) isCondemned(e Entity) bool {
	s := w.slotOf(e)
	return s != nil && s.generation&despawning != 0
}

// condemn adds e to the top batch unless it is dead or in a batch already.
func (w *World) condemn(e Entity) bool {
	s := w.slotOf(e)
	if s == nil || s.generation&despawning != 0 {
		return false
	}
	s.generation |= despawning
	w.dying = append(w.dying, e)
	return true
}

// condemnDependents grows the batch depth first, without recursion.
func (w *World) condemnDependents(batch int) {
	for _, root := range w.dying[batch:] {
		w.pushDependents(root)
		for last := len(w.dependents) - 1; last >= 0; last = len(w.dependents) - 1 {
			e := w.dependents[last]
			w.dependents = w.dependents[:last]
			if w.condemn(e) {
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

// finishDespawn calls each observer for each entity of the batch, and then deletes the rows.
func (w *World) finishDespawn(batch int) {
	observers := w.despawnObservers
	if len(observers) == 0 {
		w.deleteBatch(batch)
		return
	}
	defer w.deleteBatch(batch)
	calls := 0
	runToEnd(func() {
		for {
			next := batch + calls/len(observers)
			if next == len(w.dying) {
				// Observers may have attached more.
				w.condemnDependents(batch)
				if next == len(w.dying) {
					return
				}
			}
			calls++
			observers[(calls-1)%len(observers)](w.dying[next])
		}
	})
}

func (w *World) deleteBatch(batch int) {
	for _, e := range w.dying[batch:] {
		s := w.slots[e.Index()]
		t := w.tables[s.table]
		for i := 0; i < len(t.columns) && t.mask.meets(&w.watchedRemovals); i++ {
			column := t.columns[i]
			w.announce(column.component.onRemove, e, column.component, column.at(s.row))
		}
		w.deleteRow(t, s.row)
		w.freeEntity(e)
		w.reportGone(e)
	}
	w.dying = w.dying[:batch]
	w.notify()
}
