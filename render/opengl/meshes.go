//go:build cgo

package opengl

import (
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/render"
)

// These are the attribute locations in surface.vert.
const (
	positionAttribute = iota
	normalAttribute
	tangentAttribute
	uvAttribute // two of them
	_
	colorAttribute
	influenceAttribute // joints and weights, twice

	matrixAttribute      = 10 // three of them
	tintAttribute        = 13
	poseOffsetsAttribute = 14
	emissiveAttribute    = 15
)

// gpuMesh is an asset.Mesh in graphics memory.
type gpuMesh struct {
	array        uint32
	vertices     uint32        // one buffer, with the attributes one after another
	indices      uint32        // 0 if it has none
	morphTargets dynamicBuffer // zero if it has none
	bytes        int
	shape        meshShape
}

func (m gpuMesh) size() (objects, bytes int) {
	return countObjects(m.array, m.vertices, m.indices, m.morphTargets.buffer, m.morphTargets.texture), m.bytes
}

func (m gpuMesh) free() {
	deleteObject(gl.DeleteVertexArrays, m.array)
	deleteObject(gl.DeleteBuffers, m.vertices)
	deleteObject(gl.DeleteBuffers, m.indices)
	m.morphTargets.free()
}

func (r *Renderer) bindMesh(mesh *asset.Mesh) *gpuMesh {
	m := r.meshes.find(mesh, &r.memory)
	if m == nil {
		m = r.meshes.add(mesh, uploadMesh(mesh.Data()), &r.memory)
	}
	gl.BindVertexArray(m.array)
	return m
}

// vertexStream is the values of one attribute for all of a mesh's vertices.
type vertexStream struct {
	attribute  uint32
	components int32 // the floats for each vertex, or 0 for a stream of asset.Influence
	data       unsafe.Pointer
	bytes      int
}

func streamOf[T any](attribute uint32, components int32, data []T) vertexStream {
	return vertexStream{
		attribute:  attribute,
		components: components,
		data:       unsafe.Pointer(unsafe.SliceData(data)),
		bytes:      bytesOf(data),
	}
}

func uploadMesh(data *asset.MeshData) gpuMesh {
	m := gpuMesh{array: genObject(gl.GenVertexArrays), vertices: genObject(gl.GenBuffers)}
	gl.BindVertexArray(m.array)
	m.bytes = uploadVertices(m.vertices, data)

	// The instance attributes get their buffer at each draw call, from bindInstances.
	for attribute := uint32(matrixAttribute); attribute <= emissiveAttribute; attribute++ {
		gl.EnableVertexAttribArray(attribute)
		gl.VertexAttribDivisor(attribute, 1)
	}
	if len(data.Indices) > 0 {
		m.indices = genObject(gl.GenBuffers)
		m.bytes += fillBuffer(gl.ELEMENT_ARRAY_BUFFER, m.indices, data.Indices, gl.STATIC_DRAW)
	}
	if len(data.Morphs) > 0 {
		m.morphTargets = newTextureBuffer(gl.RGB32F)
		m.bytes += fillBuffer(gl.TEXTURE_BUFFER, m.morphTargets.buffer, packMorphTargets(data), gl.STATIC_DRAW)
	}
	return m
}

// uploadVertices fills a buffer with the attributes that a mesh has, and points the bound vertex array at them.
func uploadVertices(buffer uint32, data *asset.MeshData) (bytes int) {
	streams := []vertexStream{
		streamOf(positionAttribute, 3, data.Positions),
		streamOf(normalAttribute, 3, data.Normals),
		streamOf(tangentAttribute, 4, data.Tangents),
		streamOf(uvAttribute, 2, data.UVs[0]),
		streamOf(uvAttribute+1, 2, data.UVs[1]),
		streamOf(colorAttribute, 4, data.Colors),
		streamOf(influenceAttribute, 0, data.Influences[0]),
		streamOf(influenceAttribute+2, 0, data.Influences[1]),
	}
	for _, stream := range streams {
		bytes += stream.bytes
	}
	gl.BindBuffer(gl.ARRAY_BUFFER, buffer)
	gl.BufferData(gl.ARRAY_BUFFER, bytes, nil, gl.STATIC_DRAW)

	offset := 0
	for _, stream := range streams {
		if stream.bytes > 0 {
			gl.BufferSubData(gl.ARRAY_BUFFER, offset, stream.bytes, stream.data)
			stream.setPointer(uintptr(offset))
			offset += stream.bytes
		}
	}
	return bytes
}

// setPointer tells the bound vertex array where in the bound buffer the stream is.
func (s *vertexStream) setPointer(offset uintptr) {
	gl.EnableVertexAttribArray(s.attribute)
	if s.components > 0 {
		gl.VertexAttribPointerWithOffset(s.attribute, s.components, gl.FLOAT, false, 0, offset)
		return
	}

	// An influence is two interleaved attributes: the joints, and then their weights.
	var influence asset.Influence
	const stride = int32(unsafe.Sizeof(influence))
	gl.VertexAttribIPointerWithOffset(s.attribute, 4, gl.UNSIGNED_SHORT, stride, offset)
	gl.EnableVertexAttribArray(s.attribute + 1)
	gl.VertexAttribPointerWithOffset(s.attribute+1, 4, gl.FLOAT, false, stride, offset+unsafe.Offsetof(influence.Weights))
}

// morphDelta is what one morph target adds to one vertex.
type morphDelta struct{ position, normal mgl32.Vec3 }

// packMorphTargets lists the deltas of every vertex, for one morph after another.
func packMorphTargets(data *asset.MeshData) []morphDelta {
	vertices := len(data.Positions)
	deltas := make([]morphDelta, len(data.Morphs)*vertices)
	for m, morph := range data.Morphs {
		for i, position := range morph.Positions {
			deltas[m*vertices+i].position = position
		}
		for i, normal := range morph.Normals {
			deltas[m*vertices+i].normal = normal
		}
	}
	return deltas
}

// bindInstances points the bound mesh's instance attributes into a buffer, from its first'th instance on.
// OpenGL 4.1 has no base instance, which would do that in the draw call.
func bindInstances(buffer uint32, first int) {
	var instance render.Instance
	const (
		stride     = int32(unsafe.Sizeof(instance))
		fourFloats = 16
	)
	start := uintptr(first) * unsafe.Sizeof(instance)
	matrix := start + unsafe.Offsetof(instance.Matrix)
	gl.BindBuffer(gl.ARRAY_BUFFER, buffer)
	for i := range uintptr(3) {
		gl.VertexAttribPointerWithOffset(matrixAttribute+uint32(i), 4, gl.FLOAT, false, stride, matrix+i*fourFloats)
	}
	gl.VertexAttribPointerWithOffset(tintAttribute, 4, gl.FLOAT, false, stride, start+unsafe.Offsetof(instance.Tint))
	gl.VertexAttribIPointerWithOffset(poseOffsetsAttribute, 2, gl.INT, stride, start+unsafe.Offsetof(instance.FirstJoint))
	gl.VertexAttribIPointerWithOffset(emissiveAttribute, 1, gl.UNSIGNED_INT, stride, start+unsafe.Offsetof(instance.Emissive))
}
