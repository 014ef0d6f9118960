package asset

import (
	"errors"
	"fmt"
	"image"
)

// maxTextureSide is the most pixels that a texture can have along one side. Every OpenGL 4.1 driver allows it.
const maxTextureSide = 16384

// Texture is a picture, and how it is sampled.
type Texture struct {
	image   *image.NRGBA
	sampler Sampler
	path    string
	origin  *origin `save:"-"`
	canvas  *Canvas
}

// Canvas stands for the pixels of a texture that a camera draws. They exist only in graphics memory.
type Canvas struct{ width, height int }

// Size returns the width and the height in pixels.
func (c *Canvas) Size() (width, height int) { return c.width, c.height }

// OutsideSnapshots says that a snapshot keeps a pointer to the canvas, and does not copy it.
func (*Canvas) OutsideSnapshots() {}

// Sampler says how a texture is read. The zero value repeats it, smoothly, with mipmaps.
type Sampler struct {
	WrapU, WrapV Wrap
	// Magnify and Minify are for a texture that is drawn larger and smaller than it is.
	Magnify, Minify Filter
	Mipmaps         Mipmaps
}

// Wrap is what lies past a texture's edge.
type Wrap uint8

// The wraps.
const (
	Repeat Wrap = iota
	Mirror
	Clamp
)

// Filter is what lies between a texture's pixels.
type Filter uint8

// The filters.
const (
	Smooth Filter = iota
	Nearest
)

// Mipmaps is how the smaller copies of a texture are used.
type Mipmaps uint8

// The uses of mipmaps.
const (
	SmoothMipmaps Mipmaps = iota
	NearestMipmap
	NoMipmaps
)

// NewTexture makes a texture from a copy of the picture.
func NewTexture(picture image.Image, sampler Sampler) (*Texture, error) {
	if picture == nil {
		return nil, errors.New("asset: NewTexture: the picture is nil")
	}
	size := picture.Bounds().Size()
	if err := errors.Join(checkTextureSize(size.X, size.Y), sampler.Check()); err != nil {
		return nil, fmt.Errorf("asset: NewTexture: %w", err)
	}
	return &Texture{image: copyPixels(picture), sampler: sampler}, nil
}

// NewRenderTexture makes a texture for a camera to draw into, as its Target. It is black until one has.
func NewRenderTexture(width, height int) (*Texture, error) {
	if err := checkTextureSize(width, height); err != nil {
		return nil, fmt.Errorf("asset: NewRenderTexture: %w", err)
	}
	return &Texture{canvas: &Canvas{width, height}, sampler: Sampler{WrapU: Clamp, WrapV: Clamp}}, nil
}

// Canvas returns nil unless the texture is from NewRenderTexture. Textures that differ only in their Sampler return the same pointer.
func (t *Texture) Canvas() *Canvas { return t.canvas }

// Image returns the pixels, for reading only, or nil for a render texture.
// Textures that differ only in their Sampler, or were loaded from the same bytes, return the same pointer.
func (t *Texture) Image() *image.NRGBA { return t.image }

// Sampler returns how the texture is read.
func (t *Texture) Sampler() Sampler { return t.sampler }

// Path returns the name that LoadTexture or a Library loaded it by. It is empty for any other texture.
func (t *Texture) Path() string { return t.path }

// WithSampler returns a texture that shares this one's pixels.
func (t *Texture) WithSampler(sampler Sampler) *Texture {
	if err := sampler.Check(); err != nil {
		panic("asset: WithSampler: " + err.Error())
	}
	changed := *t
	changed.sampler = sampler
	return &changed
}

// OutsideSnapshots says that a snapshot keeps a pointer to the texture, and does not copy it.
func (*Texture) OutsideSnapshots() {}

// Check returns an error if a field has none of the values that this package names.
func (s Sampler) Check() error {
	if max(s.WrapU, s.WrapV) > Clamp || max(s.Magnify, s.Minify) > Nearest || s.Mipmaps > NoMipmaps {
		return fmt.Errorf("the sampler %+v has an unknown value; use the package's constants", s)
	}
	return nil
}

func checkTextureSize(width, height int) error {
	if min(width, height) < 1 || max(width, height) > maxTextureSide {
		return fmt.Errorf("the picture has %dx%d pixels, and each side must be from 1 to %d", width, height, maxTextureSide)
	}
	return nil
}
