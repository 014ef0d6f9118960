package scenefile

import (
	"errors"
	"fmt"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/values/widgetorder"
	"github.com/facet/facet/render/ui"
	"github.com/facet/facet/systems/transform"
)

// commit puts the drafts into the scene. It runs inside Defer, so that each row is placed once
// and no observer comes between the spawns.
func (l *loader) commit() (err error) {
	defer func() {
		// The world panics when one of its limits is passed.
		if refusal := recover(); refusal != nil {
			for i := range l.drafts {
				l.world.Despawn(l.drafts[i].object.Entity())
			}
			err = errors.New(fmt.Sprint(refusal))
		}
	}()
	tree := transform.TreeOf(l.world)
	for i := range l.drafts {
		d := &l.drafts[i]
		e := l.world.Spawn(d.values...)
		d.values = nil
		if d.inactive {
			tree.SetActive(e, false)
		}
	}
	l.linkHierarchy(tree)
	l.setInactiveTags()
	l.orderWidgets()
	for i := range l.drafts {
		l.into.Add(l.drafts[i].object)
	}
	l.into.ReserveScripts(len(l.scripts))
	for _, script := range inTrueOrder(l.scripts, func(s draftScript) int { return s.addedIndex }) {
		l.into.AttachScript(l.drafts[script.owner].object, script.value, script.enabled)
	}
	l.settings.apply(l.world)
	for i := range l.materialChanges {
		l.materialChanges[i].apply()
	}
	return nil
}

// linkHierarchy goes from the roots down, so that each child is a leaf when it is attached, and a deep tree takes linear time.
func (l *loader) linkHierarchy(tree *transform.Tree) {
	children := map[int][]int{}
	for i := range l.drafts {
		if parent := l.drafts[i].parent; parent != noParent {
			children[parent] = append(children[parent], i)
		}
	}
	var queue []int
	for i := range l.drafts {
		if l.drafts[i].parent == noParent && children[i] != nil {
			queue = append(queue, i)
		}
	}
	siblingIndex := func(child int) int { return l.drafts[child].siblingIndex }
	for ; len(queue) > 0; queue = queue[1:] {
		parent := l.drafts[queue[0]].object.Entity()
		for _, child := range inTrueOrder(children[queue[0]], siblingIndex) {
			_ = tree.SetParentLocal(l.drafts[child].object.Entity(), parent) // Cycles have been ruled out.
			queue = append(queue, child)
		}
	}
}

// setInactiveTags comes after the hierarchy is linked, because linking would pass a tag on to the descendants.
func (l *loader) setInactiveTags() {
	for i := range l.drafts {
		switch d := &l.drafts[i]; {
		case d.inactiveTag == nil:
		case *d.inactiveTag:
			ecs.Set(l.world, d.object.Entity(), ecs.Inactive{})
		default:
			ecs.Remove[ecs.Inactive](l.world, d.object.Entity())
		}
	}
}

// orderWidgets numbers the widgets in the file's order. It waits for the loop's end,
// so that it comes after the observer that numbers each new widget.
func (l *loader) orderWidgets() {
	w := l.world
	var widgets []*draft
	for i := range l.drafts {
		if d := &l.drafts[i]; ecs.Has[ui.Widget](w, d.object.Entity()) {
			widgets = append(widgets, d)
		}
	}
	w.AfterLoop(func() {
		order := ecs.Resource[widgetorder.Order](w)
		for _, d := range inTrueOrder(widgets, func(d *draft) int { return d.widgetIndex }) {
			if e := d.object.Entity(); w.Alive(e) {
				order.MoveToEnd(e.Index())
			}
		}
	})
}
