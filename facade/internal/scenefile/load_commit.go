package scenefile

import (
	"errors"
	"fmt"
	"iter"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/format/order"
	"github.com/facet/facet/internal/values/widgetorder"
	"github.com/facet/facet/render/ui"
	"github.com/facet/facet/systems/transform"
)

// commit puts the drafts into the scene. It runs inside Defer, so that each row is placed once
// and no observer comes between the spawns.
func (l *loader) commit() error {
	if err := l.spawn(); err != nil {
		return err
	}
	l.linkHierarchy(l.outline.children())
	l.finishNew()
	l.settings.apply(l.world)
	l.commitAssets()
	return nil
}

// spawn makes the entities of the new objects.
func (l *loader) spawn() (err error) {
	defer func() {
		// The world panics when one of its limits is passed.
		if refusal := recover(); refusal != nil {
			for _, d := range l.newDrafts() {
				l.world.Despawn(d.object.Entity())
			}
			err = errors.New(fmt.Sprint(refusal))
		}
	}()
	tree := transform.TreeOf(l.world)
	for _, d := range l.newDrafts() {
		e := l.world.Spawn(d.values...)
		d.values = nil
		if d.inactive {
			tree.SetActive(e, false)
		}
	}
	return nil
}

// newDrafts visits those of the objects that the scene does not have yet.
func (l *loader) newDrafts() iter.Seq2[int, *draft] {
	return func(yield func(int, *draft) bool) {
		for i := range l.drafts {
			if l.drafts[i].isNew && !yield(i, &l.drafts[i]) {
				return
			}
		}
	}
}

// finishNew comes after the hierarchy is linked.
func (l *loader) finishNew() {
	l.setInactiveTags()
	l.orderWidgets()
	var scripts []*draftScript
	for _, d := range l.newDrafts() {
		l.into.Add(d.object)
		for i := range d.scripts {
			scripts = append(scripts, &d.scripts[i])
		}
	}
	l.into.ReserveScripts(len(scripts))
	for _, script := range order.Sort(scripts, func(s *draftScript) int { return s.addedIndex }) {
		l.into.AttachScript(l.drafts[script.owner].object, script.live, script.enabled)
	}
}

func (l *loader) commitAssets() {
	for _, o := range l.outlines {
		o.assets.Commit()
	}
}

// linkHierarchy gives each new object its parent. It goes from the roots down,
// so that each child is a leaf when it is attached, and a deep tree takes linear time.
func (l *loader) linkHierarchy(children map[int][]int) {
	tree := transform.TreeOf(l.world)
	var queue []int
	for i := range l.nodes {
		if children[i] != nil && !l.nodes[i].removed && (l.nodes[i].parent == noParent || l.nodes[l.nodes[i].parent].removed) {
			queue = append(queue, i)
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		parent := l.drafts[queue[0]].object
		for _, child := range children[queue[0]] {
			if l.drafts[child].isNew || l.drafts[child].isRelinked {
				// The file has no cycle. If the game has made one with it, or destroyed the parent, the child stays a root.
				_ = tree.SetParentLocal(l.drafts[child].object.Entity(), parent.Entity())
			}
			queue = append(queue, child)
		}
	}
}

// setInactiveTags comes after the hierarchy is linked, because linking would pass a tag on to the descendants.
func (l *loader) setInactiveTags() {
	for _, d := range l.newDrafts() {
		l.setInactiveTag(d)
	}
}

func (l *loader) setInactiveTag(d *draft) {
	switch {
	case d.inactiveTag == nil:
	case *d.inactiveTag:
		ecs.Set(l.world, d.object.Entity(), ecs.Inactive{})
	default:
		ecs.Remove[ecs.Inactive](l.world, d.object.Entity())
	}
}

// orderWidgets numbers the widgets in the file's order. It waits for the loop's end,
// so that it comes after the observer that numbers each new widget.
func (l *loader) orderWidgets() {
	w := l.world
	var widgets []*draft
	for _, d := range l.newDrafts() {
		if ecs.Has[ui.Widget](w, d.object.Entity()) {
			widgets = append(widgets, d)
		}
	}
	w.AfterLoop(func() {
		drawOrder := ecs.Resource[widgetorder.Order](w)
		for _, d := range order.Sort(widgets, func(d *draft) int { return d.widgetIndex }) {
			if e := d.object.Entity(); w.Alive(e) {
				drawOrder.MoveToEnd(e.Index())
			}
		}
	})
}
