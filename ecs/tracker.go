package ecs

// Tracker keeps a structure outside the tables in step with them, as the hierarchy and the facade do.
// Unlike observers, its functions are called in the middle of a change, also inside loops,
// and must not change the world. Any of them may be nil.
type Tracker struct {
	// Dependents appends the entities that must be despawned along with e.
	Dependents func(e Entity, into []Entity) []Entity
	// Moved says that e's row has moved or its set of components has changed: its Refs are void.
	Moved func(e Entity)
	// Gone says that e's row has been deleted.
	Gone func(e Entity)

	// Ignores reports that Dependents and Gone would do nothing for any entity of a table, so that DespawnAll can leave them out.
	Ignores func(Table) bool
	// Shrink gives back memory that the structure no longer needs. World.Shrink calls it last.
	Shrink func()

	// Check returns why the structure cannot take part in a Snapshot or Restore now, or nil.
	Check func() error
	// Save copies the structure for a Snapshot. Restore calls the result once the rows are back, in place
	// of Moved and Gone: every Ref is void then. A structure that is a resource needs no Save.
	Save func() (restore func())
}

// Track adds a tracker for the life of the world.
func (w *World) Track(tracker Tracker) { w.trackers = append(w.trackers, tracker) }

// trackersFollow reports whether a tracker must hear of despawns in a table.
func (w *World) trackersFollow(t *table) bool {
	for i := range w.trackers {
		tracker := &w.trackers[i]
		listens := tracker.Dependents != nil || tracker.Gone != nil
		if listens && (tracker.Ignores == nil || !tracker.Ignores(t.whole())) {
			return true
		}
	}
	return false
}

func (w *World) reportMoved(e Entity) {
	for i := range w.trackers {
		if moved := w.trackers[i].Moved; moved != nil {
			moved(e)
		}
	}
}

func (w *World) reportGone(e Entity) {
	for i := range w.trackers {
		if gone := w.trackers[i].Gone; gone != nil {
			gone(e)
		}
	}
}

// Ref is the address of one entity's component, for code that cannot afford even Column.Of.
// It is valid until a Tracker hears that the entity has moved or gone. The zero Ref is not Valid.
type Ref[T any] struct {
	value  *T
	column *column // It is nil for a value that waits for a loop to end.
	row    uint32
}

// Ref returns the address of e's component. The result is not Valid if e is dead or has none.
func (c Column[T]) Ref(e Entity) Ref[T] {
	c.component.world.touch(&c.component.subject, c.write)
	value, column, row := c.component.locate(e)
	if value != nil && column == nil {
		c.component.world.notePending(e)
	}
	return Ref[T]{(*T)(value), column, row}
}

// Valid reports whether the Ref points at a component.
func (r Ref[T]) Valid() bool { return r.value != nil }

// Read returns the component, for reading only.
func (r Ref[T]) Read() *T { return r.value }

// Write returns the component and marks it changed. In a parallel loop use Column.Of instead.
func (r Ref[T]) Write() *T {
	if r.column != nil {
		r.column.markAndPin(r.row, (*column).markAlone)
	}
	return r.value
}
