package asset

import (
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/color"
	"io"

	"golang.org/x/image/webp"
)

// A WebP file is "RIFF", a length, "WEBP", and chunks. An extended one begins with the chunk "VP8X", which has its flags.
const (
	riffLengthAt   = 4
	riffHeaderSize = 8
	webpChunksAt   = 12
	webpFlagsAt    = 20
	webpAnimated   = 1 << 1
)

func isWebP(data []byte) bool {
	return len(data) >= webpChunksAt && string(data[:riffLengthAt]) == "RIFF" && string(data[riffHeaderSize:webpChunksAt]) == "WEBP"
}

// checkWebP refuses a cut file, since the decoder takes memory by the lengths that a file claims. It also refuses an animation.
func checkWebP(data []byte) error {
	length := riffHeaderSize + int64(binary.LittleEndian.Uint32(data[riffLengthAt:]))
	if length > int64(len(data)) {
		return fmt.Errorf("the WebP is cut short: it has %d bytes, and its header says %d", len(data), length)
	}
	if len(data) > webpFlagsAt && string(data[webpChunksAt:][:4]) == "VP8X" && data[webpFlagsAt]&webpAnimated != 0 {
		return errors.New("the WebP is animated; save one frame of it as a still picture")
	}
	return nil
}

// decodeWebP converts a lossy picture itself. Package image takes YCbCr for JPEG's full range, which would wash out WebP's.
func decodeWebP(file io.Reader) (image.Image, error) {
	picture, err := webp.Decode(file)
	switch lossy := picture.(type) {
	case *image.YCbCr:
		return limitedRangePixels(lossy), nil
	case *image.NYCbCrA:
		pixels := limitedRangePixels(&lossy.YCbCr)
		for y := range pixels.Rect.Dy() {
			for x := range pixels.Rect.Dx() {
				pixels.Pix[pixels.PixOffset(x, y)+3] = lossy.A[lossy.AOffset(x, y)]
			}
		}
		return pixels, nil
	}
	return picture, err
}

// limitedRangePixels converts a picture with 4:2:0 chroma, which it interpolates bilinearly, as browsers do.
func limitedRangePixels(picture *image.YCbCr) *image.NRGBA {
	size := picture.Rect.Size()
	pixels := image.NewNRGBA(image.Rectangle{Max: size})
	for y := range size.Y {
		nearRow, farRow := chromaNeighbours(y, size.Y)
		nearRow *= picture.CStride
		farRow *= picture.CStride
		for x := range size.X {
			near, far := chromaNeighbours(x, size.X)
			mix := func(plane []uint8) int32 {
				nearer := 3*int32(plane[nearRow+near]) + int32(plane[nearRow+far])
				further := 3*int32(plane[farRow+near]) + int32(plane[farRow+far])
				return (3*nearer + further + 8) >> 4
			}
			luma := int32(picture.Y[y*picture.YStride+x])
			pixels.SetNRGBA(x, y, fromBT601(luma, mix(picture.Cb), mix(picture.Cr)))
		}
	}
	return pixels
}

// chromaNeighbours returns the two chroma samples that a pixel lies between, along a side of the picture.
func chromaNeighbours(pixel, side int) (near, far int) {
	near = pixel / 2
	if pixel%2 == 0 {
		return near, max(near-1, 0)
	}
	return near, min(near+1, (side-1)/2)
}

// fromBT601 converts a colour whose luma runs from 16 to 235, and whose chroma from 16 to 240. Its factors have 16 bits of fraction.
func fromBT601(luma, cb, cr int32) color.NRGBA {
	luma = 76309*(luma-16) + 1<<15
	cb -= 128
	cr -= 128
	channel := func(value int32) uint8 { return uint8(min(max(value>>16, 0), 255)) }
	return color.NRGBA{
		R: channel(luma + 104597*cr),
		G: channel(luma - 25675*cb - 53279*cr),
		B: channel(luma + 132201*cb),
		A: 255,
	}
}
