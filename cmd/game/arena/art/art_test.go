package art

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/png"
	"io/fs"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/facet/facet/internal/testutil/expect"
)

func read(t *testing.T, name string) []byte {
	data, err := Files.ReadFile(name)
	expect.NoError(t, err)
	return data
}

func TestFilesAreSmall(t *testing.T) {
	names, err := fs.Glob(Files, "*")
	expect.NoError(t, err)
	total := 0
	for _, name := range names {
		total += len(read(t, name))
	}
	if total >= 1_200_000 {
		t.Errorf("%d bytes, want under 1.2 MB", total)
	}
}

func TestIconsAreSolidOnAClearGround(t *testing.T) {
	for name := range strings.FieldsSeq("bolt blast dash guard ore hide herb crystal sword armor potion") {
		t.Run(name, func(t *testing.T) {
			picture, err := png.Decode(bytes.NewReader(read(t, name+".png")))
			expect.NoError(t, err)
			expect.Equal(t, picture.Bounds(), image.Rect(0, 0, 64, 64))
			_, _, _, corner := picture.At(0, 0).RGBA()
			_, _, _, middle := picture.At(32, 32).RGBA()
			expect.Equal(t, []uint32{corner, middle}, []uint32{0, 0xffff})
		})
	}
}

// samples checks that a file is 16-bit mono at 22,050 Hz with its peak at -3 dB, and scales it to ±1.
func samples(t *testing.T, name string) []float64 {
	data := read(t, name+".wav")
	var header struct {
		Riff                      [4]byte
		Size                      uint32
		Wave                      [8]byte
		FormatSize                uint32
		Format, Channels          uint16
		Rate, ByteRate            uint32
		FrameBytes, BitsPerSample uint16
		Data                      [4]byte
		DataSize                  uint32
	}
	n, err := binary.Decode(data, binary.LittleEndian, &header)
	expect.NoError(t, err)
	expect.Equal(t, string(slices.Concat(header.Riff[:], header.Wave[:], header.Data[:])), "RIFFWAVEfmt data")
	expect.Equal(t, []uint16{header.Format, header.Channels, header.FrameBytes, header.BitsPerSample}, []uint16{1, 1, 2, 16})
	expect.Equal(t, header.Rate, 22050)
	expect.Equal(t, header.ByteRate, 44100)
	expect.Equal(t, header.Size, uint32(len(data)-8))
	expect.Equal(t, header.DataSize, uint32(len(data)-n))
	var s []float64
	for pair := range slices.Chunk(data[n:], 2) {
		s = append(s, float64(int16(binary.LittleEndian.Uint16(pair)))/32768)
	}
	expect.Near(t, []float32{float32(20 * math.Log10(max(slices.Max(s), -slices.Min(s))))}, []float32{-3}, 0.1)
	return s
}

func TestEffectsStartAndEndInSilence(t *testing.T) {
	for name := range strings.FieldsSeq("swing hit hurt bolt blast dash guard pickup craft chest die roar click alarm win lose") {
		t.Run(name, func(t *testing.T) {
			s := samples(t, name)
			ends := []float32{float32(s[0]), float32(s[1]), float32(s[len(s)-2]), float32(s[len(s)-1])}
			expect.Near(t, ends, make([]float32, 4), 0.005)
		})
	}
}

func TestMusicLoopsWithoutASeam(t *testing.T) {
	s := samples(t, "music")
	expect.Equal(t, len(s), 12*22050)
	// A click is a sharp bend in the wave, so the seam must bend no more than what is near it.
	around := slices.Concat(s[len(s)-500:], s[:500])
	var seam, elsewhere float64
	for i := 1; i < len(around)-1; i++ {
		bend := math.Abs(around[i-1] - 2*around[i] + around[i+1])
		if i == 499 || i == 500 {
			seam = max(seam, bend)
		} else {
			elsewhere = max(elsewhere, bend)
		}
	}
	if seam > elsewhere {
		t.Errorf("the wave bends by %g at the seam, and by %g at most near it", seam, elsewhere)
	}
}
