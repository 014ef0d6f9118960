package transform

import (
	"errors"

	"github.com/facet/facet/ecs"
)

// The reasons for which SetParent and SetParentLocal refuse. Nothing is changed when they do.
var (
	ErrDead  = errors.New("the child or the parent is dead")
	ErrCycle = errors.New("it would make a cycle: the parent is the child itself or one of its descendants")
	ErrPose  = errors.New("the world pose cannot be kept under a parent whose scale is zero or extreme; use SetParentLocal")
)

// SetParent moves child under parent and keeps its world pose. A zero parent makes it a root.
// It takes time in proportion to the depth of both, unless it extends the chain that the last call did.
func (t *Tree) SetParent(child, parent ecs.Entity) error {
	if err := t.checkParent(child, parent); err != nil || parent == t.Parent(child) {
		return err
	}
	local, ok := t.poseUnder(parent, t.WorldPose(child))
	if !ok {
		return ErrPose
	}
	t.world.Defer(func() {
		// Columns are added before the pose changes, so that a full table leaves it as it was.
		t.SetLocalPose(child, t.LocalPose(child))
		t.relink(child, parent)
		t.SetLocalPose(child, local)
	})
	return nil
}

// SetParentLocal moves child under parent and keeps its local pose. A zero parent makes it a root.
func (t *Tree) SetParentLocal(child, parent ecs.Entity) error {
	if err := t.checkParent(child, parent); err != nil || parent == t.Parent(child) {
		return err
	}
	t.world.Defer(func() { t.relink(child, parent) })
	return nil
}

func (t *Tree) checkParent(child, parent ecs.Entity) error {
	switch {
	case !t.world.Alive(child) || parent != 0 && !t.world.Alive(parent):
		return ErrDead
	case t.links.contains(child, parent): // also through an entity that the open loop has despawned
		return ErrCycle
	}
	return nil
}

// relink changes the components first, since only they can be refused.
func (t *Tree) relink(child, parent ecs.Entity) {
	setTag[switchedOff](t.world, child, !t.Active(child))
	if parent == 0 {
		ecs.Remove[localMatrix](t.world, child)
	} else {
		ensure[WorldMatrix](t.world, parent)
		ensure[branch](t.world, parent)
		ensure[WorldMatrix](t.world, child)
		ecs.Set(t.world, child, localMatrix{}) // also if it has one: chainEnd watches the mark
	}
	ecs.Get[WorldMatrix](t.world, child) // the change mark has it redone
	ecs.SetResource(t.world, *t.links)   // a Restore to before the tree was made has unset it
	t.links.detach(t.links.find(child))
	if parent != 0 {
		t.links.attach(child, parent)
	}
	for _, note := range t.onReparent {
		note(child)
	}
	t.spreadActivity(child)
}

func ensure[T any](w *ecs.World, e ecs.Entity) {
	if !ecs.Has[T](w, e) {
		var zero T
		ecs.Set(w, e, zero)
	}
}

func setTag[T any](w *ecs.World, e ecs.Entity, present bool) {
	if present {
		ensure[T](w, e)
	} else {
		ecs.Remove[T](w, e)
	}
}
