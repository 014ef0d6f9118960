package asset_test

import (
	"encoding/binary"
	"math"
	"os"
	"slices"
	"testing"
	"testing/fstest"
	"time"

	"github.com/facet/facet/asset"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/internal/testutil/seeded"
	"pgregory.net/rapid"
)

// The tones are 0.2 s of sine at half scale, 440 Hz on the left and 880 on the right,
// encoded with "oggenc -q4" and "lame -b 96 --resample" at their own rate.
var toneFiles = []struct {
	path           string
	channels, rate int
}{
	{"testdata/tone-mono.ogg", 1, 22050}, {"testdata/tone-stereo.ogg", 2, 44100},
	{"testdata/tone-mono.mp3", 1, 22050}, {"testdata/tone-stereo.mp3", 2, 44100},
}

func soundOf(data []byte) (*asset.Sound, error) {
	return asset.NewLibrary(fstest.MapFS{"noise.bin": {Data: data}}).Sound("noise.bin")
}

func mustDecode(t *testing.T, pieces ...[]byte) *asset.Sound {
	t.Helper()
	s, err := soundOf(slices.Concat(pieces...))
	expect.NoError(t, err)
	return s
}

func expectRefusal(t *testing.T, cause string, pieces ...[]byte) {
	t.Helper()
	_, err := soundOf(slices.Concat(pieces...))
	expect.Error(t, err, "noise.bin", cause)
}

func soundBytes(t *testing.T, path string) []byte {
	data, err := os.ReadFile(path)
	expect.NoError(t, err)
	return data
}

func littleEndian(values ...any) (data []byte) {
	for _, value := range values {
		data, _ = binary.Append(data, binary.LittleEndian, value)
	}
	return data
}

// wavFile has a chunk of odd length before its format.
func wavFile(tag, bits, channels uint16, rate uint32, samples any) []byte {
	format := littleEndian(tag&0xFF, channels, rate, uint32(0), channels*bits/8, bits)
	data := littleEndian(samples)
	if extensible := tag > 0xFF; extensible {
		format = littleEndian(uint16(0xFFFE), format[2:], [8]byte{22}, tag&0xFF, [14]byte{})
	}
	return littleEndian([]byte("RIFF\x00\x00\x00\x00WAVELIST\x01\x00\x00\x00x\x00fmt "), uint32(len(format)), format, []byte("data"), uint32(len(data)), data)
}

func TestSoundReadsEveryWAVEncoding(t *testing.T) {
	packed := []byte{0, 0, 0, 0, 0, 0x40, 0, 0, 0x80, 0, 0, 0xE0}
	for _, c := range []struct {
		tag, bits uint16
		samples   any
	}{
		{1, 8, []byte{128, 192, 0, 96}}, {1, 16, []int16{0, 1 << 14, -1 << 15, -1 << 13}}, {1, 24, packed}, {0x101, 24, packed},
		{1, 32, []int32{0, 1 << 30, -1 << 31, -1 << 29}}, {3, 32, []float32{0, 0.5, -1, -0.25}}, {0x103, 64, []float64{0, 0.5, -1, -0.25}},
	} {
		for _, channels := range []int{1, 2} {
			s, err := soundOf(wavFile(c.tag, c.bits, uint16(channels), 1000, c.samples))
			expect.NoError(t, err)
			expect.Equal(t, s.Samples(), []float32{0, 0.5, -1, -0.25})
			expect.Equal(t, s.Duration(), time.Duration(4/channels)*time.Millisecond)
		}
	}
}

