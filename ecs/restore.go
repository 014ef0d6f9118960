package ecs

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/facet/facet/internal/values/paged"
	"github.com/facet/facet/internal/values/rows"
)

// Restore puts the world back as it was at a snapshot, which stays usable. Entities spawned since are gone,
// and their values will be given out again. No observer runs. On an error nothing is changed.
func (w *World) Restore(from *Snapshot) error {
	switch {
	case from == nil || from.state == nil:
		return errors.New("ecs: Restore: the snapshot is empty; fill it with Snapshot first")
	case !from.current():
		return errors.New("ecs: Restore: the snapshot is a copy of one that has been filled again; keep a separate Snapshot for each state")
	case from.state.world != w:
		return errors.New("ecs: Restore: the snapshot is of another world")
	}
	if err := w.checkAtRest(); err != nil {
		return fmt.Errorf("ecs: Restore: %w", err)
	}
	w.settleExtension()
	from.state.restore()
	return nil
}

func (w *World) settleExtension() {
	if w.extension != nil {
		w.extension.Settle()
	}
}

func (s *savedState) restore() {
	s.world.anchors.Log = s.log
	defer s.world.endCopying()
	s.world.liftLocalValues()
	s.world.rowChanges++
	s.world.closeRecord()
	s.world.touchWritten()
	s.restoreOrder()
	s.restoreTables()
	s.restoreResources()
	s.restoreChannels()
	s.restoreReaders()
	s.restoreWatches()
	s.world.lowerLocalValues()
	for _, saved := range s.copies {
		saved.Restore()
	}
	if s.sceneReader != nil {
		s.sceneReader.Commit()
	}
	if s.log != nil {
		s.log.Restore()
	}
	for _, restore := range s.trackers {
		restore()
	}
	for _, restored := range s.world.onRestore {
		restored()
	}
}

// restoreOrder empties the tables that were first used since the snapshot. They lose their place,
// or the abandoned future would decide their order.
func (s *savedState) restoreOrder() {
	w := s.world
	if slices.Equal(w.order, s.order) {
		return
	}
	for _, t := range w.order {
		t.ordered = false
	}
	for _, t := range s.order {
		t.ordered = true
	}
	for _, t := range w.order {
		if !t.ordered {
			new(savedTable).restore(w, t)
		}
	}
	w.order = append(w.order[:0], s.order...)
	w.orderVersion++
	w.orderRewound = w.orderVersion
}

func (s *savedState) restoreTables() {
	w := s.world
	for _, t := range s.order {
		s.tables[t.id].restore(w, t)
	}
	paged.Copy(&w.slots, &w.slotStamps, s.slots, &s.slotStamps)
	w.firstFree = s.firstFree
	w.occupied = s.occupied
}

func (s *savedState) restoreResources() {
	for _, r := range s.world.resources {
		i := slices.IndexFunc(s.resources, func(saved savedResource) bool { return saved.resource == r })
		if r.outside || i < 0 && s.arriving && r.setUp {
			continue
		}
		r.present = i >= 0
		if r.present && s.arriving && s.world.movesOnArrival(r.of) {
			reflect.NewAt(r.of, r.value).Elem().Set(reflect.NewAt(r.of, s.resources[i].value.data).Elem())
			continue
		}
		// As with rows, a part's CopyFrom must not reuse memory that it may have come to share.
		if !r.present || !r.plan.CopiesItself() {
			reflect.NewAt(r.of, r.value).Elem().SetZero()
		}
		if r.present {
			s.world.copier.Copy(r.plan, r.value, s.resources[i].value.data, 1)
		}
	}
}

func (w *World) movesOnArrival(resource reflect.Type) bool {
	return slices.ContainsFunc(w.parts, func(part rows.Part) bool { return part.Moves == resource })
}

// restoreChannels undoes what systems did to make or close receivers. One that was made between steps
// may belong to a newer system, so it stays, with nothing to read.
func (s *savedState) restoreChannels() {
	for _, c := range s.world.channels {
		var saved savedChannel
		if i := slices.IndexFunc(s.channels, func(saved savedChannel) bool { return saved.channel == c }); i >= 0 {
			saved = s.channels[i]
		}
		if c.local {
			c.restoreLocalCursors(saved.cursors)
			continue
		}
		c.clearPointers(c.buffer.data, int(c.end-c.first))
		c.buffer.reserve(c.typ, saved.count)
		s.world.copier.Copy(c.plan, c.buffer.data, saved.events.data, saved.count)
		c.first = saved.end - uint64(saved.count)
		c.end = saved.end
		c.restoreCursors(saved.cursors)
	}
}

func (c *channel) restoreCursors(saved []savedCursor) {
	for _, cursor := range c.cursors {
		cursor.next = c.end
		cursor.closed = cursor.owner != byProgram
	}
	for _, then := range saved {
		if cursor := then.cursor; !cursor.closedForGood {
			cursor.next = then.next
			cursor.closed = false
			if !slices.Contains(c.cursors, cursor) {
				c.cursors = append(c.cursors, cursor)
			}
		}
	}
	c.dropClosed()
}

// restoreWatches marks as seen what the watches of systems had seen at the snapshot. It comes after
// restoreTables, which makes every table count as changed.
func (s *savedState) restoreWatches() {
	for _, saved := range s.watches {
		watch := saved.watch.Value()
		if watch == nil || !watch.usedBySystem {
			continue
		}
		for i, t := range s.order {
			if saved.seen[i] {
				watch.markSeen(t)
			}
		}
	}
}

// closeRecord passes all marks on, as the rows that they stand for are about to be replaced.
func (w *World) closeRecord() {
	for _, t := range w.order {
		t.beforeRowsChange()
		for _, column := range t.columns {
			column.passMarksOn()
		}
	}
	for _, r := range w.readers {
		r.beforeRestore()
	}
}

func (s *savedState) restoreReaders() {
	// Both lists are in the order in which the readers were made.
	saved := s.readers
	for _, r := range s.world.readers {
		i := slices.IndexFunc(saved, func(then savedReader) bool { return then.reader == r })
		if i < 0 {
			r.afterRestore(&savedReader{})
			continue
		}
		r.afterRestore(&saved[i])
		saved = saved[i+1:]
	}
}
