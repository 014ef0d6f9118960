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
	if err := t.checkParent(child, parent); err != nil {
		return err
	}
	if parent == t.Parent(child) {
		return nil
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
	if err := t.checkParent(child, parent); err != nil {
		return err
	}
	if parent == t.Parent(child) {
		return nil
	}
	t.world.Defer(func() { t.relink(child, parent) })
	return nil
}

func (t *Tree) checkParent(child, parent ecs.Entity) error {
	switch {
	case !t.world.Alive(child) || parent != 0 && !t.world.Alive(parent):
		return ErrDead
	case t.links.contains(child, parent): // This also finds a cycle through an entity that the open loop has despawned.
		return ErrCycle
	}
	return nil
}

// relink gives child another parent. It changes the components before the links, since only that can be refused.
func (t *Tree) relink(child, parent ecs.Entity) {
	setTag[switchedOff](t.world, child, !t.Active(child))
	if parent == 0 {
		ecs.Remove[localMatrix](t.world, child)
	} else {
		ensure[WorldMatrix](t.world, parent)
		ensure[branch](t.world, parent)
		ensure[WorldMatrix](t.world, child)
		ecs.Set(t.world, child, localMatrix{}) // This is set even if it has one, since parentCache watches for the change.
	}
	ecs.Get[WorldMatrix](t.world, child) // Taking it for writing has UpdateMatrices compose it again.

	ecs.SetResource(t.world, *t.links) // Restoring a snapshot from before the tree was made removes the resource.
	t.links.detach(t.links.find(child))
	if parent != 0 {
		t.links.attach(child, parent)
	}

	t.reportReparented(child)
	t.propagateActive(child)
}

// ensure gives e a zero T unless it has a T.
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
