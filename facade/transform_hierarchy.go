package facade

import (
	"errors"
	"fmt"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/systems/transform"
)

var errForeignParent = errors.New("the parent is in another scene")

// SetParent moves the object under a parent and keeps its world pose. Nil makes it a root.
// It refuses a cycle, a parent in another scene and a parent of zero scale, and then changes nothing.
// An object that is put under a destroyed parent is destroyed with it.
func (t *Transform) SetParent(parent *Transform) error {
	return reparent(t, "SetParent", parent, (*transform.Tree).SetParent)
}

// SetParentLocal is SetParent, but keeps the local pose.
func (t *Transform) SetParentLocal(parent *Transform) error {
	return reparent(t, "SetParentLocal", parent, (*transform.Tree).SetParentLocal)
}

// reparent is SetParent or SetParentLocal, by the method of Tree that it is given.
func reparent(t *Transform, call string, parent *Transform, link func(*transform.Tree, ecs.Entity, ecs.Entity) error) error {
	o := mustHaveOwner(t.object, call)
	tree, child := locate(t, call)
	var above *GameObject
	var aboveEntity ecs.Entity
	if parent != nil {
		above = mustHaveOwner(parent.object, call)
		_, aboveEntity = locate(parent, call)
	}
	wasActive := o.IsActiveInHierarchy()
	err := errForeignParent
	switch {
	case above != nil && above.scene != o.scene:
	case above != nil && above.IsDestroyed():
		// The hooks of a change of activity wait until it has been marked.
		o.scene.world.Defer(func() {
			if err = link(tree, child, aboveEntity); err == nil {
				o.Destroy()
			}
		})
	default:
		err = link(tree, child, aboveEntity)
	}
	if err != nil {
		return fmt.Errorf("facade: %s of %q: %w", call, o.name, err)
	}
	o.wakeSubtree(wasActive)
	return nil
}

// GetParent returns the parent's Transform, or nil for a root.
func (t *Transform) GetParent() *Transform {
	tree, e := locate(t, "GetParent")
	if tree == nil || tree.Parent(e) == 0 {
		return nil
	}
	return t.object.scene.ObjectOf(tree.Parent(e)).GetTransform()
}

// GetChildren returns the children's Transforms, in the order they were attached. The slice is the caller's own.
func (t *Transform) GetChildren() []*Transform {
	tree, e := locate(t, "GetChildren")
	if tree == nil {
		return nil
	}
	var children []*Transform
	for _, child := range tree.AppendChildren(nil, e) {
		children = append(children, t.object.scene.ObjectOf(child).GetTransform())
	}
	return children
}
