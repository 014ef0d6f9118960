// Package benchmarks runs the same work on different data layouts, and compares their speed and their results.
// Command bench is this package with Facet's own workloads. For one of your own, write a command of your own:
//
//	func main() { benchmarks.Main(append(workloads.All(), mine)...) }
//
// Each layout runs in a process of its own, which is the same program started again. So main must get to [Main]
// with the same workloads every time. The page docs/benchmarks.md gives the method.
package benchmarks
