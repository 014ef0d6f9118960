//go:build cgo

package opengl

import (
	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/facet/facet/render"
)

// fineShadowSize is the size of map from which shadows get the wider filter.
const fineShadowSize = 2048

type shadowMapsKey struct{ side, layers int32 }

// shadowMaps is a depth texture with a layer for each cascade. Views take turns with it.
type shadowMaps struct {
	shadowMapsKey
	texture, framebuffer uint32
}

func newShadowMaps(key shadowMapsKey) shadowMaps {
	s := shadowMaps{shadowMapsKey: key, texture: genObject(gl.GenTextures), framebuffer: genObject(gl.GenFramebuffers)}
	gl.ActiveTexture(gl.TEXTURE0 + shadowUnit)
	gl.BindTexture(gl.TEXTURE_2D_ARRAY, s.texture)
	gl.TexImage3D(gl.TEXTURE_2D_ARRAY, 0, gl.DEPTH_COMPONENT16, s.side, s.side, s.layers, 0, gl.DEPTH_COMPONENT, gl.UNSIGNED_SHORT, nil)
	gl.TexParameteri(gl.TEXTURE_2D_ARRAY, gl.TEXTURE_MIN_FILTER, gl.LINEAR)
	gl.TexParameteri(gl.TEXTURE_2D_ARRAY, gl.TEXTURE_MAG_FILTER, gl.LINEAR)
	gl.TexParameteri(gl.TEXTURE_2D_ARRAY, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE)
	gl.TexParameteri(gl.TEXTURE_2D_ARRAY, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE)
	gl.TexParameteri(gl.TEXTURE_2D_ARRAY, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE)

	gl.BindFramebuffer(gl.FRAMEBUFFER, s.framebuffer)
	gl.DrawBuffer(gl.NONE)
	gl.ReadBuffer(gl.NONE)
	return s
}

func (s shadowMaps) size() (objects, bytes int) {
	const texelBytes = 2
	return 2, texelBytes * int(s.side) * int(s.side) * int(s.layers)
}

func (s shadowMaps) free() {
	deleteObject(gl.DeleteTextures, s.texture)
	deleteObject(gl.DeleteFramebuffers, s.framebuffer)
}

// drawShadowMaps fills the view's shadow maps, and returns the features with which to read them.
func (r *Renderer) drawShadowMaps(view *render.View, side int) feature {
	if len(view.Cascades) == 0 {
		return 0
	}
	key := shadowMapsKey{side: int32(side), layers: int32(len(view.Cascades))}
	maps := r.shadows.findOrReplace(key, newShadowMaps, &r.memory)
	gl.BindFramebuffer(gl.FRAMEBUFFER, maps.framebuffer)
	gl.Viewport(0, 0, maps.side, maps.side)
	gl.Scissor(0, 0, maps.side, maps.side)

	// Casters that are nearer the light than a cascade reaches are flattened onto its near plane, and not clipped.
	gl.Enable(gl.DEPTH_CLAMP)
	for i := range view.Cascades {
		gl.FramebufferTextureLayer(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, maps.texture, 0, int32(i))
		gl.DepthMask(true)
		gl.Clear(gl.DEPTH_BUFFER_BIT)
		r.uploadView(&view.Cascades[i].ViewProjection)
		for _, block := range view.Cascades[i].Blocks {
			r.drawBlock(block, isShadowPass)
		}
	}
	gl.Disable(gl.DEPTH_CLAMP)

	gl.ActiveTexture(gl.TEXTURE0 + shadowUnit)
	gl.BindTexture(gl.TEXTURE_2D_ARRAY, maps.texture)
	return oneCascade*feature(len(view.Cascades)) | featureIf(side >= fineShadowSize, hasFineShadows)
}
