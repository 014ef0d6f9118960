package asset

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"github.com/gopxl/beep/v2/vorbis"
)

const (
	oggPageHeader = 27
	oggFirstPage  = 2
	oggLastPage   = 4
)

var errOggDamaged = errors.New("it is damaged (a page of the Ogg stream is wrong or missing)")

func decodeOgg(file []byte) (*Sound, error) {
	headers, frames, err := surveyOgg(file)
	if err != nil {
		return nil, err
	}
	if !startsWith(headers[0], "\x01vorbis") || len(headers[0]) < 16 {
		return nil, errors.New("it is an Ogg file, but not Vorbis; Opus and FLAC are not read")
	}
	s := &Sound{channels: int(headers[0][11]), rate: int(binary.LittleEndian.Uint32(headers[0][12:]))}
	if err := checkSoundSize(frames, s.channels, s.rate); err != nil {
		return nil, err
	}
	if !vorbisCommentsFit(headers[1]) || !vorbisCodebooksFit(headers[2]) {
		return nil, errors.New("it is damaged (its Vorbis headers are wrong, or ask for too much memory)")
	}
	stream, _, err := vorbis.Decode(io.NopCloser(bytes.NewReader(file)))
	if err == nil {
		s.samples, err = drain(stream, int(frames), s.channels)
	}
	if err != nil {
		return nil, fmt.Errorf("it is damaged (%w)", err)
	}
	if stream.Position() != int(frames) { // beep takes a bad page for the end, and reports nothing
		return nil, errOggDamaged
	}
	return s, nil
}

// surveyOgg returns the first stream's first three packets and its length.
func surveyOgg(rest []byte) (headers [3][]byte, frames int64, err error) {
	packet := 0
	for page := uint32(0); ; page++ {
		if len(rest) < oggPageHeader || len(rest) < oggPageHeader+int(rest[26]) {
			return headers, 0, errSoundCut
		}
		head := rest[:oggPageHeader+int(rest[26])]
		body := rest[oggPageHeader+int(rest[26]):]
		if page == 1 && startsWith(head, "OggS") && head[5]&oggFirstPage != 0 {
			return headers, 0, errors.New("it interleaves several Ogg streams, as for video or a skeleton; save it as plain Vorbis")
		}
		// The decoder would skip a first packet that claims to be continued, and so read other headers than these.
		if !startsWith(head, "OggS") || binary.LittleEndian.Uint32(head[18:]) != page || page == 0 && head[5]&1 != 0 {
			return headers, 0, errOggDamaged
		}
		for _, size := range head[oggPageHeader:] {
			if int(size) > len(body) {
				return headers, 0, errSoundCut
			}
			if packet < len(headers) {
				headers[packet] = append(headers[packet], body[:size]...)
			}
			body = body[size:]
			if size < 255 {
				packet++
			}
		}
		rest = body
		if head[5]&oggLastPage != 0 {
			return headers, int64(binary.LittleEndian.Uint64(head[6:])), nil
		}
	}
}
