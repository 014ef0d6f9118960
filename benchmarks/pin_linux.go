package benchmarks

import (
	"os"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"
)

// pinToOneCore moves this process and its children to the last core that it may use, which is the same for every worker.
// Cores differ, in kind or in how busy their neighbours are. It does what it can, and a failure only leaves more noise.
func pinToOneCore() {
	var allowed, one unix.CPUSet
	if unix.SchedGetaffinity(0, &allowed) != nil {
		return
	}
	left := allowed.Count()
	for core := 0; left > 0; core++ {
		if allowed.IsSet(core) {
			one.Zero()
			one.Set(core)
			left--
		}
	}

	threads, _ := os.ReadDir("/proc/self/task")
	for _, thread := range threads {
		children, _ := os.ReadFile("/proc/self/task/" + thread.Name() + "/children")
		for word := range strings.FieldsSeq(thread.Name() + " " + string(children)) {
			if id, err := strconv.Atoi(word); err == nil {
				_ = unix.SchedSetaffinity(id, &one)
			}
		}
	}
}
