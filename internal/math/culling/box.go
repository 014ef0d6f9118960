package culling

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Box is an axis-aligned bounding box. An asset.Box converts to it.
type Box struct{ Center, HalfSize mgl32.Vec3 }

// PlaceBox transforms a box by a matrix, and sets out to the axis-aligned box around the result. The two may be the same.
func PlaceBox(out *Box, m *mgl32.Mat3x4, box *Box) {
	x, y, z := box.Center[0], box.Center[1], box.Center[2]
	halfX, halfY, halfZ := box.HalfSize[0], box.HalfSize[1], box.HalfSize[2]
	for i := range 3 {
		out.Center[i] = float32(m[i]*x) + float32(m[3+i]*y) + float32(m[6+i]*z) + m[9+i]
		out.HalfSize[i] = float32(Abs(m[i])*halfX) + float32(Abs(m[3+i])*halfY) + float32(Abs(m[6+i])*halfZ)
	}
}

// Bounds accumulates the box around other boxes. Call Reset first.
type Bounds struct{ low, high [4]float32 } // The fourth elements only fill a vector register.

// Reset makes the bounds empty.
func (b *Bounds) Reset() {
	const far = math.MaxFloat32
	*b = Bounds{low: [4]float32{far, far, far}, high: [4]float32{-far, -far, -far}}
}

// Add grows the bounds along one axis to take in a box. It ignores a NaN, which min and max would keep.
func (b *Bounds) Add(axis int, center, halfSize float32) {
	if center-halfSize < b.low[axis] {
		b.low[axis] = center - halfSize
	}
	if center+halfSize > b.high[axis] {
		b.high[axis] = center + halfSize
	}
}

// AddBox is Add along all axes.
func (b *Bounds) AddBox(box *Box) {
	for axis := range 3 {
		b.Add(axis, box.Center[axis], box.HalfSize[axis])
	}
}

// Box returns the box around all that were added.
func (b *Bounds) Box() (box Box) {
	for axis := range 3 {
		box.Center[axis] = b.low[axis]/2 + b.high[axis]/2 // halved first, so that the sum cannot overflow
		box.HalfSize[axis] = max(b.high[axis]-box.Center[axis], box.Center[axis]-b.low[axis])
	}
	return box
}

// Abs returns the absolute value, without a branch.
func Abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }
