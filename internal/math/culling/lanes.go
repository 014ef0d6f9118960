package culling

import (
	"iter"
	"math"
	"math/bits"

	"github.com/facet/facet/internal/math/kernel"
)

// LaneCount is the most boxes that a kernel takes at a time.
const LaneCount = 64

// Lanes has a bit for each of a kernel's boxes.
type Lanes uint64

// FirstLanes returns the first n lanes, or all if there are not so many.
func FirstLanes(n int) Lanes { return 1<<uint(n) - 1 }

// All visits the lanes in rising order.
func (l Lanes) All() iter.Seq[int] {
	return func(yield func(int) bool) {
		for ; l != 0; l &= l - 1 {
			if !yield(bits.TrailingZeros64(uint64(l)) % LaneCount) {
				return
			}
		}
	}
}

// Len returns the number of lanes.
func (l Lanes) Len() int { return bits.OnesCount64(uint64(l)) }

// Indices has the index of each lane's box. The vector kernels do not check that those of the given lanes are in range.
type Indices [LaneCount]int32

// InOrder gives each lane the box of its own number. It is only read.
var InOrder = func() (indices Indices) {
	for lane := range indices {
		indices[lane] = int32(lane)
	}
	return indices
}()

// Meeting returns those of some lanes whose boxes the frustum Meets.
func (f *Frustum) Meeting(vector bool, boxes []Box, indices *Indices, lanes Lanes) Lanes {
	return f.withCorners(vector, boxes, indices, lanes, furthestIn)
}

// Containing returns those of some lanes whose boxes are wholly inside the frustum.
func (f *Frustum) Containing(vector bool, boxes []Box, indices *Indices, lanes Lanes) Lanes {
	return f.withCorners(vector, boxes, indices, lanes, furthestOut)
}

func (f *Frustum) withCorners(vector bool, boxes []Box, indices *Indices, lanes Lanes, sign float32) (found Lanes) {
	if vector && kernel.HasVectorUnit && lanes != 0 {
		return withCornersVector(f, &boxes[0], indices, lanes, sign)
	}
	for lane := range lanes.All() {
		if f.hasCorners(&boxes[indices[lane]], sign) {
			found |= 1 << lane
		}
	}
	return found
}

// enclosureMargin is by what share of its size and its distance from the origin an enclosing box is grown.
// It is far more than a test's rounding, so that a frustum's verdict on that box holds for all that are in it.
const enclosureMargin = 1e-5

// Enclose returns a box around those of some lanes. Around none it has a negative size, and so meets no frustum and adds to no Bounds.
func Enclose(vector bool, boxes []Box, indices *Indices, lanes Lanes) Box {
	var bounds Bounds
	bounds.Reset()
	if vector && kernel.HasVectorUnit && lanes != 0 {
		addBoxesVector(&bounds, &boxes[0], indices, lanes)
	} else {
		for lane := range lanes.All() {
			bounds.AddBox(&boxes[indices[lane]])
		}
	}

	box := bounds.Box()
	if box.HalfSize[0] < 0 {
		return box
	}
	var margin float32
	for axis := range 3 {
		margin += enclosureMargin*Abs(box.Center[axis]) + enclosureMargin*box.HalfSize[axis]
	}
	for axis := range 3 {
		box.HalfSize[axis] = min(box.HalfSize[axis]+margin, math.MaxFloat32)
	}
	return box
}
