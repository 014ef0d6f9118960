package asset

import (
	"encoding/binary"
	"errors"

	"github.com/facet/facet/internal/values/grow"
)

// repackMP3 moves the coded sound of a 22,050 Hz MP3, unchanged, into blocks of the largest size and without padding.
// The decoder (go-mp3 v0.3.4) reads most padded blocks at that rate one byte short, which garbles all that follows.
//
// The blocks' payloads form one stream, and a block's sound may begin up to 255 bytes before its own payload.
func repackMP3(body []byte) ([]byte, error) {
	const (
		blockSize = 522
		topSpeed  = 14
		maxBack   = 255
	)
	var heads [][]byte
	var from, to []byte
	room := 0
	for len(body) > 0 {
		h := parseMP3Header(body)
		sideAt := 4
		if hasChecksum := body[1]&1 == 0; hasChecksum {
			sideAt += 2
		}
		side := body[sideAt : sideAt+h.sideInfo]
		start := len(from) - int(side[0])
		from = append(from, body[sideAt+h.sideInfo:h.size]...)

		to = grow.ToLen(to, room-maxBack)
		head := append([]byte{body[0], body[1] | 1, topSpeed<<4 | body[2]&0x0C, body[3], byte(room - len(to))}, side[1:]...)
		if end := start + codedBytes(side, h.channels); start >= 0 && end <= len(from) {
			to = append(to, from[start:end]...)
		} else {
			clear(head[5:]) // silence, for a block whose sound lay in a part that an editor has cut away
		}
		room += blockSize - len(head)
		if len(to) > room {
			return nil, errors.New("it is a 22050 Hz MP3 with a higher bit rate than can be read; export it at 44100 Hz")
		}
		heads = append(heads, head)
		body = body[h.size:]
	}
	to = grow.ToLen(to, room)
	file := make([]byte, 0, len(heads)*blockSize)
	for _, head := range heads {
		file = append(append(file, head...), to[:blockSize-len(head)]...)
		to = to[blockSize-len(head):]
	}
	return file, nil
}

// codedBytes sums the 12-bit lengths with which each channel's 63 bits of MPEG-2 side information begin.
func codedBytes(side []byte, channels int) int {
	bits := 0
	for channel := range channels {
		at := 8 + channels + 63*channel
		bits += int(binary.BigEndian.Uint32(side[at/8:]) << (at % 8) >> 20)
	}
	return (bits + 7) / 8
}
