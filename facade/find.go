package facade

import (
	"slices"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/systems/transform"
)

// Find returns the oldest object with the name, or nil. Like the other Find methods it includes inactive
// objects, leaves out destroyed ones, and looks at each object in turn, so keep what it returns.
func (s *Scene) Find(name string) *GameObject {
	for _, o := range s.objects.byAge {
		if o.name == name && !o.IsDestroyed() {
			return o
		}
	}
	return nil
}

// FindAll returns the objects with the name, oldest first.
func (s *Scene) FindAll(name string) []*GameObject {
	return s.objects.filter(func(o *GameObject) bool { return o.name == name })
}

// FindByType returns the objects of the type, oldest first.
//
//go:noinline
func (s *Scene) FindByType(objectType ObjectType) []*GameObject { return findByValue(s, objectType) }

// FindByLayer returns the objects in the layer, oldest first.
// An entity that has neither a GameObject nor a transform.Layer does not count as in layer 0.
func (s *Scene) FindByLayer(layer int) []*GameObject {
	return findByValue(s, toLayer("FindByLayer", layer))
}

// findByValue also finds entities that a system gave the value and that have no GameObject yet.
func findByValue[T ObjectType | transform.Layer](s *Scene, want T) []*GameObject {
	column := ecs.Read[T](s.world)
	for table := range s.world.Query(column, ecs.IncludeInactive()).Tables() {
		for i, value := range column.In(table) {
			if value == want {
				s.ObjectOf(table.Entities()[i])
			}
		}
	}
	return s.objects.filter(func(o *GameObject) bool { return valueOr(column.Of(o.entity), 0) == want })
}

// entitiesByAge returns every entity: those that have a GameObject from the oldest on, and then the rest.
func (s *Scene) entitiesByAge() []ecs.Entity {
	all := make([]ecs.Entity, 0, s.world.Len())
	for _, o := range s.objects.byAge {
		if o.alive() {
			all = append(all, o.entity)
		}
	}
	objects := len(all)
	bare := func(e ecs.Entity) {
		if s.objects.of(e) == nil && s.world.Alive(e) {
			all = append(all, e)
		}
	}
	for e := range s.world.Pending() {
		bare(e)
	}
	for table := range s.everything.Tables() {
		for _, e := range table.Entities() {
			bare(e)
		}
	}
	slices.SortFunc(all[objects:], func(a, b ecs.Entity) int { return a.Index() - b.Index() })
	return all[:objects+len(slices.Compact(all[objects:]))]
}
