//go:build cgo

package window

import (
	"cmp"
	"time"
)

const (
	// assumedRefreshRate is for a screen that does not tell its own, as virtual ones do not.
	assumedRefreshRate = 60
	// limiterSlack is how many frames may come early in a row, as they do while a driver's queue fills after a slow one.
	limiterSlack = 3
)

// frameLimiter holds the frame rate down where vsync is on but the driver ignores it, as on some Macs.
// Its limit is a hertz above the screen's rate, which GLFW has rounded, so where vsync works it never waits.
type frameLimiter struct {
	due time.Time // when the next frame may begin
}

// wait returns how long to sleep after a frame that has ended now.
func (l *frameLimiter) wait(now time.Time, refreshRate int) time.Duration {
	period := time.Second / time.Duration(cmp.Or(refreshRate, assumedRefreshRate)+1)
	l.due = l.due.Add(period)
	if earliest := now.Add(-limiterSlack * period); l.due.Before(earliest) {
		l.due = earliest
	}
	return max(l.due.Sub(now), 0)
}
