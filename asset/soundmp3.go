package asset

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"github.com/hajimehoshi/go-mp3"
)

// decodeMP3 decodes one encoding, even if that was cut into files which were then joined again. It walks the blocks
// itself first, since the decoder takes a truncated file for a whole one, and keeps the encoder's padding.
func decodeMP3(data []byte, held int, joinedLate bool) (*Sound, []byte, error) {
	run, rest, err := readMP3Run(data, joinedLate)
	if err != nil {
		return nil, nil, err
	}
	if run.rate < 16000 {
		return nil, nil, fmt.Errorf("it is an MP3 at %d Hz; export it at 16000 or more", run.rate)
	}
	whole := run
	bodies := [][]byte{run.body}
	for {
		next, after, err := readMP3Run(skipTags(rest), false)
		if err != nil || !run.leadsInto(next) {
			break // The next part reports the error as its own.
		}
		bodies = append(bodies, next.body)
		whole.frames += next.frames
		whole.channels = max(whole.channels, next.channels)
		whole.info.endPadding = next.info.endPadding
		run = next
		rest = after
	}

	frames := max(whole.frames-int64(whole.info.startPadding+whole.info.endPadding), 0)
	if err := checkPartSize(held, frames, whole.channels, whole.rate); err != nil {
		return nil, nil, err
	}
	s := &Sound{channels: whole.channels, rate: whole.rate, samples: make([]float32, int(frames)*whole.channels)}
	if frames > 0 {
		err = decodeMP3Blocks(s, bytes.Join(bodies, nil), whole.info.startPadding)
	}
	return s, rest, err
}

// mp3Run is the blocks of one file.
type mp3Run struct {
	body           []byte // without the block that holds the info
	info           mp3Info
	frames         int64
	channels, rate int
}

// readMP3Run returns the run that data starts with, and what follows it.
func readMP3Run(data []byte, joinedLate bool) (run mp3Run, rest []byte, err error) {
	first := parseMP3Header(data)
	if first.size == 0 || first.size > len(data) {
		return run, nil, errTruncatedSound
	}
	run = mp3Run{info: parseMP3Info(data, first), channels: first.channels, rate: first.rate}
	if run.info.found {
		data = data[first.size:]
	}

	rest = data
	var blocks int64
	for {
		h := parseMP3Header(rest)
		if h.size == 0 || h.size > len(rest) || h.rate != run.rate || parseMP3Info(rest, h).found {
			break
		}
		if blocks > 0 && blocks == run.info.blocks && h.mainDataBegin(rest) == 0 {
			break // A file with no info follows, and this one's padding lies before it.
		}
		blocks++
		run.frames += int64(h.frames)
		run.channels = max(run.channels, h.channels)
		rest = rest[h.size:]
	}
	run.body = data[:len(data)-len(rest)]

	if blocks < run.info.blocks && startsMP3Run(skipTags(rest)) {
		// FFmpeg's concat protocol copies the tags of each later file, and writes a first info that counts all of the files.
		run.info.endPadding = 0
		return run, rest, nil
	}
	if joinedLate && endsInMP3Block(rest) {
		return run, nil, nil // A recording of a live stream stops anywhere.
	}
	return run, rest, checkMP3End(rest, blocks, run.info)
}

// endsInMP3Block reports whether data is only the start of a block.
func endsInMP3Block(data []byte) bool {
	tail := bytes.TrimLeft(data, "\x00")
	cutInHeader := len(tail) > 0 && len(tail) < mp3HeaderBytes && !startsTag(tail)
	return cutInHeader || parseMP3Header(data).size > len(data)
}

// checkMP3End returns an error unless a run of some blocks is whole, and nothing that follows it would be lost.
func checkMP3End(rest []byte, blocks int64, info mp3Info) error {
	tail := bytes.TrimLeft(rest, "\x00")
	endsCleanly := len(tail) == 0 || startsSound(tail) || startsTag(tail)
	switch {
	case endsInMP3Block(rest), endsCleanly && blocks < info.blocks:
		return errTruncatedSound
	case endsCleanly:
		return nil
	case blocks == info.blocks && info.found:
		// The next file may have been cut from the middle of a stream.
		if next, _ := findSound(tail); len(next) > 0 {
			return nil
		}
	}
	return errors.New("it is damaged (something else stands where an MP3 frame should)")
}

// leadsInto reports whether two runs are pieces of one encoding. An encoding ends with padding, if its info gives any
// such figures, and begins with an empty bit reservoir.
func (r mp3Run) leadsInto(next mp3Run) bool {
	if next.rate != r.rate || next.frames == 0 || r.info.endPadding > 0 {
		return false
	}
	givesPadding := r.info.startPadding > 0
	return givesPadding || parseMP3Header(next.body).mainDataBegin(next.body) > 0
}

// decodeMP3Blocks fills a sound's samples from whole blocks, after skipping some frames. It may change the blocks.
func decodeMP3Blocks(s *Sound, body []byte, skip int) (err error) {
	silenceCutBlocks(body)
	if s.rate == 22050 {
		body, err = repackMP3(body)
		if err != nil {
			return err
		}
	}
	decoder, err := mp3.NewDecoder(bytes.NewBuffer(body)) // Given a reader that can seek, it would read everything twice.
	if err != nil {
		return damagedSoundError(err)
	}

	var frame [4]byte // The decoder always gives 16-bit stereo.
	for at := -skip; at < s.Frames(); at++ {
		if _, err := io.ReadFull(decoder, frame[:]); err != nil {
			return damagedSoundError(err)
		}
		if at < 0 {
			continue
		}
		for channel := range s.channels {
			s.samples[at*s.channels+channel] = float32(int16(binary.LittleEndian.Uint16(frame[2*channel:]))) / (1 << 15)
		}
	}
	return nil
}

// silenceCutBlocks empties the first blocks if their coded sound began before the file does. The decoder would make noise of them.
func silenceCutBlocks(body []byte) {
	const maxReservoir = 511
	reservoir := 0
	for len(body) > 0 && reservoir < maxReservoir {
		h := parseMP3Header(body)
		if h.mainDataBegin(body) > reservoir {
			// The first nine bits stay, since by main_data_begin the decoder keeps the reservoir for the blocks to come.
			side := body[h.sideAt:][:h.sideInfo]
			side[1] &= 0x80
			clear(side[2:])
		}
		reservoir += h.size - h.sideAt - h.sideInfo
		body = body[h.size:]
	}
}
