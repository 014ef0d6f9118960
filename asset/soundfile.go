package asset

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"

	"github.com/facet/facet/asset/internal/document"
)

// maxSoundParts is how many files may have been joined into one. Each costs the setting up of a decoder.
const maxSoundParts = 4096

var (
	diskSounds cache[Sound]

	errTruncatedSound = errors.New("it is cut short")
	errNotASound      = errors.New("it is not a WAV, Ogg Vorbis or MP3 file")
)

// LoadSound loads a WAV, Ogg Vorbis or MP3 file, whatever its name ends in. It is cached as a model is.
func LoadSound(path string) (*Sound, error) {
	return loadFromDisk(&diskSounds, path, func(absolute string) (*Sound, error) {
		return readSound(disk{}, absolute, path)
	})
}

// Sound loads a WAV, Ogg Vorbis or MP3 file, whatever its name ends in.
func (l *Library) Sound(name string) (*Sound, error) {
	return loadFromLibrary(&cachesOf(l).sounds, name, func(clean string) (*Sound, error) {
		return readSound(l.files, clean, name)
	})
}

func readSound(files fs.FS, name, path string) (*Sound, error) {
	data, err := document.ReadFile(files, name, new(document.Budget))
	if err != nil {
		return nil, err
	}
	s, err := decodeSound(data)
	if err != nil {
		return nil, err
	}
	s.path = path
	return s, s.check()
}

// decodeSound decodes each of the parts that were joined to make a file. Most files have one.
func decodeSound(file []byte) (s *Sound, err error) {
	// The Vorbis and MP3 decoders trust the indices in a file, and so can panic on a damaged one.
	defer func() {
		if cause := recover(); cause != nil {
			s = nil
			err = fmt.Errorf("it is damaged (%v)", cause)
		}
	}()

	rest, skipped := findSound(file)
	if len(rest) == 0 && skipped == 0 && startsWith(file, "ID3") {
		return nil, errTruncatedSound
	}
	if err := checkFirstPart(rest, skipped); err != nil {
		return nil, err
	}
	var parts []*Sound
	held := 0
	for len(rest) > 0 {
		if len(parts) == maxSoundParts {
			return nil, fmt.Errorf("it passes the limit of %d joined parts for a sound", maxSoundParts)
		}
		part, after, err := decodePart(rest, held, skipped > 0)
		if err != nil && len(parts) > 0 {
			return nil, fmt.Errorf("part %d, from byte %d: %w", len(parts)+1, len(file)-len(rest), err)
		}
		if err != nil {
			return nil, err
		}
		parts = append(parts, part)
		held += len(part.samples)
		rest, skipped = findSound(after)
	}
	return joinSounds(parts)
}

// checkFirstPart returns an error unless a file can begin so. Only an MP3 stream can be picked up anywhere.
func checkFirstPart(part []byte, skipped int) error {
	switch {
	case len(part) == 0:
		return errNotASound
	case skipped == 0, skipped < maxMP3Block && parseMP3Header(part).size > 0:
		return nil
	case startsWith(part, "OggS") && !startsWith(part, oggStreamStart):
		return errOggHeadless
	}
	return errNotASound
}

// decodePart decodes the part that data starts with, and returns what follows it. The earlier parts hold some samples,
// which count toward the limit. A part is joinedLate if the end of something else came before it.
func decodePart(data []byte, held int, joinedLate bool) (part *Sound, rest []byte, err error) {
	switch {
	case startsWith(data, "RIFF"):
		return decodeWAV(data, held)
	case startsWith(data, "OggS"):
		return decodeOgg(data, held)
	case parseMP3Header(data).size > 0:
		return decodeMP3(data, held, joinedLate)
	}
	return nil, nil, fmt.Errorf("%w; it looks like %s", errNotASound, unreadFormat(data))
}

// checkPartSize is checkSoundSize for a part, which may be empty and may come after others.
func checkPartSize(held int, frames int64, channels, rate int) error {
	return checkSoundSize(max(frames+int64(held/max(channels, 1)), 1), channels, rate)
}

// damagedSoundError wraps a decoder's error.
func damagedSoundError(cause error) error { return fmt.Errorf("it is damaged (%w)", cause) }

func startsWith(data []byte, mark string) bool { return bytes.HasPrefix(data, []byte(mark)) }
