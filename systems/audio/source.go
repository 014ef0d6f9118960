package audio

import (
	"errors"
	"fmt"
	"math"

	"github.com/facet/facet/asset"
)

const (
	// DefaultRange is in metres. One-shots have it too.
	DefaultRange = 40
	// maxVolume bounds every volume. At 1 a sound is as it was recorded.
	maxVolume = 16
	// minPitch and maxPitch are four octaves down and up.
	minPitch = 1.0 / 16
	maxPitch = 16
	// maxTime is more seconds than any sound has.
	maxTime = 1e9
)

// Source is a component that plays a sound. Make one with NewSource. While its entity is inactive it is silent and waits.
type Source struct {
	// Sound may be nil, and then nothing plays.
	Sound *asset.Sound
	// Volume multiplies the samples, and Pitch the speed.
	Volume, Pitch float32
	// Range is where a spatial sound has faded to nothing, in metres.
	Range float32
	Loop  bool
	// Spatial makes the sound come from the entity's place.
	Spatial bool
	// UseLoopPoints makes Loop repeat only the part that the sound's file marks, after what comes before that has played once.
	UseLoopPoints bool

	state      playState
	time       float64 // seconds into the sound
	startTime  float64 // the time at which it was started
	startFrame uint64  // the frame in which it was started, which tells one playback from the next
}

type playState uint8

const (
	stopped playState = iota
	// While a source is starting, no time counts. Otherwise a sound shorter than a frame would never be heard.
	starting
	playing
	// A source that has ended, unlike one that is stopped, lets the lagging device finish the sound.
	ended
)

// Listener tags the entity that sounds are heard from, in place of the camera. Of several, the lowest Entity counts.
type Listener struct{}

// NewSource returns a source that is not playing, looping or spatial.
func NewSource(sound *asset.Sound) Source {
	return Source{Sound: sound, Volume: 1, Pitch: 1, Range: DefaultRange}
}

// Play starts the sound from its beginning, also if it is playing.
func (s *Source) Play() { s.PlayFrom(0) }

// PlayFrom starts the sound some seconds in. A time that is not within the sound counts as 0.
func (s *Source) PlayFrom(seconds float64) {
	s.Stop()
	if s.Sound != nil {
		s.state = starting
	}
	if seconds > 0 && seconds < durationOf(s.Sound) {
		s.time = seconds
		s.startTime = seconds
	}
}

// Stop ends the sound.
func (s *Source) Stop() {
	s.state = stopped
	s.time = 0
	s.startTime = 0
	s.startFrame = 0
}

// Playing reports whether the sound has been started, and has neither been stopped nor come to its end.
func (s *Source) Playing() bool { return s.state == starting || s.state == playing }

// Time returns how many seconds into the sound it is, or 0 if it is not playing.
func (s *Source) Time() float64 { return s.time }

// Check returns what is out of range. A source that fails it is silent.
func (s *Source) Check() error {
	switch {
	case !(s.Pitch >= minPitch && s.Pitch <= maxPitch):
		return fmt.Errorf("the pitch is %v; give one from 1/16 to 16", s.Pitch)
	case !(s.Range > 0 && s.Range <= math.MaxFloat32):
		return fmt.Errorf("the range is %v; give a finite distance above 0", s.Range)
	case s.state > ended || !isTime(s.time) || !isTime(s.startTime):
		return fmt.Errorf("the playback is damaged: its state is %d, at %v s from %v s", s.state, s.time, s.startTime)
	}
	if err := checkVolume(s.Volume); err != nil {
		return err
	}
	return checkSound(s.Sound)
}

func isTime(seconds float64) bool { return seconds >= 0 && seconds <= maxTime }

func checkVolume(volume float32) error {
	if !(volume >= 0 && volume <= maxVolume) {
		return fmt.Errorf("the volume is %v; give one from 0 to %d", volume, maxVolume)
	}
	return nil
}

func checkSound(sound *asset.Sound) error {
	if sound != nil && sound.Frames() == 0 {
		return errors.New("the sound is empty; make it with asset.NewSound or asset.LoadSound")
	}
	return nil
}

func (s *Source) advance(frame uint64, dt float32) {
	switch s.state {
	case starting:
		s.state = playing
		s.startFrame = frame
	case playing:
		s.time += float64(dt) * float64(s.Pitch)
		start, end := s.loopSeconds()
		if s.time >= end {
			if s.Loop {
				s.time = start + math.Mod(s.time-start, end-start)
			} else {
				s.state = ended
				s.time = 0
			}
		}
		if !(s.time >= 0) { // A bad pitch, or a loop with no sound, makes the time negative or NaN.
			s.Stop()
		}
	}
}

// loopFrames returns the part of the sound that a loop repeats. Without a loop it is the whole sound.
func (s *Source) loopFrames() (start, end int) {
	if s.Loop && s.UseLoopPoints {
		return s.Sound.LoopPoints()
	}
	return 0, s.Sound.Frames()
}

// loopSeconds is loopFrames in seconds, and allows for there being no sound.
func (s *Source) loopSeconds() (start, end float64) {
	if durationOf(s.Sound) == 0 {
		return 0, 0
	}
	first, after := s.loopFrames()
	rate := float64(s.Sound.Rate())
	return float64(first) / rate, float64(after) / rate
}

// durationOf returns a sound's length in seconds.
func durationOf(sound *asset.Sound) float64 {
	if sound == nil || sound.Rate() == 0 {
		return 0
	}
	return float64(sound.Frames()) / float64(sound.Rate())
}
