package asset

import (
	"encoding/binary"
	"fmt"
	"math"
)

const (
	wavInteger    = 1
	wavFloat      = 3
	wavExtensible = 0xFFFE
)

type wavEncoding struct{ tag, bits uint16 }

// wavDecoders has a function that reads one sample for each encoding.
var wavDecoders = map[wavEncoding]func([]byte) float32{
	{wavInteger, 8}:  func(b []byte) float32 { return (float32(b[0]) - 128) / 128 },
	{wavInteger, 16}: func(b []byte) float32 { return float32(int16(binary.LittleEndian.Uint16(b))) / (1 << 15) },
	{wavInteger, 24}: func(b []byte) float32 { return float32(int32(b[0])<<8|int32(b[1])<<16|int32(b[2])<<24) / (1 << 31) },
	{wavInteger, 32}: func(b []byte) float32 { return float32(int32(binary.LittleEndian.Uint32(b))) / (1 << 31) },
	{wavFloat, 32}:   func(b []byte) float32 { return math.Float32frombits(binary.LittleEndian.Uint32(b)) },
	{wavFloat, 64}:   func(b []byte) float32 { return float32(math.Float64frombits(binary.LittleEndian.Uint64(b))) },
}

func decodeWAV(file []byte, held int) (*Sound, []byte, error) {
	chunks, rest, err := readWAVChunks(file)
	if err != nil {
		return nil, nil, err
	}
	format := chunks.format
	decodeSample := wavDecoders[format.wavEncoding]
	if decodeSample == nil {
		return nil, nil, fmt.Errorf("it is a WAV of format %d with %d bits; export it as 8, 16, 24 or 32-bit PCM, or as float",
			format.tag, format.bits)
	}

	s := &Sound{channels: format.channels, rate: format.rate}
	width := format.sampleBytes()
	frameBytes := format.frameBytes()
	data := chunks.data
	if chunks.unsized && endsInPadding(data, frameBytes) {
		data = data[:len(data)-1]
	}
	if err := checkPartSize(held, int64(len(data)/frameBytes), s.channels, s.rate); err != nil {
		return nil, nil, err
	}
	if len(data)%frameBytes != 0 {
		return nil, nil, errTruncatedSound
	}
	s.samples = make([]float32, len(data)/width)
	for i := range s.samples {
		s.samples[i] = decodeSample(data[i*width:])
	}
	s.loopStart, s.loopEnd = wavLoop(chunks.sampler, s.Frames())
	return s, rest, nil
}

// endsInPadding reports whether data ends with the zero that brings a chunk to an even length.
// As an 8-bit sample it would be a click at full scale.
func endsInPadding(data []byte, frameBytes int) bool {
	size := len(data) - 1
	return size%2 == 1 && size%frameBytes == 0 && data[size] == 0
}

// wavLoop returns the frames of the first loop in a sampler chunk, or zeros if it has none that begins within the sound.
func wavLoop(sampler []byte, frames int) (start, end int) {
	const (
		loopCountAt = 28
		firstAt     = 44
		lastAt      = 48
	)
	le := binary.LittleEndian
	if len(sampler) < lastAt+4 || le.Uint32(sampler[loopCountAt:]) == 0 {
		return 0, 0
	}
	first := int64(le.Uint32(sampler[firstAt:]))
	last := min(int64(le.Uint32(sampler[lastAt:])), int64(frames-1)) // Some editors give the frame after the last.
	if first > last {
		return 0, 0
	}
	return int(first), int(last) + 1
}
