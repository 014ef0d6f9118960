package asset

import (
	"errors"
	"fmt"
	"slices"
	"time"
)

const (
	// maxSoundSamples counts both channels of a sound: 11 minutes of stereo at 48 kHz, which take 256 MiB.
	maxSoundSamples = 1 << 26
	// maxSoundRate is in frames a second.
	maxSoundRate = 768_000

	// maxLevel leaves a float file its headroom, and keeps any mix of them finite.
	maxLevel = 1 << 16
)

// Sound is a decoded sound. It never changes, so any number of scenes can share it.
type Sound struct {
	samples        []float32
	channels, rate int
	path           string

	loopStart, loopEnd int // in frames; both 0 if the file marks no loop
}

// NewSound makes a sound from a copy of the samples, which run from -1 to 1. With two channels they alternate,
// left first. A frame is one sample for each channel, and the rate is in frames a second.
func NewSound(samples []float32, channels, rate int) (*Sound, error) {
	s := &Sound{samples: samples, channels: channels, rate: rate}
	if err := s.check(); err != nil {
		return nil, fmt.Errorf("asset: NewSound: %w", err)
	}
	s.samples = slices.Clone(samples)
	return s, nil
}

// Samples returns the sound's own samples, laid out as for NewSound. Do not change them.
func (s *Sound) Samples() []float32 { return s.samples }

// Channels returns 1 or 2.
func (s *Sound) Channels() int { return s.channels }

// Rate returns the frames in a second.
func (s *Sound) Rate() int { return s.rate }

// Frames returns the number of samples in each channel.
func (s *Sound) Frames() int { return len(s.samples) / max(s.channels, 1) }

// Duration returns how long the sound is at pitch 1.
func (s *Sound) Duration() time.Duration {
	return time.Duration(s.Frames()) * time.Second / time.Duration(max(s.rate, 1))
}

// LoopPoints returns the first frame of the loop that a WAV file marks, and the frame after its last.
// For any other sound they are 0 and Frames.
func (s *Sound) LoopPoints() (start, end int) {
	if s.loopEnd == 0 {
		return 0, s.Frames()
	}
	return s.loopStart, s.loopEnd
}

// Path returns the name that the sound was loaded by, which is empty if it was made in code.
func (s *Sound) Path() string { return s.path }

// OutsideSnapshots says that a snapshot keeps a pointer to the sound, and does not copy it.
func (*Sound) OutsideSnapshots() {}

func (s *Sound) check() error {
	if err := checkSoundSize(int64(s.Frames()), s.channels, s.rate); err != nil {
		return err
	}
	if len(s.samples)%s.channels != 0 {
		return fmt.Errorf("its %d samples do not divide into %d channels", len(s.samples), s.channels)
	}
	for i, sample := range s.samples {
		if !(sample >= -maxLevel && sample <= maxLevel) {
			return fmt.Errorf("sample %d is %v; samples run from -1 to 1", i, sample)
		}
	}
	return nil
}

func checkSoundSize(frames int64, channels, rate int) error {
	switch {
	case channels != 1 && channels != 2:
		return fmt.Errorf("it has %d channels; a sound has 1 or 2", channels)
	case rate < 1 || rate > maxSoundRate:
		return fmt.Errorf("its rate is %d Hz; a sound's is from 1 to %d", rate, maxSoundRate)
	case frames < 1:
		return errors.New("it has no samples")
	case frames > int64(maxSoundSamples/channels):
		return fmt.Errorf("its %.0f seconds pass the limit of %d samples for a sound", float64(frames)/float64(rate), maxSoundSamples)
	}
	return nil
}
