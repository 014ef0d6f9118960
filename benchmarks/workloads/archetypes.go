package workloads

import (
	"github.com/facet/facet/benchmarks"
	"github.com/facet/facet/facade"
	"github.com/yohamta/donburi"
)

// tagKind is one tag component, in the form that each layout needs.
type tagKind struct {
	value   any
	give    func(*facade.GameObject)
	donburi donburi.IComponentType
}

// newTag returns a tag of a different Go type for each T.
func newTag[T any]() tagKind {
	type tag struct{}
	return tagKind{
		value:   tag{},
		give:    func(o *facade.GameObject) { facade.Data[tag](o).Set(tag{}) },
		donburi: donburi.NewTag(),
	}
}

var tags = [...]tagKind{
	newTag[int8](), newTag[int16](), newTag[int32](), newTag[int64](),
	newTag[uint8](), newTag[uint16](), newTag[uint32](), newTag[uint64](),
}

// tagsOf returns the indices of the tags whose bits are set.
func tagsOf(bits uint32) (chosen []int) {
	for i := range tags {
		if bits>>i&1 != 0 {
			chosen = append(chosen, i)
		}
	}
	return chosen
}

func archetypes() benchmarks.Workload {
	// In the classic layout a tag would be a flag that costs nothing, so it has none.
	asClassic := func(s *classicStage) population { return s.population(classicMovers(always)) }
	asFacade := func(s *facadeStage) population {
		p := s.population(facadeMovers(always))
		p.Spawn = then(p.Spawn, func(place int, b *body) {
			for _, tag := range tagsOf(b.Kind) {
				tags[tag].give(s.objects[place])
			}
		})
		return p
	}
	asTables := func(s *tableStage, moving func(*body) any) population {
		return s.population(func(_ int, b *body) []any {
			components := []any{moving(b)}
			for _, tag := range tagsOf(b.Kind) {
				components = append(components, tags[tag].value)
			}
			return components
		})
	}
	const allTags = 1<<len(tags) - 1
	return workload("archetypes", "move, with eight tags that spread the objects over 256 tables",
		onStages(asClassic, asFacade), matchedMovers(always), onTables(asTables), peerMovers(allTags))
}

// then returns a Spawn that calls one and then another.
func then(first, second func(int, *body)) func(int, *body) {
	return func(place int, b *body) {
		first(place, b)
		second(place, b)
	}
}
