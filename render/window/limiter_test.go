//go:build cgo

package window

import (
	"testing"
	"time"

	"github.com/facet/facet/internal/testutil/expect"
)

func TestTheLimiterWaitsOnlyWhereVSyncDoesNot(t *testing.T) {
	// run plays ten seconds of made-up time, and returns the frames in each and the time slept.
	run := func(refreshRate int, frames ...time.Duration) (rate float64, slept time.Duration) {
		var limiter frameLimiter
		start := time.Unix(1e9, 0)
		count := 0
		for now := start; now.Sub(start) < 10*time.Second; count++ {
			now = now.Add(frames[count%len(frames)])
			wait := limiter.wait(now, refreshRate)
			slept += wait
			now = now.Add(wait)
		}
		return float64(count) / 10, slept
	}
	for refreshRate, want := range map[int]float64{0: 61, 60: 61, 144: 145} {
		rate, _ := run(refreshRate, time.Millisecond)
		expect.Within(t, rate, want, 0.5)
	}
	const refresh = time.Second * 1001 / 60000 // Windows calls this 59 Hz.
	_, slept := run(59, refresh)
	expect.Equal(t, slept, 0)
	_, slept = run(60, 3*refresh, time.Millisecond, time.Millisecond, refresh)
	expect.Equal(t, slept, 0)
}
