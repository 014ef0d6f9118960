// Command bench compares Facet with the array-and-vector layout and with other Go ECS libraries. Run it with -h for its flags.
package main

import (
	"github.com/facet/facet/benchmarks"
	"github.com/facet/facet/benchmarks/workloads"
)

func main() { benchmarks.Main(workloads.All()...) }
