// Package calls is the loop that calls one update hook of many scripts. The facade and the benchmarks' matched baseline
// both use it, so that a comparison of the two is not one of loops.
package calls

import (
	"slices"
	"unsafe"

	"github.com/facet/facet/internal/sys/prefetch"
	"github.com/facet/facet/internal/values/grow"
)

// The hooks that come with each frame.
type (
	FixedUpdater interface{ FixedUpdate() }
	Updater      interface{ Update() }
	LateUpdater  interface{ LateUpdate() }
)

// Idle takes the slot of a script that is not to run, which spares the loops a test.
type Idle struct{}

func (*Idle) FixedUpdate() {}
func (*Idle) Update()      {}
func (*Idle) LateUpdate()  {}

// Loop calls some hooks, and keeps the slot of each in current meanwhile. The first of them has the given slot.
type Loop[H any] func(hooks []H, first int, current *int)

// The three loops are written out so that a script costs one indirect call, not two.

// FixedUpdate is the Loop of that hook.
func FixedUpdate(hooks []FixedUpdater, first int, current *int) {
	for i, hook := range hooks {
		*current = first + i
		hook.FixedUpdate()
	}
}

// Update is the Loop of that hook.
func Update(hooks []Updater, first int, current *int) {
	for i, hook := range hooks {
		*current = first + i
		hook.Update()
	}
}

// LateUpdate is the Loop of that hook.
func LateUpdate(hooks []LateUpdater, first int, current *int) {
	for i, hook := range hooks {
		*current = first + i
		hook.LateUpdate()
	}
}

// List is a dense list of hooks. Scripts may be appended, and slots set, while it is being called.
type List[H any] struct {
	// HotOffset is where in a Transform the part that a move uses begins.
	HotOffset uintptr

	hooks []H
	// called is the hooks that Begin found. Append may since have moved the list to other memory.
	called []H
	heads  []*Head
	jumps  int // This many scripts lie far from the one before them.
}

// Head is a script's pointer to its Transform, which may be nil.
type Head struct{ Transform unsafe.Pointer }

// prefetchFrom is the number of objects from which fetching ahead pays. It adds about a tenth
// to a trivial script that is in the cache, and halves the time of one that is not.
const prefetchFrom = 16384

// Len returns the number of slots.
func (l *List[H]) Len() int { return len(l.hooks) }

// Append adds a slot.
func (l *List[H]) Append(hook H, head *Head) {
	l.hooks = append(l.hooks, hook)
	l.heads = append(l.heads, head)
	l.countJump(len(l.heads) - 1)
}

// countJump counts a script that the processor will not fetch by itself, as it does those that follow each other closely.
func (l *List[H]) countJump(slot int) {
	const near = 128
	if slot > 0 && uintptr(unsafe.Pointer(l.heads[slot]))-uintptr(unsafe.Pointer(l.heads[slot-1])) > near {
		l.jumps++
	}
}

// Set replaces a slot's hook.
func (l *List[H]) Set(slot int, hook H) {
	l.hooks[slot] = hook
	if slot < len(l.called) {
		l.called[slot] = hook
	}
}

// Vacate gives a slot a hook that does nothing, and lets go of its script.
func (l *List[H]) Vacate(slot int, idle H) {
	l.Set(slot, idle)
	l.heads[slot] = &noHead
}

// noHead is only read.
var noHead Head

// Compact drops the slots for which keep returns false. Keep is told the slot that each would move to.
func (l *List[H]) Compact(keep func(slot, newSlot int) bool) {
	kept := 0
	l.jumps = 0
	l.called = nil
	for slot := range l.hooks {
		if keep(slot, kept) {
			l.hooks[kept] = l.hooks[slot]
			l.heads[kept] = l.heads[slot]
			l.countJump(kept)
			kept++
		}
	}
	l.hooks = slices.Delete(l.hooks, kept, len(l.hooks))
	l.heads = slices.Delete(l.heads, kept, len(l.heads))
}

// Shrink gives up the room to spare.
func (l *List[H]) Shrink() {
	l.hooks = grow.Tight(l.hooks)
	l.heads = grow.Tight(l.heads)
	l.called = nil
}

// Begin starts a round of calls, which leaves out scripts that are appended from now on. It returns the number of slots.
func (l *List[H]) Begin() int {
	l.called = l.hooks
	return len(l.called)
}

// Scattered reports whether Call should prefetch, in a scene of so many objects: however few scripts have the hook, they lie among all others.
func (l *List[H]) Scattered(objects int) bool {
	return max(objects, len(l.hooks)) >= prefetchFrom && l.jumps > len(l.hooks)/8
}

// Call calls the hooks of the slots from one up to another. Several goroutines may call it for slots of their own.
func (l *List[H]) Call(loop Loop[H], from, to int, scattered bool, current *int) {
	for ; scattered && from+prefetch.Block <= to; from += prefetch.Block {
		prefetch.Chains(l.heads, from, l.HotOffset)
		loop(l.called[from:from+prefetch.Block], from, current)
	}
	loop(l.called[from:to], from, current)
}
