package asset

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"image/png"
	"io"
	"io/fs"

	"github.com/facet/facet/asset/internal/document"
	"golang.org/x/image/webp"
)

// These are bytes for each pixel: those that are kept, and the most that each decoder needs besides while it works.
const (
	pixelBytes         = 4
	pngScratch         = 1
	deepPNGScratch     = 8
	webpScratch        = 8
	jpegScratch        = 4
	progressiveScratch = 16 // it holds every coefficient
)

// A JPEG's scans are limited, because one of a few bytes can cost a pass over the whole picture. Encoders write about ten.
// They are counted by their marker, which metadata holds by chance once in 64 KiB, so a larger file may have more.
const (
	maxScans          = 64
	bytesPerStrayScan = 16 << 10
	scanMarker        = "\xFF\xDA"
	progressiveMarker = "\xFF\xC2"
)

// decodedImages has the pixels that are in use anywhere in the process, by the digest of the file that they came from.
var decodedImages cache[image.NRGBA]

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
	return &imageFile{pixels: pixels, size: len(data)}, err
}

// imageFormat is how to decode one kind of file.
type imageFormat struct {
	name         string
	decodeConfig func(io.Reader) (image.Config, error)
	decode       func(io.Reader) (image.Image, error)
	scratch      int // bytes for each pixel
}

// detectImageFormat goes by a file's first bytes. It also refuses what its decoder should not be given.
func detectImageFormat(data []byte) (imageFormat, error) {
	if bytes.HasPrefix(data, []byte("\x89PNG")) {
		return imageFormat{name: "PNG", decodeConfig: png.DecodeConfig, decode: png.Decode, scratch: pngScratch}, nil
	}
	if isWebP(data) {
		return imageFormat{name: "WebP", decodeConfig: webp.DecodeConfig, decode: decodeWebP, scratch: webpScratch}, checkWebP(data)
	}
	if !bytes.HasPrefix(data, []byte("\xFF\xD8")) {
		return imageFormat{}, fmt.Errorf("it is not a PNG, a JPEG or a WebP: it starts with %.12q", data)
	}

	scans := bytes.Count(data, []byte(scanMarker))
	if scans > maxScans+len(data)/bytesPerStrayScan {
		return imageFormat{}, fmt.Errorf("the JPEG's %d scans pass the limit of %d", scans, maxScans)
	}
	format := imageFormat{name: "JPEG", decodeConfig: jpeg.DecodeConfig, decode: jpeg.Decode, scratch: jpegScratch}
	if bytes.Contains(data, []byte(progressiveMarker)) {
		format.scratch = progressiveScratch
	}
	return format, nil
}

// decodeImage checks an image's size against the limits, and then decodes it, unless the same bytes have been decoded already.
// The budget is charged either way, so that the limits do not depend on the order of loading.
// It does not use image.Decode, whose formats depend on what else the program imports.
func decodeImage(data []byte, budget *document.Budget) (*image.NRGBA, error) {
	format, err := detectImageFormat(data)
	if err != nil {
		return nil, err
	}
	config, err := format.decodeConfig(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("the %s cannot be read: %w", format.name, err)
	}
	if model := config.ColorModel; model == color.RGBA64Model || model == color.NRGBA64Model || model == color.Gray16Model {
		format.scratch = deepPNGScratch
	}

	if err := checkTextureSize(config.Width, config.Height); err != nil {
		return nil, err
	}
	count := config.Width * config.Height
	if err := budget.Check(count, pixelBytes+format.scratch); err != nil {
		return nil, err
	}

	digest := sha256.Sum256(data)
	pixels, err := decodedImages.get(string(digest[:]), fileVersion{}, func() (*image.NRGBA, error) {
		picture, err := format.decode(bytes.NewReader(data))
		if err != nil {
			return nil, fmt.Errorf("the %s cannot be read: %w", format.name, err)
		}
		return adoptPixels(picture), nil
	})
	if err != nil {
		return nil, err
	}
	return pixels, budget.Charge(count, pixelBytes)
}

// adoptPixels converts a decoder's result. Nothing else holds that, so it is copied only if its layout is another.
func adoptPixels(picture image.Image) *image.NRGBA {
	switch picture := picture.(type) {
	case *image.NRGBA:
		return picture
	case *image.RGBA: // the decoders use it only for opaque pictures
		return (*image.NRGBA)(picture)
	}
	return copyPixels(picture)
}

// copyPixels converts a picture to straight alpha. It keeps the colour of clear pixels, which an opaque material shows
// and package draw would multiply away.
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

// straightColors returns a function that reads a picture's pixels without premultiplying them on the way.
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
