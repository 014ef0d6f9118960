package transform

import (
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/values/wire"
)

// SetActive sets e's own active flag. An entity has ecs.Inactive while its own flag,
// or that of any ancestor, is off.
func (t *Tree) SetActive(e ecs.Entity, active bool) {
	t.world.Defer(func() {
		setTag[switchedOff](t.world, e, !active)
		t.propagateActive(e)
	})
}

// Active returns e's own active flag. An ecs.Inactive that does not come from its parent counts as that flag.
func (t *Tree) Active(e ecs.Entity) bool {
	w := t.world
	if !w.Alive(e) || ecs.Has[switchedOff](w, e) {
		return false
	}
	return !ecs.Has[ecs.Inactive](w, e) || ecs.Has[ecs.Inactive](w, t.Parent(e))
}

// SwitchedOff reports whether e's own active flag is off, whatever has been done to its ecs.Inactive directly.
func (t *Tree) SwitchedOff(e ecs.Entity) bool { return ecs.Has[switchedOff](t.world, e) }

// propagateActive corrects ecs.Inactive from root down, stopping where it is right already.
func (t *Tree) propagateActive(root ecs.Entity) {
	w := t.world
	t.links.walk(root, func(e ecs.Entity) bool {
		inactive := ecs.Has[switchedOff](w, e) || ecs.Has[ecs.Inactive](w, t.Parent(e))
		if inactive == ecs.Has[ecs.Inactive](w, e) {
			// The root may have been given the tag directly, and then its children lack it.
			return inactive && e == root
		}
		setTag[ecs.Inactive](w, e, inactive)
		return true
	})
}

// A world registers the tag on first use, which may not have come when a state arrives.
func init() { wire.Know(switchedOff{}) }
