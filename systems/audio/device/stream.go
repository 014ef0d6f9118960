//go:build cgo

package device

import (
	"encoding/binary"
	"math"

	"github.com/facet/facet/systems/audio"
)

// frameBytes is the size of a left and a right float32 sample.
const frameBytes = 8

// stream is the io.Reader from which oto pulls a mixer's output. It never ends.
type stream struct {
	mixer *audio.Mixer
	block [256][2]float32 // short, since oto queues all that a Read gives, even past its buffer's size
}

func (s *stream) Read(into []byte) (int, error) {
	block := s.block[:min(len(s.block), len(into)/frameBytes)]
	s.mixer.Mix(block)
	for i, frame := range block {
		binary.LittleEndian.PutUint32(into[i*frameBytes:], math.Float32bits(frame[0]))
		binary.LittleEndian.PutUint32(into[i*frameBytes+4:], math.Float32bits(frame[1]))
	}
	return len(block) * frameBytes, nil
}
