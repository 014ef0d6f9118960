//go:build cgo

package opengl

import (
	"bytes"
	"image"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/facet/facet/asset"
)

// clearAlpha is the most opacity that a texel can have and still count as clear. Lossy tools leave a little.
const clearAlpha = 2

// bleed returns a picture's bytes with each clear texel in the colour of the nearest that is not.
// Filtering mixes in the colours of clear texels, which most tools leave black.
func bleed(picture *image.NRGBA) []byte {
	if picture.Opaque() {
		return picture.Pix
	}
	pixels := bytes.Clone(picture.Pix)
	width := int32(picture.Rect.Dx())
	count := int32(len(pixels) / 4)
	colored := make([]bool, count)
	queue := make([]int32, 0, count)
	for texel := range count {
		if pixels[4*texel+3] > clearAlpha {
			colored[texel] = true
			queue = append(queue, texel)
		}
	}

	// This is a breadth-first search from all the visible texels at once.
	spread := func(from, to int32, inside bool) {
		if inside && !colored[to] {
			colored[to] = true
			copy(pixels[4*to:][:3], pixels[4*from:])
			queue = append(queue, to)
		}
	}
	for next := 0; len(queue) > next && len(queue) < int(count); next++ {
		texel := queue[next]
		column := texel % width
		spread(texel, texel-1, column > 0)
		spread(texel, texel+1, column < width-1)
		spread(texel, texel-width, texel >= width)
		spread(texel, texel+width, texel+width < count)
	}
	return pixels
}

// coverageKey is for a texture that is 1 where a picture's alpha is at least the cutoff. Its mipmaps say how much of a pixel
// the cut-out covers. The picture's own say only the mean alpha, by which thin things vanish in the distance.
type coverageKey struct {
	image  *image.NRGBA
	cutoff int
}

// hasCoverage reports whether a material is cut out by a picture with mipmaps.
func hasCoverage(m *asset.Material) bool {
	texture := m.ColorMap.Texture
	return m.AlphaMode == asset.Mask && texture != nil && texture.Image() != nil && texture.Sampler().Mipmaps != asset.NoMipmaps
}

func (r *Renderer) bindCoverage(m *asset.Material, cutoff float32) {
	texture := m.ColorMap.Texture
	leastAlpha := cutoff / max(1-m.Transparency, 1e-6)
	key := coverageKey{image: texture.Image(), cutoff: int(min(max(255*leastAlpha+0.999, 0), 256))}
	t := r.coverage.find(key, &r.memory)
	if t == nil {
		// A cutoff that changes in each frame must not leave a texture behind each time.
		r.coverage.evictIf(&r.memory, func(other coverageKey, idle uint64) bool { return other.image == key.image && idle > 1 })
		t = r.coverage.add(key, uploadCoverage(key), &r.memory)
	}
	bindUnit(coverageUnit, gl.TEXTURE_2D, t.name)
	r.bindSampler(coverageUnit, texture.Sampler(), r.anisotropy)
}

func uploadCoverage(key coverageKey) gpuTexture {
	covered := make([]byte, len(key.image.Pix)/4)
	for texel := range covered {
		if int(key.image.Pix[4*texel+3]) >= key.cutoff {
			covered[texel] = 255
		}
	}
	size := key.image.Rect.Size()
	t := gpuTexture{name: newTexture(gl.TEXTURE_2D), bytes: len(covered) * 4 / 3}
	gl.PixelStorei(gl.UNPACK_ALIGNMENT, 1)
	gl.TexImage2D(gl.TEXTURE_2D, 0, gl.R8, int32(size.X), int32(size.Y), 0, gl.RED, gl.UNSIGNED_BYTE, gl.Ptr(covered))
	gl.PixelStorei(gl.UNPACK_ALIGNMENT, 4)
	gl.GenerateMipmap(gl.TEXTURE_2D)
	return t
}
