package culling

import (
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/internal/math/kernel"
)

// GatherMatrices sets the matrices of some lanes of a list, whose elements must begin with one, to those that from has at the lanes' indices.
// It skips a nil, and returns the lanes whose bits it has changed. The vector form does not check the lanes or the indices.
func GatherMatrices[T any](vector bool, to []T, from []*mgl32.Mat3x4, indices []int32, lanes Lanes) (changed Lanes) {
	if vector && kernel.HasVectorUnit && lanes != 0 {
		return gatherVector(unsafe.Pointer(&to[0]), unsafe.Sizeof(to[0]), &from[0], &indices[0], lanes)
	}
	type matrixBits = [12]uint32
	for lane := range lanes.All() {
		source := (*matrixBits)(unsafe.Pointer(from[indices[lane]]))
		target := (*matrixBits)(unsafe.Pointer(&to[lane]))
		// The position is what most often differs.
		if source != nil && (target[9] != source[9] || *target != *source) {
			matrix := *source // A direct copy would be a call, as the two might overlap.
			*target = matrix
			changed |= 1 << lane
		}
	}
	return changed
}
