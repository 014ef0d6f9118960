package asset_test

import (
	"bytes"
	"encoding/binary"
	"runtime"
	"slices"
	"testing"

	"github.com/jfreymuth/vorbis"
	"github.com/facet/facet/internal/testutil/expect"
)

const (
	oggFirst = 2
	oggLast  = 4
)

// oggWriter writes one stream's pages.
type oggWriter struct{ serial, number uint32 }

func (w *oggWriter) page(flags byte, granule int, packets ...[]byte) []byte {
	var segments []byte
	for _, packet := range packets {
		segments = append(segments, bytes.Repeat([]byte{255}, len(packet)/255)...)
		segments = append(segments, byte(len(packet)%255))
	}
	head := littleEndian([]byte("OggS\x00"), flags, int64(granule), w.serial, w.number, uint32(0), byte(len(segments)))
	page := slices.Concat(head, segments, slices.Concat(packets...))
	w.number++

	var sum uint32
	for _, b := range page {
		sum ^= uint32(b) << 24
		for range 8 {
			sum = sum<<1 ^ sum>>31*0x04C11DB7
		}
	}
	binary.LittleEndian.PutUint32(page[22:], sum)
	return page
}

// vorbisTone is the stereo tone, taken apart so that it can be put in pages in other ways.
type vorbisTone struct {
	headers, packets [][]byte
	ends             []int     // the frames that have been decoded after each packet
	samples          []float32 // with the padding at the end
}

func newVorbisTone(t *testing.T) vorbisTone {
	packets := [][]byte{nil}
	for rest := soundBytes(t, "testdata/tone-stereo.ogg"); len(rest) > 0; {
		segments := rest[27:][:rest[26]]
		rest = rest[27+len(segments):]
		for _, size := range segments {
			packets[len(packets)-1] = append(packets[len(packets)-1], rest[:size]...)
			rest = rest[size:]
			if size < 255 {
				packets = append(packets, nil)
			}
		}
	}
	tone := vorbisTone{headers: packets[:3], packets: packets[3 : len(packets)-1]}
	var decoder vorbis.Decoder
	for _, header := range tone.headers {
		expect.NoError(t, decoder.ReadHeader(header))
	}
	for _, packet := range tone.packets {
		block, err := decoder.Decode(packet)
		expect.NoError(t, err)
		tone.samples = append(tone.samples, block...)
		tone.ends = append(tone.ends, len(tone.samples)/2)
	}
	return tone
}

// pages returns two pages of headers, and one for each of some packets. The stream's time is ahead by an offset.
func (v vorbisTone) pages(from, to, offset int, ended bool) [][]byte {
	var w oggWriter
	pages := [][]byte{w.page(oggFirst, 0, v.headers[0]), w.page(0, 0, v.headers[1:]...)}
	for i := from; i < to; i++ {
		if ended && i == to-1 {
			return append(pages, w.page(oggLast, offset+toneFrames, v.packets[i]))
		}
		pages = append(pages, w.page(0, offset+v.ends[i], v.packets[i]))
	}
	return pages
}

func TestAnOggsTimeMayBeginAnywhere(t *testing.T) {
	tone := newVorbisTone(t)
	for _, offset := range []int{0, 30 * 60 * 44100, -100, -5000} {
		want := tone.samples[2*max(-offset, 0) : 2*toneFrames]
		expect.Near(t, mustDecode(t, tone.pages(0, len(tone.packets), offset, true)...).Samples(), want, 0)
	}
}

func TestAnOggCutToOnePageDropsWhatCameBeforeTheCut(t *testing.T) {
	tone := newVorbisTone(t)
	w := oggWriter{number: 2}
	s := mustDecode(t, slices.Concat(tone.pages(0, 0, 0, false)...), w.page(oggLast, 3000, tone.packets...))
	expect.Near(t, s.Samples(), tone.samples[len(tone.samples)-2*3000:], 0)
}

func TestSegmentsOfAnOggLoadAloneAndJoinWithNoSeam(t *testing.T) {
	tone := newVorbisTone(t)
	middle := len(tone.packets) - 5
	first := slices.Concat(tone.pages(0, middle, 0, false)...)
	second := slices.Concat(tone.pages(middle, len(tone.packets), 0, false)...)
	expect.Near(t, mustDecode(t, first).Samples(), tone.samples[:2*tone.ends[middle-1]], 0)
	expect.Near(t, mustDecode(t, second).Samples(), tone.samples[2*tone.ends[middle]:], 0)
	expect.Near(t, mustDecode(t, first, second).Samples(), tone.samples, 0)
}

func TestARecordingOfALiveOggStreamLoads(t *testing.T) {
	tone := newVorbisTone(t)
	count := len(tone.packets)
	pages := tone.pages(0, count, 0, false)
	s := mustDecode(t, pages[0], pages[1], slices.Concat(pages[2+count-5:]...), pages[2][:29])
	expect.Near(t, s.Samples(), tone.samples[2*tone.ends[count-5]:], 0)
}

func TestAnOggsOtherStreamsArePassedOverUnlessTheyAreSound(t *testing.T) {
	tone := newVorbisTone(t)
	pages := tone.pages(0, len(tone.packets), 0, true)
	other := oggWriter{serial: 7}
	picture := other.page(oggFirst, 0, []byte("\x80theora"))
	s := mustDecode(t, picture, slices.Concat(pages[:4]...), other.page(oggLast, 1, []byte("pixels")), slices.Concat(pages[4:]...))
	expect.Near(t, s.Samples(), tone.samples[:2*toneFrames], 0)

	opus := other.page(oggFirst, 0, []byte("OpusHead"))
	expectRefusal(t, "several Ogg streams", opus, slices.Concat(pages...))
	expectRefusal(t, "not Vorbis", opus)
}

func TestAnOggThatLacksPagesIsRefused(t *testing.T) {
	tone := newVorbisTone(t)
	pages := tone.pages(0, len(tone.packets), 0, true)
	expectRefusal(t, "wrong or missing", slices.Concat(pages[:5]...), slices.Concat(pages[6:]...))
	expectRefusal(t, "without the headers", pages[5:]...)
	expectRefusal(t, "without the headers", slices.Concat(pages...)[4500:])
}

func TestAnOggsClaimsAreCheckedBeforeMemoryIsTaken(t *testing.T) {
	tone := newVorbisTone(t)
	endless := tone.pages(0, 0, 0, false)
	w := oggWriter{number: 2}
	for page := range 140 {
		endless = append(endless, w.page(0, page*255*1024, slices.Repeat([][]byte{{0}}, 255)...))
	}
	copy(tone.headers[2][11:], "\xFF\xFF\xFF\xFF") // the first codebook's dimensions and entries

	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	expectRefusal(t, "pass the limit", endless...)
	expectRefusal(t, "too much memory", tone.pages(0, len(tone.packets), 0, true)...)
	runtime.ReadMemStats(&after)
	expect.Less(t, after.TotalAlloc-before.TotalAlloc, 16<<20)
}

func TestAShortOggKeepsNoSpareRoom(t *testing.T) {
	samples := mustDecode(t, soundBytes(t, "testdata/tone-stereo.ogg")).Samples()
	expect.Between(t, cap(samples), 2*toneFrames, 2*toneFrames*5/4)
}
