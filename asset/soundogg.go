package asset

import (
	"errors"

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
		if err := d.decodeLink(&links[i], i == 0); err != nil {
			return nil, nil, err
		}
	}
	return &d.sound, rest, nil
}

// oggDecoder gathers a stream's samples. The packets say how many there are. The pages' granule positions only trim
// the ends, since a stream's time may begin anywhere, and jump.
type oggDecoder struct {
	vorbis vorbis.Decoder
	sound  Sound
	held   int       // the samples of the file's earlier parts
	block  []float32 // room for one packet's samples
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

	d.sound.samples = make([]float32, 0, min(most*int64(d.sound.channels), int64(maxSoundSamples-d.held)))
	d.block = make([]float32, d.vorbis.BufferSize())
	return nil
}

func (d *oggDecoder) decodeLink(link *oggLink, isFirst bool) error {
	var reader oggPacketReader
	headersLeft := vorbisHeaders
	timed := false    // a page of sound has given the time
	var granule int64 // the time that it gave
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

		// A page that gives less time than its packets take asks for the excess to be dropped: from the end of a stream
		// as padding, which is within one packet, or from its start as what came before a cut.
		excess := int64(d.sound.Frames()-before) - (page.granule() - granule)
		samples := int(min(max(excess, 0), int64(d.sound.Frames()))) * d.sound.channels
		if page.has(oggLastPage) && samples <= len(d.block) {
			d.sound.samples = d.sound.samples[:len(d.sound.samples)-samples]
		} else if isFirst && !timed {
			d.sound.samples = d.sound.samples[samples:]
		}
		timed = true
		granule = page.granule()
	}
	return nil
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
