package ecs

import (
	"errors"
	"fmt"
	"reflect"
	"unsafe"
	"weak"

	"github.com/facet/facet/internal/values/deep"
	"github.com/facet/facet/internal/values/grow"
	"github.com/facet/facet/internal/values/paged"
	"github.com/facet/facet/internal/values/plan"
	"github.com/facet/facet/internal/values/rows"
)

// Snapshot is a copy of one world's state, in memory. The zero value is ready to use.
// Reuse one: that copies only what differs, and allocates nothing for state that holds no slices, maps or pointers.
// Assigning one does not copy what it holds, so keep a separate Snapshot for each state.
type Snapshot struct {
	state   *savedState
	version uint64 // It is the state's version when this Snapshot was filled.
}

// savedState is what a Snapshot holds. Its memory is used again by each fill, which raises its version.
type savedState struct {
	world   *World
	version uint64

	slots      []slot
	slotStamps paged.Stamps
	firstFree  uint32
	occupied   int
	order      []*table
	tables     []savedTable // They go by table id.

	resources   []savedResource
	channels    []savedChannel
	watches     []savedWatch
	readers     []savedReader
	copies      []rows.Copy
	trackers    []func()
	log         *deep.Log   // It has the scripts, and is nil without a scene.
	sceneReader rows.Reader // It stands in for the copies in one that is arriving.
	arriving    bool        // It has come from ReadState.
}

type savedWatch struct {
	watch weak.Pointer[Watch]
	seen  []bool // It says for each table of savedState.order whether the watch had seen all of its changes.
}

type savedResource struct {
	resource *resource
	value    buffer
}

type savedChannel struct {
	channel *channel
	events  buffer
	count   int
	end     uint64
	cursors []savedCursor
}

type savedCursor struct {
	cursor *cursor
	next   uint64
}

// Snapshot copies the entities with their free list and generations, the order of tables and rows, all
// components and resources, and unread events. Slices, maps and pointers are copied deeply.
//
// A func or a channel cannot be copied, and is an error unless the type T that holds it has a method
// CopyFrom(*T), which then does all of T's copying. On an error the snapshot keeps what it held.
func (w *World) Snapshot(into *Snapshot) error {
	if into == nil {
		return errors.New("ecs: Snapshot: the snapshot is nil; pass the address of a Snapshot")
	}
	defer w.endCopying()
	err := w.checkAtRest()
	if err == nil {
		err = w.recordScripts()
	}
	if err == nil {
		w.touchWritten()
		err = w.checkCopyable()
	}
	if err != nil {
		return fmt.Errorf("ecs: Snapshot: %w", err)
	}
	if !into.current() || into.state.world != w {
		into.state = &savedState{world: w}
	}
	into.state.version++
	into.version = into.state.version
	into.state.fill()
	return nil
}

func (w *World) recordScripts() error {
	if w.extension == nil {
		return nil
	}
	if w.spareLog == nil {
		w.spareLog = &deep.Log{Anchors: &w.anchors}
	}
	w.spareLog.Reset()
	w.anchors.Log = w.spareLog
	return w.extension.Record(w.spareLog)
}

func (w *World) endCopying() {
	w.copier.Reset()
	w.anchors.Log = nil
}

// current is false for a zero Snapshot, and for a copy of one that has been filled again since.
func (s *Snapshot) current() bool { return s.state != nil && s.version == s.state.version }

func (s *savedState) fill() {
	s.log, s.world.spareLog = s.world.spareLog, s.log
	s.saveTables()
	s.saveResources()
	s.saveChannels()
	s.saveWatches()
	s.saveReaders()
	s.saveCopies()
	s.trackers = s.trackers[:0]
	for _, tracker := range s.world.trackers {
		if tracker.Save != nil {
			s.trackers = append(s.trackers, tracker.Save())
		}
	}
}

// checkAtRest is what both Snapshot and Restore need.
func (w *World) checkAtRest() error {
	if w.scheduled || w.openLoops > 0 || w.notifying || len(w.dying) > 0 {
		return errors.New("it was called from a system, an observer or a Tables loop; call it between steps")
	}
	for _, tracker := range w.trackers {
		if tracker.Check != nil {
			if err := tracker.Check(); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *resource) saved() bool { return r.present && !r.outside }

// save copies n values into a buffer.
func (w *World) save(into *buffer, t reflect.Type, p *plan.Plan, values unsafe.Pointer, n int) {
	if n > into.capacity {
		into.reserve(t, withSpare(n))
	}
	w.copier.Copy(p, into.data, values, n)
}

// withSpare returns how much room to make for n values, so that a growing world seldom allocates.
func withSpare(n int) int { return n + n/8 }

func (s *savedState) saveTables() {
	w := s.world
	s.firstFree = w.firstFree
	s.occupied = w.occupied
	paged.Copy(&s.slots, &s.slotStamps, w.slots, &w.slotStamps)
	s.order = append(s.order[:0], w.order...)
	s.tables = resized(s.tables, len(w.tables))
	for _, t := range w.order {
		s.tables[t.id].fill(t)
	}
}

func (s *savedState) saveCopies() {
	for _, newCopy := range s.world.newCopies[len(s.copies):] {
		s.copies = append(s.copies, newCopy())
	}
	for _, saved := range s.copies {
		saved.Save()
	}
}

func (s *savedState) saveResources() {
	s.resources = s.resources[:0]
	for _, r := range s.world.resources {
		if !r.saved() {
			continue
		}
		s.resources = resized(s.resources, len(s.resources)+1)
		saved := &s.resources[len(s.resources)-1]
		if saved.resource != r {
			*saved = savedResource{resource: r}
		}
		s.world.save(&saved.value, r.of, r.plan, r.value, 1)
	}
}

func (s *savedState) saveChannels() {
	s.channels = resized(s.channels, len(s.world.channels))
	for i, c := range s.world.channels {
		saved := &s.channels[i]
		if saved.channel != c {
			*saved = savedChannel{channel: c}
		}
		events, n := c.unreadState()
		s.world.save(&saved.events, c.typ, c.plan, events, n)
		saved.count = n
		saved.end = c.end
		saved.cursors = saved.cursors[:0]
		for _, cursor := range c.cursors {
			saved.cursors = append(saved.cursors, savedCursor{cursor, cursor.next})
		}
	}
}

func (s *savedState) saveWatches() {
	list := &s.world.watches
	list.prune()
	s.watches = resized(s.watches, len(list.watches))
	for i, pointer := range list.watches {
		saved := &s.watches[i]
		saved.watch = pointer
		saved.seen = saved.seen[:0]
		watch := pointer.Value()
		if watch == nil {
			continue
		}
		for _, t := range s.order {
			saved.seen = append(saved.seen, !watch.due(t))
		}
	}
}

func (s *savedState) saveReaders() {
	w := s.world
	w.pruneReaders()
	s.readers = resized(s.readers, len(w.readers))
	for i, r := range w.readers {
		s.readers[i].fill(r)
	}
}

// resized returns s at length n. Elements within its capacity keep what they held, for reuse.
func resized[T any](s []T, n int) []T {
	return grow.ToLen(s[:cap(s)], n)[:n]
}
