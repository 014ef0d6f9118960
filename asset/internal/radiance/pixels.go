package radiance

import (
	"errors"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// rgbe is a pixel as it is stored: three mantissas and their exponent.
type rgbe [4]byte

const (
	// exponentBias includes the 8 bits of the mantissas.
	exponentBias = 128 + 8

	// Only scanlines of these lengths can have each channel encoded apart.
	minPlanarLength = 8
	maxPlanarLength = 0x7FFF
	// runFlag is added to the count of a channel's run. A count up to it is one of literal bytes.
	runFlag = 128
)

var (
	errCut     = errors.New("the Radiance file is cut short")
	errLongRun = errors.New("a run is empty, or passes the end of the scanline")
)

// Pixels returns the rows of linear light, the top row first. The caller must have checked the size.
func (p *Picture) Pixels() ([]mgl32.Vec3, error) {
	// An exponent of 0 is black.
	var scales [256]float64
	for exponent := 1; exponent < len(scales); exponent++ {
		scales[exponent] = math.Ldexp(1, exponent-exponentBias) / p.exposure
	}

	pixels := make([]mgl32.Vec3, p.Width*p.Height)
	line := make([]rgbe, p.along.count)
	data := p.data
	for i := range p.lines.count {
		var err error
		data, err = readScanline(line, data)
		if err != nil {
			return nil, fmt.Errorf("scanline %d of %d: %w", i+1, p.lines.count, err)
		}
		start := p.lines.offset(i, p.Width)
		for j, stored := range line {
			scale := scales[stored[3]]
			if !(scale*math.MaxUint8 <= math.MaxFloat32) {
				return nil, fmt.Errorf("with its EXPOSURE of %v, the light is not finite", p.exposure)
			}
			pixel := &pixels[start+p.along.offset(j, p.Width)]
			for channel := range pixel {
				pixel[channel] = float32(float64(stored[channel]) * scale)
			}
		}
	}
	return pixels, nil
}

// readScanline fills a line, and returns the data after it.
func readScanline(line []rgbe, data []byte) ([]byte, error) {
	canBePlanar := len(line) >= minPlanarLength && len(line) <= maxPlanarLength
	if !canBePlanar || len(data) < len(rgbe{}) || data[0] != 2 || data[1] != 2 || data[2] >= 0x80 {
		return readFlat(line, data)
	}
	if length := int(data[2])<<8 | int(data[3]); length != len(line) {
		return nil, fmt.Errorf("it has %d pixels, and the header says %d", length, len(line))
	}
	data = data[len(rgbe{}):]
	for channel := range len(rgbe{}) {
		var err error
		data, err = readChannel(line, channel, data)
		if err != nil {
			return nil, err
		}
	}
	return data, nil
}

// readChannel reads one channel in the new run-length encoding.
func readChannel(line []rgbe, channel int, data []byte) ([]byte, error) {
	for len(line) > 0 {
		if len(data) == 0 {
			return nil, errCut
		}
		count := int(data[0])
		size := count
		if count > runFlag {
			count -= runFlag
			size = 1
		}
		if count == 0 || count > len(line) {
			return nil, errLongRun
		}
		if len(data) <= size {
			return nil, errCut
		}
		for i := range count {
			line[i][channel] = data[min(1+i, size)]
		}
		line = line[count:]
		data = data[1+size:]
	}
	return data, nil
}

// readFlat reads whole pixels. In the old run-length encoding, one whose mantissas are all 1 repeats the pixel before it,
// and several of those in a row are the digits of one count in base 256.
func readFlat(line []rgbe, data []byte) ([]byte, error) {
	const maxShift = 32 // No scanline is that long, and the count cannot overflow.
	shift := 0
	for filled := 0; filled < len(line); {
		if len(data) < len(rgbe{}) {
			return nil, errCut
		}
		pixel := rgbe(data)
		data = data[len(pixel):]
		if [3]byte(pixel[:3]) != [3]byte{1, 1, 1} || filled == 0 {
			line[filled] = pixel
			filled++
			shift = 0
			continue
		}

		count := int64(pixel[3]) << shift
		if count > int64(len(line)-filled) || shift >= maxShift {
			return nil, errLongRun
		}
		for range count {
			line[filled] = line[filled-1]
			filled++
		}
		shift += 8
	}
	return data, nil
}
