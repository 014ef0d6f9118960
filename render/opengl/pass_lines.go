//go:build cgo

package opengl

import (
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/facet/facet/render"
)

var lineProgram = programSource{vertex: "line.vert", fragment: "line.frag"}

// drawLines draws the debug lines.
func (r *Renderer) drawLines(f *frame) {
	ends := f.list.Lines
	if len(ends) == 0 || f.view.Camera.Overlay {
		return
	}
	uploadIfChanged(&r.lineEnds, gl.ARRAY_BUFFER, r.listVersion, ends, &r.memory)
	f.scene.bind(f.viewport)
	r.beginSolid()
	r.use(lineProgram)
	gl.BindVertexArray(r.lineVertexArray)

	// A faint line must not hide what is drawn after it, nor cut an outline.
	solid := 0
	for solid < len(ends)-1 && ends[solid].Transparency == 0 && ends[solid+1].Transparency == 0 {
		solid += 2
	}
	r.drawLineEnds(0, solid)
	blendOver()
	gl.DepthMask(false)
	r.drawLineEnds(solid, len(ends))
	gl.DepthMask(true)
}

func (r *Renderer) drawLineEnds(from, to int) {
	if from < to {
		gl.DrawArrays(gl.LINES, int32(from), int32(to-from))
		r.stats.DrawCalls++
	}
}

func newLineVertexArray(buffer uint32) uint32 {
	array := genObject(gl.GenVertexArrays)
	gl.BindVertexArray(array)
	gl.BindBuffer(gl.ARRAY_BUFFER, buffer)
	var end render.LineEnd
	stride := int32(unsafe.Sizeof(end))
	gl.EnableVertexAttribArray(0)
	gl.VertexAttribPointerWithOffset(0, 3, gl.FLOAT, false, stride, unsafe.Offsetof(end.Position))
	// The Transparency is read as the colour's fourth number.
	gl.EnableVertexAttribArray(1)
	gl.VertexAttribPointerWithOffset(1, 4, gl.FLOAT, false, stride, unsafe.Offsetof(end.Color))
	return array
}
