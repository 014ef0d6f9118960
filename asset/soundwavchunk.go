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

// wavChunks holds the bodies of the chunks that are read.
type wavChunks struct {
	format, data, sampler []byte
	unsized               bool // the header does not give the data's true size
}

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
	for chunks.format == nil || chunks.data == nil || startsChunk(rest) {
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
			return chunks, nil, fmt.Errorf("%w, or its length was guessed wrong: it has %d of %d bytes of samples", errTruncatedSound, len(body), size)
		case size > int64(len(body)):
			return chunks, nil, errTruncatedSound
		case name == "fmt " && size < 16:
			return chunks, nil, errors.New("it is damaged (its format chunk is too short)")
		case name == "fmt " && chunks.format == nil:
			chunks.format = body[:size]
		case name == "data" && chunks.data == nil:
			chunks.data = body[:size]
		case name == "smpl":
			chunks.sampler = body[:size]
		}
		rest = body[size:]
		// Chunks begin at even offsets, but not every tool pads the last.
		if size%2 == 1 && len(rest) > 0 && !startsWAV(rest) {
			rest = rest[1:]
		}
	}
	return chunks, rest, nil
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
