package asset

import (
	"errors"
	"slices"

	"github.com/jfreymuth/vorbis"
)

// decodeOgg decodes one link of a chain, and with it those that are further segments of the same stream.
// A packet overlaps the one before it, so decoding segments apart would lose some sound at each join.
func decodeOgg(data []byte, held int) (*Sound, []byte, error) {
	first, rest, err := readOggLink(data)
	if err != nil {
		return nil, nil, err
	}
	links := []oggLink{first}
	for startsWith(rest, oggStreamStart) {
		next, after, err := readOggLink(rest)
		if err != nil || !links[len(links)-1].leadsInto(&next) {
			break // The next part reports the error as its own.
		}
		links = append(links, next)
		rest = after
	}

	d := oggDecoder{held: held}
	if err := d.start(links); err != nil {
		return nil, nil, err
	}
	for i := range links {
		if err := d.decodeLink(&links[i]); err != nil {
			return nil, nil, err
		}
	}

	// A pointer into the decoder would keep its tables alive. A short sound may also have far more room than it needs.
	s := d.sound
	if d.room > len(s.samples)+len(s.samples)/8 {
		s.samples = slices.Clone(s.samples)
	}
	return &s, rest, nil
}

// oggDecoder gathers a stream's samples. The packets say how many there are. The pages' granule positions only trim
// the ends, since a stream's time may begin anywhere, and jump.
type oggDecoder struct {
	vorbis vorbis.Decoder
	sound  Sound
	held   int       // the samples of the file's earlier parts
	room   int       // the samples that memory was taken for
	block  []float32 // room for one packet's samples
	begun  bool      // a page has given a time after 0
}

// start reads the headers, and makes room for the length that the pages claim.
func (d *oggDecoder) start(links []oggLink) error {
	identification := links[0].headers[0]
	setup := links[0].headers[2]
	if !startsWith(identification, "\x01vorbis") {
		return errOggDamaged
	}
	if err := d.vorbis.ReadHeader(identification); err != nil {
		return damagedSoundError(err)
	}
	d.sound.channels = d.vorbis.Channels()
	d.sound.rate = d.vorbis.SampleRate()

	var least, most int64
	for i := range links {
		known, unknown := links[i].claimedFrames(d.vorbis.BufferSize() / max(d.sound.channels, 1))
		least += known
		most += known + unknown
	}
	if err := checkPartSize(d.held, least, d.sound.channels, d.sound.rate); err != nil {
		return err
	}
	if !vorbisCodebooksFit(setup) {
		return errors.New("it is damaged (its Vorbis headers are wrong, or ask for too much memory)")
	}
	if err := d.vorbis.ReadHeader(setup); err != nil {
		return damagedSoundError(err)
	}

	d.room = int(min(most*int64(d.sound.channels), int64(maxSoundSamples-d.held)))
	d.sound.samples = make([]float32, 0, d.room)
	d.block = make([]float32, d.vorbis.BufferSize())
	return nil
}

func (d *oggDecoder) decodeLink(link *oggLink) error {
	var reader oggPacketReader
	headersLeft := vorbisHeaders
	var granule int64 // the time that the last page of sound gave
	for _, page := range link.pages {
		packets := reader.read(page)
		headers := min(headersLeft, len(packets))
		headersLeft -= headers
		if len(packets) == headers {
			continue
		}
		before := d.sound.Frames()
		for _, packet := range packets[headers:] {
			if err := d.decodePacket(packet); err != nil {
				return err
			}
		}
		d.trim(page, granule, d.sound.Frames()-before)
		granule = page.granule()
	}
	return nil
}

// trim drops what a page, which has just added some frames, says is no part of the sound.
func (d *oggDecoder) trim(page oggPage, previousGranule int64, added int) {
	channels := int64(d.sound.channels)
	if page.has(oggLastPage) {
		// More padding than the page holds is a jump in the time. On the first page, more than a packet is a cut start.
		most := added
		if !d.begun {
			most = min(added, len(d.block)/d.sound.channels)
		}
		padding := int64(added) - (page.granule() - previousGranule)
		if padding > 0 && padding <= int64(most) {
			d.sound.samples = d.sound.samples[:int64(len(d.sound.samples))-padding*channels]
		}
	}
	if !d.begun {
		// What lies before time 0 came before a cut, and is there only to start the decoder.
		kept := min(max(page.granule(), 0), int64(d.sound.Frames()))
		d.sound.samples = d.sound.samples[int64(len(d.sound.samples))-kept*channels:]
		d.begun = page.granule() > 0
	}
}

func (d *oggDecoder) decodePacket(packet []byte) error {
	block, err := d.vorbis.DecodeInto(packet, d.block)
	if err != nil {
		return damagedSoundError(err)
	}
	frames := d.sound.Frames() + len(block)/d.sound.channels
	if err := checkPartSize(d.held, int64(frames), d.sound.channels, d.sound.rate); err != nil {
		return err
	}
	for _, sample := range block {
		d.sound.samples = append(d.sound.samples, min(max(sample, -1), 1))
	}
	return nil
}
