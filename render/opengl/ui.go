//go:build cgo

package opengl

import (
	"fmt"
	"image"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/render"
)

// The UI borrows texture units that every other draw call binds for itself.
const (
	uiImageUnit = 0
	uiGlyphUnit = 1
	uiQuadUnit  = jointsUnit
)

// uiPass is what the UI holds in graphics memory. A game without one has none of it.
type uiPass struct {
	programs cache[uiVariant, uiProgram]
	quads    cache[struct{}, dynamicBuffer]
	sheets   cache[*image.Alpha, gpuGlyphSheet]
}

// uiVariant is the macro that selects a variant of the UI's shaders.
type uiVariant string

const (
	uiPlain    uiVariant = "PLAIN"
	uiShaped   uiVariant = "SHAPED"
	uiTextured uiVariant = "TEXTURED"
)

type uiProgram struct {
	name        uint32
	pictureSize int32 // a uniform's location
}

func (p uiProgram) size() (objects, bytes int) { return 1, 0 }
func (p uiProgram) free()                      { gl.DeleteProgram(p.name) }

// gpuGlyphSheet is a render.GlyphSheet in graphics memory.
type gpuGlyphSheet struct {
	gpuTexture
	version uint64
}

func (u *uiPass) evict(idle uint64, m *memoryUsage) {
	// Programs are slow to compile again, so they go only when everything does.
	if idle == 0 {
		u.programs.evict(idle, m)
	}
	u.quads.evict(idle, m)
	u.sheets.evict(idle, m)
}

// drawUI draws straight into the bound framebuffer: at its full size, without samples, and blending in sRGB as UI colours expect.
func (r *Renderer) drawUI(list *render.DrawList) {
	ui := list.UI
	if ui == nil || len(ui.Quads) == 0 {
		return
	}
	gl.Viewport(0, 0, int32(list.Width), int32(list.Height))
	gl.Disable(gl.DEPTH_TEST)
	gl.Disable(gl.CULL_FACE)
	gl.Enable(gl.BLEND)
	gl.BindVertexArray(r.emptyVertexArray)
	r.bindQuads(ui.Quads)
	if ui.Glyphs.Pixels != nil {
		r.bindGlyphSheet(&ui.Glyphs)
	}

	const verticesPerQuad = 6
	for _, batch := range ui.Batches {
		variant := uiShaped
		if batch.Plain {
			variant = uiPlain
		} else if batch.Texture != nil {
			variant = uiTextured
			r.bindUIImage(batch.Texture)
		}
		program := r.ui.programs.find(variant, &r.memory)
		if program == nil {
			program = r.ui.programs.add(variant, newUIProgram(variant), &r.memory)
		}
		gl.UseProgram(program.name)
		gl.Uniform2f(program.pictureSize, float32(list.Width), float32(list.Height))
		gl.DrawArrays(gl.TRIANGLES, int32(verticesPerQuad*batch.First), int32(verticesPerQuad*batch.Count))
		r.stats.DrawCalls++
	}
}

func (r *Renderer) bindQuads(quads []render.Quad) {
	// There is only one buffer. It is kept in a cache so that it is counted, and freed when idle.
	var key struct{}
	buffer := r.ui.quads.find(key, &r.memory)
	if buffer == nil {
		buffer = r.ui.quads.add(key, newTextureBuffer(gl.RGBA32F), &r.memory)
	}
	uploadIfChanged(buffer, gl.TEXTURE_BUFFER, r.frameVersion(), quads, &r.memory)
	buffer.bind(uiQuadUnit)
}

func newUIProgram(variant uiVariant) uiProgram {
	defines := fmt.Sprintf("#define %s\n#define FILL_GLYPH %.1f\n#define FILL_TEXTURE %.1f\n",
		variant, render.FillGlyph, render.FillTexture)
	name, err := linkProgram(defines, shaderSource("ui.vert"), shaderSource("ui.frag"))
	if err != nil {
		panic("opengl: the UI: " + err.Error())
	}
	gl.ProgramUniform1i(name, uniformLocation(name, "image"), uiImageUnit)
	gl.ProgramUniform1i(name, uniformLocation(name, "glyphs"), uiGlyphUnit)
	gl.ProgramUniform1i(name, uniformLocation(name, "quads"), uiQuadUnit)
	return uiProgram{name: name, pictureSize: uniformLocation(name, "pictureSize")}
}

// bindUIImage binds a texture with a sampler that suits the UI. That clamps, so that one edge does not bleed into the other,
// and reads a single mipmap, which also rules out anisotropy.
func (r *Renderer) bindUIImage(texture *asset.Texture) {
	r.bindTexture(uiImageUnit, texture, false)
	sampler := texture.Sampler()
	sampler.WrapU = asset.Clamp
	sampler.WrapV = asset.Clamp
	if sampler.Mipmaps == asset.SmoothMipmaps {
		sampler.Mipmaps = asset.NearestMipmap
	}
	r.bindSampler(uiImageUnit, sampler, 1)
}

// bindGlyphSheet uploads only the rows that have changed, unless the texture is new or has missed a version.
func (r *Renderer) bindGlyphSheet(sheet *render.GlyphSheet) {
	gl.ActiveTexture(gl.TEXTURE0 + uiGlyphUnit)
	gl.BindSampler(uiGlyphUnit, 0)
	texture := r.ui.sheets.findOrReplace(sheet.Pixels, newGlyphSheet, &r.memory)
	gl.BindTexture(gl.TEXTURE_2D, texture.name)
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
	name := genObject(gl.GenTextures)
	gl.BindTexture(gl.TEXTURE_2D, name)
	gl.TexImage2D(gl.TEXTURE_2D, 0, gl.R8, int32(pixels.Rect.Dx()), int32(pixels.Rect.Dy()), 0, gl.RED, gl.UNSIGNED_BYTE, nil)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR)
	return gpuGlyphSheet{gpuTexture: gpuTexture{name: name, bytes: len(pixels.Pix)}}
}
