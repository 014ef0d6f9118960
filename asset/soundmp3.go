package asset

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math/bits"
	"slices"

	"github.com/gopxl/beep/v2/mp3"
)

// mp3DecoderDelay is the frames of silence that any decoder puts before the encoder's own.
const mp3DecoderDelay = 529

// mp3Header describes one block of an MP3. The standard calls a block a frame, but here a frame is one sample for each channel.
type mp3Header struct {
	size     int // of the whole block, in bytes; 0 if there is no valid header
	frames   int
	channels int
	rate     int
	sideInfo int // the bytes of side information
}

const mp3HeaderBytes = 4

// These are values of a header's version field. The other two are MPEG-2.5, which is 0, and MPEG-2.
const (
	mpegReserved = 1
	mpeg1        = 3
)

// These tables are for Layer III. A 0 stands for a field's value that is reserved, or that means a free bit rate.
var (
	mpeg1SampleRates  = [4]int{44100, 48000, 32000}
	sampleRateDivisor = [4]int{4, 1, 2, 1} // by version
	mpeg1Kilobits     = [16]int{0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320}
	mpeg2Kilobits     = [16]int{0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160}
	mpeg1SideInfo     = [3]int{1: 17, 2: 32} // by channels
	mpeg2SideInfo     = [3]int{1: 9, 2: 17}
)

func parseMP3Header(data []byte) mp3Header {
	// A block begins with eleven sync bits, the version, and the code for Layer III.
	if len(data) < mp3HeaderBytes || data[0] != 0xFF || data[1]&0xE6 != 0xE2 {
		return mp3Header{}
	}
	version := data[1] >> 3 & 3
	bitRateIndex := data[2] >> 4
	sampleRateIndex := data[2] >> 2 & 3
	padding := int(data[2] >> 1 & 1)
	mono := data[3]>>6 == 3

	h := mp3Header{channels: 2, rate: mpeg1SampleRates[sampleRateIndex] / sampleRateDivisor[version]}
	if mono {
		h.channels = 1
	}
	var kilobits int
	if version == mpeg1 {
		kilobits = mpeg1Kilobits[bitRateIndex]
		h.frames = 1152
		h.sideInfo = mpeg1SideInfo[h.channels]
	} else {
		kilobits = mpeg2Kilobits[bitRateIndex]
		h.frames = 576
		h.sideInfo = mpeg2SideInfo[h.channels]
	}
	if version != mpegReserved && h.rate > 0 && kilobits > 0 {
		const bytesPerKilobit = 125
		h.size = h.frames*kilobits*bytesPerKilobit/h.rate + padding
	}
	return h
}

// decodeMP3 walks the blocks itself first, since the decoder takes a truncated file for a whole one, and keeps the encoder's padding.
func decodeMP3(file []byte) (*Sound, error) {
	body := skipID3(file)
	first := parseMP3Header(body)
	body, blocks, err := mp3Blocks(body, first)
	if err != nil {
		return nil, err
	}
	if first.rate < 16000 {
		return nil, fmt.Errorf("it is an MP3 at %d Hz; export it at 16000 or more", first.rate)
	}

	payloadAt := min(mp3HeaderBytes+first.sideInfo, first.size)
	info, hasInfo := parseMP3Info(body[payloadAt:first.size])
	if hasInfo {
		body = body[first.size:]
		blocks--
	}
	if blocks < info.blocks {
		return nil, errTruncatedSound
	}
	frames := blocks*int64(first.frames) - int64(info.endPadding)
	if err := checkSoundSize(frames-int64(info.startPadding), first.channels, first.rate); err != nil {
		return nil, err
	}

	if first.rate == 22050 {
		body, err = repackMP3(body)
		if err != nil {
			return nil, err
		}
	}
	stream, _, err := mp3.Decode(io.NopCloser(bytes.NewReader(body)))
	if err != nil {
		return nil, damagedSoundError(err)
	}
	s := &Sound{channels: first.channels, rate: first.rate}
	s.samples, err = readFrames(stream, int(frames), s.channels)
	if err != nil {
		return nil, damagedSoundError(err)
	}
	if s.Frames() < int(frames) {
		return nil, errTruncatedSound
	}
	s.samples = s.samples[info.startPadding*s.channels:]
	return s, nil
}

// skipID3 returns what follows the ID3v2 tags at the start of a file, and the zeros that pad them.
func skipID3(data []byte) []byte {
	const headerBytes = 10 // a footer is as long
	for startsWith(data, "ID3") && len(data) >= headerBytes {
		// The size is stored with seven bits in each byte.
		size := headerBytes + (int(data[6])<<21 | int(data[7])<<14 | int(data[8])<<7 | int(data[9]))
		if hasFooter := data[5]&0x10 != 0; hasFooter {
			size += headerBytes
		}
		data = bytes.TrimLeft(data[min(size, len(data)):], "\x00")
	}
	return data
}

var trailingTags = []string{"TAG", "APETAGEX", "LYRICS", "ID3"}

// mp3Blocks returns the run of blocks that data starts with, and their number. Only tags and zeros may follow it.
func mp3Blocks(data []byte, first mp3Header) (run []byte, blocks int64, err error) {
	rest := data
	h := first
	for h.size > 0 && h.rate == first.rate {
		if h.size > len(rest) {
			return nil, 0, errTruncatedSound
		}
		blocks++
		rest = rest[h.size:]
		h = parseMP3Header(rest)
	}

	tail := bytes.TrimLeft(rest, "\x00")
	tagged := slices.ContainsFunc(trailingTags, func(tag string) bool { return startsWith(tail, tag) })
	switch {
	case blocks > 0 && (tagged || len(tail) == 0):
		return data[:len(data)-len(rest)], blocks, nil
	case len(tail) < mp3HeaderBytes:
		return nil, 0, errTruncatedSound
	}
	return nil, 0, errors.New("it is damaged (something else stands where an MP3 frame should)")
}

// mp3Info is what an encoder says in the Xing or Info tag of a first, silent block.
type mp3Info struct {
	blocks                   int64 // how many follow
	startPadding, endPadding int   // frames of the decoder's output that are not part of the sound
}

func parseMP3Info(tag []byte) (info mp3Info, found bool) {
	isInfo := startsWith(tag, "Xing") || startsWith(tag, "Info")
	if len(tag) < 12 || !isInfo {
		return info, false
	}

	// The flags say which optional fields follow: three of 4 bytes, and a seek table of 100.
	const (
		blockCountFlag = 0b0001
		numberFlags    = 0b1011
		seekTableFlag  = 0b0100
	)
	flags := tag[7]
	if flags&blockCountFlag != 0 {
		info.blocks = int64(binary.BigEndian.Uint32(tag[8:]))
	}
	fieldsEnd := 8 + 4*bits.OnesCount8(flags&numberFlags) + 100*bits.OnesCount8(flags&seekTableFlag)

	// LAME and FFmpeg go on to give the encoder's delay and its padding, in 12 bits each.
	encoder := tag[min(fieldsEnd, len(tag)):]
	if len(encoder) >= 24 && (startsWith(encoder, "LAME") || startsWith(encoder, "Lav")) {
		both := int(binary.BigEndian.Uint32(encoder[20:]) & 0xFFFFFF)
		delay := both >> 12
		padding := both & 0xFFF
		info.startPadding = delay + mp3DecoderDelay
		info.endPadding = max(padding-mp3DecoderDelay, 0)
	}
	return info, true
}
