package asset

import (
	"encoding/binary"
	"math/bits"
)

// mp3DecoderDelay is the frames of silence that any decoder puts before the encoder's own.
const mp3DecoderDelay = 529

// mp3Header describes one block of an MP3. The standard calls a block a frame, but here a frame is one sample for each channel.
type mp3Header struct {
	size     int // of the whole block, in bytes; 0 if there is no valid header
	frames   int
	channels int
	rate     int
	sideAt   int // where the side information begins
	sideInfo int // its size in bytes
}

const (
	mp3HeaderBytes = 4
	// maxMP3Block is the size of a padded block of 320 kbit/s at 32 kHz.
	maxMP3Block = 1441
)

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
	h.sideAt = mp3HeaderBytes
	if hasChecksum := data[1]&1 == 0; hasChecksum {
		h.sideAt += 2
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

// mainDataBegin returns how many bytes of a block's coded sound lie in the blocks before it, which form the bit reservoir.
// It is 0 in the first block of an encoding.
func (h mp3Header) mainDataBegin(block []byte) int {
	if h.frames == 1152 { // MPEG-1 has nine bits for it, and MPEG-2 eight.
		return int(binary.BigEndian.Uint16(block[h.sideAt:]) >> 7)
	}
	return int(block[h.sideAt])
}

// startsMP3Run reports whether data starts with three blocks, or with fewer that end it. One header alone could be chance.
func startsMP3Run(data []byte) bool {
	first := parseMP3Header(data)
	for range 3 {
		h := parseMP3Header(data)
		if h.size == 0 || h.size > len(data) || h.rate != first.rate {
			return false
		}
		data = data[h.size:]
		if len(data) == 0 {
			break
		}
	}
	return true
}

// mp3Info is what an encoder says in the Xing or Info tag of a first, silent block.
type mp3Info struct {
	found                    bool
	blocks                   int64 // how many follow
	startPadding, endPadding int   // frames of the decoder's output that are not part of the sound
}

func parseMP3Info(block []byte, h mp3Header) (info mp3Info) {
	tag := block[min(mp3HeaderBytes+h.sideInfo, h.size):h.size] // Encoders put it here even after a checksum.
	isInfo := startsWith(tag, "Xing") || startsWith(tag, "Info")
	if len(tag) < 12 || !isInfo {
		return info
	}
	info.found = true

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
	return info
}
