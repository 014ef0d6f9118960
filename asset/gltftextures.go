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

// readMap reads a material's reference to a texture, which may be nil. The name is for errors.
func (l *loader) readMap(name string, use *document.TextureUse) (m Map, err error) {
	if use == nil {
		return m, nil
	}
	m.UVSet = use.TexCoord
	if err := readTextureTransform(&m, use); err != nil {
		return m, wrapError(name, err)
	}
	if m.UVSet < 0 {
		return m, fmt.Errorf("%s: there is no set %d of texture coordinates", name, m.UVSet)
	}
	if m.UVSet >= len(MeshData{}.UVs) {
		return Map{}, nil // meshes do not keep that set, and no map looks better than one with the wrong coordinates
	}
	m.Texture, err = buildOnce(l.textures, l.file.Textures, "texture", use.Index, l.readTexture)
	return m, wrapError(name, err)
}

// readTextureTransform applies KHR_texture_transform, if the reference has it.
func readTextureTransform(m *Map, use *document.TextureUse) error {
	transform := use.Extensions.Transform
	if transform == nil {
		return nil
	}
	m.UVSet = valueOr(transform.TexCoord, m.UVSet)
	m.Rotation = transform.Rotation
	if err := copyIfGiven(m.Offset[:], "offset", transform.Offset); err != nil {
		return err
	}
	scale := mgl32.Vec2{1, 1}
	if err := copyIfGiven(scale[:], "scale", transform.Scale); err != nil {
		return err
	}
	m.Scale = mgl32.Vec2{cmp.Or(scale[0], explicitZero), cmp.Or(scale[1], explicitZero)}
	return nil
}

// readTexture returns nil for a texture that only an unknown, optional extension gives an image.
func (l *loader) readTexture(source *document.Texture) (*Texture, error) {
	imageIndex := cmp.Or(source.Extensions.WebP.Source, source.Source)
	if imageIndex == nil {
		return nil, nil
	}
	var sampler Sampler
	if source.Sampler != nil {
		given, err := document.At(l.file.Samplers, "sampler", source.Sampler)
		if err != nil {
			return nil, err
		}
		sampler = minFilters[given.MinFilter]
		sampler.WrapU = wraps[given.WrapS]
		sampler.WrapV = wraps[given.WrapT]
		if given.MagFilter == gltf.MagNearest {
			sampler.Magnify = Nearest
		}
	}
	pixels, err := buildOnce(l.images, l.file.Images, "image", imageIndex, l.readPixels)
	return &Texture{image: pixels, sampler: sampler, origin: l.model.origin}, err
}

// readPixels decodes an image from a buffer view, a data URI or a file.
func (l *loader) readPixels(source *document.Image) (*image.NRGBA, error) {
	if source.URI == "" {
		data, err := l.file.View(source.BufferView)
		if err != nil {
			return nil, err
		}
		// The view takes no new memory. It is charged for the time, since many images can name one long view.
		if err := l.budget.Charge(len(data), 1); err != nil {
			return nil, err
		}
		return decodeImage(data, l.budget)
	}
	if document.IsData(source.URI) {
		data, err := l.files.Fetch(source.URI)
		if err != nil {
			return nil, err
		}
		return decodeImage(data, l.budget)
	}
	return l.sharedPixels(source.URI)
}

// sharedPixels returns an image file's pixels, which another model may have decoded already.
// The budget is charged for them either way, so that the limits do not depend on the order of loading.
func (l *loader) sharedPixels(uri string) (*image.NRGBA, error) {
	name, err := l.files.Locate(uri)
	if err != nil {
		return nil, err
	}
	decodedNow := false
	file, err := l.imageFiles.get(name, fileVersion{}, func() (*imageFile, error) {
		decodedNow = true
		return readImage(l.files.Root, name, l.budget)
	})
	if err != nil {
		return nil, fmt.Errorf("%.200q: %w", uri, err)
	}

	if !decodedNow && !l.chargedImages[file] {
		l.budget.AddInput(file.size)
		if err := l.budget.Charge(file.size+len(file.pixels.Pix), 1); err != nil {
			return nil, fmt.Errorf("%.200q: %w", uri, err)
		}
	}
	l.chargedImages[file] = true
	return file.pixels, nil
}
