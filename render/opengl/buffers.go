//go:build cgo

package opengl

import (
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/facet/facet/render"
)

// stream is a buffer that is filled again when its contents have a new version. A shader reads it through the texture, if it has one.
type stream struct {
	buffer, texture uint32
	version         uint64
	bytes           int
}

func newStream() stream { return stream{buffer: generate(gl.GenBuffers)} }

func newTextureStream(format uint32) stream {
	s := newStream()
	s.texture = generate(gl.GenTextures)
	gl.BindBuffer(gl.TEXTURE_BUFFER, s.buffer)
	gl.ActiveTexture(gl.TEXTURE0 + morphShapesUnit)
	gl.BindTexture(gl.TEXTURE_BUFFER, s.texture)
	gl.TexBuffer(gl.TEXTURE_BUFFER, format, s.buffer)
	return s
}

func (s stream) size() (objects, bytes int) { return 1 + int(min(s.texture, 1)), s.bytes }

func (s stream) free() {
	remove(gl.DeleteBuffers, s.buffer)
	remove(gl.DeleteTextures, s.texture)
}

func refill[T any](s *stream, target uint32, version uint64, data []T, m *memory) {
	if s.version != version {
		bytes := fillBuffer(target, s.buffer, data, gl.DYNAMIC_DRAW)
		m.bytes = m.bytes + bytes - s.bytes
		m.uploaded = m.uploaded + bytes
		s.version = version
		s.bytes = bytes
	}
}

func (s *stream) bind(unit uint32) {
	gl.ActiveTexture(gl.TEXTURE0 + unit)
	gl.BindTexture(gl.TEXTURE_BUFFER, s.texture)
}

func bytesOf[T any](data []T) int { return len(data) * int(unsafe.Sizeof(data[0])) }

func fillBuffer[T any](target, buffer uint32, data []T, usage uint32) (bytes int) {
	gl.BindBuffer(target, buffer)
	gl.BufferData(target, bytesOf(data), unsafe.Pointer(unsafe.SliceData(data)), usage)
	return bytesOf(data)
}

// poseStreams are a render.Poses in graphics memory.
type poseStreams struct{ joints, morphs stream }

func (p poseStreams) size() (objects, bytes int) { return 4, p.joints.bytes + p.morphs.bytes }

func (p poseStreams) free() {
	p.joints.free()
	p.morphs.free()
}

func (r *Renderer) bindPoses(poses *render.Poses) {
	p := r.poses.find(poses, &r.memory)
	if p == nil {
		p = r.poses.add(poses, poseStreams{newTextureStream(gl.RGBA32F), newTextureStream(gl.RG32F)}, &r.memory)
	}
	refill(&p.joints, gl.TEXTURE_BUFFER, poses.Version, poses.Joints, &r.memory)
	refill(&p.morphs, gl.TEXTURE_BUFFER, poses.Version, poses.Morphs, &r.memory)
	p.joints.bind(jointsUnit)
	p.morphs.bind(morphWeightsUnit)
}

// instancesOf returns the buffer that has a block's instances.
func (r *Renderer) instancesOf(block *render.Block) uint32 {
	s := r.blocks.find(block, &r.memory)
	if s == nil {
		s = r.blocks.add(block, newStream(), &r.memory)
	}
	refill(s, gl.ARRAY_BUFFER, block.Version, block.Instances, &r.memory)
	return s.buffer
}