// The exact length and phase are what let a compressed sound loop without a gap.
func TestSoundDecodesToTheToneThatWasEncoded(t *testing.T) {
	for _, file := range toneFiles {
		s, err := asset.LoadSound(file.path)
		expect.NoError(t, err)
		expect.Equal(t, []int{s.Channels(), s.Rate(), s.Frames()}, []int{file.channels, file.rate, file.rate / 5})
		var squares float64
		for i, sample := range s.Samples() {
			miss := float64(sample) - math.Sin(2*math.Pi*float64(440*(1+i%file.channels)*(i/file.channels))/float64(file.rate))/2
			squares += miss * miss
		}
		if miss := math.Sqrt(squares / float64(len(s.Samples()))); miss > 0.025 {
			t.Errorf("%s misses the tone by %v", file.path, miss)
		}
		again, _ := asset.LoadSound("./" + file.path)
		expect.Same(t, again, s)
	}
}

func TestSoundSkipsMP3Tags(t *testing.T) {
	s, err := soundOf(slices.Concat([]byte("ID3\x04\x00\x00\x00\x00\x01\x02"), slices.Repeat([]byte{0xFF}, 130), soundBytes(t, toneFiles[3].path), []byte("TAG"), make([]byte, 125)))
	expect.NoError(t, err)
	expect.Equal(t, s.Frames(), 8820)
}

func TestSoundCutAnywhereIsAnErrorThatNamesIt(t *testing.T) {
	files := [][]byte{wavFile(1, 16, 2, 8000, make([]int16, 20))}
	for _, file := range toneFiles {
		files = append(files, soundBytes(t, file.path))
	}
	for _, data := range files {
		for size := range data {
			_, err := soundOf(data[:size])
			expect.Error(t, err, "noise.bin")
		}
	}
}

func TestSoundRefusalsGiveTheCause(t *testing.T) {
	ogg := soundBytes(t, toneFiles[1].path)
	for _, c := range []struct {
		data  []byte
		cause string
	}{
		{[]byte("fLaC and so on"), "not a WAV, Ogg Vorbis or MP3 file; it looks like FLAC"},
		{wavFile(2, 4, 1, 8000, []byte{1}), "format 2"},
		{wavFile(1, 8, 6, 8000, make([]byte, 6)), "6 channels"},
		{wavFile(1, 8, 0, 8000, []byte{1}), "0 channels"},
		{wavFile(1, 8, 1, 0, []byte{1}), "0 Hz"},
		{wavFile(1, 8, 1, 8000, []byte{}), "no samples"},
		{wavFile(3, 32, 1, 8000, []float32{0, float32(math.NaN())}), "sample 1 is NaN"},
		{slices.Concat(ogg[:len(ogg)-9], []byte{^ogg[len(ogg)-9]}, ogg[len(ogg)-8:]), "damaged"},
		{[]byte("ID3\x04\x00\x00\x00\x00\x01\x02"), "cut short"},
	} {
		expectRefusal(t, c.cause, c.data)
	}
	_, err := asset.LoadSound("testdata/absent.wav")
	expect.Error(t, err, "absent.wav")
}

func TestSoundDamageNeverPanics(t *testing.T) {
	files := [][]byte{wavFile(0x101, 16, 2, 8000, make([]int16, 8)), soundBytes(t, toneFiles[0].path), soundBytes(t, toneFiles[2].path)}
	seeded.Check(t, func(t *rapid.T) {
		data := slices.Clone(rapid.SampledFrom(files).Draw(t, "file"))
		for range 3 {
			data[rapid.IntRange(0, len(data)-1).Draw(t, "at")] = rapid.Byte().Draw(t, "byte")
		}
		if _, err := soundOf(slices.Repeat(data, rapid.IntRange(1, 2).Draw(t, "copies"))); err != nil {
			expect.Error(t, err, "noise.bin")
		}
	})
}

func TestNewSoundCopiesAndChecks(t *testing.T) {
	samples := []float32{1, 0, -1}
	s, err := asset.NewSound(samples, 1, 3)
	expect.NoError(t, err)
	samples[0] = 0
	expect.Equal(t, s.Samples(), []float32{1, 0, -1})
	_, err = asset.NewSound(samples, 2, 3)
	expect.Error(t, err, "NewSound", "3 samples")
}
