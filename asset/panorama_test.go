package asset

import (
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/internal/testutil/expect"
)

const (
	hdrHeader = "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n"
	hdrOrange = "\x80\x40\x00\x81" // 1, 0.5, 0
	hdrBlue   = "\x00\x00\xC0\x84" // 0, 0, 12

	// hdrPlanar is six orange pixels and two blue ones, with each channel in runs and literals.
	hdrPlanar = "\x02\x02\x00\x08" + "\x86\x80\x82\x00" + "\x86\x40\x02\x00\x00" + "\x85\x00\x03\x00\xC0\xC0" + "\x86\x81\x82\x84"
)

func loadHDR(data string) (*Panorama, error) {
	return NewLibrary(fstest.MapFS{"sky.hdr": {Data: []byte(data)}}).Panorama("sky.hdr")
}

func TestEveryEncodingOfAPanoramaGivesTheSameLight(t *testing.T) {
	want := append(slices.Repeat([]mgl32.Vec3{{1, 0.5, 0}}, 6), mgl32.Vec3{0, 0, 12}, mgl32.Vec3{0, 0, 12})
	const size = "-Y 1 +X 8\n"
	for _, data := range []string{
		hdrHeader + size + strings.Repeat(hdrOrange, 6) + hdrBlue + hdrBlue,
		hdrHeader + size + hdrOrange + "\x01\x01\x01\x05" + hdrBlue + "\x01\x01\x01\x01",
		hdrHeader + size + hdrPlanar,
		"#?RGBE\n\n" + size + hdrPlanar,
		"#?RADIANCE\r\n# EXPOSURE=9\r\nGAMMA=1\r\n\tEXPOSURE=3\r\nFORMAT=32-bit_rle_rgbe \r\n\r\n-Y  1 +X  8\r\n" + hdrPlanar,
		"#?RADIANCE\nEXPOSURE=  4.0\nEXPOSURE=5e-1\n\n" + size + strings.Repeat("\x80\x40\x00\x82", 6) + strings.Repeat("\x00\x00\xC0\x85", 2),
	} {
		sky, err := loadHDR(data)
		expect.NoError(t, err)
		expect.Equal(t, sky, &Panorama{width: 8, height: 1, pixels: want, path: "sky.hdr"})
	}

	// Two counts in a row are the digits of 1 + 2*256.
	sky, err := loadHDR(hdrHeader + "-Y 1 +X 515\n" + hdrBlue + "\x01\x01\x01\x01\x01\x01\x01\x02" + "\xFF\xFF\xFF\x00")
	expect.NoError(t, err)
	expect.Equal(t, sky.Pixels()[513:], []mgl32.Vec3{{0, 0, 12}, {}})
}

func TestAPanoramaOfAnyOrientationHasItsTopRowFirst(t *testing.T) {
	// The picture's rows are abc and def.
	for resolution, order := range map[string]string{
		"-Y 2 +X 3": "abcdef", "-Y 2 -X 3": "cbafed", "+Y 2 +X 3": "defabc", "+Y 2 -X 3": "fedcba",
		"+X 3 -Y 2": "adbecf", "+X 3 +Y 2": "daebfc", "-X 3 -Y 2": "cfbead", "-X 3 +Y 2": "fcebda",
	} {
		data := hdrHeader + resolution + "\n"
		for _, letter := range order {
			data += string(letter) + "\x00\x00\x88"
		}
		sky, err := loadHDR(data)
		expect.NoError(t, err)
		expect.Equal(t, sky, &Panorama{width: 3, height: 2, pixels: []mgl32.Vec3{{'a'}, {'b'}, {'c'}, {'d'}, {'e'}, {'f'}}, path: "sky.hdr"})
	}
}

func TestABadPanoramaIsAnErrorThatNamesTheFileAndTheCause(t *testing.T) {
	for data, cause := range map[string]string{
		string(redPNG):                                           "not a Radiance",
		"#?RADIANCE\nFORMAT=32-bit_rle_xyze\n\n":                 "XYZE",
		"#?RADIANCE\nFORMAT=ascii\n\n":                           `"ascii"`,
		"#?RADIANCE\nEXPOSURE=-1\n\n":                            `EXPOSURE is "-1"`,
		"#?RADIANCE\nEXPOSURE=1,5\n\n":                           `EXPOSURE is "1,5"`,
		"#?RADIANCE\nEXPOSURE=1e-40\n\n-Y 1 +X 1\n" + hdrBlue:    "not finite",
		hdrHeader + "-Y 1 +Y 1\n":                                "resolution",
		hdrHeader + "-Y 1 +X 99999999999\n":                      "resolution",
		hdrHeader + "-Y 0 +X 1\n":                                "1x0 pixels",
		hdrHeader + "-Y 1 +X 8193\n":                             "8192x4096",
		hdrHeader + "-Y 4097 +X 1\n":                             "8192x4096",
		hdrHeader + "-Y 4096 +X 8192\n":                          "limit of 256 MiB",
		hdrHeader + "-Y 1 +X 9\n" + hdrPlanar:                    "8 pixels, and the header says 9",
		hdrHeader + "-Y 1 +X 8\n\x02\x02\x00\x08\x89\x00":        "passes the end",
		hdrHeader + "-Y 1 +X 8\n\x02\x02\x00\x08\x00":            "is empty",
		hdrHeader + "-Y 1 +X 2\n" + hdrBlue + "\x01\x01\x01\x02": "passes the end",
	} {
		_, err := loadHDR(data)
		expect.Error(t, err, "sky.hdr", cause)
	}

	whole := hdrHeader + "-Y 2 +X 8\n" + hdrPlanar + strings.Repeat(hdrBlue, 8)
	for length := len("#?"); length < len(whole); length++ {
		_, err := loadHDR(whole[:length])
		expect.Error(t, err, "sky.hdr", "cut short")
	}
}

func TestAPanoramaOnTheDiskLoadsOnce(t *testing.T) {
	path := write(t, t.TempDir(), "sky.hdr", []byte(hdrHeader+"-Y 1 +X 8\n"+hdrPlanar))
	first, err := LoadPanorama(path)
	expect.NoError(t, err)
	second, err := LoadPanorama(path)
	expect.NoError(t, err)
	expect.Equal(t, first.Path(), path)
	expect.Same(t, second, first)
}

func FuzzPanorama(f *testing.F) {
	f.Add(hdrHeader + "-Y 1 +X 8\n" + hdrPlanar)
	f.Add("#?RGBE\nEXPOSURE=2\n\n+X 1 +Y 3\n" + hdrOrange + "\x01\x01\x01\x02")
	f.Fuzz(func(t *testing.T, data string) {
		sky, err := loadHDR(data)
		if err != nil {
			expect.Error(t, err, "sky.hdr")
			return
		}
		expect.Equal(t, len(sky.pixels), sky.width*sky.height)
		for _, pixel := range sky.pixels {
			if !finite(pixel[:]...) || slices.Min(pixel[:]) < 0 {
				t.Fatalf("a pixel is %v", pixel)
			}
		}
	})
}
