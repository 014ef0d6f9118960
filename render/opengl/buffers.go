//go:build cgo

package opengl

import (
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/facet/facet/render"
)

// dynamicBuffer is a buffer that is uploaded again when its contents have a new version.
type dynamicBuffer struct {
	buffer  uint32
	texture uint32 // a buffer texture through which a shader reads it, or 0
	version uint64
	bytes   int
}

func newDynamicBuffer() dynamicBuffer { return dynamicBuffer{buffer: genObject(gl.GenBuffers)} }

// newTextureBuffer returns a buffer that shaders read as texels of a format.
func newTextureBuffer(format uint32) dynamicBuffer {
	b := newDynamicBuffer()
	b.texture = newTexture(gl.TEXTURE_BUFFER)
	gl.BindBuffer(gl.TEXTURE_BUFFER, b.buffer)
	gl.TexBuffer(gl.TEXTURE_BUFFER, format, b.buffer)
	return b
}

func (b dynamicBuffer) size() (objects, bytes int) { return countObjects(b.buffer, b.texture), b.bytes }

func (b dynamicBuffer) free() {
	deleteObject(gl.DeleteBuffers, b.buffer)
	deleteObject(gl.DeleteTextures, b.texture)
}

// uploadIfChanged replaces the buffer's contents, unless it has that version already.
func uploadIfChanged[T any](b *dynamicBuffer, target uint32, version uint64, data []T, m *memoryUsage) {
	if b.version == version {
		return
	}
	bytes := fillBuffer(target, b.buffer, data, gl.DYNAMIC_DRAW)
	m.bytes += bytes - b.bytes
	m.uploaded += bytes
	b.version = version
	b.bytes = bytes
}

// bind puts the buffer's texture on a texture unit.
func (b *dynamicBuffer) bind(unit uint32) { bindUnit(unit, gl.TEXTURE_BUFFER, b.texture) }

func bytesOf[T any](data []T) int { return len(data) * int(unsafe.Sizeof(data[0])) }

// fillBuffer gives a buffer new storage with the data in it, and leaves it bound.
func fillBuffer[T any](target, buffer uint32, data []T, usage uint32) (bytes int) {
	gl.BindBuffer(target, buffer)
	gl.BufferData(target, bytesOf(data), unsafe.Pointer(unsafe.SliceData(data)), usage)
	return bytesOf(data)
}

// poseBuffers is a render.Poses in graphics memory.
type poseBuffers struct{ joints, morphs dynamicBuffer }

func (p poseBuffers) size() (objects, bytes int) {
	const buffersAndTextures = 4
	return buffersAndTextures, p.joints.bytes + p.morphs.bytes
}

func (p poseBuffers) free() {
	p.joints.free()
	p.morphs.free()
}

func (r *Renderer) bindPoses(poses *render.Poses) {
	p := r.poses.find(poses, &r.memory)
	if p == nil {
		buffers := poseBuffers{joints: newTextureBuffer(gl.RGBA32F), morphs: newTextureBuffer(gl.RG32F)}
		p = r.poses.add(poses, buffers, &r.memory)
	}
	uploadIfChanged(&p.joints, gl.TEXTURE_BUFFER, poses.Version, poses.Joints, &r.memory)
	uploadIfChanged(&p.morphs, gl.TEXTURE_BUFFER, poses.Version, poses.Morphs, &r.memory)
	p.joints.bind(jointsUnit)
	p.morphs.bind(morphWeightsUnit)
}

// instanceBuffer returns the buffer that has a block's instances, after uploading them if they have changed.
func (r *Renderer) instanceBuffer(block *render.Block) uint32 {
	b := r.blocks.find(block, &r.memory)
	if b == nil {
		b = r.blocks.add(block, newDynamicBuffer(), &r.memory)
	}
	switch {
	case b.version == block.Version:
	case b.canPatch(block):
		b.patch(block, &r.memory)
	default:
		b.refill(block, &r.memory)
	}
	return b.buffer
}

// A call that uploads one instance takes about as long as uploading this many more along with it.
const instancesPerCall = 32

// canPatch reports whether uploading only a block's changed instances is possible, and quicker.
func (b *dynamicBuffer) canPatch(block *render.Block) bool {
	return block.Changed != nil && b.version == block.Version-1 && bytesOf(block.Instances) <= b.bytes &&
		len(block.Changed)*instancesPerCall <= len(block.Instances)
}

// refill gives the buffer new storage, with room for a few more instances to be patched in.
func (b *dynamicBuffer) refill(block *render.Block, m *memoryUsage) {
	used := bytesOf(block.Instances)
	bytes := used + used/8
	gl.BindBuffer(gl.ARRAY_BUFFER, b.buffer)
	gl.BufferData(gl.ARRAY_BUFFER, bytes, nil, gl.DYNAMIC_DRAW)
	gl.BufferSubData(gl.ARRAY_BUFFER, 0, used, unsafe.Pointer(unsafe.SliceData(block.Instances)))
	m.bytes += bytes - b.bytes
	m.uploaded += used
	b.version = block.Version
	b.bytes = bytes
}

func (b *dynamicBuffer) patch(block *render.Block, m *memoryUsage) {
	const size = int(unsafe.Sizeof(render.Instance{}))
	gl.BindBuffer(gl.ARRAY_BUFFER, b.buffer)
	for _, i := range block.Changed {
		gl.BufferSubData(gl.ARRAY_BUFFER, i*size, size, unsafe.Pointer(&block.Instances[i]))
	}
	m.uploaded += len(block.Changed) * size
	b.version = block.Version
}
