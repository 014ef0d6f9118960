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
	uploadIfChanged(&r.lineEnds, gl.ARRAY_BUFFER, r.frameVersion(), ends, &r.memory)
	f.scene.bind(f.viewport)
	r.beginSolid()
	r.use(lineProgram)
	gl.BindVertexArray(r.lineVertexArray)
	gl.DrawArrays(gl.LINES, 0, int32(len(ends)))
	r.stats.DrawCalls++
}

func newLineVertexArray(buffer uint32) uint32 {
	array := genObject(gl.GenVertexArrays)
	gl.BindVertexArray(array)
	gl.BindBuffer(gl.ARRAY_BUFFER, buffer)
	var end render.LineEnd
	for attribute, offset := range [...]uintptr{unsafe.Offsetof(end.Position), unsafe.Offsetof(end.Color)} {
		gl.EnableVertexAttribArray(uint32(attribute))
		gl.VertexAttribPointerWithOffset(uint32(attribute), 3, gl.FLOAT, false, int32(unsafe.Sizeof(end)), offset)
	}
	return array
}
