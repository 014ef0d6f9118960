package benchmarks_test

import (
	"fmt"

	"github.com/facet/facet/benchmarks"
)

// falling returns a layout that lowers each object by a step in every frame.
func falling(name string, step float32) benchmarks.Layout {
	return benchmarks.Layout{Name: name, Build: func(n, _ int) benchmarks.Population {
		heights := make([]float32, n)
		return benchmarks.Population{
			Spawn:   func(place int, body *benchmarks.Body) { heights[place] = body.Position.Y() },
			Destroy: func(place int) { heights[place] = 0 },
			Frame: func() {
				for i := range heights {
					heights[i] -= step
				}
			},
			Result: func(sum *benchmarks.Checksum) { sum.Add(heights...) },
		}
	}}
}

// Layouts are compared only if they do the same work.
func ExampleCheck() {
	fall := benchmarks.Workload{Name: "fall", Layouts: []benchmarks.Layout{falling("one", 1), falling("same", 1)}}
	fmt.Println("agree:", benchmarks.Check(fall, 100) == nil)
	fall.Layouts = append(fall.Layouts, falling("faster", 2))
	fmt.Println("agree:", benchmarks.Check(fall, 100) == nil)
	// Output:
	// agree: true
	// agree: false
}
