package replay

import (
	"errors"
	"fmt"
	"runtime"
)

// ErrCut is wrapped by the error for a file that stops before its end line.
var ErrCut = errors.New("the recording is cut short")

var errTooLarge = fmt.Errorf("the file passes the limit of %d MiB", maxSize>>20)

// Divergence is the error of a replay whose state is not the recorded one. Frames count from 1, and 0 is the start.
type Divergence struct {
	Frame      int // the first frame whose hash differs
	LastAgreed int // the last frame whose hash agreed, or -1
	Got, Want  uint64
	// RecordedArch is the GOARCH of the program that made the recording.
	RecordedArch string
}

func (d *Divergence) Error() string {
	place := fmt.Sprintf("at frame %d", d.Frame)
	if d.Frame == 0 {
		place = "before the first frame"
	} else if d.LastAgreed < d.Frame-1 {
		place += fmt.Sprintf(", and last agreed at frame %d", d.LastAgreed)
	}
	cause := "the build or the setup differs, or the game depends on more than its seed and input"
	if d.RecordedArch != runtime.GOARCH {
		cause = fmt.Sprintf("it was recorded on %s and this is %s, which may round differently", d.RecordedArch, runtime.GOARCH)
	}
	return fmt.Sprintf("the replay differs from the recording %s (hash %016x, recorded %016x): %s", place, d.Got, d.Want, cause)
}
