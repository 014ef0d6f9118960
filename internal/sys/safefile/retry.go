package safefile

import (
	"errors"
	"slices"
	"time"
)

// A virus scanner usually lets go of a file within milliseconds. The limit is that of Go's own tools.
const (
	firstPause   = time.Millisecond
	longestPause = 100 * time.Millisecond
	retryLimit   = 2 * time.Second
)

// retry repeats an operation while it fails with one of the transient errors, until its pauses add up to retryLimit.
// It returns the last result.
func retry(operation func() error, transient []error, sleep func(time.Duration)) error {
	pause := firstPause
	left := retryLimit
	for {
		err := operation()
		mayPass := slices.ContainsFunc(transient, func(known error) bool { return errors.Is(err, known) })
		if !mayPass || left == 0 {
			return err
		}
		sleep(pause)
		left -= pause
		pause = min(2*pause, longestPause, left)
	}
}
