package soak

import (
	"fmt"
	"os"
	"runtime/debug"
	"syscall"
	"testing"

	"github.com/facet/facet/internal/testutil/expect"
)

func TestEachLimitRefusesUnderAMemoryCap(t *testing.T) {
	for _, l := range limits() {
		switch {
		case childJob == l.name:
			exceedLimit(t, l)
		case childJob == "" && (*full || l.tiny):
			t.Run(l.name, func(t *testing.T) {
				process := child(t, "TestEachLimitRefusesUnderAMemoryCap", l.name)
				output, err := process.CombinedOutput()
				if err != nil {
					t.Fatalf("%v\n%.1500s", err, output)
				}
				usage := process.ProcessState
				t.Logf("%.2f s of processor time, under a cap of %d MiB", (usage.UserTime() + usage.SystemTime()).Seconds(), l.cap())
			})
		}
	}
}

// exceedLimit exceeds a limit. The kernel ends the process if the refusal takes much memory or processor time,
// neither of which a busy machine adds to.
func exceedLimit(t *testing.T, l limit) {
	const seconds = 20
	// The cap is on top of what is mapped already, which with the race detector is a great deal.
	statm, err := os.ReadFile("/proc/self/statm")
	expect.NoError(t, err)
	var skipped, pages uint64
	_, err = fmt.Sscan(string(statm), &skipped, &skipped, &skipped, &skipped, &skipped, &pages)
	expect.NoError(t, err)
	bytes := pages*uint64(os.Getpagesize()) + uint64(l.cap())<<20
	expect.NoError(t, syscall.Setrlimit(syscall.RLIMIT_DATA, &syscall.Rlimit{Cur: bytes, Max: bytes}))
	expect.NoError(t, syscall.Setrlimit(syscall.RLIMIT_CPU, &syscall.Rlimit{Cur: seconds, Max: seconds}))
	debug.SetTraceback("none")
	t.Chdir(t.TempDir())
	if l.panics != nil {
		expect.Panic(t, l.panics, l.says)
	} else {
		expect.Error(t, l.fails(), l.says)
	}
}
