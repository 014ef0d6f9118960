package culling

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/internal/math/kernel"
	"github.com/facet/facet/internal/math/spatial"
)

// Shape is what is drawn, in its own space.
type Shape struct {
	Box Box
	// Margin is added to the half size along each of the world's axes.
	Margin float32
	// Mirrored says that it counts as inside out before any matrix.
	Mirrored bool
}

// Placement is one shape for Place to put into the world.
type Placement struct {
	Shape  *Shape
	Matrix *mgl32.Mat3x4
	// These two are written.
	MatrixCopy *mgl32.Mat3x4
	Box        *Box
}

// Place copies the matrix and works out the box of up to LaneCount placements.
// It returns the lanes that end up inside out, and those whose boxes are not finite.
func Place(vector bool, placements []Placement) (mirrored, notFinite Lanes) {
	if vector && kernel.HasVectorUnit && len(placements) > 0 {
		return placeVector(&placements[0], len(placements))
	}
	for lane := range placements {
		p := &placements[lane]
		*p.MatrixCopy = *p.Matrix
		PlaceBox(p.Box, p.Matrix, &p.Shape.Box)
		center := &p.Box.Center
		half := &p.Box.HalfSize
		for axis := range half {
			half[axis] += p.Shape.Margin
		}
		if p.Shape.Mirrored != (determinant(p.Matrix) < 0) {
			mirrored |= 1 << lane
		}
		if !spatial.Finite(center[0]+half[0], center[1]+half[1], center[2]+half[2]) {
			notFinite |= 1 << lane
		}
	}
	return mirrored, notFinite
}

// determinant rounds each product, as the vector form does.
func determinant(m *mgl32.Mat3x4) float32 {
	x := float32(m[4]*m[8]) - float32(m[5]*m[7])
	y := float32(m[5]*m[6]) - float32(m[3]*m[8])
	z := float32(m[3]*m[7]) - float32(m[4]*m[6])
	return float32(m[0]*x) + float32(m[1]*y) + float32(m[2]*z)
}
