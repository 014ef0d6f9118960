package replay

import (
	"fmt"
	"regexp"
	"time"
)

const (
	formatName = "facet-replay"
	// formatVersion is the version that a Recorder writes. Version 1 has no revision line.
	formatVersion = 2
)

// The limits of a recording. A Recorder stops at them, so it never writes what Read refuses.
const (
	maxFrames     = 4_000_000 // 18 hours at 60 a second
	maxSize       = 256 << 20 // bytes, as UTF-8
	maxLine       = 8 << 10   // bytes, with the line's end
	maxSettings   = 256
	maxBindLines  = 1 << 16
	maxLabelLines = 1 << 16
)

// Header is what a program needs to set the recorded game up again.
type Header struct {
	Seed uint64
	// Settings are the game's own. A name is made of a to z, digits and "_.-". A value is any string.
	Settings map[string]string
}

var settingName = regexp.MustCompile(`^[a-z0-9_.-]{1,64}$`)

func checkSetting(name string, count int) error {
	if !settingName.MatchString(name) {
		return fmt.Errorf(`the setting name %.70q is not 1 to 64 of a to z, digits and "_.-"`, name)
	}
	if count > maxSettings {
		return fmt.Errorf("there are more settings than the limit of %d", maxSettings)
	}
	return nil
}

// Recording is a file that has been read. Any number of players may share it.
type Recording struct {
	Header
	revision int
	arch     string
	frames   []frame // frames[0] is the start, which has only a hash
	keys     []keyChange
	analogs  []analogChange
	rebinds  []rebind
	relabels []relabel
	typed    textTrack
	pasted   textTrack // the clipboard, in each frame that read another text than the last
	complete bool      // the end line has been read
}

type frame struct {
	dt   time.Duration
	hash uint64
	// Its changes in Recording.keys and Recording.analogs run from the ends of the frame before to these.
	keysEnd, analogsEnd uint32
	hashed              bool
}

// Frames returns the number of frames.
func (r *Recording) Frames() int { return len(r.frames) - 1 }

// Cut reports whether the file stops before its end line, as one does when the game crashed.
func (r *Recording) Cut() bool { return !r.complete }
