package facade

import (
	"cmp"
	"slices"

	"github.com/facet/facet/internal/prefetch"
)

// hookList holds the scripts that have one update hook, in the order they run.
// A script without the hook is not in it, and costs that phase nothing.
type hookList[H any] struct {
	name   string
	loop   func(g *hookGroup[H], from, to int)
	groups []*hookGroup[H] // by execution order
}

// hookGroup holds the scripts of one execution order. While its phase runs it only grows at the end,
// so no script is skipped or run twice.
type hookGroup[H any] struct {
	// hooks is all that the loop reads. A script that is not to run keeps its place, as nil.
	hooks   []H
	current int
	bases   []*behaviour // where each script's chain to its row starts

	order   int
	entries []hookEntry
	removed []int // places to reclaim between phases
}

type hookEntry struct {
	serial uint64
	script *script
}

// reclaimShare is the share of removed places, as one in so many, from which they are reclaimed.
const reclaimShare = 16

// prefetchFrom is the number of scripts from which fetching ahead pays. It adds about a fifth
// to a trivial script that is in the cache, and halves the time of one that is not.
const prefetchFrom = 16384

func (l *hookList[H]) group(order int) *hookGroup[H] {
	i, found := slices.BinarySearchFunc(l.groups, order, func(g *hookGroup[H], order int) int { return cmp.Compare(g.order, order) })
	if !found {
		// Into a copy, as run may be going through the old slice.
		l.groups = slices.Insert(slices.Clone(l.groups), i, &hookGroup[H]{order: order})
	}
	return l.groups[i]
}

func (l *hookList[H]) add(s *script) {
	if _, has := s.value.(H); has {
		g := l.group(s.order)
		g.hooks, g.bases, g.entries = append(g.hooks, *new(H)), append(g.bases, s.base), append(g.entries, hookEntry{s.serial, s})
	}
}

// refresh sets the script's place from s.listed, and returns it. The group is nil if the script lacks the hook.
func (l *hookList[H]) refresh(s *script) (*hookGroup[H], int) {
	hook, has := s.value.(H)
	if !has {
		return nil, 0
	}
	if !s.listed {
		hook = *new(H)
	}
	g := l.group(s.order)
	i, _ := slices.BinarySearchFunc(g.entries, s.serial, func(e hookEntry, serial uint64) int { return cmp.Compare(e.serial, serial) })
	g.hooks[i] = hook
	return g, i
}

func (l *hookList[H]) remove(s *script) {
	if g, i := l.refresh(s); g != nil {
		g.removed = append(g.removed, i)
	}
}

func (l *hookList[H]) run() {
	var life lifecycle
	for _, g := range l.groups {
		g.reclaim()
		for next, end := 0, len(g.hooks); next < end; {
			next = l.runUntilPanic(&life, g, next, end)
			life.raise()
		}
	}
}

// runUntilPanic returns where to go on.
func (l *hookList[H]) runUntilPanic(life *lifecycle, g *hookGroup[H], from, to int) (next int) {
	defer func() {
		if recovered := recover(); recovered != nil {
			life.note(recovered, g.entries[g.current].script, l.name)
			next = g.current + 1
		}
	}()
	if to >= prefetchFrom {
		for ; from+prefetch.Block < to; from += prefetch.Block {
			prefetch.Chains(g.bases, from)
			l.loop(g, from, from+prefetch.Block)
		}
	}
	l.loop(g, from, to)
	return to
}

func (g *hookGroup[H]) reclaim() {
	if len(g.removed)*reclaimShare <= len(g.hooks) {
		return
	}
	for _, i := range g.removed {
		g.entries[i].script = nil
	}
	kept := 0
	for i, entry := range g.entries {
		if entry.script != nil {
			g.hooks[kept], g.bases[kept], g.entries[kept] = g.hooks[i], g.bases[i], entry
			kept++
		}
	}
	clear(g.hooks[kept:])
	clear(g.bases[kept:])
	clear(g.entries[kept:])
	g.hooks, g.bases, g.entries, g.removed = g.hooks[:kept], g.bases[:kept], g.entries[:kept], g.removed[:0]
}
