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
	quads    cache[struct{}, stream]
	sheets   cache[*image.Alpha, gpuSheet]
}

// uiVariant is a name that the shaders test for.
type uiVariant string

const (
	uiPlain    uiVariant = "PLAIN"
	uiShaped   uiVariant = "SHAPED"
	uiTextured uiVariant = "TEXTURED"
)

type uiProgram struct {
	name    uint32
	picture int32
}

func (p uiProgram) size() (objects, bytes int) { return 1, 0 }
func (p uiProgram) free()                      { gl.DeleteProgram(p.name) }

type gpuSheet struct {
	gpuTexture
	version uint64
}

func (u *uiPass) sweep(idle uint64, m *memory) {
	if idle == 0 { // programs are slow to make again
		u.programs.sweep(idle, m)
	}
	u.quads.sweep(idle, m)
	u.sheets.sweep(idle, m)
}

// drawUI draws straight into the bound framebuffer: at its full size, without samples, and blending in sRGB as UI colours expect.
func (r *Renderer) drawUI(list *render.DrawList) {
	ui := list.UI
	m := &r.memory
	if ui == nil || len(ui.Quads) == 0 {
		return
	}
	gl.Viewport(0, 0, int32(list.Width), int32(list.Height))
	gl.Disable(gl.DEPTH_TEST)
	gl.Disable(gl.CULL_FACE)
	gl.Enable(gl.BLEND)
	gl.BindVertexArray(r.noVertices)
	quads := r.ui.quads.findOnly(struct{}{}, func(struct{}) stream { return newTextureStream(gl.RGBA32F) }, m)
	refill(quads, gl.TEXTURE_BUFFER, m.frame+1, ui.Quads, m)
	quads.bind(uiQuadUnit)
	if ui.Glyphs.Pixels != nil {
		r.bindSheet(&ui.Glyphs)
	}
	for _, batch := range ui.Batches {
		variant := uiShaped
		if batch.Plain {
			variant = uiPlain
		} else if batch.Texture != nil {
			variant = uiTextured
			r.bindUIImage(batch.Texture)
		}
		program := r.ui.programs.find(variant, m)
		if program == nil {
			program = r.ui.programs.add(variant, newUIProgram(variant), m)
		}
		gl.UseProgram(program.name)
		gl.Uniform2f(program.picture, float32(list.Width), float32(list.Height))
		gl.DrawArrays(gl.TRIANGLES, int32(6*batch.First), int32(6*batch.Count))
		r.stats.DrawCalls++
	}
}

func newUIProgram(variant uiVariant) uiProgram {
	defines := fmt.Sprintf("#define %s\n#define FILL_GLYPH %.1f\n#define FILL_TEXTURE %.1f\n", variant, render.FillGlyph, render.FillTexture)
	name, err := link(defines, source("ui.vert"), source("ui.frag"))
	if err != nil {
		panic("opengl: the UI: " + err.Error())
	}
	gl.ProgramUniform1i(name, uniform(name, "image"), uiImageUnit)
	gl.ProgramUniform1i(name, uniform(name, "glyphs"), uiGlyphUnit)
	gl.ProgramUniform1i(name, uniform(name, "quads"), uiQuadUnit)
	return uiProgram{name, uniform(name, "picture")}
}

// bindUIImage keeps one edge from bleeding into the other, and reads one mipmap, which also rules out anisotropy.
func (r *Renderer) bindUIImage(texture *asset.Texture) {
	r.bindTexture(uiImageUnit, texture, false)
	sampler := texture.Sampler()
	sampler.WrapU, sampler.WrapV, sampler.Mipmaps = asset.Clamp, asset.Clamp, max(sampler.Mipmaps, asset.NearestMipmap)
	s := r.samplers.find(sampler, &r.memory)
	if s == nil {
		s = r.samplers.add(sampler, newSampler(sampler, 1), &r.memory)
	}
	gl.BindSampler(uiImageUnit, uint32(*s))
}

// bindSheet sends only the rows that have changed, unless it has missed a version.
func (r *Renderer) bindSheet(sheet *render.GlyphSheet) {
	gl.ActiveTexture(gl.TEXTURE0 + uiGlyphUnit)
	gl.BindSampler(uiGlyphUnit, 0)
	held := r.ui.sheets.findOnly(sheet.Pixels, newSheet, &r.memory)
	gl.BindTexture(gl.TEXTURE_2D, held.name)
	if held.version == sheet.Version {
		return
	}
	rows := sheet.Changed
	width := sheet.Pixels.Stride
	if held.version == 0 || held.version+1 != sheet.Version {
		rows = sheet.Pixels.Rect
	} else {
		r.memory.uploaded += width * rows.Dy()
	}
	gl.TexSubImage2D(gl.TEXTURE_2D, 0, 0, int32(rows.Min.Y), int32(width), int32(rows.Dy()), gl.RED, gl.UNSIGNED_BYTE, unsafe.Pointer(&sheet.Pixels.Pix[rows.Min.Y*width]))
	held.version = sheet.Version
}

func newSheet(pixels *image.Alpha) gpuSheet {
	name := generate(gl.GenTextures)
	gl.BindTexture(gl.TEXTURE_2D, name)
	gl.TexImage2D(gl.TEXTURE_2D, 0, gl.R8, int32(pixels.Rect.Dx()), int32(pixels.Rect.Dy()), 0, gl.RED, gl.UNSIGNED_BYTE, nil)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR)
	return gpuSheet{gpuTexture: gpuTexture{name, len(pixels.Pix)}}
}
