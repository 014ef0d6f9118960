package benchmarks

import (
	"encoding/binary"
	"runtime"
	"unsafe"

	"golang.org/x/sys/unix"
)

// counter counts events of one thread. A nil one reads 0.
type counter struct{ file int }

// openCacheMisses returns nil where the kernel or a virtual machine gives no access to the processor's counters.
func openCacheMisses() *counter {
	return openCounter(unix.PERF_TYPE_HARDWARE, unix.PERF_COUNT_HW_CACHE_MISSES)
}

// openCounter ties the goroutine to its thread if it succeeds.
func openCounter(kind uint32, event uint64) *counter {
	runtime.LockOSThread()
	attributes := unix.PerfEventAttr{Type: kind, Config: event, Bits: unix.PerfBitExcludeKernel | unix.PerfBitExcludeHv}
	attributes.Size = uint32(unsafe.Sizeof(attributes))
	file, err := unix.PerfEventOpen(&attributes, 0, -1, -1, unix.PERF_FLAG_FD_CLOEXEC)
	if err != nil {
		runtime.UnlockOSThread()
		return nil
	}
	return &counter{file}
}

func (c *counter) read() uint64 {
	var count [8]byte
	if c != nil {
		_, _ = unix.Read(c.file, count[:]) // a failure leaves 0
	}
	return binary.NativeEndian.Uint64(count[:])
}
