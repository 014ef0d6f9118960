package benchmarks

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"time"

	"github.com/facet/facet/internal/sys/footprint"
)

// A sample times at least minFrames and at most maxFrames.
const (
	minFrames = 3
	maxFrames = 20_000
)

// buildResult is what is known of a population before it is timed.
type buildResult struct {
	Checksum string
	Bytes    uint64 // of live heap
}

// sample is the measurements of one run of timed frames.
type sample struct {
	Frames         []time.Duration
	Allocations    uint64
	AllocatedBytes uint64
	GCTime         time.Duration
	CacheMisses    *uint64 // nil where they cannot be counted
}

// subject is a population being measured, alone in its process.
type subject struct {
	Population
	frames    []time.Duration // made beforehand, so that timing allocates nothing
	misses    *counter
	gcPercent int // the collector's setting from before pauseGC
}

// bytes returns the memory that the population takes, given the live heap from before it was built.
func (p Population) bytes(before uint64) uint64 {
	if p.Outside != nil {
		return p.Outside.Bytes()
	}
	defer runtime.KeepAlive(p)
	return max(footprint.LiveHeap(), before) - before
}

func newSubject(w Workload, layout Layout, n, threads int, state string) (*subject, buildResult) {
	runtime.GOMAXPROCS(threads) // Otherwise the collector would have a core to itself.
	s := &subject{frames: make([]time.Duration, 0, maxFrames)}
	before := footprint.LiveHeap()
	s.Population = populate(w, layout, n, threads, state)
	result := buildResult{Checksum: verify(s.Population)}
	result.Bytes = s.bytes(before)

	if threads == 1 {
		if s.Outside == nil {
			s.misses = openCacheMisses()
		}
		pinToOneCore()
	}
	s.pauseGC()
	return s, result
}

// pauseGC finishes a collection that is under way and starts no other, which would run while another layout is timed.
func (s *subject) pauseGC() { s.gcPercent = debug.SetGCPercent(-1) }

func (s *subject) resumeGC() { debug.SetGCPercent(s.gcPercent) }

// timeCollection returns the time of a whole cycle, which a game pays whenever it has allocated enough.
func (s *subject) timeCollection() time.Duration {
	if s.Outside != nil {
		return 0
	}
	start := time.Now()
	runtime.GC()
	return time.Since(start)
}

// takeSample warms the caches for a length of time, and then times frames for as long again.
func (s *subject) takeSample(length time.Duration) sample {
	s.resumeGC()
	s.warmUp(length)

	var before, after runtime.MemStats
	gcBefore := collectorTime()
	runtime.ReadMemStats(&before)
	missesBefore := s.misses.read()
	frames := s.timeFrames(length)
	misses := s.misses.read() - missesBefore
	runtime.ReadMemStats(&after)
	s.pauseGC()

	if s.Outside != nil {
		return sample{Frames: frames} // This process's other figures are only the cost of talking to that one.
	}
	result := sample{
		Frames:         frames,
		Allocations:    after.Mallocs - before.Mallocs,
		AllocatedBytes: after.TotalAlloc - before.TotalAlloc,
		GCTime:         collectorTime() - gcBefore,
	}
	if s.misses != nil {
		result.CacheMisses = new(misses)
	}
	return result
}

// warmUp runs at least one frame.
func (s *subject) warmUp(length time.Duration) {
	start := time.Now()
	for done := false; !done; done = time.Since(start) >= length {
		s.Prepare()
		s.Frame()
	}
}

func (s *subject) timeFrames(length time.Duration) []time.Duration {
	frames := s.frames[:0]
	var spent time.Duration
	for len(frames) < minFrames || spent < length && len(frames) < maxFrames {
		s.Prepare()
		start := time.Now()
		s.Frame()
		frame := time.Since(start)
		spent += frame
		if s.Outside != nil {
			frame = s.Outside.FrameTime()
		}
		frames = append(frames, max(frame, 1)) // A coarse clock can read a tiny frame as no time.
	}
	return frames
}

func collectorTime() time.Duration {
	total := []metrics.Sample{{Name: "/cpu/classes/gc/total:cpu-seconds"}}
	metrics.Read(total)
	return time.Duration(total[0].Value.Float64() * float64(time.Second))
}
