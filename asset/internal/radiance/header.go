// Package radiance reads Radiance's RGBE pictures, which are named .hdr or .pic. It trusts no number in a file.
package radiance

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
)

// Picture is a file whose header has been read, so that its size can be checked before its pixels take memory.
type Picture struct {
	Width, Height int
	// exposure is what the pixels were multiplied by before they were written.
	exposure float64
	// lines is the axis that leads from one scanline to the next, and along is the one that each follows.
	lines, along axis
	data         []byte
}

// axis is half of the resolution line, such as "-Y 512".
type axis struct {
	vertical bool
	// backward says that it runs up or to the left.
	backward bool
	count    int
}

var errCutHeader = errors.New("the Radiance file is cut short, inside its header")

// Counts have at most nine digits, so that they fit an int everywhere.
var resolutionLine = regexp.MustCompile(`^([+-][XY])\s+(\d{1,9})\s+([+-][XY])\s+(\d{1,9})$`)

// Parse reads the header.
func Parse(data []byte) (*Picture, error) {
	// The name of the program that wrote the file follows. It is usually RADIANCE or RGBE.
	if !bytes.HasPrefix(data, []byte("#?")) {
		return nil, fmt.Errorf("it is not a Radiance .hdr file: it starts with %.12q", data)
	}
	p := &Picture{exposure: 1, data: data}
	for {
		line, err := p.nextLine()
		if err != nil {
			return nil, err
		}
		if strings.TrimSpace(line) == "" {
			break
		}
		if err := p.readSetting(line); err != nil {
			return nil, err
		}
	}

	line, err := p.nextLine()
	if err != nil {
		return nil, err
	}
	if err := p.readResolution(strings.TrimSpace(line)); err != nil {
		return nil, err
	}
	return p, nil
}

func (p *Picture) nextLine() (string, error) {
	line, rest, found := bytes.Cut(p.data, []byte("\n"))
	if !found {
		return "", errCutHeader
	}
	p.data = rest
	return string(line), nil
}

// readSetting passes over comments, unknown settings, and the indented ones that record a source picture's header.
func (p *Picture) readSetting(line string) error {
	name, value, _ := strings.Cut(line, "=")
	value = strings.TrimSpace(value)
	switch name {
	case "FORMAT":
		if value == "32-bit_rle_xyze" {
			return errors.New("its pixels are XYZE, which is not supported; save it as RGBE")
		}
		if value != "32-bit_rle_rgbe" {
			return fmt.Errorf("its FORMAT is %.40q, and only 32-bit_rle_rgbe is supported", value)
		}
	case "EXPOSURE":
		factor, err := strconv.ParseFloat(value, 64)
		p.exposure *= factor
		if err != nil || !(p.exposure > 0) || math.IsInf(p.exposure, 0) {
			return fmt.Errorf("its EXPOSURE is %.40q, where a number above 0 is needed", value)
		}
	}
	return nil
}

func (p *Picture) readResolution(line string) error {
	fields := resolutionLine.FindStringSubmatch(line)
	if fields == nil || fields[1][1] == fields[3][1] {
		return fmt.Errorf(`its resolution is %.40q, where one such as "-Y 512 +X 1024" is needed`, line)
	}
	p.lines = newAxis(fields[1], fields[2])
	p.along = newAxis(fields[3], fields[4])
	p.Width = p.along.count
	p.Height = p.lines.count
	if p.along.vertical {
		p.Width, p.Height = p.Height, p.Width
	}
	return nil
}

func newAxis(direction, digits string) axis {
	count, _ := strconv.Atoi(digits)
	return axis{vertical: direction[1] == 'Y', backward: direction == "+Y" || direction == "-X", count: count}
}

// offset returns what a place on the axis adds to a pixel's index, in rows of a width with the top one first.
func (a axis) offset(place, width int) int {
	if a.backward {
		place = a.count - 1 - place
	}
	if a.vertical {
		return place * width
	}
	return place
}
