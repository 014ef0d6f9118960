package benchmarks

import (
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/facet/facet/internal/sys/footprint"
)

const (
	// probeObjects is how many objects tell what one takes.
	probeObjects = 4000
	// headroom is for the collector, which lets a heap double, and for arrays that are being grown.
	headroom = 2.5
)

// checkMemory refuses a size at which a workload's layouts, which are all alive at once, would not fit.
func (p *plan) checkMemory(available uint64) (err error) {
	n := slices.Max(p.sizes)
	defer func() { _ = recover() }() // a workload that panics will do so again in its worker, which names it
	for _, w := range p.known {
		var each float64
		for _, layout := range w.Layouts {
			if n > probeObjects && p.includes(w, layout) {
				before := footprint.LiveHeap()
				population := populate(w, layout, probeObjects, 1, fresh)
				population.Frame()
				each += float64(population.bytes(before)) / probeObjects * headroom * float64(len(distinct(p.threads)))
			}
		}
		if need := each * float64(n); need > float64(available) {
			return fmt.Errorf("%s would need about %.1f GiB for %d objects, and %.1f GiB is free; choose at most %d objects, or fewer layouts",
				w.Name, need/(1<<30), n, float64(available)/(1<<30), int(float64(available)/each)/1000*1000)
		}
	}
	return nil
}

// availableMemory knows only Linux, with its containers. Elsewhere it takes 8 GiB for granted.
func availableMemory() uint64 {
	available := uint64(8 << 30)
	if kibibytes, ok := numberAfter("/proc/meminfo", "MemAvailable:"); ok {
		available = kibibytes << 10
	}
	for path, label := range map[string]string{"/sys/fs/cgroup/memory.max": "", "/sys/fs/cgroup/memory/memory.limit_in_bytes": "", "/proc/self/limits": "Max address space"} {
		if limit, ok := numberAfter(path, label); ok {
			available = min(available, limit)
		}
	}
	return available
}

func numberAfter(path, label string) (uint64, bool) {
	text, _ := os.ReadFile(path) // a file that is not there has no number
	_, rest, _ := strings.Cut(string(text), label)
	for word := range strings.FieldsSeq(rest) {
		n, err := strconv.ParseUint(word, 10, 64)
		return n, err == nil
	}
	return 0, false
}
