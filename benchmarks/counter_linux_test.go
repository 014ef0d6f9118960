package benchmarks

import (
	"testing"

	"github.com/facet/facet/internal/testutil/expect"
	"golang.org/x/sys/unix"
)

// Page faults stand in for cache misses, which a virtual machine seldom counts.
func TestACounterCountsWhatItsThreadDoes(t *testing.T) {
	faults := openCounter(unix.PERF_TYPE_SOFTWARE, unix.PERF_COUNT_SW_PAGE_FAULTS)
	if faults == nil {
		t.Skip("the kernel offers no counters")
	}
	const pages = 100
	memory, err := unix.Mmap(-1, 0, pages*unix.Getpagesize(), unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANON)
	expect.NoError(t, err)
	before := faults.read()
	for page := range pages {
		memory[page*unix.Getpagesize()] = 1
	}
	expect.Between(t, faults.read()-before, pages-10, pages+10)
}
