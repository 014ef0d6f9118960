package scripts

import (
	"cmp"
	"slices"

	"github.com/facet/facet/internal/sys/calls"
	"github.com/facet/facet/internal/sys/workers"
	"github.com/facet/facet/internal/values/grow"
)

// list holds the scripts that have one update hook, in the order they run.
// A script without the hook is not in it, and costs that phase nothing.
type list[H any] struct {
	hook   Hooks
	name   string
	index  int // It says which of Entry.slots belongs to this list.
	loop   calls.Loop[H]
	idle   H
	host   Host
	groups []*group[H] // They are sorted by their turns.
	fresh  []*group[H] // These join them when the phase next runs.
	byTurn map[turn]*group[H]
	last   *group[H] // It is looked at first, as most scenes have only one.

	running, shrinkDue bool
	empty              int // This many groups had no script in the last run.
}

// group holds the scripts of one turn. While its phase runs it only grows at the end, so no script is skipped or run twice.
// A script that is not to run keeps its slot.
type group[H any] struct {
	calls.List[H]
	current        int    // It is the slot being called, to blame for a panic.
	removedCurrent *Entry // It is that slot's script, if it has been removed.

	list      *list[H]
	turn      turn
	entries   []*Entry
	removed   int // This many slots wait to be reclaimed between phases.
	scattered bool
	cost      workers.Estimate
}

// turn is a place in a phase: the parallel lanes of each execution order come before its other scripts.
type turn struct {
	order int
	lane  uint8
}

func compareTurns(a, b turn) int {
	// Subtracting 1 wraps the serial lane round to the end.
	return cmp.Or(cmp.Compare(a.order, b.order), cmp.Compare(a.lane-1, b.lane-1))
}

// A few groups that are empty are kept, for scripts that come and go.
const keptEmptyGroups = 8

// Removed slots are reclaimed once they are more than one in reclaimShare.
const reclaimShare = 16

// group returns an entry's group, making it if need be.
func (l *list[H]) group(e *Entry) *group[H] {
	if l.last == nil || l.last.turn != e.turn() {
		l.last = l.findGroup(e.turn())
	}
	return l.last
}

func (l *list[H]) findGroup(t turn) *group[H] {
	g := l.byTurn[t]
	if g == nil {
		if l.byTurn == nil {
			l.byTurn = map[turn]*group[H]{}
		}
		g = &group[H]{list: l, turn: t, current: -1}
		l.byTurn[t] = g
		l.fresh = append(l.fresh, g)
	}
	return g
}

// admitFresh merges the new groups into the sorted ones, from the back.
func (l *list[H]) admitFresh() {
	slices.SortFunc(l.fresh, func(a, b *group[H]) int { return compareTurns(a.turn, b.turn) })
	old := len(l.groups) - 1
	l.groups = append(l.groups, l.fresh...)
	for next := len(l.fresh) - 1; next >= 0; {
		if old >= 0 && compareTurns(l.groups[old].turn, l.fresh[next].turn) > 0 {
			l.groups[old+next+1] = l.groups[old]
			old--
		} else {
			l.groups[old+next+1] = l.fresh[next]
			next--
		}
	}
	l.fresh = nil
}

// dropEmpty forgets the groups that have no script.
func (l *list[H]) dropEmpty() {
	l.last = nil
	l.groups = slices.DeleteFunc(l.groups, func(g *group[H]) bool {
		if g.Len() == 0 {
			delete(l.byTurn, g.turn)
		}
		return g.Len() == 0
	})
}

func (l *list[H]) add(e *Entry, head *calls.Head) {
	g := l.group(e)
	e.slots[l.index] = int32(g.Len())
	g.Append(l.idle, head)
	g.entries = append(g.entries, e)
}

// refresh puts the script in its slot if it is active, and otherwise empties the slot.
func (l *list[H]) refresh(e *Entry, script H) {
	if !e.active {
		script = l.idle
	}
	l.group(e).Set(int(e.slots[l.index]), script)
}

// remove lets go of the script at once, as it may hold large assets, and its slot may wait for long.
func (l *list[H]) remove(e *Entry) {
	g := l.group(e)
	slot := int(e.slots[l.index])
	g.removed++
	g.Vacate(slot, l.idle)
	if g.current == slot {
		g.removedCurrent = e
	}
	g.entries[slot] = &removedEntry
}

// removedEntry stands in for each removed script. It is only read.
var removedEntry Entry

// run calls the scripts that each group had when its turn came.
func (l *list[H]) run(objects int) {
	l.running = true
	defer l.endRun()
	if len(l.fresh) > 0 {
		l.admitFresh()
	}
	l.empty = 0
	for _, g := range l.groups {
		if g.removed*reclaimShare > g.Len() {
			g.reclaim()
		}
		end := g.Begin()
		if end == 0 {
			l.empty++
			continue
		}
		g.scattered = g.Scattered(objects)
		if g.turn.lane != SerialLane {
			l.host.RunParallel(g)
			continue
		}
		for next := 0; next < end; {
			var failure error
			next, failure = g.runUntilPanic(next, end)
			if failure != nil {
				panic(failure)
			}
		}
	}
}

// runUntilPanic returns the slot from which to go on.
func (g *group[H]) runUntilPanic(from, to int) (next int, failure error) {
	defer func() {
		if recovered := recover(); recovered != nil {
			culprit := g.entries[g.current]
			if culprit == &removedEntry {
				culprit = g.removedCurrent
			}
			failure = g.list.host.Panicked(recovered, culprit, g.list.name)
			next = g.current + 1
		}
		g.current = -1
		g.removedCurrent = nil
	}()
	g.Run(from, to, &g.current)
	return to, nil
}

// reclaim closes the gaps that removed scripts have left.
func (g *group[H]) reclaim() {
	g.removed = 0
	g.Compact(func(slot, newSlot int) bool {
		e := g.entries[slot]
		if e != &removedEntry {
			g.entries[newSlot] = e
			e.slots[g.list.index] = int32(newSlot)
		}
		return e != &removedEntry
	})
	g.entries = slices.Delete(g.entries, g.Len(), len(g.entries))
}

// shrink gives back the memory of removed scripts, now or once the running phase has ended.
func (l *list[H]) shrink() {
	l.shrinkDue = l.running
	if l.running {
		return
	}
	l.admitFresh()
	for _, g := range l.groups {
		g.reclaim()
		g.Shrink()
		g.entries = grow.Tight(g.entries)
	}
	l.dropEmpty()
}

func (l *list[H]) endRun() {
	l.running = false
	if l.shrinkDue {
		l.shrink()
	} else if l.empty > keptEmptyGroups {
		l.dropEmpty()
	}
}

// The rest makes a group a Lane.

func (g *group[H]) Hook() string            { return g.list.name }
func (g *group[H]) Entry(slot int) *Entry   { return g.entries[slot] }
func (g *group[H]) Cost() *workers.Estimate { return &g.cost }
func (g *group[H]) Run(from, to int, current *int) {
	g.Call(g.list.loop, from, to, g.scattered, current)
}

func (g *group[H]) Has(e *Entry) bool {
	return e.active && e.Hooks.Has(g.list.hook) && e.turn() == g.turn
}
