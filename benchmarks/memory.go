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
	// probeObjects is the size of the trial population from which the memory for each object is estimated.
	probeObjects = 4000
	// headroom is for the collector, which lets a heap double, and for arrays that are being grown.
	headroom = 2.5
)

// checkMemory refuses a size at which a workload's layouts, which are all alive at once, would not fit.
func (p *plan) checkMemory(available uint64) (err error) {
	n := slices.Max(p.sizes)
	if n <= probeObjects {
		return nil
	}
	defer func() { _ = recover() }() // A workload that panics will do so again in its worker, which names it.
	for _, w := range p.known {
		perObject := p.bytesPerObject(w)
		need := perObject * float64(n)
		if need > float64(available) {
			fitting := int(float64(available)/perObject) / 1000 * 1000
			return fmt.Errorf("%s would need about %.1f GiB for %d objects, and %.1f GiB is free; "+
				"choose at most %d objects, or fewer layouts", w.Name, need/(1<<30), n, float64(available)/(1<<30), fitting)
		}
	}
	return nil
}

// bytesPerObject estimates the memory that all of a workload's cases together need for each object.
func (p *plan) bytesPerObject(w Workload) (total float64) {
	cases := float64(len(distinct(p.threads)))
	for _, layout := range w.Layouts {
		if !p.includes(w, layout) {
			continue
		}
		before := footprint.LiveHeap()
		population := populate(w, layout, probeObjects, 1, fresh)
		population.Prepare()
		population.Frame()
		total += float64(population.bytes(before)) / probeObjects * headroom * cases
	}
	return total
}

// availableMemory returns the free memory on Linux, within any container's or process's limit. Elsewhere it assumes 8 GiB.
func availableMemory() uint64 {
	available := uint64(8 << 30)
	if kibibytes, ok := numberAfter("/proc/meminfo", "MemAvailable:"); ok {
		available = kibibytes << 10
	}
	limits := []struct{ path, label string }{
		{"/sys/fs/cgroup/memory.max", ""},
		{"/sys/fs/cgroup/memory/memory.limit_in_bytes", ""},
		{"/proc/self/limits", "Max address space"},
	}
	for _, source := range limits {
		if limit, ok := numberAfter(source.path, source.label); ok {
			available = min(available, limit)
		}
	}
	return available
}

// numberAfter returns the first word after a label in a file, if that is a number.
func numberAfter(path, label string) (uint64, bool) {
	text, _ := os.ReadFile(path) // a file that is not there has no number
	_, rest, _ := strings.Cut(string(text), label)
	for word := range strings.FieldsSeq(rest) {
		n, err := strconv.ParseUint(word, 10, 64)
		return n, err == nil
	}
	return 0, false
}
