package asset

import (
	"bytes"
	"errors"
	"slices"
)

// vorbisHeaders is how many packets come before the sound: the identification, the comments and the setup.
const vorbisHeaders = 3

var errOggHeadless = errors.New("it begins in the middle of an Ogg stream, without the headers that decoding needs")

// oggSoundMarks begin the streams that hold sound.
var oggSoundMarks = []string{"\x01vorbis", "OpusHead", "\x7FFLAC", "Speex"}

// oggLink is the Vorbis stream of one link in a chain. Most files are a single link.
type oggLink struct {
	headers    [][]byte
	pages      []oggPage // all of the stream's, also those with the headers
	firstSound int       // the index of the first page after the headers
	joinedLate bool      // pages are missing after the headers, as when a server sends those to a new listener
}

// readOggLink returns the link that data starts with, and what follows it. Links are told apart by their first pages,
// since joined files may have the same serial number.
func readOggLink(data []byte) (link oggLink, rest []byte, err error) {
	serials, rest, err := link.readFirstPages(data)
	if err != nil {
		return link, nil, err
	}
	var packets oggPacketReader
	link.headers = packets.read(link.pages[0])

	for startsWith(rest, "OggS") && !startsWith(rest, oggStreamStart) {
		page, err := readOggPage(rest)
		if errors.Is(err, errTruncatedSound) && link.joinedLate && !bytes.Contains(rest, []byte(oggStreamStart)) {
			return link, nil, nil // A recording of a live stream stops anywhere.
		}
		if err != nil {
			return link, nil, err
		}
		if !serials[page.serial()] {
			break
		}
		rest = rest[len(page):]
		if page.serial() != link.lastPage().serial() {
			continue
		}
		if page.number() != link.lastPage().number()+1 {
			if len(link.headers) < vorbisHeaders || len(link.pages) > link.firstSound {
				return link, nil, errOggDamaged
			}
			link.joinedLate = true
		}
		link.pages = append(link.pages, page)
		if len(link.headers) < vorbisHeaders {
			link.headers = append(link.headers, packets.read(page)...)
			link.firstSound = len(link.pages)
		}
	}
	return link, rest, link.checkEnd(rest)
}

// readFirstPages reads the first page of each stream in the link, and keeps the Vorbis stream's.
// It returns the serial numbers of them all. The others hold such things as a picture or an index.
func (l *oggLink) readFirstPages(data []byte) (serials map[uint32]bool, rest []byte, err error) {
	serials = map[uint32]bool{}
	sounds := 0
	for len(serials) == 0 || startsWith(data, oggStreamStart) {
		page, err := readOggPage(data)
		if err != nil {
			return nil, nil, err
		}
		if !page.has(oggFirstPage) {
			return nil, nil, errOggHeadless
		}
		serials[page.serial()] = true
		if startsWith(page.body(), "\x01vorbis") {
			l.pages = []oggPage{page}
		}
		if slices.ContainsFunc(oggSoundMarks, func(mark string) bool { return startsWith(page.body(), mark) }) {
			sounds++
		}
		data = data[len(page):]
	}
	if l.pages == nil {
		return nil, nil, errors.New("it is an Ogg file, but not Vorbis; Opus and FLAC are not read")
	}
	if sounds > 1 {
		return nil, nil, errors.New("it interleaves several Ogg streams of sound; save each in a file of its own")
	}
	return serials, data, nil
}

// checkEnd returns an error unless the link can end where it does. A segment of a stream has no last page,
// so it is whole if the file ends or another begins there.
func (l *oggLink) checkEnd(rest []byte) error {
	next := skipTags(rest)
	switch {
	case len(l.headers) < vorbisHeaders:
		return errTruncatedSound
	case l.lastPage().has(oggLastPage), len(next) == 0, startsSound(next):
		return nil
	case len(next) < oggPageHeader && l.joinedLate:
		return nil
	case len(next) < oggPageHeader:
		return errTruncatedSound
	}
	return errOggDamaged
}

func (l *oggLink) lastPage() oggPage { return l.pages[len(l.pages)-1] }

// leadsInto reports whether two links are segments of one stream.
func (l *oggLink) leadsInto(next *oggLink) bool {
	return !l.lastPage().has(oggLastPage) && bytes.Equal(l.headers[0], next.headers[0]) && bytes.Equal(l.headers[2], next.headers[2])
}

// claimedFrames returns the frames that the pages say they hold, believing no more than packets of the greatest length could.
// The time before the first page of sound is not given, so for that page it returns the most that there can be.
func (l *oggLink) claimedFrames(packetFrames int) (known, unknown int64) {
	var previous oggPage
	for _, page := range l.pages[l.firstSound:] {
		most := int64(page.packetsEnded() * packetFrames)
		if most == 0 {
			continue
		}
		if previous == nil {
			unknown = most
		} else {
			known += min(max(page.granule()-previous.granule(), 0), most)
		}
		previous = page
	}
	return known, unknown + int64(packetFrames) // The last packet's padding is decoded before it is dropped.
}
