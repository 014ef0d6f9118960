package asset

import "bytes"

// Sox guesses the length of an MP3 that it converts, and these tell a wrong guess from a damaged file.
const (
	// mp3Granule divides the frames of whatever was decoded from an MP3, and not resampled or mixed with anything else.
	mp3Granule = 576
	// Sox drops each MP3's last block, which lasts at least 24 ms. These bound the seconds that are missing for that reason.
	minShortfall = 0.02
	maxShortfall = 0.2
	// minOverrun is the fewest seconds past the claim that are taken for sound, and not for stray bytes.
	minOverrun = 0.1
)

// wavDataSize returns the size of a data chunk. A tool that writes to a pipe cannot go back to fill that in,
// so the header's claim may be a placeholder or a guess. The body is all that follows the chunk's header.
func wavDataSize(format wavFormat, claimed int64, body []byte) int64 {
	if claimed <= int64(len(body)) && endsWAVData(body[claimed:], claimed) {
		return claimed
	}
	present := int64(bytesBeforeWAV(body))
	// Placeholders are 0, or near 2 or 4 GiB. Sox scales those when it converts, but they stay beyond any sound's size.
	if claimed == 0 || claimed/int64(format.sampleBytes()) > maxSoundSamples {
		return present
	}

	frameBytes := int64(format.frameBytes())
	overrun := float64((present-claimed)/frameBytes) / float64(max(format.rate, 1))
	switch {
	case present == 0, present%frameBytes != 0:
		return claimed
	case present%(mp3Granule*frameBytes) == 0, overrun >= minOverrun:
		return present
	case -overrun >= minShortfall && -overrun <= maxShortfall && present >= claimed*9/10:
		return present
	}
	return claimed
}

// endsWAVData reports whether what follows a data chunk of some size is anything but more samples.
func endsWAVData(rest []byte, size int64) bool {
	rest = skipWAVPadding(rest, size)
	if len(rest) == 0 || startsChunk(rest) || startsWAV(rest) {
		return true
	}
	if size == 0 {
		return false
	}
	rest = bytes.TrimLeft(rest, "\x00")
	return len(rest) == 0 || startsSound(rest) || startsTag(rest)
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
