//go:build cgo

package opengl

import (
	"image"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/render"
)

var (
	plainUIProgram    = programSource{vertex: "ui.vert", fragment: "ui.frag", macro: "PLAIN"}
	shapedUIProgram   = programSource{vertex: "ui.vert", fragment: "ui.frag", macro: "SHAPED"}
	texturedUIProgram = programSource{vertex: "ui.vert", fragment: "ui.frag", macro: "TEXTURED"}
)

// gpuGlyphSheet is a render.GlyphSheet in graphics memory.
type gpuGlyphSheet struct {
	gpuTexture
	version uint64
}

// drawUI draws straight into the screen: at its full size, without samples, and blending in sRGB as UI colours expect.
func (r *Renderer) drawUI(f *frame) {
	list := f.list
	ui := list.UI
	if ui == nil || len(ui.Quads) == 0 {
		return
	}
	bindFramebuffer(f.screen, f.area)
	gl.Disable(gl.FRAMEBUFFER_SRGB)
	gl.Disable(gl.DEPTH_TEST)
	gl.Disable(gl.CULL_FACE)
	blendOver()
	gl.BindVertexArray(r.emptyVertexArray)
	r.bindQuads(ui.Quads)
	if ui.Glyphs.Pixels != nil {
		r.bindGlyphSheet(&ui.Glyphs)
	}

	const verticesPerQuad = 6
	for _, batch := range ui.Batches {
		source := shapedUIProgram
		if batch.Plain {
			source = plainUIProgram
		} else if batch.Texture != nil {
			source = texturedUIProgram
			r.bindUIImage(batch.Texture)
		}
		gl.Uniform2f(r.use(source).location("pictureSize"), float32(list.Width), float32(list.Height))
		gl.DrawArrays(gl.TRIANGLES, int32(verticesPerQuad*batch.First), int32(verticesPerQuad*batch.Count))
		r.stats.DrawCalls++
	}
}

func (r *Renderer) bindQuads(quads []render.Quad) {
	// There is only one buffer. It is kept in a cache so that it is counted, and freed when idle.
	var key struct{}
	buffer := r.uiQuads.find(key, &r.memory)
	if buffer == nil {
		buffer = r.uiQuads.add(key, newTextureBuffer(gl.RGBA32F), &r.memory)
	}
	uploadIfChanged(buffer, gl.TEXTURE_BUFFER, r.listVersion, quads, &r.memory)
	buffer.bind(uiQuadUnit)
}

// bindUIImage binds a texture with a sampler that suits the UI. That clamps, so that one edge does not bleed into the other,
// and reads a single mipmap, which also rules out anisotropy.
func (r *Renderer) bindUIImage(texture *asset.Texture) {
	r.bindTexture(colorMapUnit, texture, withOpacity)
	sampler := texture.Sampler()
	sampler.WrapU = asset.Clamp
	sampler.WrapV = asset.Clamp
	if sampler.Mipmaps == asset.SmoothMipmaps {
		sampler.Mipmaps = asset.NearestMipmap
	}
	r.bindSampler(colorMapUnit, sampler, 1)
}

// bindGlyphSheet uploads only the rows that have changed, unless the texture is new or has missed a version.
func (r *Renderer) bindGlyphSheet(sheet *render.GlyphSheet) {
	texture := r.glyphSheets.findOrReplace(sheet.Pixels, newGlyphSheet, &r.memory)
	bindUnit(uiGlyphUnit, gl.TEXTURE_2D, texture.name)
	if texture.version == sheet.Version {
		return
	}

	rows := sheet.Pixels.Rect
	width := sheet.Pixels.Stride
	if texture.version != 0 && texture.version+1 == sheet.Version {
		rows = sheet.Changed
		r.memory.uploaded += width * rows.Dy() // a whole sheet is counted when it enters the cache
	}
	pixels := unsafe.Pointer(&sheet.Pixels.Pix[rows.Min.Y*width])
	gl.TexSubImage2D(gl.TEXTURE_2D, 0, 0, int32(rows.Min.Y), int32(width), int32(rows.Dy()), gl.RED, gl.UNSIGNED_BYTE, pixels)
	texture.version = sheet.Version
}

func newGlyphSheet(pixels *image.Alpha) gpuGlyphSheet {
	name := newTexture(gl.TEXTURE_2D)
	gl.TexImage2D(gl.TEXTURE_2D, 0, gl.R8, int32(pixels.Rect.Dx()), int32(pixels.Rect.Dy()), 0, gl.RED, gl.UNSIGNED_BYTE, nil)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR)
	return gpuGlyphSheet{gpuTexture: gpuTexture{name: name, bytes: len(pixels.Pix)}}
}
