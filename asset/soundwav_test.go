package asset_test

import (
	"bytes"
	"encoding/binary"
	"slices"
	"testing"

	"github.com/facet/facet/internal/testutil/expect"
)

// claiming returns a WAV whose header gives another size for its data.
func claiming(size uint32, wav []byte) []byte {
	wav = slices.Clone(wav)
	binary.LittleEndian.PutUint32(wav[bytes.Index(wav, []byte("data"))+4:], size)
	return wav
}

// flatWAV has 16-bit mono at 10 kHz.
func flatWAV(frames int) []byte {
	return wavFile(1, 16, 1, 10_000, slices.Repeat([]int16{1 << 14}, frames))
}

func samplerChunk(first, last uint32) []byte {
	return littleEndian([]byte("smpl"), uint32(60), [7]uint32{}, [2]uint32{1, 0}, [6]uint32{2: first, 3: last})
}

func TestAWAVWrittenToAPipeLoadsWhole(t *testing.T) {
	for tool, size := range map[string]uint32{"ffmpeg": 0xFFFFFFFF, "sox": 0x7FFFF000, "sox, converting": 0x0B9C2000, "others": 0} {
		t.Run(tool, func(t *testing.T) {
			piped := claiming(size, flatWAV(100))
			expect.Equal(t, mustDecode(t, piped).Frames(), 100)
			expect.Equal(t, mustDecode(t, piped, piped).Frames(), 200)
			expectRefusal(t, "cut short", piped[:len(piped)-1])
		})
	}
}

func TestAPipedWAVsPaddingIsNoSample(t *testing.T) {
	for bits, frame := range map[uint16][]byte{8: {192}, 24: {0, 0, 0x40}} {
		piped := claiming(0x7FFFF000, wavFile(1, bits, 1, 8000, slices.Repeat(frame, 3)))
		expect.Equal(t, mustDecode(t, piped, []byte{0}).Samples(), []float32{0.5, 0.5, 0.5})
	}
}

func TestSoxsWrongGuessAtALengthIsToldFromDamage(t *testing.T) {
	const refused = 0
	for _, c := range []struct{ claimed, present, want int }{
		{30_000, 10 * 576, 10 * 576}, // whole MP3 blocks
		{5750, 10 * 576, 10 * 576},
		{30_000, 29_810, refused},
		{30_000, 29_790, 29_790}, // 21 ms short
		{30_000, 28_010, 28_010},
		{30_000, 27_990, refused},
		{1000, 500, refused},
		{30_000, 30_990, 30_000}, // stray bytes
		{30_000, 31_010, 31_010},
	} {
		file := claiming(uint32(2*c.claimed), flatWAV(c.present))
		if c.want == refused {
			expectRefusal(t, "cut short", file)
		} else {
			expect.Equal(t, mustDecode(t, file).Frames(), c.want)
		}
	}
}

func TestWhatFollowsAWAVsDataIsNoSound(t *testing.T) {
	text := bytes.Repeat([]byte("x"), 4000)
	list := littleEndian([]byte("LIST"), uint32(len(text)), text)
	odd := wavFile(1, 8, 1, 8000, []byte{1, 2, 3})
	for _, after := range [][]byte{list, slices.Concat([]byte{0}, list), make([]byte, 4000), slices.Concat([]byte("\x00ID3"), text)} {
		expect.Equal(t, mustDecode(t, odd, after).Frames(), 3)
	}
}

func TestAWAVsLoopPoints(t *testing.T) {
	for _, c := range []struct {
		after      []byte
		start, end int
	}{
		{nil, 0, 100},
		{samplerChunk(20, 59), 20, 60},
		{samplerChunk(20, 100), 20, 100},
		{samplerChunk(60, 20), 0, 100},
		{samplerChunk(100, 0xFFFFFFFF), 0, 100},
		{slices.Concat(flatWAV(50), samplerChunk(10, 19)), 110, 120},
	} {
		start, end := mustDecode(t, flatWAV(100), c.after).LoopPoints()
		expect.Equal(t, []int{start, end}, []int{c.start, c.end})
	}
}
