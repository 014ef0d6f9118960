package asset

import (
	"bytes"
	"fmt"
	"image/color"
	"image/png"
	"io/fs"
	"math"

	"github.com/facet/facet/asset/internal/document"
)

var diskHeightMaps cache[HeightMap]

// LoadHeightMap loads a grey PNG of 8 or 16 bits, whose top row is at the least Z. Its samples are a metre apart,
// black is 0 and white is 1 metre high: scale the object for other sizes. It is cached as a model is.
func LoadHeightMap(path string) (*HeightMap, error) {
	return loadFromDisk(&diskHeightMaps, path, func(absolute string) (*HeightMap, error) {
		return readHeightMap(disk{}, absolute, path)
	})
}

// HeightMap loads a grey PNG, as LoadHeightMap does.
func (l *Library) HeightMap(name string) (*HeightMap, error) {
	return loadFromLibrary(&cachesOf(l).heightMaps, name, func(clean string) (*HeightMap, error) {
		return readHeightMap(l.files, clean, name)
	})
}

func readHeightMap(root fs.FS, name, path string) (*HeightMap, error) {
	file, err := document.ReadFile(root, name, new(document.Budget))
	if err != nil {
		return nil, err
	}
	config, err := png.DecodeConfig(bytes.NewReader(file))
	if err != nil {
		return nil, fmt.Errorf("the PNG cannot be read: %w", err)
	}
	if err := checkHeightMapSize(config.Width, config.Height); err != nil {
		return nil, err
	}
	picture, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		return nil, fmt.Errorf("the PNG cannot be read: %w", err)
	}

	data := HeightMapData{
		Columns: config.Width,
		Rows:    config.Height,
		Heights: make([]float32, config.Width*config.Height),
		Spacing: 1,
	}
	for i := range data.Heights {
		x := i % data.Columns
		y := i / data.Columns
		// Editors often save a grey picture as RGB, so it is the pixels that must be grey, not the format.
		c := color.NRGBA64Model.Convert(picture.At(x, y)).(color.NRGBA64)
		if c.R != c.G || c.G != c.B {
			return nil, fmt.Errorf("the pixel at (%d, %d) is not grey; save a height map as greyscale", x, y)
		}
		data.Heights[i] = float32(c.R) / math.MaxUint16
	}
	return checkedHeightMap(data, path), nil
}
