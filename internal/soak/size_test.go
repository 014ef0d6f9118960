package soak

import (
	"flag"
	"runtime"
	"testing"
	"time"
)

var (
	full = flag.Bool("soak.full", false, "run at the full size")
	seed = flag.Uint64("soak.seed", 1, "the seed of every random choice")
	from = flag.Int("soak.from", 0, "begin with the round that has this operation")
)

func size[T any](tiny, whole T) T {
	if *full {
		return whole
	}
	return tiny
}

func liveHeap() uint64 {
	var memory runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&memory)
	return memory.HeapAlloc
}

// expectGoroutines waits, since one that has handed its turn back has yet to return.
func expectGoroutines(t *testing.T, most int) {
	t.Helper()
	for giveUp := time.Now().Add(time.Minute); runtime.NumGoroutine() > most; time.Sleep(time.Millisecond) {
		if time.Now().After(giveUp) {
			t.Fatalf("seed %d: %d goroutines are left, of which %d were there before", *seed, runtime.NumGoroutine(), most)
		}
	}
}
