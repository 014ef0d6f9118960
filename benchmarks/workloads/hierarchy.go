package workloads

import (
	"github.com/facet/facet/benchmarks"
	"github.com/facet/facet/systems/transform"
)

func wide() benchmarks.Workload {
	return hierarchy("wide", "moving roots with 999 children each", 1000, func(place int) int { return place - place%1000 })
}

func deep() benchmarks.Workload {
	return hierarchy("deep", "moving roots, each with a chain 99 deep", 100, func(place int) int { return place - 1 })
}

func hierarchy(name, summary string, family int, parentOf func(place int) int) benchmarks.Workload {
	isRoot := func(place int) bool { return place%family == 0 }
	linked := func(p population, link func(child, parent int)) population {
		p.Spawn = then(p.Spawn, func(place int, _ *body) {
			if !isRoot(place) {
				link(place, parentOf(place))
			}
		})
		return p
	}
	// The results of SetParentLocal are ignored, since a new object cannot make a cycle.
	asClassic := func(s *classicStage) population {
		return linked(s.population(classicMovers(isRoot)), func(child, parent int) {
			s.objects[child].GetTransform().SetParentLocal(s.objects[parent].GetTransform())
		})
	}
	asFacade := func(s *facadeStage) population {
		return linked(s.population(facadeMovers(isRoot)), func(child, parent int) {
			_ = s.objects[child].GetTransform().SetParentLocal(s.objects[parent].GetTransform())
		})
	}
	asTables := func(s *tableStage, moving func(*body) any) population {
		return linked(tableMovers(isRoot)(s, moving), func(child, parent int) {
			_ = transform.TreeOf(s.w).SetParentLocal(s.entities[child], s.entities[parent])
		})
	}
	w := workload(name, summary+", and every world matrix current", onStages(asClassic, asFacade), onTables(asTables))
	w.Family = family
	return w
}
