package scenefile

import (
	"path/filepath"
	"reflect"
	"unsafe"

	"github.com/facet/facet/asset"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/values/deep"
	"github.com/facet/facet/internal/values/plan"
	"github.com/facet/facet/systems/transform"
)

// A save refers to each open level by its path, and leaves out the scenery that is as it was loaded.
// Scenery is what has no script and refers to no object, so that nothing in the save can make it fail to load.

// summer hashes all that a file would hold of an object, and more. So equal sums mean that it need not be written.
type summer struct {
	world  *ecs.World
	tree   *transform.Tree
	hasher deep.Hasher
	assets map[any]uint64
}

func newSummer(w *ecs.World) *summer {
	s := &summer{world: w, tree: transform.TreeOf(w), assets: map[any]uint64{}}
	s.hasher.Identify = s.identify
	return s
}

// ofNew returns the sum of an object that has just been loaded, or 0 unless it is scenery.
func (s *summer) ofNew(d *draft, name string) uint64 {
	if d.object == nil || len(d.scripts) > 0 || len(d.targets) > 0 || d.problem != nil {
		return 0
	}
	return s.of(d.object.Entity(), name)
}

func (s *summer) of(e ecs.Entity, name string) uint64 {
	h := &s.hasher
	h.Reset()
	h.Text(name)
	h.Number(uint64(s.tree.Parent(e)))
	if s.tree.SwitchedOff(e) {
		h.Number(1)
	}
	for pointer := range s.world.Components(e) {
		_, isMatrix := pointer.(*transform.WorldMatrix)
		_, isInactive := pointer.(*ecs.Inactive)
		if isInactive || !isMatrix && !transform.IsBookkeeping(pointer) {
			value := reflect.ValueOf(pointer)
			h.Text(value.Type().String())
			h.Values(plan.Of(value.Type().Elem()), value.UnsafePointer(), 1)
		}
	}
	return max(h.Sum(), 1)
}

// identify goes by an asset's address, and by the values of its materials, which a game may write to.
func (s *summer) identify(pointer any) uint64 {
	if sum, known := s.assets[pointer]; known {
		return sum
	}
	h := deep.Hasher{Identify: s.identify}
	h.Reset()
	h.Number(addressOf(pointer))
	switch held := pointer.(type) {
	case *asset.Material:
		h.Values(plan.Of(reflect.TypeFor[asset.Material]()), unsafe.Pointer(held), 1)
	case *asset.Model:
		for _, part := range held.Parts {
			if part.Material != nil {
				h.Number(s.identify(part.Material))
			}
		}
	}
	s.assets[pointer] = max(h.Sum(), 1)
	return s.assets[pointer]
}

func addressOf(pointer any) uint64 { return uint64(reflect.ValueOf(pointer).Pointer()) }

// addLevelEntries lists the objects of the levels first, in the order in which a load will have them.
func (s *saver) addLevelEntries() {
	sums := newSummer(s.world)
	for number, level := range s.source.Levels() {
		var removed []string
		for i, opened := range level.objects {
			n := &level.outline.nodes[i]
			if n.removed {
				continue
			}
			if opened.object == nil || !s.source.Alive(opened.object) || s.entryAt[opened.object.Entity().Index()] != 0 {
				removed = append(removed, n.id)
				continue
			}
			s.addEntry(opened.object.Entity())
			e := &s.entries[len(s.entries)-1]
			e.id = levelPrefix(number) + n.id
			// An index of the level's own would count among other siblings than the save's do.
			e.inLevel = opened.sum != 0 && e.scriptCount == 0 && n.siblingIndex == noIndex && opened.sum == sums.of(e.entity, e.name)
		}
		s.removed = append(s.removed, removed)
	}
}

func (e *entry) isLeftToLevel() bool {
	return e.inLevel && e.siblingIndex == noIndex && e.widgetIndex == noIndex
}

func (s *saver) writeLevels() {
	if len(s.removed) == 0 {
		return
	}
	w := s.Writer
	w.Key(fileKeys[keyLevels])
	w.Open('[', false)
	for i, level := range s.source.Levels() {
		w.Open('{', false)
		w.Key(levelKeys[keyLevelFile])
		w.String(filepath.ToSlash(level.Path()))
		w.Key(levelKeys[keyLevelRemoved])
		w.Open('[', false)
		for _, id := range s.removed[i] {
			w.String(id)
		}
		w.Close()
		w.Close()
	}
	w.Close()
}
