package asset

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// The most pixels that a panorama can have.
const (
	maxPanoramaWidth  = 8192
	maxPanoramaHeight = 4096
)

// Panorama is the light from every direction, as an equirectangular picture in high range.
// Its top row is straight up. Its middle column is along +X, and the one a quarter of the way across along -Z.
type Panorama struct {
	width, height int
	pixels        []mgl32.Vec3
	path          string
}

// NewPanorama makes a panorama from a copy of rows of linear light, the top row first.
func NewPanorama(width, height int, pixels []mgl32.Vec3) (*Panorama, error) {
	if err := checkPanoramaSize(width, height); err != nil {
		return nil, fmt.Errorf("asset: NewPanorama: %w", err)
	}
	if len(pixels) != width*height {
		return nil, fmt.Errorf("asset: NewPanorama: there are %d pixels, and %dx%d needs %d", len(pixels), width, height, width*height)
	}
	for i, pixel := range pixels {
		if sum := pixel[0] + pixel[1] + pixel[2]; !(min(pixel[0], pixel[1], pixel[2]) >= 0 && sum-sum == 0) {
			return nil, fmt.Errorf("asset: NewPanorama: pixel %d is %v; give finite light of 0 or more", i, pixel)
		}
	}
	return &Panorama{width: width, height: height, pixels: slices.Clone(pixels)}, nil
}

// Size returns the width and the height in pixels.
func (p *Panorama) Size() (width, height int) { return p.width, p.height }

// Pixels returns the rows of linear light, the top row first, for reading only.
func (p *Panorama) Pixels() []mgl32.Vec3 { return p.pixels }

// Path returns the name that LoadPanorama or a Library loaded it by. It is empty for any other panorama.
func (p *Panorama) Path() string { return p.path }

// OutsideSnapshots says that a snapshot keeps a pointer to the panorama, and does not copy it.
func (*Panorama) OutsideSnapshots() {}

func checkPanoramaSize(width, height int) error {
	if min(width, height) < 1 || width > maxPanoramaWidth || height > maxPanoramaHeight {
		return fmt.Errorf("the panorama has %dx%d pixels, and the limits are 1x1 and %dx%d", width, height, maxPanoramaWidth, maxPanoramaHeight)
	}
	return nil
}
