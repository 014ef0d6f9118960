//go:build cgo

package opengl

import (
	"image"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/facet/facet/asset"
)

// textureKey tells apart a picture of colours, which are sRGB, from the same picture as plain numbers.
type textureKey struct {
	image *image.NRGBA
	sRGB  bool
}

type gpuTexture struct {
	name  uint32
	bytes int
}

func (t gpuTexture) size() (objects, bytes int) { return 1, t.bytes }
func (t gpuTexture) free()                      { remove(gl.DeleteTextures, t.name) }

type gpuSampler uint32

func (s gpuSampler) size() (objects, bytes int) { return 1, 0 }
func (s gpuSampler) free()                      { remove(gl.DeleteSamplers, uint32(s)) }

func (r *Renderer) bindTexture(unit uint32, texture *asset.Texture, sRGB bool) {
	if texture.Image() == nil {
		panic("opengl: a material has a Texture with no picture; make it with asset.NewTexture or LoadTexture")
	}
	gl.ActiveTexture(gl.TEXTURE0 + unit)
	key := textureKey{texture.Image(), sRGB}
	t := r.textures.find(key, &r.memory)
	if t == nil {
		t = r.textures.add(key, uploadTexture(key), &r.memory)
	}
	gl.BindTexture(gl.TEXTURE_2D, t.name)
	s := r.samplers.find(texture.Sampler(), &r.memory)
	if s == nil {
		s = r.samplers.add(texture.Sampler(), newSampler(texture.Sampler(), r.anisotropy), &r.memory)
	}
	gl.BindSampler(unit, uint32(*s))
}

func uploadTexture(key textureKey) gpuTexture {
	format := int32(gl.RGBA8)
	size := key.image.Rect.Size()
	if key.sRGB {
		format = gl.SRGB8_ALPHA8
	}
	t := gpuTexture{generate(gl.GenTextures), 4 * size.X * size.Y * 4 / 3}
	gl.BindTexture(gl.TEXTURE_2D, t.name)
	gl.TexImage2D(gl.TEXTURE_2D, 0, format, int32(size.X), int32(size.Y), 0, gl.RGBA, gl.UNSIGNED_BYTE, unsafe.Pointer(&key.image.Pix[0]))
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
	name := generate(gl.GenSamplers)
	gl.SamplerParameteri(name, gl.TEXTURE_WRAP_S, wraps[sampler.WrapU])
	gl.SamplerParameteri(name, gl.TEXTURE_WRAP_T, wraps[sampler.WrapV])
	gl.SamplerParameteri(name, gl.TEXTURE_MAG_FILTER, filters[asset.NoMipmaps][sampler.Magnify])
	gl.SamplerParameteri(name, gl.TEXTURE_MIN_FILTER, filters[sampler.Mipmaps][sampler.Minify])
	if anisotropy > 1 && sampler == (asset.Sampler{WrapU: sampler.WrapU, WrapV: sampler.WrapV}) {
		gl.SamplerParameteri(name, gl.TEXTURE_MAX_ANISOTROPY, anisotropy)
	}
	return gpuSampler(name)
}
