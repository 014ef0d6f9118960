package culling

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/internal/math/kernel"
)

// Shape is what is drawn, in its own space.
type Shape struct {
	Box Box
	// Margin is added to the half size along each of the world's axes.
	Margin float32
	// Mirrored says that it counts as inside out before any matrix.
	Mirrored bool
}

// Everywhere is the box that holds all finite boxes. It is only read.
var Everywhere = Box{HalfSize: mgl32.Vec3{math.MaxFloat32, math.MaxFloat32, math.MaxFloat32}}

// Place sets a box to the one around the shape under a matrix. It reports whether that turns the shape inside out, and whether the box is finite.
func (s *Shape) Place(vector bool, box *Box, matrix *mgl32.Mat3x4) (mirrored, finite bool) {
	if vector && kernel.HasVectorUnit {
		return placeVector(s, box, matrix, &Everywhere)
	}
	return s.place(box, matrix, &Everywhere)
}

func (s *Shape) place(box *Box, matrix *mgl32.Mat3x4, fence *Box) (mirrored, within bool) {
	PlaceBox(box, matrix, &s.Box)
	for axis := range 3 {
		box.HalfSize[axis] += s.Margin
	}
	return s.Mirrored != (determinant(matrix) < 0), box.Within(fence)
}

// Placer places many boxes, each of which should stay within a fence.
type Placer struct {
	Shapes []Shape
	Fences []Box

	// These go by a box's index. A slot is the index of a fence times LaneCount, plus anything less than that.
	Boxes    []Box
	Matrices []*mgl32.Mat3x4
	ShapeOf  []int32
	Slots    []int32
}

// PlaceAll places the boxes of up to LaneCount indices, which the vector form does not check.
// It returns the lanes that end up inside out, and those that are not within their fences.
func (p *Placer) PlaceAll(vector bool, indices []int32) (mirrored, escaped Lanes) {
	if vector && kernel.HasVectorUnit && len(indices) > 0 {
		return placeAllVector(p, &indices[0], len(indices))
	}
	for lane, i := range indices {
		isMirrored, within := p.Shapes[p.ShapeOf[i]].place(&p.Boxes[i], p.Matrices[i], &p.Fences[p.Slots[i]/LaneCount])
		if isMirrored {
			mirrored |= 1 << lane
		}
		if !within {
			escaped |= 1 << lane
		}
	}
	return mirrored, escaped
}

// Within reports whether all of the box is inside another. One with a NaN is not.
func (b *Box) Within(fence *Box) bool {
	for axis := range 3 {
		if !(Abs(b.Center[axis]-fence.Center[axis])+b.HalfSize[axis] <= fence.HalfSize[axis]) {
			return false
		}
	}
	return true
}

// determinant rounds each product, as the vector form does.
func determinant(m *mgl32.Mat3x4) float32 {
	x := float32(m[4]*m[8]) - float32(m[5]*m[7])
	y := float32(m[5]*m[6]) - float32(m[3]*m[8])
	z := float32(m[3]*m[7]) - float32(m[4]*m[6])
	return float32(m[0]*x) + float32(m[1]*y) + float32(m[2]*z)
}
