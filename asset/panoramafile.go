package asset

import (
	"io/fs"

	"github.com/facet/facet/asset/internal/document"
	"github.com/facet/facet/asset/internal/radiance"
)

// panoramaPixelBytes is the size of a pixel's three floats.
const panoramaPixelBytes = 12

var diskPanoramas cache[Panorama]

// LoadPanorama loads an equirectangular Radiance .hdr file. It is cached as a model is.
func LoadPanorama(path string) (*Panorama, error) {
	return loadFromDisk(&diskPanoramas, path, func(absolute string) (*Panorama, error) {
		return readPanorama(disk{}, absolute, path)
	})
}

// Panorama loads a Radiance .hdr file, as LoadPanorama does.
func (l *Library) Panorama(name string) (*Panorama, error) {
	return loadFromLibrary(&cachesOf(l).panoramas, name, func(clean string) (*Panorama, error) {
		return readPanorama(l.files, clean, name)
	})
}

func readPanorama(root fs.FS, name, path string) (*Panorama, error) {
	var budget document.Budget
	data, err := document.ReadFile(root, name, &budget)
	if err != nil {
		return nil, err
	}
	picture, err := radiance.Parse(data)
	if err != nil {
		return nil, err
	}
	if err := checkPanoramaSize(picture.Width, picture.Height); err != nil {
		return nil, err
	}
	if err := budget.Check(picture.Width*picture.Height, panoramaPixelBytes); err != nil {
		return nil, err
	}
	pixels, err := picture.Pixels()
	if err != nil {
		return nil, err
	}
	return &Panorama{width: picture.Width, height: picture.Height, pixels: pixels, path: path}, nil
}
