package ecs

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
)

// Restore puts the world back as it was at a snapshot, which stays usable. Entities spawned since are gone,
// and their values will be given out again. No observer runs. On an error nothing is changed.
func (w *World) Restore(from *Snapshot) error {
	switch {
	case from == nil || from.world == nil:
		return errors.New("ecs: Restore: the snapshot is empty; fill it with Snapshot first")
	case from.world != w:
		return errors.New("ecs: Restore: the snapshot is of another world")
	}
	if err := w.checkAtRest(); err != nil {
		return fmt.Errorf("ecs: Restore: %w", err)
	}
	w.beginCopying()
	defer w.copier.Reset()
	from.restoreStructure()
	from.restoreColumns()
	from.restoreResources()
	from.restoreChannels()
	from.restoreWatches()
	for _, restore := range from.trackers {
		restore()
	}
	return nil
}

func (s *Snapshot) restoreStructure() {
	w := s.world
	if w.structure == s.structure {
		return
	}
	for _, t := range w.tables[firstTable:] {
		var entities []Entity
		if int(t.id) < len(s.tables) {
			entities = s.tables[t.id].entities
		}
		w.resetRows(t, entities)
	}
	// Tables first used since then lose their place, or the abandoned future would decide their order.
	if !slices.Equal(w.order, s.order) {
		for _, t := range w.order {
			t.ordered = false
		}
		w.order = w.order[:0]
		for _, t := range s.order {
			w.appendToOrder(t)
		}
		w.orderVersion++
		w.orderRewound = w.orderVersion
	}
	w.slots = append(w.slots[:0], s.slots...)
	w.structure, w.firstFree, w.occupied = s.structure, s.firstFree, s.occupied
}

func (s *Snapshot) restoreColumns() {
	for _, t := range s.order {
		t.arrivals++
		for i, column := range t.columns {
			// Rows may share what they point to, so a CopyFrom must not find it there to reuse.
			column.component.clearPointers(column.base, len(t.entities))
			s.world.copier.Copy(column.component.plan, column.base, s.tables[t.id].columns[i].data, len(t.entities))
		}
	}
}

func (s *Snapshot) restoreResources() {
	for _, r := range s.world.resources {
		if i := slices.IndexFunc(s.resources, func(saved savedResource) bool { return saved.resource == r }); i >= 0 {
			r.present = true
			s.world.copier.Copy(r.plan, r.value, s.resources[i].value.data, 1)
		} else if r.saved() {
			r.present = false
			reflect.NewAt(r.of, r.value).Elem().SetZero()
		}
	}
}

// restoreChannels leaves a receiver that is newer than the snapshot with nothing to read.
func (s *Snapshot) restoreChannels() {
	for _, c := range s.world.channels {
		var saved savedChannel
		if i := slices.IndexFunc(s.channels, func(saved savedChannel) bool { return saved.channel == c }); i >= 0 {
			saved = s.channels[i]
		}
		c.buffer.reserve(c.typ, saved.count)
		c.clearPointers(c.buffer.data, saved.count)
		s.world.copier.Copy(c.plan, c.buffer.data, saved.events.data, saved.count)
		c.first, c.end = saved.end-uint64(saved.count), saved.end
		for _, cursor := range c.cursors {
			cursor.next = c.end
		}
		for _, then := range saved.cursors {
			then.cursor.next = then.next
		}
	}
}

// restoreWatches relies on restoreColumns, after which every table is news to every watch.
func (s *Snapshot) restoreWatches() {
	for i, seen := range s.watches {
		watch := s.world.watches[i]
		for j, t := range s.order {
			if watch.simulated && seen[j] {
				watch.markSeen(t)
			}
		}
	}
}
