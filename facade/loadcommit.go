package facade

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/values/widgetorder"
	"github.com/facet/facet/render/ui"
)

// commit runs inside Defer, so that each row is placed once and no observer comes between the spawns.
func (l *loader) commit() (scripts []*script, err error) {
	s := l.scene
	defer func() {
		if refusal := recover(); refusal != nil {
			for _, d := range l.drafts {
				s.world.Despawn(d.object.entity)
			}
			scripts = nil
			err = errors.New(fmt.Sprint(refusal)) // a limit of the world
		}
	}()
	var children []*draft
	for i := range l.drafts {
		d := &l.drafts[i]
		s.world.Spawn(d.values...)
		if d.inactive {
			s.tree.SetActive(d.object.entity, false)
		}
		d.values = nil
		if d.parent >= 0 {
			children = append(children, d)
		}
	}
	l.link(children)
	l.rankWidgets()
	for _, d := range l.drafts {
		s.objects.add(d.object)
	}
	scripts = make([]*script, 0, len(l.scripts))
	for _, d := range inPlace(l.scripts, func(d draftScript) int { return d.addedIndex }) {
		record := d.owner.attachScript(d.value, kindOfScript(reflect.TypeOf(d.value)).hooks)
		record.disabled = !d.enabled
		scripts = append(scripts, record)
	}
	l.settings.apply(s)
	return scripts, nil
}

// rankWidgets has the last word, after the observer that ranks each new widget.
func (l *loader) rankWidgets() {
	w := l.scene.world
	var widgets []*draft
	for i := range l.drafts {
		if d := &l.drafts[i]; ecs.Has[ui.Widget](w, d.object.entity) {
			widgets = append(widgets, d)
		}
	}
	w.AfterLoop(func() {
		ranks := ecs.Resource[widgetorder.Order](w)
		for _, d := range inPlace(widgets, func(d *draft) int { return d.widgetIndex }) {
			if d.object.alive() {
				ranks.MoveToEnd(d.object.entity.Index())
			}
		}
	})
}

// link goes from the roots down, so that each child is a leaf when it is attached, and a deep tree takes linear time.
func (l *loader) link(children []*draft) {
	slices.SortStableFunc(children, func(a, b *draft) int { return a.parent - b.parent })
	families := make(map[*GameObject][]*draft)
	var parents []*draft
	for len(children) > 0 {
		parent := &l.drafts[children[0].parent]
		n := 1
		for n < len(children) && children[n].parent == children[0].parent {
			n++
		}
		families[parent.object] = children[:n]
		children = children[n:]
		if parent.parent < 0 {
			parents = append(parents, parent)
		}
	}
	for i := 0; i < len(parents); i++ {
		for _, child := range inPlace(families[parents[i].object], func(d *draft) int { return d.siblingIndex }) {
			_ = l.scene.tree.SetParentLocal(child.object.entity, parents[i].object.entity) // cycles have been ruled out
			parents = append(parents, child)
		}
	}
}
