package scripts

import (
	"cmp"
	"unsafe"
)

// Entry is one script's part in a Schedule.
type Entry struct {
	// Order is the script's ExecutionOrder, and Serial counts up in the order added.
	Order  int
	Serial uint64
	slots  [listCount]int32 // They are its indices in its groups of the three lists.
	Hooks  Hooks
	active bool
}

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
	added uint64
	count int

	fixed  list[FixedUpdater]
	update list[Updater]
	late   list[LateUpdater]
}

// PanicHandler is called while a hook's panic still has its stack. The phase goes on unless it returns an error,
// with which the phase then panics.
type PanicHandler func(recovered any, culprit *Entry, hook string) error

// NewSchedule returns an empty schedule.
func NewSchedule(onPanic PanicHandler) *Schedule {
	return &Schedule{
		fixed:  list[FixedUpdater]{hook: "FixedUpdate", index: fixedList, call: callFixedUpdate, onPanic: onPanic},
		update: list[Updater]{hook: "Update", index: updateList, call: callUpdate, onPanic: onPanic},
		late:   list[LateUpdater]{hook: "LateUpdate", index: lateList, call: callLateUpdate, onPanic: onPanic},
	}
}

// Len returns the number of scripts that have been added and not removed.
func (s *Schedule) Len() int { return s.count }

// Add gives a script, whose Order and Hooks are set, its place in the running order. It is not Active yet.
// The head is where the script's chain of pointers to its row starts, for prefetch.Chains.
func (s *Schedule) Add(e *Entry, head unsafe.Pointer) {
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

// Remove gives up a script's place.
func (s *Schedule) Remove(e *Entry) {
	s.count--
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
		s.fixed.refresh(e, script.(FixedUpdater))
	}
	if e.Hooks.Has(Update) {
		s.update.refresh(e, script.(Updater))
	}
	if e.Hooks.Has(LateUpdate) {
		s.late.refresh(e, script.(LateUpdater))
	}
}

// FixedUpdate calls that hook of each active script. Like the two below it takes the number of objects in the scene,
// which decides whether prefetching pays: however few scripts have the hook, they lie among all the others.
func (s *Schedule) FixedUpdate(objects int) { s.fixed.run(objects) }

// Update calls that hook of each active script.
func (s *Schedule) Update(objects int) { s.update.run(objects) }

// LateUpdate calls that hook of each active script.
func (s *Schedule) LateUpdate(objects int) { s.late.run(objects) }

// The three loops are written out so that a script costs one indirect call, not two.

func callFixedUpdate(g *group[FixedUpdater], from, to int) {
	for i := from; i < to; i++ {
		if hook := g.hooks[i]; hook != nil {
			g.current = i
			hook.FixedUpdate()
		}
	}
}

func callUpdate(g *group[Updater], from, to int) {
	for i := from; i < to; i++ {
		if hook := g.hooks[i]; hook != nil {
			g.current = i
			hook.Update()
		}
	}
}

func callLateUpdate(g *group[LateUpdater], from, to int) {
	for i := from; i < to; i++ {
		if hook := g.hooks[i]; hook != nil {
			g.current = i
			hook.LateUpdate()
		}
	}
}
