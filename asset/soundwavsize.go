package asset

import (
	"bytes"
	"encoding/binary"
)

// wavDataSize returns the size of a data chunk. A tool that writes to a pipe cannot go back to fill that in,
// so the header's claim may be a placeholder or a guess. The body is all that follows the chunk's header.
func wavDataSize(format []byte, claimed int64, body []byte) int64 {
	const (
		// mp3Granule divides the length of whatever was decoded from an MP3.
		mp3Granule = 576
		// minOverrun is the fewest bytes past the claim that are taken for samples, and not for stray bytes.
		minOverrun = 256
	)
	width := int64(8)
	channels := int64(1)
	if format != nil {
		width = max(int64(binary.LittleEndian.Uint16(format[14:])/8), 1)
		channels = max(int64(binary.LittleEndian.Uint16(format[2:])), 1)
	}
	frameBytes := width * channels

	if claimed <= int64(len(body)) && endsWAVData(body[claimed:], claimed) {
		return claimed
	}
	present := int64(bytesBeforeWAV(body))
	switch {
	case claimed == 0, claimed/width > maxSoundSamples:
		// Placeholders are 0, or near 2 or 4 GiB. Sox scales those when it converts, but they stay beyond any sound's size.
		return present
	case present < claimed && present > 0 && present%(mp3Granule*frameBytes) == 0:
		// Sox guesses an MP3's length. A file that was cut by accident seldom ends just there.
		return present
	case present >= claimed+minOverrun && present%frameBytes == 0:
		return present
	}
	return claimed
}

// endsWAVData reports whether what follows a data chunk of some size is anything but more samples.
func endsWAVData(rest []byte, size int64) bool {
	if len(rest) == 0 || startsChunk(rest[size%2:]) || startsWAV(rest) {
		return true
	}
	rest = bytes.TrimLeft(rest, "\x00")
	if len(rest) == 0 {
		return size > 0
	}
	return startsSound(rest) || startsTag(rest)
}

// bytesBeforeWAV returns where the next WAV in data begins, or the length of data.
func bytesBeforeWAV(data []byte) int {
	for at := 0; ; at++ {
		next := bytes.Index(data[at:], []byte("RIFF"))
		if next < 0 {
			return len(data)
		}
		at += next
		if startsWAV(data[at:]) {
			return at
		}
	}
}
