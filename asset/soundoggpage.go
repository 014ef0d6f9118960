package asset

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"math/bits"
)

// These are offsets in a page's header.
const (
	oggFlagsAt        = 5
	oggGranuleAt      = 6
	oggSerialAt       = 14
	oggPageNumberAt   = 18
	oggChecksumAt     = 22
	oggSegmentCountAt = 26
	oggPageHeader     = 27 // the table of the segments' sizes follows
)

// These are a page's flags.
const (
	oggContinued = 1
	oggFirstPage = 2
	oggLastPage  = 4
)

// oggFullSegment is the size of a segment that does not end its packet.
const oggFullSegment = 255

// oggStreamStart begins a stream's first page: the mark, the version and the flags.
const oggStreamStart = "OggS\x00\x02"

var errOggDamaged = errors.New("it is damaged (a page of the Ogg stream is wrong or missing)")

// oggPage is one whole page, with its header.
type oggPage []byte

func (p oggPage) has(flag byte) bool { return p[oggFlagsAt]&flag != 0 }
func (p oggPage) serial() uint32     { return binary.LittleEndian.Uint32(p[oggSerialAt:]) }
func (p oggPage) number() uint32     { return binary.LittleEndian.Uint32(p[oggPageNumberAt:]) }
func (p oggPage) segments() []byte   { return p[oggPageHeader:][:p[oggSegmentCountAt]] }
func (p oggPage) body() []byte       { return p[oggPageHeader+len(p.segments()):] }

// granule returns, for Vorbis, the stream's time in frames at the end of the last packet that ends on the page.
func (p oggPage) granule() int64 { return int64(binary.LittleEndian.Uint64(p[oggGranuleAt:])) }

// packetsEnded returns how many packets end on the page.
func (p oggPage) packetsEnded() int {
	return len(p.segments()) - bytes.Count(p.segments(), []byte{oggFullSegment})
}

// readOggPage returns the page that data starts with.
func readOggPage(data []byte) (oggPage, error) {
	if len(data) < oggPageHeader || len(data) < oggPageHeader+int(data[oggSegmentCountAt]) {
		return nil, errTruncatedSound
	}
	size := oggPageHeader
	for _, segment := range oggPage(data).segments() {
		size += 1 + int(segment)
	}
	if size > len(data) {
		return nil, errTruncatedSound
	}
	page := oggPage(data[:size])
	if page.checksum() != binary.LittleEndian.Uint32(page[oggChecksumAt:]) {
		return nil, errOggDamaged
	}
	return page, nil
}

// checksum computes the page's CRC, with zeros in place of the stored one. Ogg's is the IEEE CRC with the bits in reverse order.
func (p oggPage) checksum() uint32 {
	var sum uint32
	for i, b := range p {
		if i >= oggChecksumAt && i < oggChecksumAt+4 {
			b = 0
		}
		sum = sum>>8 ^ crc32.IEEETable[byte(sum)^bits.Reverse8(b)]
	}
	return bits.Reverse32(sum)
}

// oggPacketReader puts together the packets of one stream, which may span pages.
type oggPacketReader struct{ unfinished []byte }

// read returns the packets that end on the stream's next page.
func (r *oggPacketReader) read(page oggPage) (packets [][]byte) {
	// In a stream that was joined late, a page may go on with a packet whose start was missed.
	missed := page.has(oggContinued) && len(r.unfinished) == 0
	body := page.body()
	for _, size := range page.segments() {
		if !missed {
			r.unfinished = append(r.unfinished, body[:size]...)
		}
		body = body[size:]
		if size < oggFullSegment {
			if len(r.unfinished) > 0 {
				packets = append(packets, r.unfinished)
			}
			r.unfinished = nil
			missed = false
		}
	}
	return packets
}
