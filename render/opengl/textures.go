//go:build cgo

package opengl

import (
	"image"
	"sync"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/facet/facet/asset"
)

// reading is how a picture is read. Each way takes a texture of its own.
type reading uint8

const (
	asNumbers reading = 0
	// asColors undoes the sRGB curve.
	asColors reading = 1
	// withOpacity takes alpha as opacity, so that the colours of clear texels must not show.
	withOpacity reading = 2
)

type textureKey struct {
	image   *image.NRGBA
	reading reading
}

// whiteTexture stands in where a shader reads a texture and there is none.
var whiteTexture = sync.OnceValue(func() *asset.Texture {
	picture := image.NewGray(image.Rect(0, 0, 1, 1))
	picture.Pix[0] = 255
	// The picture and the sampler are valid, so there is no error.
	texture, _ := asset.NewTexture(picture, asset.Sampler{})
	return texture
})

type gpuTexture struct {
	name  uint32
	bytes int
}

func (t gpuTexture) size() (objects, bytes int) { return 1, t.bytes }
func (t gpuTexture) free()                      { deleteObject(gl.DeleteTextures, t.name) }

type gpuSampler uint32

func (s gpuSampler) size() (objects, bytes int) { return 1, 0 }
func (s gpuSampler) free()                      { deleteObject(gl.DeleteSamplers, uint32(s)) }

// bindTexture puts a texture and its sampler on a unit, and uploads the texture if it is not in graphics memory.
func (r *Renderer) bindTexture(unit uint32, texture *asset.Texture, reading reading) {
	bindUnit(unit, gl.TEXTURE_2D, r.textureName(texture, reading))
	r.bindSampler(unit, texture.Sampler(), r.anisotropy)
}

func (r *Renderer) textureName(texture *asset.Texture, reading reading) uint32 {
	if canvas := texture.Canvas(); canvas != nil {
		if reading&asColors != 0 {
			return r.canvasOf(canvas).colors.color
		}
		return r.canvasOf(canvas).numbers.color
	}
	if texture.Image() == nil {
		panic("opengl: a material has a Texture with no picture; make it with asset.NewTexture or LoadTexture")
	}
	key := textureKey{texture.Image(), reading}
	t := r.textures.find(key, &r.memory)
	if t == nil {
		t = r.textures.add(key, uploadTexture(key), &r.memory)
	}
	return t.name
}

func (r *Renderer) bindSampler(unit uint32, sampler asset.Sampler, anisotropy int32) {
	s := r.samplers.find(sampler, &r.memory)
	if s == nil {
		s = r.samplers.add(sampler, newSampler(sampler, anisotropy), &r.memory)
	}
	gl.BindSampler(unit, uint32(*s))
}

func uploadTexture(key textureKey) gpuTexture {
	var format int32 = gl.RGBA8
	if key.reading&asColors != 0 {
		format = gl.SRGB8_ALPHA8
	}
	size := key.image.Rect.Size()
	baseBytes := 4 * size.X * size.Y
	t := gpuTexture{name: newTexture(gl.TEXTURE_2D), bytes: baseBytes * 4 / 3} // the mipmaps add a third

	pixels := key.image.Pix
	if key.reading&withOpacity != 0 {
		pixels = bleed(key.image)
	}
	gl.TexImage2D(gl.TEXTURE_2D, 0, format, int32(size.X), int32(size.Y), 0, gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(pixels))
	gl.GenerateMipmap(gl.TEXTURE_2D)
	return t
}

var (
	wraps   = [...]int32{asset.Repeat: gl.REPEAT, asset.Mirror: gl.MIRRORED_REPEAT, asset.Clamp: gl.CLAMP_TO_EDGE}
	filters = [...][2]int32{
		asset.SmoothMipmaps: {asset.Smooth: gl.LINEAR_MIPMAP_LINEAR, asset.Nearest: gl.NEAREST_MIPMAP_LINEAR},
		asset.NearestMipmap: {asset.Smooth: gl.LINEAR_MIPMAP_NEAREST, asset.Nearest: gl.NEAREST_MIPMAP_NEAREST},
		asset.NoMipmaps:     {asset.Smooth: gl.LINEAR, asset.Nearest: gl.NEAREST},
	}
)

func newSampler(sampler asset.Sampler, anisotropy int32) gpuSampler {
	name := genObject(gl.GenSamplers)
	gl.SamplerParameteri(name, gl.TEXTURE_WRAP_S, wraps[sampler.WrapU])
	gl.SamplerParameteri(name, gl.TEXTURE_WRAP_T, wraps[sampler.WrapV])
	gl.SamplerParameteri(name, gl.TEXTURE_MAG_FILTER, filters[asset.NoMipmaps][sampler.Magnify])
	gl.SamplerParameteri(name, gl.TEXTURE_MIN_FILTER, filters[sampler.Mipmaps][sampler.Minify])
	trilinear := sampler.Magnify == asset.Smooth && sampler.Minify == asset.Smooth && sampler.Mipmaps == asset.SmoothMipmaps
	if anisotropy > 1 && trilinear {
		gl.SamplerParameteri(name, gl.TEXTURE_MAX_ANISOTROPY, anisotropy)
	}
	return gpuSampler(name)
}
