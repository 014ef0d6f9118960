// Command workload adds a workload to the layout benchmark. It is a module of its own, as yours would be:
//
//	cd examples/workload && go run . -workload regenerate,move
package main

import (
	"github.com/facet/facet/benchmarks"
	"github.com/facet/facet/benchmarks/workloads"
	"github.com/facet/facet/ecs"
)

type mana struct{ Points, Rate float32 }

var regenerate = benchmarks.Workload{
	Name: "regenerate", Summary: "every object gains mana",
	Layouts: []benchmarks.Layout{
		{Name: "map", Summary: "a Go map of pointers", Build: inMap},
		{Name: "systems", Summary: "a loop over Facet's tables", Build: inTables},
	},
}

func inMap(n, _ int) benchmarks.Population {
	objects := map[int]*mana{}
	return benchmarks.Population{
		Spawn:   func(place int, body *benchmarks.Body) { objects[place] = &mana{Rate: body.Scale[0]} },
		Destroy: func(place int) { delete(objects, place) },
		Frame: func() {
			for _, m := range objects {
				m.Points += m.Rate
			}
		},
		Result: func(sum *benchmarks.Checksum) {
			for place := range n {
				sum.Add(objects[place].Points)
			}
		},
	}
}

func inTables(n, _ int) benchmarks.Population {
	w := ecs.NewWorld()
	entities := make([]ecs.Entity, n)
	manas := ecs.Write[mana](w)
	all := w.Query(manas)
	return benchmarks.Population{
		Spawn:   func(place int, body *benchmarks.Body) { entities[place] = w.Spawn(mana{Rate: body.Scale[0]}) },
		Destroy: func(place int) { w.Despawn(entities[place]) },
		Frame: func() {
			for table := range all.Tables() {
				m := manas.In(table)
				for i := range m {
					m[i].Points += m[i].Rate
				}
			}
		},
		Result: func(sum *benchmarks.Checksum) {
			for _, e := range entities {
				sum.Add(manas.Of(e).Points)
			}
		},
	}
}

func main() { benchmarks.Main(append(workloads.All(), regenerate)...) }
