package asset

import (
	"encoding/binary"
	"errors"

	"github.com/facet/facet/internal/values/grow"
)

// repackMP3 moves the coded sound of a 22,050 Hz MP3, unchanged, into blocks of the largest size and without padding.
// The decoder (go-mp3 v0.3.4) reads most padded blocks at that rate one byte short, which garbles all that follows.
//
// The blocks' payloads form one stream, the bit reservoir. A block's main data may begin up to 255 bytes before its own
// payload, and the first byte of its side information, main_data_begin, says how many.
func repackMP3(body []byte) ([]byte, error) {
	const (
		blockSize        = 522
		topBitRateIndex  = 14
		maxMainDataBegin = 255
	)
	var heads [][]byte // each new block's header and side information
	var oldPayloads, newPayloads []byte
	capacity := 0 // of the new blocks' payloads so far

	for len(body) > 0 {
		h := parseMP3Header(body)
		side := body[h.sideAt : h.sideAt+h.sideInfo]
		start := len(oldPayloads) - int(side[0])
		end := start + mainDataBytes(side, h.channels)
		oldPayloads = append(oldPayloads, body[h.sideAt+h.sideInfo:h.size]...)

		// The main data goes as early as main_data_begin can reach.
		newPayloads = grow.ToLen(newPayloads, capacity-maxMainDataBegin)
		head := []byte{
			body[0],
			body[1] | 1,                       // no checksum
			topBitRateIndex<<4 | body[2]&0x0C, // the same sample rate, and no padding
			body[3],
			byte(capacity - len(newPayloads)), // main_data_begin
		}
		head = append(head, side[1:]...)
		if start >= 0 && end <= len(oldPayloads) {
			newPayloads = append(newPayloads, oldPayloads[start:end]...)
		} else {
			clear(head[mp3HeaderBytes+1:]) // silence, for a block whose main data lay in a part that an editor has cut away
		}

		capacity += blockSize - len(head)
		if len(newPayloads) > capacity {
			return nil, errors.New("it is a 22050 Hz MP3 with a higher bit rate than can be read; export it at 44100 Hz")
		}
		heads = append(heads, head)
		body = body[h.size:]
	}

	newPayloads = grow.ToLen(newPayloads, capacity)
	file := make([]byte, 0, len(heads)*blockSize)
	for _, head := range heads {
		payloadSize := blockSize - len(head)
		file = append(file, head...)
		file = append(file, newPayloads[:payloadSize]...)
		newPayloads = newPayloads[payloadSize:]
	}
	return file, nil
}

// mainDataBytes sums the 12-bit lengths with which each channel's 63 bits of MPEG-2 side information begin.
func mainDataBytes(side []byte, channels int) int {
	bits := 0
	for channel := range channels {
		at := 8 + channels + 63*channel // past main_data_begin, and a private bit for each channel
		word := binary.BigEndian.Uint32(side[at/8:]) << (at % 8)
		bits += int(word >> 20)
	}
	return (bits + 7) / 8
}
