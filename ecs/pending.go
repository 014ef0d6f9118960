package ecs

import (
	"iter"
	"unsafe"
)

// pendingEntity is the net effect of what an open loop has done to one entity's structure.
// Lookups read through it, so only the row waits.
type pendingEntity struct {
	entity    Entity
	from      *table // It is nil if the entity was spawned in the loop.
	to        *table
	row       uint32 // It is the row in from.
	lastValue uint32 // It is an index into World.staged plus one, or 0 for none.
	despawned bool
}

// stagedValue holds a component that has no column to go in yet.
type stagedValue struct {
	component *component
	cell      unsafe.Pointer
	previous  uint32 // It leads to the entity's value before this one, as pendingEntity.lastValue does.
}

// Defer runs change as if it were the body of a Tables loop: however much it adds and removes,
// each entity moves once, and no observer sees the work half done.
func (w *World) Defer(change func()) {
	w.mustBeAlone("a structural change", useCommands)
	w.openLoops++
	defer w.endLoop()
	change()
}

// Deferring reports whether a Tables loop or a Defer call is open.
func (w *World) Deferring() bool { return w.openLoops > 0 }

// Pending visits the entities that the open loop has spawned, despawned, or given other components,
// and whose rows do not show it yet. The loop's body must not change the world.
func (w *World) Pending() iter.Seq[Entity] {
	return func(yield func(Entity) bool) {
		for i := range w.pending {
			if !yield(w.pending[i].entity) {
				return
			}
		}
	}
}

// AfterLoop calls run when the outermost Tables loop has ended and the rows have moved,
// or at once if no loop is open.
func (w *World) AfterLoop(run func()) {
	w.mustBeAlone("AfterLoop", useCommands)
	if w.openLoops == 0 {
		run()
	} else {
		w.afterLoop = append(w.afterLoop, run)
	}
}

func runAll(calls []func()) {
	runToEnd(func() {
		for len(calls) > 0 {
			call := calls[0]
			calls = calls[1:]
			call()
		}
	})
}

// endLoop moves the rows, and then runs observers of adding and removing, AfterLoop calls, and despawns.
func (w *World) endLoop() {
	w.openLoops--
	if w.openLoops > 0 {
		return
	}
	w.endBorrowsIfIdle()
	if len(w.pending)+len(w.afterLoop) == 0 {
		return
	}
	w.applyPending()
	if len(w.deferredDespawns) > 0 {
		defer w.finishDeferredDespawn(len(w.dying))
		w.dying = append(w.dying, w.deferredDespawns...)
		w.deferredDespawns = w.deferredDespawns[:0]
	}
	if len(w.afterLoop) > 0 {
		defer runAll(w.afterLoop)
		w.afterLoop = nil
	}
	w.notify()
}

// endBorrowsIfIdle notes that no slice of a column is in use any more, unless a loop is still open.
func (w *World) endBorrowsIfIdle() {
	if w.openLoops == 0 && w.openEaches == 0 {
		w.borrowEpoch++
	}
}

func (w *World) addPending(p pendingEntity) {
	s := &w.slots[p.entity.Index()]
	s.table = pendingTable
	s.row = uint32(len(w.pending))
	if p.to != p.from {
		p.to.incoming++
	}
	w.pending = append(w.pending, p)
	w.notePending(p.entity)
}

// notePending logs a change that has no row to be marked in yet, for PossibleChanges.
func (w *World) notePending(e Entity) {
	w.lockRecord()
	if last := len(w.pendingLog) - 1; last < w.pendingLogRead || w.pendingLog[last] != e {
		w.pendingLog = append(w.pendingLog, e)
	}
	w.unlockRecord()
}

func (w *World) pendingOf(e Entity) *pendingEntity {
	s := &w.slots[e.Index()]
	if s.table != pendingTable {
		t := w.tables[s.table]
		w.addPending(pendingEntity{entity: e, from: t, to: t, row: s.row})
	}
	return &w.pending[s.row]
}

// redirect changes the table that e is bound for.
func (w *World) redirect(e Entity, to *table) *pendingEntity {
	p := w.pendingOf(e)
	if p.to != p.from {
		p.to.incoming--
	}
	if to != p.from {
		to.incoming++
	}
	p.to = to
	w.notePending(e)
	w.reportMoved(e)
	return p
}

// stage returns where to write the value of c, which p has just gained.
func (w *World) stage(p *pendingEntity, c *component) unsafe.Pointer {
	if p.from != nil && p.from.mask.has(c.id) {
		column := c.columns[p.from.id]
		column.markAlone(p.row)
		return column.at(p.row)
	}
	if cell := w.stagedCell(p, c); cell != nil {
		return cell
	}
	cell := c.newCell()
	w.staged = append(w.staged, stagedValue{c, cell, p.lastValue})
	p.lastValue = uint32(len(w.staged))
	return cell
}

func (w *World) stagedCell(p *pendingEntity, c *component) unsafe.Pointer {
	for i := p.lastValue; i != 0; i = w.staged[i-1].previous {
		if w.staged[i-1].component == c {
			return w.staged[i-1].cell
		}
	}
	return nil
}

// applyPending moves the rows. Despawned entities get theirs too, for their observers to read.
func (w *World) applyPending() {
	for i := range w.pending {
		p := &w.pending[i]
		row := w.applyMove(p)
		for v := p.lastValue; v != 0; v = w.staged[v-1].previous {
			value := w.staged[v-1]
			if column := value.component.columnIn(p.to.id); column != nil {
				value.component.copy(column.at(row), value.cell)
			}
			value.component.freeCell(value.cell)
		}
	}
	w.pending = w.pending[:0]
	w.staged = w.staged[:0]
	w.pendingLog = w.pendingLog[:0]
	w.pendingLogRead = 0
	w.pendingRound++
}

func (w *World) applyMove(p *pendingEntity) (row uint32) {
	if p.from == p.to {
		s := &w.slots[p.entity.Index()]
		s.table = p.to.id
		s.row = p.row
		return p.row
	}
	p.to.incoming--
	if p.from == nil {
		row = w.insertRow(p.entity, p.to)
		w.reportMoved(p.entity)
		return row
	}
	return w.moveRow(p.entity, p.from, p.row, p.to)
}
