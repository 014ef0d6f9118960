//go:build cgo

package opengl

import (
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/render"
)

// The locations in surface.vert.
const (
	positionAttribute = iota
	normalAttribute
	tangentAttribute
	uvAttribute // two of them
	_
	colorAttribute
	influenceAttribute // joints and weights, twice

	matrixAttribute = 10 // three of them
	tintAttribute   = 13
	firstsAttribute = 14
)

type gpuMesh struct {
	array, vertices, indices uint32
	shapes                   stream // of its morphs
	bytes                    int
}

func (m gpuMesh) size() (objects, bytes int) {
	return 2 + int(min(m.indices, 1)+2*min(m.shapes.buffer, 1)), m.bytes
}

func (m gpuMesh) free() {
	remove(gl.DeleteVertexArrays, m.array)
	remove(gl.DeleteBuffers, m.vertices)
	remove(gl.DeleteBuffers, m.indices)
	m.shapes.free()
}

func (r *Renderer) bindMesh(mesh *asset.Mesh) *gpuMesh {
	m := r.meshes.find(mesh, &r.memory)
	if m == nil {
		m = r.meshes.add(mesh, uploadMesh(mesh.Data()), &r.memory)
	}
	gl.BindVertexArray(m.array)
	return m
}

// list is one of a mesh's lists, as bytes.
type list struct {
	attribute uint32
	floats    int32 // for each vertex; 0 for influences
	data      unsafe.Pointer
	bytes     int
}

func listOf[T any](attribute uint32, floats int32, data []T) list {
	return list{attribute, floats, unsafe.Pointer(unsafe.SliceData(data)), bytesOf(data)}
}

func uploadMesh(data *asset.MeshData) gpuMesh {
	lists := []list{
		listOf(positionAttribute, 3, data.Positions), listOf(normalAttribute, 3, data.Normals), listOf(tangentAttribute, 4, data.Tangents),
		listOf(uvAttribute, 2, data.UVs[0]), listOf(uvAttribute+1, 2, data.UVs[1]), listOf(colorAttribute, 4, data.Colors),
		listOf(influenceAttribute, 0, data.Influences[0]), listOf(influenceAttribute+2, 0, data.Influences[1]),
	}
	m := gpuMesh{array: generate(gl.GenVertexArrays), vertices: generate(gl.GenBuffers)}
	for _, l := range lists {
		m.bytes += l.bytes
	}
	gl.BindVertexArray(m.array)
	gl.BindBuffer(gl.ARRAY_BUFFER, m.vertices)
	gl.BufferData(gl.ARRAY_BUFFER, m.bytes, nil, gl.STATIC_DRAW)
	offset := 0
	for _, l := range lists {
		if l.bytes > 0 {
			gl.BufferSubData(gl.ARRAY_BUFFER, offset, l.bytes, l.data)
			l.pointAt(uintptr(offset))
			offset += l.bytes
		}
	}
	for attribute := uint32(matrixAttribute); attribute <= firstsAttribute; attribute++ {
		gl.EnableVertexAttribArray(attribute)
		gl.VertexAttribDivisor(attribute, 1)
	}
	if len(data.Indices) > 0 {
		m.indices = generate(gl.GenBuffers)
		m.bytes += fillBuffer(gl.ELEMENT_ARRAY_BUFFER, m.indices, data.Indices, gl.STATIC_DRAW)
	}
	if len(data.Morphs) > 0 {
		m.shapes = newTextureStream(gl.RGB32F)
		m.bytes += fillBuffer(gl.TEXTURE_BUFFER, m.shapes.buffer, morphShapes(data), gl.STATIC_DRAW)
	}
	return m
}

func (l *list) pointAt(offset uintptr) {
	gl.EnableVertexAttribArray(l.attribute)
	if l.floats > 0 {
		gl.VertexAttribPointerWithOffset(l.attribute, l.floats, gl.FLOAT, false, 0, offset)
		return
	}
	var influence asset.Influence
	gl.VertexAttribIPointerWithOffset(l.attribute, 4, gl.UNSIGNED_SHORT, int32(unsafe.Sizeof(influence)), offset)
	gl.EnableVertexAttribArray(l.attribute + 1)
	gl.VertexAttribPointerWithOffset(l.attribute+1, 4, gl.FLOAT, false, int32(unsafe.Sizeof(influence)), offset+unsafe.Offsetof(influence.Weights))
}

// morphShapes has a position and a normal for each vertex of each morph.
func morphShapes(data *asset.MeshData) [][2]mgl32.Vec3 {
	shapes := make([][2]mgl32.Vec3, len(data.Morphs)*len(data.Positions))
	for m, morph := range data.Morphs {
		for which, offsets := range [2][]mgl32.Vec3{morph.Positions, morph.Normals} {
			for i, offset := range offsets {
				shapes[m*len(data.Positions)+i][which] = offset
			}
		}
	}
	return shapes
}

// pointAtInstances aims the bound mesh at an instance of the buffer. OpenGL 4.1 has no base instance.
func pointAtInstances(buffer uint32, first int) {
	var instance render.Instance
	const (
		stride     = unsafe.Sizeof(instance)
		fourFloats = 16
	)
	start := uintptr(first) * stride
	gl.BindBuffer(gl.ARRAY_BUFFER, buffer)
	for i := range uintptr(3) {
		gl.VertexAttribPointerWithOffset(matrixAttribute+uint32(i), 4, gl.FLOAT, false, int32(stride), start+unsafe.Offsetof(instance.Matrix)+i*fourFloats)
	}
	gl.VertexAttribPointerWithOffset(tintAttribute, 4, gl.FLOAT, false, int32(stride), start+unsafe.Offsetof(instance.Tint))
	gl.VertexAttribIPointerWithOffset(firstsAttribute, 2, gl.INT, int32(stride), start+unsafe.Offsetof(instance.FirstJoint))
}
