//go:build cgo

package opengl

import (
	"image"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/render"
)

type shadowMapsKey struct {
	side, layers int32
	// perspective maps need more bits, as they spend most of them near the light.
	perspective bool
	// owner is the index of the frame's Layer, for maps whose contents are kept.
	owner int
}

// shadowMaps is a depth texture with a layer for each map.
type shadowMaps struct {
	shadowMapsKey
	texture, framebuffer uint32
	contents             []uint64 // It has the Contents of the render.ShadowMap that each layer shows.
}

func newShadowMaps(key shadowMapsKey) shadowMaps {
	var format int32 = gl.DEPTH_COMPONENT16
	if key.perspective {
		format = gl.DEPTH_COMPONENT24
	}
	s := shadowMaps{
		shadowMapsKey: key,
		texture:       newTexture(gl.TEXTURE_2D_ARRAY),
		framebuffer:   genObject(gl.GenFramebuffers),
		contents:      make([]uint64, key.layers),
	}
	gl.TexImage3D(gl.TEXTURE_2D_ARRAY, 0, format, s.side, s.side, s.layers, 0, gl.DEPTH_COMPONENT, gl.UNSIGNED_INT, nil)
	setSampling(gl.TEXTURE_2D_ARRAY, gl.LINEAR, gl.LINEAR)
	gl.TexParameteri(gl.TEXTURE_2D_ARRAY, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE)

	gl.BindFramebuffer(gl.FRAMEBUFFER, s.framebuffer)
	gl.DrawBuffer(gl.NONE)
	gl.ReadBuffer(gl.NONE)
	return s
}

func (s shadowMaps) size() (objects, bytes int) {
	texelBytes := 2
	if s.perspective {
		texelBytes = 4
	}
	return 2, texelBytes * int(s.side) * int(s.side) * int(s.layers)
}

func (s shadowMaps) free() {
	deleteObject(gl.DeleteTextures, s.texture)
	deleteObject(gl.DeleteFramebuffers, s.framebuffer)
}

func (r *Renderer) drawShadowMap(maps *shadowMaps, layer int, viewProjection *mgl32.Mat4, casters []*render.Block) {
	bindFramebuffer(maps.framebuffer, image.Rect(0, 0, int(maps.side), int(maps.side)))
	gl.FramebufferTextureLayer(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, maps.texture, 0, int32(layer))
	r.beginSolid()
	gl.Clear(gl.DEPTH_BUFFER_BIT)
	r.uploadView(viewProjection)
	r.drawBlocks(casters, isShadowPass)
	r.stats.ShadowMaps++
}
