//go:build cgo

package opengl

import (
	"cmp"
	"math"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
)

const (
	mapCount = 5
	// srgbMapCount is how many of the first maps hold colours. The rest hold plain numbers.
	srgbMapCount = 2
	// defaultCutoff is the AlphaCutoff of a masked material that gives none.
	// It is also the opacity from which a blended material casts a shadow.
	defaultCutoff = 0.5
)

// mapsOf lists a material's maps. A map's index here is also its texture unit and its feature bit.
func mapsOf(m *asset.Material) [mapCount]*asset.Map {
	return [...]*asset.Map{&m.ColorMap, &m.EmissiveMap, &m.MetallicRoughnessMap, &m.NormalMap, &m.OcclusionMap}
}

// materialBlock is the array in material.glsl: three vectors of factors, and two rows of a UV transform for each map.
type materialBlock [3 + 2*mapCount]mgl32.Vec4

// useMaterial sets the uniforms of the variant in use, and binds the maps that its features read.
func (r *Renderer) useMaterial(m *asset.Material, v *variant, features feature) {
	var cutoff float32 = defaultCutoff
	if m.AlphaMode == asset.Mask && m.AlphaCutoff != 0 {
		cutoff = m.AlphaCutoff
	}
	block := &r.material
	block[0] = colorFactor(m.Color, &m.ColorMap).Vec4(1 - m.Transparency)
	block[1] = colorFactor(m.Emissive, &m.EmissiveMap).Vec4(cutoff)
	block[2] = mgl32.Vec4{m.Metallic, 1 - m.Gloss, cmp.Or(m.NormalStrength, 1), cmp.Or(m.OcclusionStrength, 1)}

	for i, textureMap := range mapsOf(m) {
		if features>>i&1 == 0 {
			continue
		}
		r.bindTexture(uint32(i), textureMap.Texture, readingOf(m, i))
		block[3+2*i], block[4+2*i] = uvTransform(textureMap)
	}
	if features&keepsCoverage != 0 {
		r.bindCoverage(m, cutoff)
	}
	gl.Uniform4fv(v.material, int32(len(block)), &block[0][0])

	if v.params >= 0 {
		r.params = m.Params
		gl.Uniform4fv(v.params, int32(len(r.params)), &r.params[0][0])
	}
}

// readingOf returns how one of a material's maps is read. The colour map's picture may serve as the emissive one too.
func readingOf(m *asset.Material, index int) reading {
	if index >= srgbMapCount {
		return asNumbers
	}
	colorMap := m.ColorMap.Texture
	if m.AlphaMode != asset.Opaque && colorMap != nil && mapsOf(m)[index].Texture.Image() == colorMap.Image() {
		return asColors | withOpacity
	}
	return asColors
}

// uvTransform returns the rows of a map's transform, with the UV set as the last element of the first.
func uvTransform(m *asset.Map) (rowU, rowV mgl32.Vec4) {
	sin, cos := math.Sincos(float64(m.Rotation))
	s := float32(sin)
	c := float32(cos)
	scale := cmp.Or(m.Scale, mgl32.Vec2{1, 1})
	rowU = mgl32.Vec4{c * scale[0], s * scale[1], m.Offset[0], float32(m.UVSet)}
	rowV = mgl32.Vec4{-s * scale[0], c * scale[1], m.Offset[1]}
	return rowU, rowV
}

// colorFactor returns the linear colour that multiplies a map. With a texture, the zero colour counts as white.
func colorFactor(color mgl32.Vec3, m *asset.Map) mgl32.Vec3 {
	if m.Texture != nil && color == (mgl32.Vec3{}) {
		return mgl32.Vec3{1, 1, 1}
	}
	return srgbToLinear(color)
}

// srgbToLinear undoes the sRGB curve.
func srgbToLinear(color mgl32.Vec3) mgl32.Vec3 {
	for i, c := range color {
		if c < 0.04045 {
			color[i] = max(c, 0) / 12.92
		} else {
			color[i] = float32(math.Pow((float64(c)+0.055)/1.055, 2.4))
		}
	}
	return color
}
