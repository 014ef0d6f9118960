package workloads_test

import (
	"fmt"

	"github.com/facet/facet/benchmarks"
	"github.com/facet/facet/benchmarks/workloads"
)

func ExampleAll() {
	move := workloads.All()[0]
	fmt.Println(move.Name, "agrees in every layout:", benchmarks.Check(move, 100) == nil)
	// Output: move agrees in every layout: true
}
