package asset

import (
	"encoding/binary"
	"errors"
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

// decodeWAV does without beep, whose decoder reads no float or 32-bit samples.
func decodeWAV(file []byte) (*Sound, error) {
	format, data, err := wavChunks(file)
	if err != nil {
		return nil, err
	}
	le := binary.LittleEndian
	s := &Sound{channels: int(le.Uint16(format[2:])), rate: int(le.Uint32(format[4:]))}
	encoding := wavEncoding{tag: le.Uint16(format), bits: le.Uint16(format[14:])}
	if encoding.tag == wavExtensible && len(format) >= 26 {
		encoding.tag = le.Uint16(format[24:]) // the real tag begins the subformat's GUID
	}
	decodeSample := wavDecoders[encoding]
	if decodeSample == nil {
		return nil, fmt.Errorf("it is a WAV of format %d with %d bits; export it as 8, 16, 24 or 32-bit PCM, or as float",
			encoding.tag, encoding.bits)
	}

	width := int(encoding.bits / 8)
	frames := len(data) / width / max(s.channels, 1)
	if err := checkSoundSize(int64(frames), s.channels, s.rate); err != nil {
		return nil, err
	}
	if len(data)%(width*s.channels) != 0 {
		return nil, errTruncatedSound
	}
	s.samples = make([]float32, len(data)/width)
	for i := range s.samples {
		s.samples[i] = decodeSample(data[i*width:])
	}
	return s, nil
}

// wavChunks returns the bodies of the format and data chunks, and skips any others.
func wavChunks(file []byte) (format, data []byte, err error) {
	if len(file) < 12 {
		return nil, nil, errTruncatedSound
	}
	if !startsWith(file[8:], "WAVE") {
		return nil, nil, errors.New("it is a RIFF file, but not a WAV")
	}

	rest := file[12:]
	for format == nil || data == nil {
		if len(rest) < 8 {
			return nil, nil, errTruncatedSound
		}
		name := string(rest[:4])
		size := int64(binary.LittleEndian.Uint32(rest[4:]))
		body := rest[8:]
		if name == "data" && size == math.MaxUint32 { // written to a pipe, before the length was known
			size = int64(len(body))
		}
		switch {
		case size > int64(len(body)):
			return nil, nil, errTruncatedSound
		case name == "fmt " && size < 16:
			return nil, nil, errors.New("it is damaged (its format chunk is too short)")
		case name == "fmt ":
			format = body[:size]
		case name == "data":
			data = body[:size]
		}
		padded := size + size%2 // chunks begin at even offsets
		rest = body[min(padded, int64(len(body))):]
	}
	return format, data, nil
}
