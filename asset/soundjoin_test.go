package asset_test

import (
	"math"
	"slices"
	"testing"

	"github.com/facet/facet/internal/testutil/expect"
)

func TestJoinedFilesOfAnyFormatLoadEndToEnd(t *testing.T) {
	files := [][]byte{
		wavFile(1, 16, 2, 44100, []int16{1, 2, 3, 4}),
		soundBytes(t, "testdata/tone-stereo.ogg"),
		soundBytes(t, "testdata/tone-stereo.mp3"),
	}
	for _, first := range files {
		for _, second := range files {
			want := slices.Concat(mustDecode(t, first).Samples(), mustDecode(t, second).Samples())
			expect.Near(t, mustDecode(t, first, second).Samples(), want, 0)
		}
	}
}

func TestJoinedFilesGetTheMostChannelsAndTheHighestRate(t *testing.T) {
	for _, format := range []string{"ogg", "mp3"} {
		mono := soundBytes(t, "testdata/tone-mono."+format)
		stereo := soundBytes(t, "testdata/tone-stereo."+format)
		s := mustDecode(t, mono, stereo)
		expect.Equal(t, []int{s.Channels(), s.Rate(), s.Frames()}, []int{2, 44100, 2 * 8820})
		expect.Near(t, s.Samples()[2*8820:], mustDecode(t, stereo).Samples(), 0)
		for i := 2000; i < 16000; i++ { // The codecs are rough at the ends.
			want := math.Sin(2*math.Pi*440*float64(i/2)/44100) / 2
			expect.Within(t, float64(s.Samples()[i]), want, 0.04)
		}
	}
}

func TestAJoinedPartThatCannotBeReadIsAnError(t *testing.T) {
	for _, file := range toneFiles {
		whole := soundBytes(t, file.path)
		expectRefusal(t, "part 2", whole, whole[:len(whole)-9])
		expectRefusal(t, "FLAC", whole, []byte("fLaC and so on"))
		expectRefusal(t, "AAC", whole, []byte("\xFF\xF1\x50\x80 and so on"))
		expectRefusal(t, "MP2", whole, []byte("\xFF\xFD\xE0\x04 and so on"))
	}
}

func TestJoinedFilesShareTheLimits(t *testing.T) {
	part := wavFile(1, 16, 1, 8000, []int16{1})
	expect.Equal(t, mustDecode(t, slices.Repeat(part, 4096)).Frames(), 4096)
	expectRefusal(t, "4096 joined parts", slices.Repeat(part, 4097))

	// The first part would be 100 seconds at the second's rate.
	expectRefusal(t, "pass the limit", wavFile(1, 16, 1, 1, make([]int16, 100)), wavFile(1, 16, 1, 768_000, []int16{1}))
}
