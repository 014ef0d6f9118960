package scripts

import (
	"cmp"
	"slices"
	"unsafe"

	"github.com/facet/facet/internal/sys/prefetch"
)

// list holds the scripts that have one update hook, in the order they run.
// A script without the hook is not in it, and costs that phase nothing.
type list[H any] struct {
	hook    string
	index   int // It says which of Entry.slots belongs to this list.
	call    func(g *group[H], from, to int)
	onPanic PanicHandler
	groups  []*group[H] // They are sorted by execution order.
}

// group holds the scripts of one execution order. While its phase runs it only grows at the end,
// so no script is skipped or run twice.
type group[H any] struct {
	// hooks is all that the loop reads. A script that is not to run keeps its slot, as nil.
	hooks   []H
	current int // It is the slot being called, to blame for a panic.
	heads   []*chainHead

	order   int
	entries []*Entry
	removed []int32 // These slots wait to be reclaimed between phases.
}

// chainHead is the start of a script's base, whose first word leads to its Transform.
type chainHead struct{ _ unsafe.Pointer }

// Removed slots are reclaimed once they are more than one in reclaimShare.
const reclaimShare = 16

// prefetchFrom is the number of objects from which fetching ahead pays. It adds about a fifth
// to a trivial script that is in the cache, and halves the time of one that is not.
const prefetchFrom = 16384

// group returns the group of an execution order, making it if need be. Most scenes have only one.
func (l *list[H]) group(order int) *group[H] {
	if len(l.groups) > 0 && l.groups[0].order == order {
		return l.groups[0]
	}
	return l.findGroup(order)
}

func (l *list[H]) findGroup(order int) *group[H] {
	i, found := slices.BinarySearchFunc(l.groups, order, func(g *group[H], order int) int { return cmp.Compare(g.order, order) })
	if !found {
		// The slice is copied, as run may be going through the old one.
		l.groups = slices.Insert(slices.Clone(l.groups), i, &group[H]{order: order})
	}
	return l.groups[i]
}

func (l *list[H]) add(e *Entry, head unsafe.Pointer) {
	var none H
	g := l.group(e.Order)
	e.slots[l.index] = int32(len(g.hooks))
	g.hooks = append(g.hooks, none)
	g.heads = append(g.heads, (*chainHead)(head))
	g.entries = append(g.entries, e)
}

// refresh puts the script in its slot if it is active, and otherwise empties the slot.
func (l *list[H]) refresh(e *Entry, script H) {
	var hook H
	if e.active {
		hook = script
	}
	l.group(e.Order).hooks[e.slots[l.index]] = hook
}

func (l *list[H]) remove(e *Entry) {
	g := l.group(e.Order)
	slot := e.slots[l.index]
	g.removed = append(g.removed, slot)
	if e.active {
		var none H
		g.hooks[slot] = none
	}
}

// run calls the scripts that each group had when its turn came.
func (l *list[H]) run(objects int) {
	for _, g := range l.groups {
		g.reclaim(l.index)
		end := len(g.hooks)
		prefetching := max(objects, end) >= prefetchFrom
		for next := 0; next < end; {
			var failure error
			next, failure = l.runUntilPanic(g, next, end, prefetching)
			if failure != nil {
				panic(failure)
			}
		}
	}
}

// runUntilPanic returns the slot from which to go on.
func (l *list[H]) runUntilPanic(g *group[H], from, to int, prefetching bool) (next int, failure error) {
	defer func() {
		if recovered := recover(); recovered != nil {
			failure = l.onPanic(recovered, g.entries[g.current], l.hook)
			next = g.current + 1
		}
	}()
	if prefetching {
		for ; from+prefetch.Block < to; from += prefetch.Block {
			prefetch.Chains(g.heads, from)
			l.call(g, from, from+prefetch.Block)
		}
	}
	l.call(g, from, to)
	return to, nil
}

// reclaim closes the gaps that removed scripts have left, if there are enough of them.
func (g *group[H]) reclaim(listIndex int) {
	if len(g.removed)*reclaimShare <= len(g.hooks) {
		return
	}
	for _, slot := range g.removed {
		g.entries[slot] = nil
	}
	g.removed = g.removed[:0]

	kept := 0
	for i, e := range g.entries {
		if e == nil {
			continue
		}
		g.hooks[kept] = g.hooks[i]
		g.heads[kept] = g.heads[i]
		g.entries[kept] = e
		e.slots[listIndex] = int32(kept)
		kept++
	}
	g.hooks = slices.Delete(g.hooks, kept, len(g.hooks))
	g.heads = slices.Delete(g.heads, kept, len(g.heads))
	g.entries = slices.Delete(g.entries, kept, len(g.entries))
}
