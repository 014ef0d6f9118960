package asset

import (
	"cmp"
	"fmt"
	"image"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/qmuntal/gltf"
	"github.com/facet/facet/asset/internal/document"
)

var (
	wraps = map[gltf.WrappingMode]Wrap{gltf.WrapRepeat: Repeat, gltf.WrapMirroredRepeat: Mirror, gltf.WrapClampToEdge: Clamp}
	// minFilters leaves out the ones that are the zero Sampler.
	minFilters = map[gltf.MinFilter]Sampler{
		gltf.MinNearest:              {Minify: Nearest, Mipmaps: NoMipmaps},
		gltf.MinLinear:               {Minify: Smooth, Mipmaps: NoMipmaps},
		gltf.MinNearestMipMapNearest: {Minify: Nearest, Mipmaps: NearestMipmap},
		gltf.MinLinearMipMapNearest:  {Minify: Smooth, Mipmaps: NearestMipmap},
		gltf.MinNearestMipMapLinear:  {Minify: Nearest, Mipmaps: SmoothMipmaps},
	}
)

func (l *loader) readMap(name string, use *document.TextureUse) (m Map, err error) {
	if use == nil {
		return m, nil
	}
	m.UVSet = use.TexCoord
	if transform := use.Extensions.Transform; transform != nil {
		m.UVSet, m.Rotation, m.Scale = valueOr(transform.TexCoord, m.UVSet), transform.Rotation, mgl32.Vec2{1, 1}
		err = cmp.Or(override(m.Offset[:], "offset", transform.Offset), override(m.Scale[:], "scale", transform.Scale))
		m.Scale = mgl32.Vec2{cmp.Or(m.Scale[0], reallyZero), cmp.Or(m.Scale[1], reallyZero)}
	}
	switch {
	case err != nil:
	case m.UVSet < 0:
		err = fmt.Errorf("there is no set %d of texture coordinates", m.UVSet)
	case m.UVSet >= len(MeshData{}.UVs):
		return Map{}, nil // better no map than one that lies wrongly
	default:
		m.Texture, err = once(l.textures, l.file.Textures, "texture", use.Index, l.readTexture)
	}
	return m, within(name, err)
}

// readTexture returns nil for a texture that only an optional extension gives an image.
func (l *loader) readTexture(source *gltf.Texture) (*Texture, error) {
	if source.Source == nil {
		return nil, nil
	}
	var sampler Sampler
	if source.Sampler != nil {
		given, err := document.At(l.file.Samplers, "sampler", source.Sampler)
		if err != nil {
			return nil, err
		}
		sampler = minFilters[given.MinFilter]
		sampler.WrapU, sampler.WrapV = wraps[given.WrapS], wraps[given.WrapT]
		if given.MagFilter == gltf.MagNearest {
			sampler.Magnify = Nearest
		}
	}
	pixels, err := once(l.images, l.file.Images, "image", source.Source, l.readPixels)
	return &Texture{image: pixels, sampler: sampler}, err
}

func (l *loader) readPixels(source *document.Image) (*image.NRGBA, error) {
	var data []byte
	var err error
	switch {
	case source.URI == "":
		data, err = l.file.View(source.BufferView)
		if err == nil {
			err = l.budget.Spend(len(data), 1) // many images can name one long view
		}
	case document.IsData(source.URI):
		data, err = l.files.Fetch(source.URI)
	default:
		return l.sharedPixels(source.URI)
	}
	if err != nil {
		return nil, err
	}
	return decodeImage(data, l.budget)
}

// sharedPixels charges for an image that another model decoded too, so that the limits do not depend on the order of loading.
func (l *loader) sharedPixels(uri string) (*image.NRGBA, error) {
	name, err := l.files.Locate(uri)
	if err != nil {
		return nil, err
	}
	decodedNow := false
	file, err := l.imageFiles.get(name, stamp{}, func() (*imageFile, error) {
		decodedNow = true
		return readImage(l.files.Root, name, l.budget)
	})
	if err == nil && !decodedNow && !l.paidImages[file] {
		l.budget.Earn(file.size)
		err = l.budget.Spend(file.size+len(file.pixels.Pix), 1)
	}
	if err != nil {
		return nil, fmt.Errorf("%.200q: %w", uri, err)
	}
	l.paidImages[file] = true
	return file.pixels, nil
}
