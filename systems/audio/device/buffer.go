//go:build cgo

package device

import (
	"fmt"
	"time"

	"github.com/facet/facet/systems/audio"
)

const (
	minBuffer = 10 * time.Millisecond
	// With more than maxBuffer a driver would ask for samples so seldom that the starts of sounds were missed.
	maxBuffer = 200 * time.Millisecond

	// minQueuedFrames covers a period that ALSA has rounded up from what was asked.
	minQueuedFrames = 2048
)

// SetBuffer sets the length of the driver's buffer, from 10 to 200 ms, or 0 for the default. A longer one makes sounds later,
// and crackles less on a busy machine. The device opens only once, so after the first sound a change has no effect.
func SetBuffer(length time.Duration) error {
	if length != 0 && (length < minBuffer || length > maxBuffer) {
		return fmt.Errorf("audio: a sound buffer of %v is out of range; give one from %v to %v, or 0 for the default", length, minBuffer, maxBuffer)
	}
	output.buffer = length
	return nil
}

// buffers gives the sizes of what lies between the mixer and the speaker.
type buffers struct {
	driver time.Duration // 0 leaves it to oto
	// queuedFrames must cover what a driver takes at one go, which may be more than it was asked to.
	// By default oto queues half a second, and every sound would be that late.
	queuedFrames int
}

// buffersFor returns the sizes for an operating system and a length given to SetBuffer.
func buffersFor(system string, length time.Duration) buffers {
	sizes := buffers{driver: 30 * time.Millisecond, queuedFrames: minQueuedFrames}
	switch system {
	case "darwin":
		// Oto finds four buffers of 1,536 frames necessary here. The queue covers two that are refilled together.
		sizes = buffers{queuedFrames: 2 * 1536}
	case "windows":
		// Oto asks for 50 ms here, since less can cause glitches, and may fill all of it at once.
		sizes = buffers{queuedFrames: audio.Rate / 20}
	}
	if length > 0 {
		sizes.driver = length
		sizes.queuedFrames = max(minQueuedFrames, int(length*audio.Rate/time.Second))
	}
	return sizes
}
