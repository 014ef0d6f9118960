package asset

import (
	"encoding/binary"
	"os"
	"slices"
	"testing"

	"github.com/facet/facet/internal/testutil/expect"
)

// The cards are one picture of 19x13 pixels as cwebp encodes it in several ways. Each PNG is what dwebp makes of its WebP.
func readCard(kind string) []byte { return must(os.ReadFile("testdata/card-" + kind + ".webp")) }

func channels(texture *Texture) (numbers []float32) {
	for _, channel := range texture.Image().Pix {
		numbers = append(numbers, float32(channel))
	}
	return numbers
}

func TestAWebPHasTheColoursThatTheReferenceDecoderGives(t *testing.T) {
	for kind, tolerance := range map[string]float64{"lossless": 0, "lossy": 1, "alpha": 1} {
		got := must(LoadTexture("testdata/card-" + kind + ".webp"))
		want := must(LoadTexture("testdata/card-" + kind + ".png"))
		expect.Equal(t, got.Image().Rect, want.Image().Rect)
		expect.Near(t, channels(got), channels(want), tolerance)
	}
}

func TestAModelTakesItsWebPOverTheFallback(t *testing.T) {
	d := triangle().textured("lost.png").set("images/1/uri", "%q", dataURI("image/webp", readCard("lossy")))
	d.set("textures/0/extensions/EXT_texture_webp/source", "1")
	want := must(LoadTexture("testdata/card-lossy.webp")).Image()
	expect.Same(t, colorTexture(d.load(t)).Image(), want)
	d.set("textures/0/source", "null").set("extensionsRequired", `["EXT_texture_webp"]`)
	expect.Same(t, colorTexture(d.load(t)).Image(), want)
}

func TestABadWebPIsAnErrorThatNamesItAndTheCause(t *testing.T) {
	refuse := func(data []byte, cause string) {
		t.Helper()
		refused(t, triangle().textured(dataURI("", data)).glb(), "image 0", cause)
	}
	refuse(readCard("animated"), "animated")
	for _, kind := range []string{"lossless", "lossy", "alpha"} {
		whole := readCard(kind)
		for length := webpChunksAt; length < len(whole); length++ {
			refuse(whole[:length], "WebP is cut short")
		}
		mended := slices.Clone(whole[:len(whole)/2])
		binary.LittleEndian.PutUint32(mended[riffLengthAt:], uint32(len(mended)-riffHeaderSize))
		refuse(mended, "WebP cannot be read")
	}

	// An extended file has its width and height, less one, in three bytes each.
	const sizeAt = 24
	huge := readCard("alpha")
	copy(huge[sizeAt:], "\xFF\x3F\x00\xFF\x3F\x00")
	refuse(huge, "decoded data")
	copy(huge[sizeAt:], "\x00\x40\x00")
	refuse(huge, "16385x16384")
}

func FuzzWebP(f *testing.F) {
	for _, kind := range []string{"lossless", "lossy", "alpha"} {
		f.Add(readCard(kind))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		loadsSoundlyOrNotAtAll(t, triangle().textured(dataURI("", data)).glb())
	})
}
