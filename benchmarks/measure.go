package benchmarks

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"time"

	"github.com/facet/facet/internal/sys/footprint"
)

// A turn warms the caches for its length, and then times frames for as long again, within these bounds.
const (
	minFrames = 3
	maxFrames = 20_000
)

// built is what is known of a population before it is timed.
type built struct {
	Checksum string
	Bytes    uint64 // of live heap
}

// sample is one turn.
type sample struct {
	Frames                 []time.Duration
	Allocations, Allocated uint64
	Collector              time.Duration
	CacheMisses            *uint64 // nil where they cannot be counted
}

// subject is a population being measured, alone in its process.
type subject struct {
	Population
	frames   []time.Duration
	misses   *counter
	gcTarget int
}

// bytes takes the live heap from before the population was built.
func (p Population) bytes(before uint64) uint64 {
	if p.Outside != nil {
		return p.Outside.Bytes()
	}
	defer runtime.KeepAlive(p)
	return max(footprint.LiveHeap(), before) - before
}

func newSubject(w Workload, layout Layout, n, threads int, state string) (*subject, built) {
	runtime.GOMAXPROCS(threads) // so that the collector has no core to itself
	s := &subject{frames: make([]time.Duration, 0, maxFrames)}
	before := footprint.LiveHeap()
	s.Population = populate(w, layout, n, threads, state)
	b := built{Checksum: verify(s.Population)}
	b.Bytes = s.bytes(before)
	if threads == 1 && s.Outside == nil {
		s.misses = openCacheMisses()
	}
	if threads == 1 {
		pinToOneCore()
	}
	s.rest()
	return s, b
}

// rest finishes a collection that is under way and starts no other, which would run during another layout's turn.
func (s *subject) rest() { s.gcTarget = debug.SetGCPercent(-1) }

// timeCollection returns the time of a whole cycle, which a game pays whenever it has allocated enough.
func (s *subject) timeCollection() time.Duration {
	if s.Outside != nil {
		return 0
	}
	start := time.Now()
	runtime.GC()
	return time.Since(start)
}

func (s *subject) turn(length time.Duration) sample {
	debug.SetGCPercent(s.gcTarget)
	for start := time.Now(); ; {
		s.Frame()
		if time.Since(start) >= length {
			break
		}
	}
	var before, after runtime.MemStats
	collector := collectorTime()
	runtime.ReadMemStats(&before)
	misses := s.misses.read()
	frames := s.frames[:0]
	for spent := time.Duration(0); len(frames) < minFrames || spent < length && len(frames) < maxFrames; {
		start := time.Now()
		s.Frame()
		frame := time.Since(start)
		spent += frame
		if s.Outside != nil {
			frame = s.Outside.FrameTime()
		}
		frames = append(frames, max(frame, 1)) // a coarse clock can read a tiny frame as no time
	}
	misses = s.misses.read() - misses
	runtime.ReadMemStats(&after)
	s.rest()
	result := sample{Frames: frames, Allocations: after.Mallocs - before.Mallocs, Allocated: after.TotalAlloc - before.TotalAlloc, Collector: collectorTime() - collector}
	if s.Outside != nil {
		return sample{Frames: frames} // the rest is only the cost of asking
	} else if s.misses != nil {
		result.CacheMisses = new(misses)
	}
	return result
}

func collectorTime() time.Duration {
	total := []metrics.Sample{{Name: "/cpu/classes/gc/total:cpu-seconds"}}
	metrics.Read(total)
	return time.Duration(total[0].Value.Float64() * float64(time.Second))
}
