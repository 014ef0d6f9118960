package scripts

import (
	"cmp"

	"github.com/facet/facet/internal/sys/calls"
	"github.com/facet/facet/internal/sys/workers"
)

// Entry is one script's part in a Schedule.
type Entry struct {
	// Order is the script's ExecutionOrder, and Serial counts up in the order added.
	Order  int
	Serial uint64
	slots  [listCount]int32 // They are its indices in its groups of the three lists.
	Hooks  Hooks
	// Lane is SerialLane, or for a parallel script one that no other script of its object has. Lanes run one after another.
	Lane   uint8
	active bool
}

// SerialLane is the lane of the scripts that run one at a time.
const SerialLane = 0

func (e *Entry) turn() turn { return turn{e.Order, e.Lane} }

// Active reports whether the script's update hooks are being called.
func (e *Entry) Active() bool { return e.active }

// Compare gives the running order.
func Compare(a, b *Entry) int {
	if a.Order != b.Order {
		return cmp.Compare(a.Order, b.Order)
	}
	return cmp.Compare(a.Serial, b.Serial)
}

// The lists, as indices of Entry.slots.
const (
	fixedList = iota
	updateList
	lateList
	listCount
)

// Schedule calls the three update hooks of a scene's scripts.
type Schedule struct {
	added           uint64
	count, updating int

	fixed  list[calls.FixedUpdater]
	update list[calls.Updater]
	late   list[calls.LateUpdater]
}

// Host is the scene that a Schedule calls scripts for.
type Host interface {
	// Panicked is called while a hook's panic still has its stack. The phase goes on unless it returns an error,
	// with which the phase then panics.
	Panicked(recovered any, culprit *Entry, hook string) error
	// RunParallel calls all of a lane's scripts.
	RunParallel(Lane)
}

// Lane is the parallel scripts that have one hook, execution order and Entry.Lane. So no two belong to one object.
type Lane interface {
	Hook() string
	// Len returns the number of slots. A slot may belong to a script that is not to run, and calling it does nothing.
	Len() int
	Entry(slot int) *Entry
	// Has reports whether a script is one that the lane calls.
	Has(*Entry) bool
	// Run calls the slots from one up to another, and keeps each in current meanwhile.
	Run(from, to int, current *int)
	// Cost is how long the whole lane has been taking.
	Cost() *workers.Estimate
}

// NewSchedule returns an empty schedule.
func NewSchedule(host Host) *Schedule {
	idle := &calls.Idle{}
	return &Schedule{
		fixed:  list[calls.FixedUpdater]{hook: FixedUpdate, name: "FixedUpdate", index: fixedList, loop: calls.FixedUpdate, idle: idle, host: host},
		update: list[calls.Updater]{hook: Update, name: "Update", index: updateList, loop: calls.Update, idle: idle, host: host},
		late:   list[calls.LateUpdater]{hook: LateUpdate, name: "LateUpdate", index: lateList, loop: calls.LateUpdate, idle: idle, host: host},
	}
}

// Len returns the number of scripts that have been added and not removed.
func (s *Schedule) Len() int { return s.count }

// Has reports whether a script that has had an update hook may still be in that hook's list.
func (s *Schedule) Has(hook Hooks) bool {
	switch hook {
	case FixedUpdate:
		return len(s.fixed.byTurn) > 0
	case Update:
		return len(s.update.byTurn) > 0
	}
	return len(s.late.byTurn) > 0
}

// Updating returns how many of those have an update hook.
func (s *Schedule) Updating() int { return s.updating }

// Add gives a script, whose Order, Hooks and Lane are set, its place in the running order. It is not Active yet.
func (s *Schedule) Add(e *Entry, head *calls.Head) {
	if e.Hooks.Has(AnyUpdate) {
		s.updating++
	}
	s.added++
	s.count++
	e.Serial = s.added
	if e.Hooks.Has(FixedUpdate) {
		s.fixed.add(e, head)
	}
	if e.Hooks.Has(Update) {
		s.update.add(e, head)
	}
	if e.Hooks.Has(LateUpdate) {
		s.late.add(e, head)
	}
}

// LastSerial returns the Serial of the script that was added last.
func (s *Schedule) LastSerial() uint64 { return s.added }

// SetLastSerial is for a rollback. When the next script is added, none that is there may have a higher Serial.
func (s *Schedule) SetLastSerial(serial uint64) { s.added = serial }

// Remove gives up a script's place.
func (s *Schedule) Remove(e *Entry) {
	s.count--
	if e.Hooks.Has(AnyUpdate) {
		s.updating--
	}
	if e.Hooks.Has(FixedUpdate) {
		s.fixed.remove(e)
	}
	if e.Hooks.Has(Update) {
		s.update.remove(e)
	}
	if e.Hooks.Has(LateUpdate) {
		s.late.remove(e)
	}
	e.active = false
}

// SetActive starts or stops the calls of a script's update hooks, also in a phase that is under way.
func (s *Schedule) SetActive(e *Entry, script any, active bool) {
	e.active = active
	if e.Hooks.Has(FixedUpdate) {
		s.fixed.refresh(e, script.(calls.FixedUpdater))
	}
	if e.Hooks.Has(Update) {
		s.update.refresh(e, script.(calls.Updater))
	}
	if e.Hooks.Has(LateUpdate) {
		s.late.refresh(e, script.(calls.LateUpdater))
	}
}

// FixedUpdate calls that hook of each active script. Like the two below it takes the number of objects in the scene,
// which decides whether prefetching pays: however few scripts have the hook, they lie among all the others.
func (s *Schedule) FixedUpdate(objects int) { s.fixed.run(objects) }

// Update calls that hook of each active script.
func (s *Schedule) Update(objects int) { s.update.run(objects) }

// LateUpdate calls that hook of each active script.
func (s *Schedule) LateUpdate(objects int) { s.late.run(objects) }

// Shrink gives back the memory of removed scripts.
func (s *Schedule) Shrink() {
	s.fixed.shrink()
	s.update.shrink()
	s.late.shrink()
}
