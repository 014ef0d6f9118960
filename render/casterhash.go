package render

import (
	"hash/maphash"
	"strings"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
)

var hashSeed = maphash.MakeSeed()

// casterHash sums up all that a shadow map shows. A block's version will not do for that: it also changes when
// the cache is filled again for things far away, and stays when a material changes.
type casterHash struct {
	blocks []hashedBlock
}

// hashedBlock keeps the hash of a block's meshes and matrices, which holds for as long as its version does.
type hashedBlock struct {
	block         *Block
	version, hash uint64
}

// of returns a map's hash. It is a sum, so that the order of the instances does not count.
func (h *casterHash) of(m *ShadowMap, time float32) uint64 {
	sum := hashBytes(&m.ViewProjection)
	for i, block := range m.Blocks {
		if i == len(h.blocks) {
			h.blocks = append(h.blocks, hashedBlock{})
		}
		kept := &h.blocks[i]
		if kept.block != block || kept.version != block.Version {
			*kept = hashedBlock{block: block, version: block.Version, hash: hashShapes(block)}
		}
		sum += kept.hash

		for j := range block.Batches {
			batch := &block.Batches[j]
			sum += hashMaterial(batch.Material, time) * uint64(batch.Count)
			if batch.Poses != nil {
				sum += hashPoses(batch, block.Instances[batch.First:][:batch.Count])
			}
		}
	}
	return sum
}

// hashBytes is for plain numbers. Unlike maphash.Comparable it gives a NaN the same hash each time.
func hashBytes[T mgl32.Mat4 | mgl32.Mat3x4 | mgl32.Vec2](value *T) uint64 {
	return maphash.Bytes(hashSeed, unsafe.Slice((*byte)(unsafe.Pointer(value)), unsafe.Sizeof(*value)))
}

func hashShapes(block *Block) (sum uint64) {
	for i := range block.Batches {
		batch := &block.Batches[i]
		look := maphash.Comparable(hashSeed, batch.Mesh) + 2*maphash.Comparable(hashSeed, batch.Material)
		for j := range batch.Count {
			sum += (look | 1) * hashBytes(&block.Instances[batch.First+j].Matrix)
		}
	}
	return sum
}

// hashMaterial is 0 for a material that can neither move vertices nor cut holes.
func hashMaterial(m *asset.Material, time float32) uint64 {
	shader := m.Shader
	if m.AlphaMode == asset.Opaque && (shader == nil || shader.Vertex == "" && !strings.Contains(shader.Surface, "discard")) {
		return 0
	}
	hash := maphash.Comparable(hashSeed, *m)
	if shader != nil {
		hash += maphash.Comparable(hashSeed, time)
	}
	return hash
}

func hashPoses(batch *Batch, instances []Instance) (sum uint64) {
	for i := range instances {
		instance := &instances[i]
		hash := hashBytes(&instance.Matrix)
		if batch.Skinned {
			for _, box := range batch.Mesh.Bounds().Joints {
				hash = 31*hash + hashBytes(&batch.Poses.Joints[int(instance.FirstJoint)+box.Joint])
			}
		}
		for morph := instance.FirstMorph; batch.Morphed && batch.Poses.Morphs[morph][1] != 0; morph++ {
			hash = 31*hash + hashBytes(&batch.Poses.Morphs[morph])
		}
		sum += maphash.Comparable(hashSeed, hash)
	}
	return sum
}
