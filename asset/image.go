package asset

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"image/png"
	"io/fs"

	"github.com/facet/facet/asset/internal/document"
)

// Bytes for each pixel: those that are kept, and the most that a decoder needs besides while it works.
const (
	pixelBytes         = 4
	pngScratch         = 1
	deepPNGScratch     = 8
	jpegScratch        = 4
	progressiveScratch = 16 // it holds every coefficient
)

// A JPEG's scan can take a few bytes and a pass over the whole picture. Encoders write about ten,
// and metadata holds a scan's marker by chance once in 64 KiB.
const (
	maxScans          = 64
	bytesPerStrayScan = 16 << 10
	scanMarker        = "\xFF\xDA"
	progressiveMarker = "\xFF\xC2"
)

// imageFile is a decoded image, and the size of the file that held it.
type imageFile struct {
	pixels *image.NRGBA
	size   int
}

func readImage(root fs.FS, name string, budget *document.Budget) (*imageFile, error) {
	data, err := document.ReadFile(root, name, budget)
	if err != nil {
		return nil, err
	}
	pixels, err := decodeImage(data, budget)
	return &imageFile{pixels, len(data)}, err
}

// decodeImage does not use image.Decode, whose formats depend on what else the program imports.
func decodeImage(data []byte, budget *document.Budget) (*image.NRGBA, error) {
	format := "PNG"
	measure := png.DecodeConfig
	decode := png.Decode
	scratch := pngScratch
	if bytes.HasPrefix(data, []byte("\xFF\xD8")) {
		format = "JPEG"
		measure = jpeg.DecodeConfig
		decode = jpeg.Decode
		scratch = jpegScratch
		if bytes.Contains(data, []byte(progressiveMarker)) {
			scratch = progressiveScratch
		}
		if scans := bytes.Count(data, []byte(scanMarker)); scans > maxScans+len(data)/bytesPerStrayScan {
			return nil, fmt.Errorf("the JPEG's %d scans pass the limit of %d", scans, maxScans)
		}
	} else if !bytes.HasPrefix(data, []byte("\x89PNG")) {
		return nil, fmt.Errorf("it is neither a PNG nor a JPEG: it starts with %.12q", data)
	}
	config, err := measure(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("the %s cannot be read: %w", format, err)
	}
	if model := config.ColorModel; model == color.RGBA64Model || model == color.NRGBA64Model || model == color.Gray16Model {
		scratch = deepPNGScratch
	}
	count := config.Width * config.Height
	if err := cmp.Or(checkTextureSize(config.Width, config.Height), budget.Afford(count, pixelBytes+scratch)); err != nil {
		return nil, err
	}
	picture, err := decode(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("the %s cannot be read: %w", format, err)
	}
	return keepPixels(picture), budget.Spend(count, pixelBytes)
}

// keepPixels is copyPixels for a decoder's result, which nothing else holds.
func keepPixels(picture image.Image) *image.NRGBA {
	switch picture := picture.(type) {
	case *image.NRGBA:
		return picture
	case *image.RGBA: // the decoders use it only for opaque pictures
		return (*image.NRGBA)(picture)
	}
	return copyPixels(picture)
}

// copyPixels keeps the colour of clear pixels, which an opaque material shows. Package draw would multiply it by the alpha.
func copyPixels(picture image.Image) *image.NRGBA {
	from := picture.Bounds()
	pixels := image.NewNRGBA(image.Rectangle{Max: from.Size()})
	switch picture.(type) {
	case *image.YCbCr, *image.Gray, *image.CMYK: // opaque, and draw is much faster into an RGBA
		draw.Draw((*image.RGBA)(pixels), pixels.Rect, picture, from.Min, draw.Src)
		return pixels
	}
	at := straightColors(picture)
	for y := range from.Dy() {
		for x := range from.Dx() {
			pixels.SetNRGBA(x, y, at(from.Min.X+x, from.Min.Y+y))
		}
	}
	return pixels
}

func straightColors(picture image.Image) func(x, y int) color.NRGBA {
	switch picture := picture.(type) {
	case *image.NRGBA:
		return picture.NRGBAAt
	case *image.NRGBA64:
		return func(x, y int) color.NRGBA {
			c := picture.NRGBA64At(x, y)
			return color.NRGBA{uint8(c.R >> 8), uint8(c.G >> 8), uint8(c.B >> 8), uint8(c.A >> 8)}
		}
	case *image.Paletted:
		var palette [256]color.NRGBA
		for i := range min(len(palette), len(picture.Palette)) {
			palette[i] = color.NRGBAModel.Convert(picture.Palette[i]).(color.NRGBA)
		}
		return func(x, y int) color.NRGBA { return palette[picture.ColorIndexAt(x, y)] }
	}
	return func(x, y int) color.NRGBA { return color.NRGBAModel.Convert(picture.At(x, y)).(color.NRGBA) }
}
