//go:build cgo

package device

import (
	"testing"
	"time"

	"github.com/facet/facet/internal/testutil/expect"
)

func TestBuffersAreOtosOwnWhereItsDriversNeedMore(t *testing.T) {
	expect.Equal(t, buffersFor("linux", 0), buffers{driver: 30 * time.Millisecond, queuedFrames: 2048})
	expect.Equal(t, buffersFor("darwin", 0), buffers{queuedFrames: 3072})
	expect.Equal(t, buffersFor("windows", 0), buffers{queuedFrames: 2400})
}

func TestTheQueueCoversABufferThatWasSet(t *testing.T) {
	for _, system := range []string{"linux", "darwin", "windows"} {
		expect.Equal(t, buffersFor(system, minBuffer), buffers{driver: minBuffer, queuedFrames: 2048})
		expect.Equal(t, buffersFor(system, maxBuffer), buffers{driver: maxBuffer, queuedFrames: 9600})
	}
}

func TestSetBufferKeepsToItsRange(t *testing.T) {
	for _, length := range []time.Duration{10 * time.Millisecond, 200 * time.Millisecond, 0} {
		expect.NoError(t, SetBuffer(length))
		expect.Equal(t, output.buffer, length)
	}
	for _, length := range []time.Duration{-time.Second, 9 * time.Millisecond, 201 * time.Millisecond} {
		expect.Error(t, SetBuffer(length), "from 10ms to 200ms")
		expect.Equal(t, output.buffer, 0)
	}
}
