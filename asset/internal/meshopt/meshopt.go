// Package meshopt decodes the buffer views of glTF's EXT_meshopt_compression and KHR_meshopt_compression.
// It follows the appendices of the latter, which take in the former. It trusts no number in a file.
package meshopt

import (
	"cmp"
	"errors"
	"fmt"
)

// Format says how a view is compressed. Its fields are those of the extension's JSON.
type Format struct {
	Mode, Filter      string
	Count, ByteStride int
}

const (
	modeAttributes = "ATTRIBUTES"
	modeTriangles  = "TRIANGLES"
	modeIndices    = "INDICES"

	noFilter  = "NONE"
	maxStride = 256
)

var (
	errCut      = errors.New("the data is cut short")
	errLeftOver = errors.New("the data goes on past its last element, so it is damaged or its length is wrong")
)

// Check returns an error unless the format is one that the extensions allow, and decodes to a number of bytes.
func (f Format) Check(size int) error {
	stride := f.ByteStride
	var strideFits bool
	switch f.Mode {
	case modeAttributes:
		strideFits = stride > 0 && stride <= maxStride && stride%channelBytes == 0
	case modeTriangles, modeIndices:
		strideFits = stride == 2 || stride == 4
	default:
		return fmt.Errorf("there is no mode %.40q", f.Mode)
	}

	name := cmp.Or(f.Filter, noFilter)
	filter, known := filters[name]
	switch {
	case !strideFits:
		return fmt.Errorf("the mode %s cannot have a stride of %d", f.Mode, stride)
	case !known:
		return fmt.Errorf("there is no filter %.40q", name)
	case name != noFilter && (f.Mode != modeAttributes || stride < filter.leastStride || stride > filter.mostStride):
		return fmt.Errorf("the filter %s cannot have the mode %s and a stride of %d", name, f.Mode, stride)
	case size < 0 || size%stride != 0 || size/stride != f.Count:
		return fmt.Errorf("%d elements of %d bytes are not the view's %d bytes", f.Count, stride, size)
	case f.Mode == modeTriangles && f.Count%3 != 0:
		return fmt.Errorf("%d indices are not whole triangles", f.Count)
	}
	return nil
}

// Decode returns the elements of a format that has passed Check. It takes their memory only if the data is long enough to hold them.
func (f Format) Decode(data []byte) ([]byte, error) {
	if len(data) == 0 {
		return nil, errCut
	}
	header := data[0]
	data = data[1:]
	switch {
	case f.Mode == modeTriangles && header == trianglesHeader:
		return decodeTriangles(data, f.Count, f.ByteStride)
	case f.Mode == modeIndices && header == indicesHeader:
		return decodeIndices(data, f.Count, f.ByteStride)
	case f.Mode == modeAttributes && (header == attributesHeader0 || header == attributesHeader1):
		elements, err := decodeAttributes(data, f.Count, f.ByteStride, header == attributesHeader1)
		if filter := filters[f.Filter].apply; filter != nil {
			filter(elements, f.ByteStride)
		}
		return elements, err
	}
	return nil, fmt.Errorf("the data begins with %#02x, which is no known version of the mode %s", header, f.Mode)
}
