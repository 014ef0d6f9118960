//go:build cgo

package opengl

import (
	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/facet/facet/render"
)

// fineShadowSize is the size of map from which shadows get the wider filter.
const fineShadowSize = 2048

type shadowShape struct{ side, layers int32 }

// shadowMaps is a depth texture with a layer for each cascade. Views take turns with it.
type shadowMaps struct {
	shape                shadowShape
	texture, framebuffer uint32
}

func newShadowMaps(shape shadowShape) shadowMaps {
	s := shadowMaps{shape, generate(gl.GenTextures), generate(gl.GenFramebuffers)}
	gl.ActiveTexture(gl.TEXTURE0 + shadowUnit)
	gl.BindTexture(gl.TEXTURE_2D_ARRAY, s.texture)
	gl.TexImage3D(gl.TEXTURE_2D_ARRAY, 0, gl.DEPTH_COMPONENT16, shape.side, shape.side, shape.layers, 0, gl.DEPTH_COMPONENT, gl.UNSIGNED_SHORT, nil)
	for _, setting := range [][2]uint32{
		{gl.TEXTURE_MIN_FILTER, gl.LINEAR}, {gl.TEXTURE_MAG_FILTER, gl.LINEAR}, {gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE},
		{gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE}, {gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE},
	} {
		gl.TexParameteri(gl.TEXTURE_2D_ARRAY, setting[0], int32(setting[1]))
	}
	gl.BindFramebuffer(gl.FRAMEBUFFER, s.framebuffer)
	gl.DrawBuffer(gl.NONE)
	gl.ReadBuffer(gl.NONE)
	return s
}

func (s shadowMaps) size() (objects, bytes int) {
	return 2, 2 * int(s.shape.side) * int(s.shape.side) * int(s.shape.layers)
}

func (s shadowMaps) free() {
	remove(gl.DeleteTextures, s.texture)
	remove(gl.DeleteFramebuffers, s.framebuffer)
}

// castShadows fills the view's shadow maps, and returns the features with which to read them.
func (r *Renderer) castShadows(view *render.View, side int) feature {
	if len(view.Cascades) == 0 {
		return 0
	}
	shape := shadowShape{int32(side), int32(len(view.Cascades))}
	maps := r.shadows.findOnly(shape, newShadowMaps, &r.memory)
	gl.BindFramebuffer(gl.FRAMEBUFFER, maps.framebuffer)
	gl.Viewport(0, 0, shape.side, shape.side)
	gl.Scissor(0, 0, shape.side, shape.side)
	gl.Enable(gl.DEPTH_CLAMP)
	for i := range view.Cascades {
		gl.FramebufferTextureLayer(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, maps.texture, 0, int32(i))
		gl.DepthMask(true)
		gl.Clear(gl.DEPTH_BUFFER_BIT)
		r.lookThrough(&view.Cascades[i].ViewProjection)
		for _, block := range view.Cascades[i].Blocks {
			r.drawBlock(block, isCasting)
		}
	}
	gl.Disable(gl.DEPTH_CLAMP)
	gl.ActiveTexture(gl.TEXTURE0 + shadowUnit)
	gl.BindTexture(gl.TEXTURE_2D_ARRAY, maps.texture)
	return oneCascade*feature(len(view.Cascades)) | featureIf(side >= fineShadowSize, hasFineShadows)
}
