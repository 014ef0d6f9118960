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
	mapCount   = 5
	colorMaps  = 2   // the first ones
	castCutoff = 0.5 // the opacity from which a blended material casts a shadow
)

func mapsOf(m *asset.Material) [mapCount]*asset.Map {
	return [...]*asset.Map{&m.ColorMap, &m.EmissiveMap, &m.MetallicRoughnessMap, &m.NormalMap, &m.OcclusionMap}
}

// materialBlock is the array in material.glsl.
type materialBlock [3 + 2*mapCount]mgl32.Vec4

func (r *Renderer) useMaterial(m *asset.Material, v *variant, features feature) {
	block := &r.material
	cutoff := float32(castCutoff)
	if m.AlphaMode == asset.Mask {
		cutoff = cmp.Or(m.AlphaCutoff, cutoff)
	}
	block[0] = mapped(m.Color, &m.ColorMap).Vec4(1 - m.Transparency)
	block[1] = mapped(m.Emissive, &m.EmissiveMap).Vec4(cutoff)
	block[2] = mgl32.Vec4{m.Metallic, 1 - m.Gloss, cmp.Or(m.NormalStrength, 1), cmp.Or(m.OcclusionStrength, 1)}
	for i, texture := range mapsOf(m) {
		if features>>i&1 == 0 {
			continue
		}
		r.bindTexture(uint32(i), texture.Texture, i < colorMaps)
		sin, cos := math.Sincos(float64(texture.Rotation))
		s := float32(sin)
		c := float32(cos)
		scale := cmp.Or(texture.Scale, mgl32.Vec2{1, 1})
		block[3+2*i] = mgl32.Vec4{c * scale[0], s * scale[1], texture.Offset[0], float32(texture.UVSet)}
		block[4+2*i] = mgl32.Vec4{-s * scale[0], c * scale[1], texture.Offset[1]}
	}
	gl.Uniform4fv(v.material, int32(len(block)), &block[0][0])
	r.params = m.Params
	if v.params >= 0 {
		gl.Uniform4fv(v.params, int32(len(r.params)), &r.params[0][0])
	}
}

// mapped returns the linear factor for a map.
func mapped(color mgl32.Vec3, texture *asset.Map) mgl32.Vec3 {
	if texture.Texture != nil && color == (mgl32.Vec3{}) {
		return mgl32.Vec3{1, 1, 1}
	}
	return linear(color)
}

// linear undoes the sRGB curve.
func linear(color mgl32.Vec3) mgl32.Vec3 {
	for i, c := range color {
		if c < 0.04045 {
			color[i] = max(c, 0) / 12.92
		} else {
			color[i] = float32(math.Pow((float64(c)+0.055)/1.055, 2.4))
		}
	}
	return color
}
