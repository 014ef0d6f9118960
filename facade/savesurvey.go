package facade

import (
	"iter"
	"reflect"
	"slices"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/values/widgetorder"
	"github.com/facet/facet/render/ui"
)

// survey lists what is saved, and the orders that the file must keep.
func (v *saver) survey() {
	s := v.scene
	all := s.entitiesByAge()
	indices := 0
	for _, e := range all {
		indices = max(indices, e.Index()+1)
	}
	v.entryAt = make([]int32, indices)
	for _, e := range all {
		if v.entryAt[e.Index()] == 0 && (s.isDestroyed(e) || ecs.Has[Unsaved](s.world, e)) {
			s.tree.Walk(e, func(e ecs.Entity) bool {
				fresh := v.entryAt[e.Index()] == 0
				v.entryAt[e.Index()] = unsaved
				return fresh
			})
		}
	}
	serials := make([]uint64, 0, s.scripts.attached)
	v.entries = make([]saveEntry, 0, len(all))
	for _, e := range all {
		if v.entryAt[e.Index()] != unsaved {
			v.entries = append(v.entries, saveEntry{entity: e, object: s.objects.of(e), siblingIndex: -1, widgetIndex: -1})
			v.entryAt[e.Index()] = int32(len(v.entries))
			v.nameCounts[v.entries[len(v.entries)-1].name()]++
			for script := range v.scriptsOf(s.objects.of(e)) {
				serials = append(serials, script.serial)
			}
		}
	}
	v.added = placesOf(serials)
	v.surveyWidgets()
	var children []ecs.Entity
	for _, parent := range v.entries {
		children = slices.DeleteFunc(s.tree.AppendChildren(children[:0], parent.entity), func(e ecs.Entity) bool { return v.entryAt[e.Index()] == unsaved })
		byAge := func(a, b ecs.Entity) int { return int(v.entryAt[a.Index()] - v.entryAt[b.Index()]) }
		if slices.IsSortedFunc(children, byAge) {
			continue
		}
		for i, child := range children {
			v.entryOf(child).siblingIndex = i
		}
		slices.SortFunc(children, byAge)
		places := make([]int, len(children))
		for i, child := range children {
			places[i] = v.entryOf(child).siblingIndex
		}
		outOfPlace(places)
		for i, child := range children {
			v.entryOf(child).siblingIndex = places[i]
		}
	}
}

func (v *saver) surveyWidgets() {
	w := v.scene.world
	ranks := ecs.Resource[widgetorder.Order](w)
	var widgets []*saveEntry
	var serials []uint64
	for i := range v.entries {
		if e := v.entries[i].entity; ecs.Has[ui.Widget](w, e) {
			widgets = append(widgets, &v.entries[i])
			serials = append(serials, ranks.Of(e.Index()))
		}
	}
	for i, place := range placesOf(serials) {
		widgets[i].widgetIndex = place
	}
}

// placesOf returns the place of each serial among them all, or -1 where that goes without saying.
func placesOf(serials []uint64) []int {
	places := slices.Repeat([]int{-1}, len(serials))
	if !slices.IsSorted(serials) {
		sorted := slices.Sorted(slices.Values(serials))
		for i, serial := range serials {
			places[i], _ = slices.BinarySearch(sorted, serial)
		}
		outOfPlace(places)
	}
	return places
}

func (v *saver) entryOf(e ecs.Entity) *saveEntry { return &v.entries[v.entryAt[e.Index()]-1] }

func (v *saver) scriptsOf(o *GameObject) iter.Seq[*script] {
	return func(yield func(*script) bool) {
		for i := 0; o != nil && i < len(o.scripts); i++ {
			if s := o.scripts[i]; !s.removed && v.scene.catalog.scripts.first[reflect.TypeOf(s.value)] != leftOut && !yield(s) {
				return
			}
		}
	}
}
