package asset

import (
	"bytes"
	"encoding/binary"
)

// findSound returns data from where a sound of any known format begins, or nothing. It passes over tags,
// and also over bytes that mean nothing to it, which it counts.
func findSound(data []byte) (rest []byte, skipped int) {
	data = skipTags(data)
	if startsSound(data) {
		return data, 0
	}
	// Further on, a mark could be chance, so it must be a longer one.
	for at := range data {
		rest = data[at:]
		if startsWAV(rest) || startsWith(rest, "OggS\x00") || startsMP3Run(rest) {
			return rest, at
		}
	}
	return nil, len(data)
}

func startsSound(data []byte) bool {
	return startsWith(data, "RIFF") || startsWith(data, "OggS") || parseMP3Header(data).size > 0 || unreadFormat(data) != ""
}

// unreadFormat names the format that data starts with, if it is a common one that is not read.
func unreadFormat(data []byte) string {
	switch {
	case len(data) < 8:
		return ""
	case startsWith(data, "fLaC"):
		return "FLAC"
	case startsWith(data, "FORM"):
		return "AIFF"
	case startsWith(data, "RF64"):
		return "RF64"
	case startsWith(data, "RIFX"):
		return "big-endian WAV"
	case startsWith(data, "riff"):
		return "Wave64"
	case startsWith(data[4:], "ftyp"):
		return "MP4"
	case data[0] == 0xFF && data[1]&0xF6 == 0xF0: // MPEG's sync bits, with no layer
		return "AAC"
	case data[0] == 0xFF && data[1]&0xF6 == 0xF4: // the same, with Layer II
		return "MP2"
	}
	return ""
}

// skipTags returns what follows the tags that data starts with, and the zeros that pad them.
func skipTags(data []byte) []byte {
	for unreadFormat(data) == "" { // An MP4 begins with zeros.
		size := tagSize(data)
		if size == 0 {
			break
		}
		data = data[min(size, int64(len(data))):]
	}
	return data
}

// tagSize returns the length of the tag or the run of zeros that data starts with, or 0.
func tagSize(data []byte) int64 {
	const (
		id3v1Bytes     = 128
		id3HeaderBytes = 10 // a footer is as long
		apeHeaderBytes = 32
	)
	switch {
	case startsWith(data, "TAG"):
		return id3v1Bytes
	case startsWith(data, "ID3") && len(data) >= id3HeaderBytes:
		// The size is stored with seven bits in each byte.
		size := id3HeaderBytes + (int64(data[6])<<21 | int64(data[7])<<14 | int64(data[8])<<7 | int64(data[9]))
		if hasFooter := data[5]&0x10 != 0; hasFooter {
			size += id3HeaderBytes
		}
		return size
	case startsWith(data, "APETAGEX") && len(data) >= apeHeaderBytes:
		if isFooter := data[23]&0x20 == 0; isFooter {
			return apeHeaderBytes
		}
		return apeHeaderBytes + int64(binary.LittleEndian.Uint32(data[12:]))
	}
	return int64(len(data) - len(bytes.TrimLeft(data, "\x00")))
}

// startsTag reports whether data starts with a tag, also one that does not begin by giving its length.
func startsTag(data []byte) bool {
	for _, mark := range []string{"TAG", "APETAGEX", "LYRICS", "ID3"} {
		if startsWith(data, mark) {
			return true
		}
	}
	// An APE tag may have only a footer, which says how far back it began.
	const footerBytes = 32
	at := bytes.Index(data, []byte("APETAGEX"))
	return at >= 0 && at+footerBytes <= len(data) && int(binary.LittleEndian.Uint32(data[at+12:])) == at+footerBytes
}
