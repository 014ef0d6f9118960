package asset

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"

	"github.com/gopxl/beep/v2"
	"github.com/facet/facet/asset/internal/document"
)

var (
	diskSounds cache[Sound]

	errTruncatedSound = errors.New("it is cut short")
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

func decodeSound(data []byte) (s *Sound, err error) {
	// The Vorbis and MP3 decoders trust the indices in a file, and so can panic on a damaged one.
	defer func() {
		if cause := recover(); cause != nil {
			s = nil
			err = fmt.Errorf("it is damaged (%v)", cause)
		}
	}()
	switch {
	case startsWith(data, "RIFF"):
		return decodeWAV(data)
	case startsWith(data, "OggS"):
		return decodeOgg(data)
	case startsWith(data, "ID3"), parseMP3Header(data).size > 0:
		return decodeMP3(data)
	}
	return nil, errors.New("it is not a WAV, Ogg Vorbis or MP3 file")
}

// damagedSoundError wraps a decoder's error.
func damagedSoundError(cause error) error { return fmt.Errorf("it is damaged (%w)", cause) }

func startsWith(data []byte, mark string) bool { return bytes.HasPrefix(data, []byte(mark)) }

// readFrames returns a decoder's samples, up to its end or a number of frames.
func readFrames(stream beep.Streamer, frames, channels int) ([]float32, error) {
	samples := make([]float32, 0, frames*channels)
	block := make([][2]float64, 1024)
	for frames > 0 {
		n, _ := stream.Stream(block[:min(frames, len(block))])
		if n == 0 {
			break
		}
		for _, frame := range block[:n] {
			for _, sample := range frame[:channels] {
				samples = append(samples, float32(sample))
			}
		}
		frames -= n
	}
	return samples, stream.Err()
}
