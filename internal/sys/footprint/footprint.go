// Package footprint measures the process's memory, for benchmarks and tests.
package footprint

import "runtime"

// LiveHeap collects, and returns the bytes that are still in use.
func LiveHeap() uint64 {
	var memory runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&memory)
	return memory.HeapAlloc
}
