package ecs

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"unsafe"

	"github.com/facet/facet/internal/deep"
)

// OutsideSnapshots marks a type that is not part of the game's state, such as an asset or a scratch buffer.
// Snapshots keep a pointer to it as it is, and leave a resource of it alone. Hash does not look inside it.
type OutsideSnapshots interface{ OutsideSnapshots() }

// The handles that a game may keep in its own state.

// OutsideSnapshots lets a component or resource point to the world.
func (*World) OutsideSnapshots() {}

// OutsideSnapshots lets a component or resource point to a query.
func (*Query) OutsideSnapshots() {}

// OutsideSnapshots lets a component or resource point to a watch.
func (*Watch) OutsideSnapshots() {}

// OutsideSnapshots lets a component or resource point to a template.
func (*Template) OutsideSnapshots() {}

func (*component) OutsideSnapshots() {}
func (*resource) OutsideSnapshots()  {}
func (*channel) OutsideSnapshots()   {}
func (*cursor) OutsideSnapshots()    {}

// Snapshot is a copy of one world's state, in memory. The zero value is ready to use.
// Reuse one: that allocates nothing for state that holds no slices, maps or pointers.
type Snapshot struct {
	world *World

	structure uint64
	slots     []slot
	firstFree uint32
	occupied  int
	order     []*table
	tables    []savedTable // by table id

	resources []savedResource
	channels  []savedChannel
	watches   [][]bool // for each of World.watches and each of order: had it seen that table?
	trackers  []func()
}

type savedTable struct {
	entities []Entity
	columns  []buffer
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
	if err := cmp.Or(w.checkAtRest(), w.checkCopyable()); err != nil {
		return fmt.Errorf("ecs: Snapshot: %w", err)
	}
	if into.world != w {
		*into = Snapshot{world: w}
	}
	w.beginCopying()
	defer w.copier.Reset()
	into.saveStructure()
	into.saveColumns()
	into.saveResources()
	into.saveChannels()
	into.saveWatches()
	into.trackers = into.trackers[:0]
	for _, tracker := range w.trackers {
		if tracker.Save != nil {
			into.trackers = append(into.trackers, tracker.Save())
		}
	}
	return nil
}

// checkAtRest is what both Snapshot and Restore need.
func (w *World) checkAtRest() error {
	if w.scheduled || w.loops > 0 || w.notifying || len(w.dying) > 0 {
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

func (w *World) checkCopyable() (err error) {
	check := func(s *subject, plan *deep.Plan, values unsafe.Pointer, n int) {
		if err == nil && n > 0 {
			if problem := w.tryCopy(s.of, plan, values, n); problem != nil {
				err = fmt.Errorf("in the %v: %w", s, problem)
			}
		}
	}
	for _, t := range w.order {
		for _, column := range t.pointerColumns {
			check(&column.component.subject, column.component.plan, column.base, len(t.entities))
		}
	}
	for _, r := range w.resources {
		if r.saved() {
			check(&r.subject, r.plan, r.value, 1)
		}
	}
	for _, c := range w.channels {
		events, n := c.unread()
		check(&c.subject, c.plan, events, n)
	}
	return err
}

// tryCopy makes a trial copy where the type alone does not tell.
func (w *World) tryCopy(t reflect.Type, plan *deep.Plan, values unsafe.Pointer, n int) error {
	if plan.Problem() != nil || !plan.Dynamic() {
		return plan.Problem()
	}
	var scratch buffer
	scratch.reserve(t, n)
	w.beginCopying()
	w.copier.Copy(plan, scratch.data, values, n)
	return w.copier.Reset()
}

// beginCopying keeps pointers to resources as they are, since a resource never changes its address.
func (w *World) beginCopying() {
	for _, r := range w.resources {
		w.copier.Keep(r.plan, r.value)
	}
}

func (r *resource) saved() bool { return r.present && !r.outside }

// save copies n values into a buffer, with room to spare so that a growing world seldom allocates.
func (w *World) save(into *buffer, t reflect.Type, plan *deep.Plan, values unsafe.Pointer, n int) {
	if n > into.capacity {
		into.reserve(t, n+n/8)
	}
	w.copier.Copy(plan, into.data, values, n)
}

func (s *Snapshot) saveStructure() {
	w := s.world
	if w.structure == 0 {
		w.structures++
		w.structure = w.structures
	}
	if s.structure == w.structure {
		return
	}
	s.structure, s.firstFree, s.occupied = w.structure, w.firstFree, w.occupied
	s.slots, s.order, s.tables = append(s.slots[:0], w.slots...), append(s.order[:0], w.order...), resized(s.tables, len(w.tables))
	for id := firstTable; id < len(w.tables); id++ {
		s.tables[id].entities = append(s.tables[id].entities[:0], w.tables[id].entities...)
	}
}

func (s *Snapshot) saveColumns() {
	for _, t := range s.order {
		saved := &s.tables[t.id]
		saved.columns = resized(saved.columns, len(t.columns))
		for i, column := range t.columns {
			s.world.save(&saved.columns[i], column.component.typ, column.component.plan, column.base, len(t.entities))
		}
	}
}

func (s *Snapshot) saveResources() {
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

func (s *Snapshot) saveChannels() {
	s.channels = resized(s.channels, len(s.world.channels))
	for i, c := range s.world.channels {
		saved := &s.channels[i]
		if saved.channel != c {
			*saved = savedChannel{channel: c}
		}
		events, n := c.unread()
		s.world.save(&saved.events, c.typ, c.plan, events, n)
		saved.count, saved.end, saved.cursors = n, c.end, saved.cursors[:0]
		for _, cursor := range c.cursors {
			saved.cursors = append(saved.cursors, savedCursor{cursor, cursor.next})
		}
	}
}

func (s *Snapshot) saveWatches() {
	s.watches = resized(s.watches, len(s.world.watches))
	for i, watch := range s.world.watches {
		s.watches[i] = s.watches[i][:0]
		for _, t := range s.order {
			s.watches[i] = append(s.watches[i], !watch.due(t))
		}
	}
}

// resized returns s at length n. Elements within its capacity keep what they held, for reuse.
func resized[T any](s []T, n int) []T {
	return append(s[:cap(s)], make([]T, max(0, n-cap(s)))...)[:n]
}
