package asset

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"

	"github.com/gopxl/beep/v2/vorbis"
)

// These are offsets in a page's header.
const (
	oggFlagsAt        = 5
	oggGranuleAt      = 6 // for Vorbis, the number of frames up to the end of the page
	oggPageNumberAt   = 18
	oggSegmentCountAt = 26
	oggPageHeader     = 27 // the table of the segments' sizes follows
)

// These are a page's flags.
const (
	oggContinued = 1
	oggFirstPage = 2
	oggLastPage  = 4
)

var errOggDamaged = errors.New("it is damaged (a page of the Ogg stream is wrong or missing)")

func decodeOgg(file []byte) (*Sound, error) {
	headers, frames, err := scanOgg(file)
	if err != nil {
		return nil, err
	}
	identification, comments, setup := headers[0], headers[1], headers[2]
	if !startsWith(identification, "\x01vorbis") || len(identification) < 16 {
		return nil, errors.New("it is an Ogg file, but not Vorbis; Opus and FLAC are not read")
	}
	s := &Sound{channels: int(identification[11]), rate: int(binary.LittleEndian.Uint32(identification[12:]))}
	if err := checkSoundSize(frames, s.channels, s.rate); err != nil {
		return nil, err
	}
	if !vorbisCommentsFit(comments) || !vorbisCodebooksFit(setup) {
		return nil, errors.New("it is damaged (its Vorbis headers are wrong, or ask for too much memory)")
	}

	stream, _, err := vorbis.Decode(io.NopCloser(bytes.NewReader(file)))
	if err != nil {
		return nil, damagedSoundError(err)
	}
	s.samples, err = readFrames(stream, int(frames), s.channels)
	if err != nil {
		return nil, damagedSoundError(err)
	}
	if stream.Position() != int(frames) { // beep takes a bad page for the end, and reports nothing
		return nil, errOggDamaged
	}
	return s, nil
}

// scanOgg walks the pages of a file's first stream. It returns the first three packets, and the length in frames.
func scanOgg(rest []byte) (headers [3][]byte, frames int64, err error) {
	packet := 0
	for page := uint32(0); ; page++ {
		if len(rest) < oggPageHeader {
			return headers, 0, errTruncatedSound
		}
		headSize := oggPageHeader + int(rest[oggSegmentCountAt])
		if len(rest) < headSize {
			return headers, 0, errTruncatedSound
		}
		head := rest[:headSize]
		if err := checkOggPage(head, page); err != nil {
			return headers, 0, err
		}

		rest = rest[headSize:]
		for _, size := range head[oggPageHeader:] {
			if int(size) > len(rest) {
				return headers, 0, errTruncatedSound
			}
			if packet < len(headers) {
				headers[packet] = append(headers[packet], rest[:size]...)
			}
			rest = rest[size:]
			if size < 255 { // a segment of less than the greatest size ends its packet
				packet++
			}
		}
		if head[oggFlagsAt]&oggLastPage != 0 {
			return headers, int64(binary.LittleEndian.Uint64(head[oggGranuleAt:])), nil
		}
	}
}

// checkOggPage returns an error unless a header is that of the stream's next page.
func checkOggPage(head []byte, page uint32) error {
	if !startsWith(head, "OggS") {
		return errOggDamaged
	}
	flags := head[oggFlagsAt]
	if page == 1 && flags&oggFirstPage != 0 {
		return errors.New("it interleaves several Ogg streams, as for video or a skeleton; save it as plain Vorbis")
	}
	if binary.LittleEndian.Uint32(head[oggPageNumberAt:]) != page {
		return errOggDamaged
	}
	// The decoder would skip a first packet that claims to be continued, and so read other headers than those that are checked.
	if page == 0 && flags&oggContinued != 0 {
		return errOggDamaged
	}
	return nil
}
