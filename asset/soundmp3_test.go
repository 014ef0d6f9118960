package asset_test

import (
	"bytes"
	"encoding/binary"
	"slices"
	"testing"

	"github.com/facet/facet/internal/testutil/expect"
)

const (
	mp3BlockFrames = 1152
	// These are the frames of the stereo tone, and of the padding before it.
	toneFrames     = 8820
	toneMP3Padding = 1105

	emptyID3 = "ID3\x04\x00\x00\x00\x00\x00\x02\x00\x00"
)

// toneMP3 returns the stereo tone's first block, which holds the encoder's info, and its nine blocks of sound.
func toneMP3(t *testing.T) (info []byte, blocks [][]byte) {
	for rest := soundBytes(t, "testdata/tone-stereo.mp3"); len(rest) > 0; {
		size := 313 + int(rest[2]>>1&1)
		blocks = append(blocks, rest[:size])
		rest = rest[size:]
	}
	return blocks[0], blocks[1:]
}

// recounted returns an info as FFmpeg writes it when it copies some blocks: with their number, and no padding at the end.
func recounted(info []byte, blocks uint32) []byte {
	info = slices.Clone(info)
	binary.BigEndian.PutUint32(info[bytes.Index(info, []byte("Info"))+8:], blocks)
	padding := info[bytes.Index(info, []byte("LAME"))+22:]
	padding[0] &= 0xF0
	padding[1] = 0
	return info
}

func TestJoinedMP3sLoadWholeWhateverTagsLieBetween(t *testing.T) {
	tone := soundBytes(t, "testdata/tone-stereo.mp3")
	want := slices.Repeat(mustDecode(t, tone).Samples(), 2)
	id3v1 := slices.Concat([]byte("TAG"), make([]byte, 125))
	apeFooter := littleEndian([]byte("APETAGEX"), [6]uint32{2000, 32 + 5})
	for _, between := range [][]byte{
		[]byte(emptyID3),
		slices.Concat(id3v1, []byte(emptyID3)),
		slices.Concat([]byte("items"), apeFooter),
		slices.Concat([]byte("LYRICSBEGINla000013LYRICS200"), id3v1),
		make([]byte, 99),
	} {
		expect.Near(t, mustDecode(t, tone, between, tone, between).Samples(), want, 0)
	}
}

func TestMP3sWrittenToAPipeAndJoinedLoadWhole(t *testing.T) {
	info, blocks := toneMP3(t)
	piped := slices.Concat(blocks...)
	tone := slices.Concat(info, piped)
	expect.Equal(t, mustDecode(t, piped, []byte(emptyID3), piped).Frames(), 18*mp3BlockFrames)
	expect.Equal(t, mustDecode(t, piped, tone).Frames(), 9*mp3BlockFrames+toneFrames)
	expect.Equal(t, mustDecode(t, tone, piped).Frames(), toneFrames+9*mp3BlockFrames)
}

func TestSegmentsOfAnMP3JoinWithNoSeam(t *testing.T) {
	info, blocks := toneMP3(t)
	first := slices.Concat(recounted(info, 4), slices.Concat(blocks[:4]...))
	second := slices.Concat([]byte(emptyID3), recounted(info, 5), slices.Concat(blocks[4:]...))
	want := mustDecode(t, blocks...).Samples()[2*toneMP3Padding:]
	expect.Near(t, mustDecode(t, first, second).Samples(), want, 0)
}

func TestMP3sJoinedByFFmpegsConcatProtocolLoadWhole(t *testing.T) {
	info, blocks := toneMP3(t)
	body := slices.Concat(blocks...)
	s := mustDecode(t, recounted(info, 19), body, []byte(emptyID3), info, body)
	expect.Equal(t, s.Frames(), 9*mp3BlockFrames+toneFrames)
}

func TestAnMP3CutFromAStreamStartsWithSilenceAndNotNoise(t *testing.T) {
	_, blocks := toneMP3(t)
	whole := mustDecode(t, blocks...).Samples()
	cut := slices.Concat(blocks[3:]...)
	got := mustDecode(t, cut).Samples()
	expect.Equal(t, len(got), 2*6*mp3BlockFrames)
	expect.Near(t, got[:2*mp3BlockFrames], make([]float32, 2*mp3BlockFrames), 0)
	expect.Near(t, got[2*3*mp3BlockFrames:], whole[2*6*mp3BlockFrames:], 0)

	// A recording of a live stream begins and ends anywhere.
	expect.Near(t, mustDecode(t, blocks[2][200:], cut, blocks[0][:99]).Samples(), got, 0)
}

func TestAnMP3IsNotShortenedInSilence(t *testing.T) {
	info, blocks := toneMP3(t)
	junk := []byte("not a block at all")
	expectRefusal(t, "damaged", info, slices.Concat(blocks[:4]...), junk, slices.Concat(blocks[4:]...))
	expectRefusal(t, "damaged", info, slices.Concat(blocks...), junk)
	expectRefusal(t, "cut short", info, slices.Concat(blocks[:4]...), []byte(emptyID3))
}
