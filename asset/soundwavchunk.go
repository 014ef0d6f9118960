package asset

import (
	"encoding/binary"
	"errors"
	"fmt"
)

const (
	wavHeaderBytes   = 12
	chunkHeaderBytes = 8
)

// wavChunks holds the chunks that are read.
type wavChunks struct {
	format        wavFormat
	hasFormat     bool
	data, sampler []byte
	unsized       bool // the header does not give the data's true size
}

// wavFormat is what a format chunk says. None of it has been checked.
type wavFormat struct {
	wavEncoding
	channels, rate int
}

func parseWAVFormat(chunk []byte) wavFormat {
	le := binary.LittleEndian
	f := wavFormat{
		wavEncoding: wavEncoding{tag: le.Uint16(chunk), bits: le.Uint16(chunk[14:])},
		channels:    int(le.Uint16(chunk[2:])),
		rate:        int(le.Uint32(chunk[4:])),
	}
	if f.tag == wavExtensible && len(chunk) >= 26 {
		f.tag = le.Uint16(chunk[24:]) // The real tag begins the subformat's GUID.
	}
	return f
}

func (f wavFormat) sampleBytes() int { return max(int(f.bits/8), 1) }
func (f wavFormat) frameBytes() int  { return f.sampleBytes() * max(f.channels, 1) }

func startsWAV(data []byte) bool {
	return len(data) >= wavHeaderBytes && startsWith(data, "RIFF") && startsWith(data[8:], "WAVE")
}

// readWAVChunks reads the WAV that file starts with, and returns what follows it. It does not go by the size in the RIFF header,
// which tools often get wrong.
func readWAVChunks(file []byte) (chunks wavChunks, rest []byte, err error) {
	if len(file) < wavHeaderBytes {
		return chunks, nil, errTruncatedSound
	}
	if !startsWAV(file) {
		return chunks, nil, errors.New("it is a RIFF file, but not a WAV")
	}

	rest = file[wavHeaderBytes:]
	for !chunks.hasFormat || chunks.data == nil || startsChunk(rest) {
		if len(rest) < chunkHeaderBytes {
			return chunks, nil, errTruncatedSound
		}
		name := string(rest[:4])
		size := int64(binary.LittleEndian.Uint32(rest[4:]))
		body := rest[chunkHeaderBytes:]
		if name == "data" && chunks.data == nil {
			claimed := size
			size = wavDataSize(chunks.format, claimed, body)
			chunks.unsized = size != claimed
		}
		switch {
		case size > int64(len(body)) && name == "data":
			return chunks, nil, fmt.Errorf("%w (it has %d of %d bytes of samples)", errTruncatedSound, len(body), size)
		case size > int64(len(body)):
			return chunks, nil, errTruncatedSound
		case name == "fmt " && size < 16:
			return chunks, nil, errors.New("it is damaged (its format chunk is too short)")
		case name == "fmt " && !chunks.hasFormat:
			chunks.format = parseWAVFormat(body[:size])
			chunks.hasFormat = true
		case name == "data" && chunks.data == nil:
			chunks.data = body[:size]
		case name == "smpl":
			chunks.sampler = body[:size]
		}
		rest = skipWAVPadding(body[size:], size)
	}
	return chunks, rest, nil
}

// skipWAVPadding passes over the byte that follows a chunk of odd size. Not every tool writes it.
func skipWAVPadding(rest []byte, size int64) []byte {
	if size%2 == 0 || len(rest) == 0 {
		return rest
	}
	isLeftOut := startsWAV(rest) || startsChunk(rest) && !startsChunk(rest[1:])
	if isLeftOut {
		return rest
	}
	return rest[1:]
}

// startsChunk reports whether data starts with a whole chunk, and not with a tag or another file.
func startsChunk(data []byte) bool {
	if len(data) < chunkHeaderBytes || startsSound(data) || startsWith(data, "TAG") {
		return false
	}
	for _, letter := range data[:4] {
		if letter < ' ' || letter > '~' {
			return false
		}
	}
	return int64(binary.LittleEndian.Uint32(data[4:])) <= int64(len(data)-chunkHeaderBytes)
}
