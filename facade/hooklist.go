package facade

import (
	"cmp"
	"slices"

	"github.com/facet/facet/internal/sys/prefetch"
)

// hookList holds the scripts that have one update hook, in the order they run.
// A script without the hook is not in it, and costs that phase nothing.
type hookList[H any] struct {
	name   string
	place  int // in script.places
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
	scripts []*script
	removed []int32 // places to reclaim between phases
}

// reclaimShare is the share of removed places, as one in so many, from which they are reclaimed.
const reclaimShare = 16

// prefetchFrom is the number of objects from which fetching ahead pays. It adds about a fifth
// to a trivial script that is in the cache, and halves the time of one that is not.
const prefetchFrom = 16384

func (l *hookList[H]) group(order int) *hookGroup[H] {
	if len(l.groups) > 0 && l.groups[0].order == order {
		return l.groups[0]
	}
	return l.findGroup(order)
}

func (l *hookList[H]) findGroup(order int) *hookGroup[H] {
	i, found := slices.BinarySearchFunc(l.groups, order, func(g *hookGroup[H], order int) int { return cmp.Compare(g.order, order) })
	if !found {
		// Into a copy, as run may be going through the old slice.
		l.groups = slices.Insert(slices.Clone(l.groups), i, &hookGroup[H]{order: order})
	}
	return l.groups[i]
}

// add, refresh and remove are for a script that has the hook.

func (l *hookList[H]) add(s *script) {
	g := l.group(s.order)
	s.places[l.place] = int32(len(g.hooks))
	g.hooks = append(g.hooks, *new(H))
	g.bases = append(g.bases, s.base)
	g.scripts = append(g.scripts, s)
}

// refresh takes the script as its hook, and gives it its place if it is listed.
func (l *hookList[H]) refresh(s *script, hook H) {
	if !s.listed {
		hook = *new(H)
	}
	l.group(s.order).hooks[s.places[l.place]] = hook
}

func (l *hookList[H]) remove(s *script) {
	g := l.group(s.order)
	place := s.places[l.place]
	g.removed = append(g.removed, place)
	if s.listed {
		g.hooks[place] = *new(H)
	}
}

// run takes the number of objects in the scene. However few have this hook, they lie among all the others.
func (l *hookList[H]) run(objects int) {
	var life lifecycle
	for _, g := range l.groups {
		g.reclaim(l.place)
		for next, end := 0, len(g.hooks); next < end; {
			next = l.runUntilPanic(&life, g, next, end, max(objects, end) >= prefetchFrom)
			life.raise()
		}
	}
}

// runUntilPanic returns where to go on.
func (l *hookList[H]) runUntilPanic(life *lifecycle, g *hookGroup[H], from, to int, far bool) (next int) {
	defer func() {
		if recovered := recover(); recovered != nil {
			life.note(recovered, g.scripts[g.current], l.name)
			next = g.current + 1
		}
	}()
	if far {
		for ; from+prefetch.Block < to; from += prefetch.Block {
			prefetch.Chains(g.bases, from)
			l.loop(g, from, from+prefetch.Block)
		}
	}
	l.loop(g, from, to)
	return to
}

func (g *hookGroup[H]) reclaim(place int) {
	if len(g.removed)*reclaimShare <= len(g.hooks) {
		return
	}
	for _, i := range g.removed {
		g.scripts[i] = nil
	}
	kept := 0
	for i, s := range g.scripts {
		if s != nil {
			g.hooks[kept] = g.hooks[i]
			g.bases[kept] = g.bases[i]
			g.scripts[kept] = s
			s.places[place] = int32(kept)
			kept++
		}
	}
	clear(g.hooks[kept:])
	clear(g.bases[kept:])
	clear(g.scripts[kept:])
	g.hooks = g.hooks[:kept]
	g.bases = g.bases[:kept]
	g.scripts = g.scripts[:kept]
	g.removed = g.removed[:0]
}
