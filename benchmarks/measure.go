package benchmarks

import (
	"encoding/binary"
	"hash/fnv"
	"math/rand/v2"
	"runtime"
	"runtime/debug"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/internal/spatial"
)

const (
	churnRounds  = 30
	warmUpFrames = 3
	// A sample times about this many object updates, within the bounds on frames.
	updatesPerSample     = 2_000_000
	minFrames, maxFrames = 5, 2000
)

// sample is one measurement of one case, on a population built for it.
type sample struct {
	frame       time.Duration // the median
	allocations float64       // in a frame
	checksum    uint64
}

func measure(layout Layout, c Case) sample {
	debug.FreeOSMemory() // so that no layout is built in the holes that another left
	p := populate(layout, c)
	runtime.GC()
	for range warmUpFrames {
		p.step()
	}

	times := make([]time.Duration, min(max(updatesPerSample/c.N, minFrames), maxFrames))
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	for i := range times {
		start := time.Now()
		p.step()
		times[i] = time.Since(start)
	}
	runtime.ReadMemStats(&after)
	slices.Sort(times)
	return sample{median(times), float64(after.Mallocs-before.Mallocs) / float64(len(times)), checksum(p, c.N)}
}

// populate gives every layout the same objects and the same history.
func populate(layout Layout, c Case) population {
	p, random := layout.build(c.N, c.Threads), rand.New(rand.NewPCG(1, 2))
	for place := range c.N {
		p.spawn(place, randomBody(random))
	}
	p.step()
	if c.State == Churned {
		for range churnRounds {
			places := random.Perm(c.N)[:(c.N+9)/10]
			for _, place := range places {
				p.destroy(place)
			}
			for _, place := range places {
				p.spawn(place, randomBody(random))
			}
			p.step()
		}
	}
	return p
}

func randomBody(random *rand.Rand) body {
	within := func(low, high float32) (v mgl32.Vec3) {
		for i := range v {
			v[i] = low + (high-low)*random.Float32()
		}
		return v
	}
	return body{
		position: within(-100, 100), velocity: within(-5, 5), scale: within(0.5, 2),
		rotation: spatial.Unit(spatial.AxisAngle(within(-1, 1), 6*random.Float32())),
	}
}

// checksum covers every bit of every world matrix.
func checksum(p population, n int) uint64 {
	hash := fnv.New64a()
	var bytes []byte
	for place := range n {
		matrix := p.matrix(place)
		bytes, _ = binary.Append(bytes[:0], binary.LittleEndian, matrix[:]) // cannot fail on floats
		hash.Write(bytes)
	}
	return hash.Sum64()
}

func median(sorted []time.Duration) time.Duration {
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}
