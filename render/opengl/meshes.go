//go:build cgo

package opengl

import (
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/render"
)

// The vertex shader's attribute locations.
const (
	positionAttribute = 0
	normalAttribute   = 1
	modelAttribute    = 2 // four of them, one a column
	tintAttribute     = 6
)

// idleFrames is how long a mesh stays in graphics memory after it was last drawn.
const idleFrames = 600

type gpuMesh struct {
	array     uint32
	buffers   [2]uint32
	indices   int32
	lastDrawn uint64
}

// meshCache uploads each mesh when it is first drawn.
type meshCache struct {
	meshes map[*asset.Mesh]*gpuMesh
	frame  uint64
}

func (c *meshCache) bind(mesh *asset.Mesh) *gpuMesh {
	m := c.meshes[mesh]
	if m == nil {
		m = upload(mesh)
		c.meshes[mesh] = m
	}
	m.lastDrawn = c.frame
	gl.BindVertexArray(m.array)
	return m
}

func (c *meshCache) endFrame() {
	c.frame++
	c.release(func(m *gpuMesh) bool { return c.frame-m.lastDrawn > idleFrames })
}

func (c *meshCache) release(unwanted func(*gpuMesh) bool) {
	for mesh, m := range c.meshes {
		if unwanted(m) {
			gl.DeleteVertexArrays(1, &m.array)
			gl.DeleteBuffers(int32(len(m.buffers)), &m.buffers[0])
			delete(c.meshes, mesh)
		}
	}
}

func upload(mesh *asset.Mesh) *gpuMesh {
	type vertex struct{ Position, Normal [3]float32 }
	data := mesh.Data()
	vertices, indices := make([]vertex, len(data.Positions)), data.Indices
	for i := range vertices {
		if vertices[i].Position = data.Positions[i]; len(data.Normals) > 0 {
			vertices[i].Normal = data.Normals[i]
		}
		if len(data.Indices) == 0 {
			indices = append(indices, uint32(i))
		}
	}
	m := &gpuMesh{indices: int32(len(indices))}
	gl.GenVertexArrays(1, &m.array)
	gl.BindVertexArray(m.array)
	gl.GenBuffers(int32(len(m.buffers)), &m.buffers[0])
	fillBuffer(gl.ARRAY_BUFFER, m.buffers[0], vertices, gl.STATIC_DRAW)
	fillBuffer(gl.ELEMENT_ARRAY_BUFFER, m.buffers[1], indices, gl.STATIC_DRAW)

	var v vertex
	gl.VertexAttribPointerWithOffset(positionAttribute, 3, gl.FLOAT, false, int32(unsafe.Sizeof(v)), unsafe.Offsetof(v.Position))
	gl.VertexAttribPointerWithOffset(normalAttribute, 3, gl.FLOAT, false, int32(unsafe.Sizeof(v)), unsafe.Offsetof(v.Normal))
	for attribute := range uint32(tintAttribute + 1) {
		gl.EnableVertexAttribArray(attribute)
		if attribute >= modelAttribute {
			gl.VertexAttribDivisor(attribute, 1)
		}
	}
	return m
}

// pointAtInstances aims the bound mesh at an instance of the buffer. OpenGL 4.1 has no base instance.
func pointAtInstances(buffer uint32, first int) {
	var instance render.Instance
	const stride, column = unsafe.Sizeof(instance), 3 * unsafe.Sizeof(float32(0))
	start := uintptr(first) * stride
	gl.BindBuffer(gl.ARRAY_BUFFER, buffer)
	for i := range uintptr(4) {
		gl.VertexAttribPointerWithOffset(modelAttribute+uint32(i), 3, gl.FLOAT, false, int32(stride), start+unsafe.Offsetof(instance.Matrix)+i*column)
	}
	gl.VertexAttribPointerWithOffset(tintAttribute, 4, gl.FLOAT, false, int32(stride), start+unsafe.Offsetof(instance.Tint))
}

func fillBuffer[T any](target, buffer uint32, data []T, usage uint32) {
	gl.BindBuffer(target, buffer)
	gl.BufferData(target, len(data)*int(unsafe.Sizeof(data[0])), unsafe.Pointer(unsafe.SliceData(data)), usage)
}
