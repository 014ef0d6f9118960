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

	running, shrinkDue bool
}

// group holds the scripts of one turn. While its phase runs it only grows at the end, so no script is skipped or run twice.
// A script that is not to run keeps its slot.
type group[H any] struct {
	calls.List[H]
	current int // It is the slot being called, to blame for a panic.

	list      *list[H]
	turn      turn
	entries   []*Entry
	removed   []int32 // These slots wait to be reclaimed between phases.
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

// Removed slots are reclaimed once they are more than one in reclaimShare.
const reclaimShare = 16

// group returns an entry's group, making it if need be. Most scenes have only one.
func (l *list[H]) group(e *Entry) *group[H] {
	if len(l.groups) > 0 && l.groups[0].turn == e.turn() {
		return l.groups[0]
	}
	return l.findGroup(e.turn())
}

func (l *list[H]) findGroup(t turn) *group[H] {
	i, found := slices.BinarySearchFunc(l.groups, t, func(g *group[H], t turn) int { return compareTurns(g.turn, t) })
	if !found {
		// The slice is copied, as run may be going through the old one.
		l.groups = slices.Insert(slices.Clone(l.groups), i, &group[H]{list: l, turn: t})
	}
	return l.groups[i]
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

func (l *list[H]) remove(e *Entry) {
	g := l.group(e)
	slot := e.slots[l.index]
	g.removed = append(g.removed, slot)
	if e.active {
		g.Set(int(slot), l.idle)
	}
}

// run calls the scripts that each group had when its turn came.
func (l *list[H]) run(objects int) {
	l.running = true
	defer l.endRun()
	for _, g := range l.groups {
		if len(g.removed)*reclaimShare > g.Len() {
			g.reclaim()
		}
		end := g.Begin()
		g.scattered = g.Scattered(objects)
		if g.turn.lane != SerialLane && end > 0 {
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
			failure = g.list.host.Panicked(recovered, g.entries[g.current], g.list.name)
			next = g.current + 1
		}
	}()
	g.Run(from, to, &g.current)
	return to, nil
}

// reclaim closes the gaps that removed scripts have left.
func (g *group[H]) reclaim() {
	for _, slot := range g.removed {
		g.entries[slot] = nil
	}
	g.removed = g.removed[:0]
	g.Compact(func(slot, newSlot int) bool {
		e := g.entries[slot]
		if e != nil {
			g.entries[newSlot] = e
			e.slots[g.list.index] = int32(newSlot)
		}
		return e != nil
	})
	g.entries = slices.Delete(g.entries, g.Len(), len(g.entries))
}

// shrink gives back the memory of removed scripts, now or once the running phase has ended.
func (l *list[H]) shrink() {
	l.shrinkDue = l.running
	if l.running {
		return
	}
	for _, g := range l.groups {
		g.reclaim()
		g.Shrink()
		g.entries = grow.Tight(g.entries)
		g.removed = nil
	}
	l.groups = slices.DeleteFunc(l.groups, func(g *group[H]) bool { return g.Len() == 0 })
}

func (l *list[H]) endRun() {
	l.running = false
	if l.shrinkDue {
		l.shrink()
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
