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

// mp3Header describes one block of an MP3, which the standard calls a frame. Its size is 0 if there is none.
type mp3Header struct{ size, frames, channels, rate, sideInfo int }

func parseMP3Header(data []byte) mp3Header {
	if len(data) < 4 || data[0] != 0xFF || data[1]&0xE6 != 0xE2 {
		return mp3Header{}
	}
	version := data[1] >> 3 & 3
	speed := data[2] >> 4
	padding := int(data[2] >> 1 & 1)
	h := mp3Header{frames: 1152, channels: 2, rate: [4]int{44100, 48000, 32000}[data[2]>>2&3] / [4]int{4, 1, 2, 1}[version]}
	if data[3]>>6 == 3 {
		h.channels = 1
	}
	kilobits := [16]int{0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320}[speed]
	h.sideInfo = [3]int{1: 17, 2: 32}[h.channels]
	if version != 3 {
		kilobits = [16]int{0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160}[speed]
		h.frames, h.sideInfo = 576, [3]int{1: 9, 2: 17}[h.channels]
	}
	if version != 1 && h.rate > 0 && kilobits > 0 {
		h.size = h.frames*kilobits*125/h.rate + padding
	}
	return h
}

// decodeMP3 walks the blocks itself, since the decoder takes a cut for the end and keeps the encoder's padding.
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
	info, described := parseMP3Info(body[min(4+first.sideInfo, first.size):first.size])
	if described {
		body = body[first.size:]
		blocks = blocks - 1
	}
	if blocks < info.blocks {
		return nil, errSoundCut
	}
	frames := blocks*int64(first.frames) - int64(info.trail)
	if err := checkSoundSize(frames-int64(info.lead), first.channels, first.rate); err != nil {
		return nil, err
	}
	if first.rate == 22050 {
		body, err = repackMP3(body)
		if err != nil {
			return nil, err
		}
	}
	s := &Sound{channels: first.channels, rate: first.rate}
	stream, _, err := mp3.Decode(io.NopCloser(bytes.NewReader(body)))
	if err == nil {
		s.samples, err = drain(stream, int(frames), s.channels)
	}
	if err != nil {
		return nil, fmt.Errorf("it is damaged (%w)", err)
	} else if s.Frames() < int(frames) {
		return nil, errSoundCut
	}
	s.samples = s.samples[info.lead*s.channels:]
	return s, nil
}

func skipID3(data []byte) []byte {
	for startsWith(data, "ID3") && len(data) >= 10 {
		size := 10 + (int(data[6])<<21 | int(data[7])<<14 | int(data[8])<<7 | int(data[9]))
		if hasFooter := data[5]&0x10 != 0; hasFooter {
			size += 10
		}
		data = bytes.TrimLeft(data[min(size, len(data)):], "\x00")
	}
	return data
}

// mp3Blocks returns the run of blocks that data starts with. Only tags may follow it.
func mp3Blocks(data []byte, first mp3Header) (run []byte, blocks int64, err error) {
	rest := data
	for h := first; h.size > 0 && h.rate == first.rate; h = parseMP3Header(rest) {
		if h.size > len(rest) {
			return nil, 0, errSoundCut
		}
		rest = rest[h.size:]
		blocks = blocks + 1
	}
	tail := bytes.TrimLeft(rest, "\x00")
	switch tagged := slices.ContainsFunc([]string{"TAG", "APETAGEX", "LYRICS", "ID3"}, func(tag string) bool { return startsWith(tail, tag) }); {
	case blocks > 0 && (tagged || len(tail) == 0):
		return data[:len(data)-len(rest)], blocks, nil
	case len(tail) < 4:
		return nil, 0, errSoundCut
	}
	return nil, 0, errors.New("it is damaged (something else stands where an MP3 frame should)")
}

// mp3Info is what an encoder says in a first, silent block: how many follow, and the frames of padding at each end.
type mp3Info struct {
	blocks      int64
	lead, trail int
}

func parseMP3Info(tag []byte) (info mp3Info, found bool) {
	if len(tag) < 12 || !startsWith(tag, "Xing") && !startsWith(tag, "Info") {
		return info, false
	}
	fields := tag[7]
	if hasCount := fields&1 != 0; hasCount {
		info.blocks = int64(binary.BigEndian.Uint32(tag[8:]))
	}
	const (
		numbers   = 0b1011
		seekTable = 0b0100
	)
	encoder := tag[min(8+4*bits.OnesCount8(fields&numbers)+100*bits.OnesCount8(fields&seekTable), len(tag)):]
	if len(encoder) >= 24 && (startsWith(encoder, "LAME") || startsWith(encoder, "Lav")) {
		padding := int(binary.BigEndian.Uint32(encoder[20:]) & 0xFFFFFF)
		info.lead, info.trail = padding>>12+mp3DecoderDelay, max(padding&0xFFF-mp3DecoderDelay, 0)
	}
	return info, true
}
