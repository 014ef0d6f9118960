package asset

import (
	"encoding/binary"
	"math"
	"math/bits"
)

// The Vorbis decoder allocates what a header claims, and running out of memory cannot be recovered from.

// maxCodebookValues is for all of a file's codebooks.
const maxCodebookValues = 1 << 24

func vorbisCommentsFit(header []byte) bool {
	if !startsWith(header, "\x03vorbis") || len(header) < 11 {
		return false
	}
	size := int64(len(header))
	countAt := 11 + int64(binary.LittleEndian.Uint32(header[7:]))
	return countAt+4 <= size && int64(binary.LittleEndian.Uint32(header[countAt:])) <= size/4
}

func vorbisCodebooksFit(header []byte) bool {
	if !startsWith(header, "\x05vorbis") {
		return false
	}
	r := bitCursor{data: header[7:]}
	values := int64(0)
	for range r.take(8) + 1 {
		mark, dimensions, entries := r.take(24), r.take(16), r.take(24)
		values += entries * max(dimensions, 1)
		if mark != 0x564342 || entries == 0 || values > maxCodebookValues || !r.skipCodeLengths(entries) {
			return false
		}
		if lookup := r.take(4); lookup != 0 {
			if dimensions == 0 {
				return false
			}
			count := entries * dimensions
			if lookup == 1 {
				count = int64(math.Pow(float64(entries), 1/float64(dimensions))) // rounded as the decoder does
			}
			r.at += 64
			width := r.take(4) + 1
			r.at += 1 + count*width
		}
	}
	return !r.past()
}

// bitCursor reads from the lowest bit up, and gives zeros past the end.
type bitCursor struct {
	data []byte
	at   int64
}

func (r *bitCursor) past() bool { return r.at >= 8*int64(len(r.data)) }

func (r *bitCursor) take(width int) (value int64) {
	for i := 0; i < width && !r.past(); i++ {
		value |= int64(r.data[r.at/8]>>(r.at%8)&1) << i
		r.at++
	}
	return value
}

func (r *bitCursor) skipCodeLengths(entries int64) bool {
	if ordered := r.take(1) == 1; ordered {
		for r.at += 5; entries > 0 && !r.past(); {
			entries -= r.take(bits.Len64(uint64(entries)))
		}
		return entries == 0
	}
	for sparse := r.take(1) == 1; entries > 0 && !r.past(); entries-- {
		if !sparse || r.take(1) == 1 {
			r.at += 5
		}
	}
	return entries == 0
}
