package scenefile

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/assetfile"
	"github.com/facet/facet/internal/values/widgetorder"
	"github.com/facet/facet/render/ui"
)

// listEntries lists what is saved, with the indices that keep the order of scripts, widgets and siblings.
func (s *saver) listEntries() {
	all := s.source.Entities()
	s.markUnsaved(all)
	s.entries = make([]entry, 0, len(all))
	s.scripts = make([]Script, 0, s.source.ScriptCount())
	s.addLevelEntries()
	for _, e := range all {
		if s.entryAt[e.Index()] == 0 {
			s.addEntry(e)
		}
	}
	s.markSwitchedOff()
	s.orderScripts()
	s.orderWidgets()
	s.orderSiblings()
}

// markUnsaved makes s.entryAt, and marks in it the subtrees that are destroyed or Unsaved.
func (s *saver) markUnsaved(all []ecs.Entity) {
	indices := 0
	for _, e := range all {
		indices = max(indices, e.Index()+1)
	}
	s.entryAt = make([]int32, indices)
	mark := func(e ecs.Entity) (enter bool) {
		enter = s.entryAt[e.Index()] != unsaved
		s.entryAt[e.Index()] = unsaved
		return enter
	}
	for _, e := range all {
		if s.source.Destroyed(e) || s.source.Unsaved(e) {
			s.tree.Walk(e, mark)
		}
	}
}

// markSwitchedOff marks the entries that a load will make inactive by the active flags alone.
func (s *saver) markSwitchedOff() {
	mark := func(e ecs.Entity) (enter bool) {
		if s.entryAt[e.Index()] == unsaved || s.entryOf(e).switchedOff {
			return false
		}
		s.entryOf(e).switchedOff = true
		return true
	}
	for i := range s.entries {
		if e := s.entries[i].entity; s.tree.SwitchedOff(e) {
			s.tree.Walk(e, mark)
		}
	}
}

func (s *saver) addEntry(e ecs.Entity) {
	first := len(s.scripts)
	s.scripts = s.source.AppendScripts(s.scripts, e)
	saved := slices.DeleteFunc(s.scripts[first:], func(script Script) bool { return s.scriptName(script.Value) == assetfile.LeftOut })
	s.scripts = s.scripts[:first+len(saved)]

	name := s.source.Name(e)
	s.nameCounts[name]++
	s.entries = append(s.entries, entry{
		entity:       e,
		name:         name,
		siblingIndex: noIndex,
		widgetIndex:  noIndex,
		firstScript:  int32(first),
		scriptCount:  int32(len(saved)),
	})
	s.entryAt[e.Index()] = int32(len(s.entries))
}

func (s *saver) orderScripts() {
	serials := make([]uint64, len(s.scripts))
	for i, script := range s.scripts {
		serials[i] = script.Serial
	}
	s.addedIndices = indicesToWrite(serials)
}

func (s *saver) orderWidgets() {
	order := ecs.Resource[widgetorder.Order](s.world)
	var widgets []*entry
	var serials []uint64
	for i := range s.entries {
		if e := &s.entries[i]; ecs.Has[ui.Widget](s.world, e.entity) {
			widgets = append(widgets, e)
			serials = append(serials, order.Of(e.entity.Index()))
		}
	}
	for i, index := range indicesToWrite(serials) {
		widgets[i].widgetIndex = index
	}
}

func (s *saver) orderSiblings() {
	isUnsaved := func(e ecs.Entity) bool { return s.entryAt[e.Index()] == unsaved }
	inFileOrder := func(a, b ecs.Entity) int { return cmp.Compare(s.entryAt[a.Index()], s.entryAt[b.Index()]) }
	var children []ecs.Entity
	for i := range s.entries {
		children = s.tree.AppendChildren(children[:0], s.entries[i].entity)
		children = slices.DeleteFunc(children, isUnsaved)
		if slices.IsSortedFunc(children, inFileOrder) {
			continue
		}
		// Each child carries its true place through the sort.
		for place, child := range children {
			s.entryOf(child).siblingIndex = place
		}
		slices.SortFunc(children, inFileOrder)
		places := make([]uint64, len(children))
		for j, child := range children {
			places[j] = uint64(s.entryOf(child).siblingIndex)
		}
		for j, index := range indicesToWrite(places) {
			s.entryOf(children[j]).siblingIndex = index
		}
	}
}

// entryOf takes an entity that is saved.
func (s *saver) entryOf(e ecs.Entity) *entry { return &s.entries[s.entryAt[e.Index()]-1] }

func (s *saver) scriptsOf(e *entry) []Script { return s.scripts[e.firstScript:][:e.scriptCount] }

// scriptName returns "" for a script whose type has no name.
func (c *Catalog) scriptName(script any) string { return c.Scripts.NameOf(reflect.TypeOf(script)) }
